"""What a caller may say to long work: when to stop, and where to report."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

_GRACE_SECONDS = 0.5
_PLAYED_A_SECOND = 10**6


class Cancelled(Exception):
    """The caller no longer wants the result."""


@dataclass(frozen=True)
class Watch:
    deadline: float = math.inf
    cancel: threading.Event | None = None
    progress: Callable[[float], None] | None = None
    bounds: Callable[[int, int], None] | None = None
    """Takes the least total that is possible, or 0 if unknown, and the least found so far."""
    in_pieces: Callable[[], None] | None = None
    """Called if the game is too large to search whole, so that no proof can come."""
    in_haste: Callable[[], None] | None = None
    """Called if there was too little time to search the whole game."""
    cutoff: float = math.inf
    """A first strategy may outlast the deadline. From this time on, any guess that fits will do."""

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def within(self, seconds: float | None) -> "Watch":
        if seconds is None:
            return self
        return replace(self, deadline=min(self.deadline, time.monotonic() + seconds))

    def strictly_within(self, seconds: float | None, candidates: int) -> "Watch":
        """With a cutoff that leaves time to play all the candidates out."""
        if seconds is None:
            return self
        watch = self.within(seconds)
        cutoff = watch.deadline + _GRACE_SECONDS - candidates / _PLAYED_A_SECOND
        return replace(watch, cutoff=min(self.cutoff, cutoff))

    @property
    def for_first_strategy(self) -> "Watch":
        return replace(self, deadline=self.cutoff)

    @property
    def is_overdue(self) -> bool:
        return time.monotonic() > self.cutoff

    def stage(self, start: float, share: float) -> "Watch":
        """For a part of the work that covers `share` of the progress, from `start`."""
        return replace(self, progress=lambda done: self.report(start + share * done))

    def after(self, guesses: int) -> "Watch":
        """For the rest of a strategy whose opening has taken `guesses` in all."""
        if not (bounds := self.bounds):
            return self
        return replace(
            self, bounds=lambda lower, upper: bounds(lower and lower + guesses, upper + guesses)
        )

    def for_a_piece(self) -> "Watch":
        """What is shown of one piece says nothing of the whole."""
        return replace(self, bounds=None, in_pieces=None)

    def report(self, done: float) -> None:
        if self.cancel is not None and self.cancel.is_set():
            raise Cancelled
        if self.progress is not None:
            self.progress(min(done, 1.0))
