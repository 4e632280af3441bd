"""Running a command in a process of its own, on a given number of cores. Linux only."""

import compileall
import json
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

import click

PEGWORD = (sys.executable, "-m", "webapp.cli")
PROBE = (sys.executable, "-m", "benchmarks.probes")

cores_option = click.option(
    "--cores",
    type=click.IntRange(1, len(os.sched_getaffinity(0))),
    multiple=True,
    default=range(1, min(2, len(os.sched_getaffinity(0))) + 1),
    help="Cores to use; may be repeated.  [default: 1 and 2]",
)
runs_option = click.option("--runs", type=click.IntRange(1), default=3, show_default=True)


@dataclass(frozen=True)
class Run:
    """`report` is the JSON object on the last line of the command's output."""

    report: dict[str, Any]
    seconds: float
    peak_megabytes: float


def codes(pegs: int, colours: int, *more: str) -> list[str]:
    return ["--pegs", str(pegs), "--colours", str(colours), *more]


def on_cores(cores: int, command: Sequence[str]) -> list[str]:
    chosen = sorted(os.sched_getaffinity(0))[:cores]
    return ["taskset", "--cpu-list", ",".join(map(str, chosen)), *command]


def run(command: Sequence[str], cores: int) -> Run:
    started = time.perf_counter()
    with subprocess.Popen(on_cores(cores, command), stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - started
    if process.returncode:
        raise click.ClickException(f"{shlex.join(command)} ended with status {process.returncode}.")
    try:
        report = dict(json.loads(output.rstrip().rpartition("\n")[2]))
    except (TypeError, ValueError) as error:
        raise click.ClickException(f"{shlex.join(command)} printed no JSON object last.") from error
    return Run(report, seconds, usage.ru_maxrss * 1024 / 1e6)


def load_kernels() -> None:
    """Compile the bytecode and the kernels, so that no timed run includes a compiler."""
    compileall.compile_dir("webapp", quiet=1)
    subprocess.run([*PROBE, "warm"], check=True)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def typical(times: Sequence[float]) -> str:
    """The median, and the range if there were several runs."""
    spread = f" ({duration(min(times))} to {duration(max(times))})" if len(times) > 1 else ""
    return duration(median(times)) + spread


def peak(runs: Iterable[Run]) -> str:
    return f"{max(run.peak_megabytes for run in runs):.0f} MB"


def print_header(*names: str) -> None:
    """Start a Markdown table. Its rows are printed as they are measured."""
    print_row(*names)
    click.echo("|" + "---|" * len(names))


def print_row(*cells: object) -> None:
    click.echo(f"| {' | '.join(map(str, cells))} |")
