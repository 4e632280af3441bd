"""Searching again and again, until time or doubt runs out.

Narrow passes try a few guesses at each node, and lower the best cost found. The first follows one
guess at a time, and only the cutoff stops it. Full passes try every guess.
One with no limit is the quickest proof, but shows nothing until it ends. A ladder of them, under
a limit that rises each time, takes longer and raises the lower bound as it goes.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from webapp.solver.engine.kernels.state import ANY_WIDTH, UNBOUNDED
from webapp.solver.engine.search.checkpoint import Games
from webapp.solver.engine.search.engine import Engine, Goal, Pass
from webapp.solver.engine.search.problem import NoStrategy
from webapp.solver.model.arrays import Ints
from webapp.solver.model.watch import Watch

_LONG_SECONDS = 10
_QUICK_PROOF_SECONDS, _FIRST_RUNGS_SECONDS, _NARROW_SECONDS = 2, 0.5, 900
# The share of the gap between the bounds that each full pass closes. The last has no limit.
_RUNGS = [*[1 / 4] * 13, 1 / 3, 1 / 2, None]


class Found(NamedTuple):
    """A strategy for each part. None costs less than `lower` in all."""

    games: list[Games]
    proven: bool
    lower: int = 0


class _Bounds:
    """What is known of each part's cost."""

    def __init__(self, engine: Engine, parts: Sequence[Ints], goal: Goal, watch: Watch) -> None:
        self._engine, self._parts, self._goal = engine, parts, goal
        self._games: list[Games] = engine.saved(goal) or [{} for _ in parts]
        self._lower = [0] * len(parts)
        self._upper = [engine.cost(games, goal) if games else UNBOUNDED for games in self._games]
        self.search(1, watch.for_first_strategy.stage(0, 0))
        if not all(self._games):
            raise NoStrategy

    @property
    def found(self) -> Found:
        return Found(self._games, self._lower == self._upper, self._floor)

    @property
    def _floor(self) -> int:
        """Narrow passes bound only the smallest parts, which says nothing worth showing."""
        return sum(self._lower) if all(self._lower) else 0

    def recall(self) -> None:
        self._lower = [self._engine.floor(part, self._goal) for part in self._parts]

    def widen(self, widths: Sequence[int], watch: Watch) -> None:
        for later, width in enumerate(widths):
            # Each pass takes several times as long as all those before it.
            start, end = (4.0 ** (step - len(widths)) for step in (later, later + 1))
            self.search(width, watch.stage(start, end - start))

    def climb(self, watch: Watch) -> None:
        for number, rung in enumerate(_RUNGS):
            start, end = ((step / len(_RUNGS)) ** 3 for step in (number, number + 1))
            self.search(ANY_WIDTH, watch.stage(start, end - start), rung)

    def search(self, width: int, watch: Watch, rung: float | None = None) -> None:
        lower, upper, engine = self._lower, self._upper, self._engine
        numbers = [number for number in range(len(lower)) if lower[number] < upper[number]]
        if not numbers or watch.seconds_left <= 0:
            return
        limits, before = None, sum(upper)
        if rung is not None:
            limits = [lower[each] + int(rung * (upper[each] - lower[each])) for each in numbers]
        asked = Pass([self._parts[number] for number in numbers], self._goal, width, limits)
        for number, outcome in zip(numbers, engine.search(asked, watch), strict=True):
            if outcome.found and outcome.cost < upper[number]:
                games = engine.games(self._parts[number], self._goal, width, watch)
                if (cost := engine.cost(games, self._goal)) < upper[number]:
                    self._games[number], upper[number] = games, cost
            if outcome.certain:
                lower[number] = max(lower[number], outcome.cost)
            if lower[number] > upper[number]:
                raise AssertionError("A strategy beats its own lower bound.")
        if not all(self._games):
            return
        if sum(upper) < before:
            engine.save(self._goal, self._games)
        # With a game lost, the costs are no longer totals of guesses.
        if watch.bounds and all(_depth(games) <= self._goal.rows for games in self._games):
            watch.bounds(self._floor, sum(upper))


def widths_to_look_ahead(watch: Watch) -> list[int]:
    return [4, 12] if math.isinf(watch.deadline) else [round(3 * 1.6**step) for step in range(20)]


def fewest_on_average(
    engine: Engine, parts: Sequence[Ints], goal: Goal, widths: Sequence[int], watch: Watch
) -> Found:
    bounds = _Bounds(engine, parts, goal, watch)
    bounds.widen(widths, watch)
    return bounds.found


def proven_fewest(engine: Engine, parts: Sequence[Ints], goal: Goal, watch: Watch) -> Found:
    """A proof that does not come soon gives way to narrowing the gap from both sides."""

    def for_up_to(seconds: float, start: float, share: float) -> Watch:
        return watch.stage(start, share).within(min(seconds, watch.seconds_left / 3))

    bounds = _Bounds(engine, parts, goal, watch)
    bounds.recall()
    if watch.seconds_left < _LONG_SECONDS:
        bounds.widen([4, 16, 64, ANY_WIDTH], watch)
        return bounds.found
    bounds.widen([4], for_up_to(math.inf, 0, 0.02))
    bounds.search(ANY_WIDTH, for_up_to(_QUICK_PROOF_SECONDS, 0.02, 0.01))
    bounds.climb(for_up_to(_FIRST_RUNGS_SECONDS, 0.03, 0.01))
    bounds.widen([16], for_up_to(_NARROW_SECONDS, 0.04, 0.04))
    bounds.search(ANY_WIDTH, for_up_to(math.inf, 0.08, 0.57))
    bounds.widen([64], for_up_to(_NARROW_SECONDS, 0.65, 0.05))
    bounds.climb(watch.stage(0.7, 0.3))
    return bounds.found


def fewest_at_worst(engine: Engine, parts: Sequence[Ints], watch: Watch) -> Found:
    """Take a row off the deepest parts for as long as they can all still be won."""
    best = fewest_on_average(engine, parts, Goal(), [], replace(watch, bounds=None)).games
    while (rows := max(map(_depth, best), default=1) - 1) > 0:
        goal = Goal(rows, any_win=True)
        for number in [number for number, games in enumerate(best) if _depth(games) > rows]:
            for width in (1, 4, 16, 64, ANY_WIDTH):
                (outcome,) = engine.search(Pass([parts[number]], goal, width), watch)
                if outcome.found or outcome.certain or watch.seconds_left <= 0:
                    break
            if not outcome.found:
                return Found(best, outcome.certain)
            games = engine.games(parts[number], goal, width, watch)
            if _depth(games) > rows:
                return Found(best, False)
            best[number] = games
    return Found(best, True)


def _depth(games: Games) -> int:
    return max(map(len, games.values()))
