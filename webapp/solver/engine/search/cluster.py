"""Help from a Dask cluster.

Every worker runs the same search for a few seconds at a time, starting with its own share of the
guesses, and trades landmarks with this machine. The search here never waits for a worker, so to
lose one costs only the seconds that it had not yet reported.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from webapp.core.errors import PegwordError
from webapp.core.messages import Message
from webapp.solver.engine.kernels.jit import EDITION
from webapp.solver.engine.kernels.state import Problem
from webapp.solver.engine.search import memories

if TYPE_CHECKING:
    from distributed import Client

_CONNECT_SECONDS = 5
_ALONE_SECONDS = _PARTING_SECONDS = 0.5
_POLL_SECONDS = 0.1
_FIRST_TURN_SECONDS, _LONGEST_TURN_SECONDS = 0.5, 4.0

_log = logging.getLogger(__name__)


class Turn(NamedTuple):
    landmarks: memories.PackedMemory
    share: tuple[int, int]
    threads: int
    seconds: float


Task = Callable[[Turn], memories.PackedMemory]


def check(address: str) -> None:
    """Refuse a cluster that cannot help, before any work is done."""
    with _connected(address) as client:
        try:
            editions = client.run(_edition)
        except Exception as error:  # whatever a worker's import raised
            raise PegwordError(
                Message(
                    "The workers at %(address)s cannot run Pegword: %(cause)s",
                    address=address,
                    cause=str(error),
                )
            ) from error
    if set(editions.values()) - {EDITION}:
        raise PegwordError(
            Message("The workers at %(address)s have another version of Pegword.", address=address)
        )
    if not editions:
        _log.warning("The cluster at %s has no workers yet. Any that join will help.", address)


def _edition() -> str:
    return EDITION


def _connected(address: str) -> "Client":
    try:
        from distributed import Client
    except ImportError as error:
        raise PegwordError(
            Message("A cluster needs Dask. In Pegword's folder, run: pip install '.[cluster]'")
        ) from error
    # Dask logs a traceback for a lost scheduler, which `helped` reports in a line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PegwordError(
            Message("No Dask scheduler answers at %(address)s.", address=address)
        ) from error


@contextmanager
def helped(address: str, problem: Problem, task: Task) -> Iterator[None]:
    """While this lasts, the workers' results arrive in the problem's landmarks."""
    finished = threading.Event()

    def run() -> None:
        try:
            if not finished.wait(_ALONE_SECONDS):
                with _connected(address) as client:
                    _trade(client, problem, task, finished)
        except Exception as error:  # hours of work must outlive any failure of the cluster
            _log.warning("The search goes on without the cluster, which failed: %s", error)
        problem.share[:] = 0, 1

    trader = threading.Thread(target=run, name="cluster", daemon=True)
    trader.start()
    try:
        yield
    finally:
        finished.set()
        trader.join(_PARTING_SECONDS)


def _trade(client: "Client", problem: Problem, task: Task, finished: threading.Event) -> None:
    running: dict[str, Any] = {}
    seconds: dict[str, float] = {}
    while not finished.wait(_POLL_SECONDS):
        workers: dict[str, int] = client.nthreads()
        problem.share[:] = 0, len(workers) + 1
        for worker, future in list(running.items()):
            if future.status == "finished" and worker in workers:
                memories.take_in(problem.landmarks, future.result(_LONGEST_TURN_SECONDS))
            elif future.status == "error" and worker in workers:
                _log.warning("The worker at %s failed: %r", worker, future.exception())
            if future.done() or worker not in workers:
                running.pop(worker).cancel()
        for share, (worker, threads) in enumerate(sorted(workers.items()), 1):
            if worker not in running:
                seconds[worker] = length = seconds.get(worker, _FIRST_TURN_SECONDS / 2) * 2
                turn = Turn(
                    memories.packed(problem.landmarks),
                    (share, len(workers) + 1),
                    threads,
                    min(length, _LONGEST_TURN_SECONDS),
                )
                running[worker] = client.submit(task, turn, workers=[worker], pure=False)
