"""Requests take turns at the interpreter.

Dozens of threads competing for its lock get less done than two do, so without turns a short burst
becomes a backlog that lasts.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

_AT_ONCE = 2
# A request goes ahead after this long, in case those before it are stuck on the database.
_PATIENCE_SECONDS = 0.5

_turns = threading.Semaphore(_AT_ONCE)
_thread = threading.local()


@contextmanager
def turn() -> Iterator[None]:
    _thread.has_turn = _turns.acquire(timeout=_PATIENCE_SECONDS)
    try:
        yield
    finally:
        give_way()


def give_way() -> None:
    """End this thread's turn, if it has one, before a long wait."""
    if getattr(_thread, "has_turn", False):
        _thread.has_turn = False
        _turns.release()
