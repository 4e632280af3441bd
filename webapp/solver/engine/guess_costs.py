"""Finding the cheapest guess by a measure, with the kernels or with NumPy alone."""

from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from webapp.core.cache import remembered
from webapp.core.rules import Rules
from webapp.solver.engine.blocks import (
    BY_PLACES,
    BY_TILES,
    BYTE_MAX,
    LANES,
    REPLIES_AT_ONCE,
    ROWS_AT_ONCE,
    TILES_PER_BYTE,
    Rule,
    aligned,
    blocks_for,
    by_tiles,
    reply_values,
    rule_of,
)
from webapp.solver.engine.measures import NO_COST, Measure, Scale
from webapp.solver.engine.threads import across_cores, cores
from webapp.solver.model.arrays import Ints, Symbols
from webapp.solver.model.codebook import encode
from webapp.solver.model.reorderings import wins
from webapp.solver.model.scoring import replies

if TYPE_CHECKING:
    from webapp.solver.engine.kernels.one_step import LanesBench

_PAIRS_AT_ONCE = 2**19
_WORTH_A_THREAD = 10**7
_SAMPLE = 40
_FEW_FOR_TILES = 96


class GuessPool:
    """Guesses to choose from, ready for the kernels."""

    def __init__(self, rules: Rules, guesses: Symbols) -> None:
        self.rules, self.guesses = rules, guesses

    @cached_property
    def rule(self) -> Rule:
        return rule_of(self.rules)

    @cached_property
    def blocks(self) -> Symbols:
        from webapp.solver.engine.kernels.scoring import pack

        blocks = self._empty_blocks(len(self.guesses))
        pack(self.rule, self.guesses, blocks)
        return blocks

    def best_guesses(
        self, measure: Measure, secrets: Symbols, spans: Ints, candidates_first: bool
    ) -> Ints:
        """A guess and its cost for each span, numbered through `secrets` and then the pool."""
        sizes, found = spans[:, 1] - spans[:, 0], np.empty((len(spans), 2), np.int64)
        scale, in_lanes = measure.scale(int(sizes.max())), sizes <= self._most_in_lanes(len(spans))
        for chosen, run in ((in_lanes, self._in_lanes), (~in_lanes, self._one_by_one)):
            if chosen.any():
                found[chosen] = run(scale, secrets, spans[chosen], candidates_first)
        return found

    def _most_in_lanes(self, positions: int) -> float:
        """Tiles go 64 guesses at a time only if a reply fits a byte and the set-up is shared."""
        if not by_tiles(self.rules):
            return np.inf
        return _FEW_FOR_TILES if self.rule.length <= TILES_PER_BYTE and positions > 1 else 0

    def _in_lanes(self, scale: Scale, secrets: Symbols, spans: Ints, own_first: bool) -> Ints:
        from webapp.solver.engine.kernels.one_step import best_in_lanes

        sizes, found = spans[:, 1] - spans[:, 0], np.full((len(spans), 2), NO_COST, np.int64)
        bench = self._lanes_bench(int(sizes.max()) if own_first else 0, int(sizes.sum()))
        best_in_lanes(self.rule, scale, bench, secrets, spans, own_first, self.blocks, found)
        return found

    def _one_by_one(self, scale: Scale, secrets: Symbols, spans: Ints, own_first: bool) -> Ints:
        from webapp.solver.engine.kernels.one_step import TilesBench, best_by_tiles

        most = int((spans[:, 1] - spans[:, 0]).max())
        bench = TilesBench(
            packed=self._empty_blocks(most),
            earlier=np.empty(self.rule.length, np.uint8),
            replies=aligned((most + LANES,), np.uint32),
            sizes=aligned((blocks_for(self.rule.win + 1) * LANES,), np.uint32),
        )
        found = np.full((len(spans), 2), NO_COST, np.int64)
        best_by_tiles(self.rule, scale, bench, secrets, spans, own_first, self.guesses, found)
        return found

    def _lanes_bench(self, packed: int, secrets: int) -> "LanesBench":
        from webapp.solver.engine.kernels.one_step import LanesBench
        from webapp.solver.engine.kernels.terms import Terms

        kind, length, symbols, _ = self.rule
        details = {BY_PLACES: 1, BY_TILES: 2**length}.get(kind, length)
        numbers = np.zeros((length, symbols, details), np.int32)
        most_terms = 1 + min(numbers.size, secrets * length)
        values = np.zeros(0, np.uint8) if kind == BY_TILES else _commonest_first(self.rules)
        return LanesBench(
            values=values,
            packed=self._empty_blocks(packed),
            terms=Terms(
                numbers=numbers,
                meanings=np.empty((most_terms, 3), np.int64),
                of_secrets=np.zeros((secrets + ROWS_AT_ONCE, length), np.int32),
                worth=aligned((most_terms, LANES), np.uint8),
            ),
            replies=aligned((BYTE_MAX + ROWS_AT_ONCE, LANES), np.uint8),
            sizes=aligned((len(values), LANES), np.uint32),
            totals=aligned((LANES,), np.int64),
        )

    def _empty_blocks(self, words: int) -> Symbols:
        return aligned((blocks_for(words), self.rule.length + self.rule.symbols, LANES), np.uint8)


@remembered(32)
def _commonest_first(rules: Rules) -> Symbols:
    """The replies to count. In this order minimax drops poor guesses soonest."""
    random = Random(0)
    sample = encode(rules.space, [rules.space.draw(random) for _ in range(_SAMPLE)])
    values = reply_values(rules)
    frequency = np.bincount(replies(rules, sample, sample).ravel())[values]
    padding = [BYTE_MAX] * (-len(values) % REPLIES_AT_ONCE)
    return np.append(values[np.argsort(-frequency, kind="stable")], padding).astype(np.uint8)


def cheapest(
    rules: Rules, measure: Measure, secrets: Symbols, guesses: Symbols, compiled: bool
) -> int:
    """The place in `guesses` of the first that splits `secrets` best."""
    if not rules.space.reorderings:
        return _cheapest(rules, measure, secrets, guesses, compiled)
    # The kernels know no reorderings, so they get only the guesses that cannot win.
    won = wins(rules.space, secrets, guesses)
    finalists, others = np.split(np.argsort(-won, kind="stable"), [np.count_nonzero(won)])
    if len(others):
        best = _cheapest(rules, measure, secrets, guesses[others], compiled)
        finalists = np.append(finalists, others[best])
    return int(finalists[_cheapest(rules, measure, secrets, guesses[finalists], False)])


def _cheapest(
    rules: Rules, measure: Measure, secrets: Symbols, guesses: Symbols, compiled: bool
) -> int:
    scale, pairs = measure.scale(len(secrets)), len(secrets) * len(guesses)

    def with_kernels(share: slice) -> tuple[int, int]:
        whole = np.array([[0, len(secrets), 0, 0]], np.int64)
        best, cost = GuessPool(rules, guesses[share]).best_guesses(measure, secrets, whole, False)[
            0
        ]
        return share.start + int(best) - len(secrets), int(cost)

    def with_numpy(share: slice) -> tuple[int, int]:
        table = replies(rules, secrets, guesses[share])
        if rules.space.reorderings:  # secrets that are won together need no telling apart
            table = np.where(table == rules.winning_reply, ~np.arange(len(secrets)), table)
        costs = _costs(scale, table)
        best = _first_cheapest(scale, costs)
        return share.start + best, int(costs[best])

    count = min(cores(), pairs // _WORTH_A_THREAD) if compiled else pairs // _PAIRS_AT_ONCE
    size = -(-len(guesses) // max(count, 1))
    shares = [slice(start, start + size) for start in range(0, len(guesses), size)]
    found = across_cores(with_kernels if compiled else with_numpy, shares)
    return found[_first_cheapest(scale, np.array([cost for _, cost in found]))][0]


def _first_cheapest(scale: Scale, costs: Ints) -> int:
    return int(np.argmax(costs <= costs.min() + scale.tolerance))


def _costs(scale: Scale, table: Ints) -> Ints:
    """The cost of each row of replies, from its runs of equal values once sorted."""
    ordered = np.sort(table.astype(np.int32), axis=1)
    begins_part = np.ones(table.shape, np.bool_)
    begins_part[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
    starts = np.flatnonzero(begins_part)
    costs = scale.costs[np.diff(starts, append=table.size)]
    combine = np.maximum if scale.largest_only else np.add
    totals: Ints = combine.reduceat(costs, np.flatnonzero(starts % table.shape[1] == 0))
    return totals
