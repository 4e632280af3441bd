"""What a second Dask worker adds to a proof, on two cores."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import click
from distributed import Client, LocalCluster

from benchmarks import measure

_GAME = measure.codes(5, 7, "--first", "11223")


@contextmanager
def _worker(address: str, core: int) -> Iterator[subprocess.Popen[bytes]]:
    command = [sys.executable, "-m", "dask", "worker", address, "--nthreads", "1", "--no-nanny"]
    pinned = ["taskset", "--cpu-list", str(core), *command, "--no-dashboard"]
    with subprocess.Popen(pinned, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def _prove(cores: Sequence[int], killed_after: float | None = None) -> measure.Run:
    with (
        LocalCluster(n_workers=0, dashboard_address=None, silence_logs=50) as cluster,
        Client(cluster) as client,
        ExitStack() as stack,
    ):
        address = cluster.scheduler_address
        workers = [stack.enter_context(_worker(address, core)) for core in cores]
        client.wait_for_workers(len(cores))
        if killed_after:
            threading.Timer(killed_after, workers[-1].kill).start()
        search = ["--strategy", "optimal", "--cluster", address]
        return measure.run([*measure.PEGWORD, "analyse", "--json", *_GAME, *search], 1)


@click.command()
def main() -> None:
    """The command shares one core with the first worker. The second worker has the other."""
    first, second = sorted(os.sched_getaffinity(0))[:2]
    measure.load_kernels()
    measure.print_header("Workers", "Total", "Proven", "Solving")
    for name, cores, killed_after in [
        ("one", [first], None),
        ("two", [first, second], None),
        ("two, the second killed after 10 s", [first, second], 10),
    ]:
        report = _prove(cores, killed_after).report
        measure.print_row(
            name, report["total"], report["proven"], measure.duration(report["seconds"])
        )


if __name__ == "__main__":
    main()
