"""The best guess there is, or the best that can be found in the time, and where it leads."""

from typing import NamedTuple


class Outlook(NamedTuple):
    """Guesses still needed, this one included. `worst` is None if `mean` is only an estimate."""

    guess: str
    mean: float
    worst: int | None
    win_chance: float | None
    proven: bool
