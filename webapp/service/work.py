"""The one way to run solver work for a request.

Quick and costly work queue in separate lanes, so a hint on a huge board never holds up one on a
small board. Both lanes are bounded, which leaves the server threads and processor time for guesses.
"""

import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from webapp.core.cache import Cache, light_key
from webapp.core.rules import Rules
from webapp.service.errors import Busy

T = TypeVar("T")

_BUSY = "The solver is busy just now. Try again in a moment."
_QUICK_PAIRS = 2**31


class Lane:
    """Runs `at_once` jobs at a time for up to `places` callers, and refuses the rest."""

    def __init__(self, at_once: int, places: int, patience: float) -> None:
        self._turns = threading.Semaphore(at_once)
        self._places = threading.Semaphore(places)
        self._patience = patience
        self._jobs: dict[Hashable, Future[Any]] = {}

    def run(self, key: Hashable, job: Callable[[], T]) -> T:
        """The job's result. Callers who ask for the same key meanwhile share it."""
        with _holding(self._places, 0):
            mine: Future[T] = Future()
            shared: Future[T] = self._jobs.setdefault(key, mine)
            if shared is mine:
                try:
                    with _holding(self._turns, self._patience):
                        mine.set_result(job())
                except BaseException as error:
                    mine.set_exception(error)
                finally:
                    del self._jobs[key]
            return shared.result()


@contextmanager
def _holding(semaphore: threading.Semaphore, patience: float) -> Iterator[None]:
    if not semaphore.acquire(timeout=patience):
        raise Busy(_BUSY)
    try:
        yield
    finally:
        semaphore.release()


PLACES = 32
_quick = Lane(at_once=2, places=PLACES, patience=8)
_costly = Lane(at_once=1, places=PLACES, patience=8)
_results: Cache[tuple[object]] = Cache(1024)
_thread = threading.local()


def run(key: Hashable, job: Callable[[], T], *, costly: bool, keep: bool = True) -> T:
    """The result of `job`, which `key` must identify. Pass `keep=False` for a large result."""
    key = light_key(key)
    if kept := _results.get(key):
        return cast(T, kept[0])

    def compute() -> T:
        outer, _thread.has_turn = getattr(_thread, "has_turn", False), True
        try:
            result = job()
        finally:
            _thread.has_turn = outer
        if keep:
            _results.put(key, (result,))
        return result

    # A job that needs another already has its turn; queueing again would wait on itself.
    if getattr(_thread, "has_turn", False):
        return compute()
    return (_costly if costly else _quick).run(key, compute)


def is_costly(rules: Rules) -> bool:
    """Whether looking one guess ahead on this board can take more than a moment."""
    return rules.space.secret_count * rules.space.guess_count > _QUICK_PAIRS
