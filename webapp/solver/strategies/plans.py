"""A whole strategy for a position, by search where its table fits and in pieces where not."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from webapp.core.hosts import Aim
from webapp.solver.engine.backend import can_search, pairs_a_second
from webapp.solver.engine.blocks import by_tiles, reply_bytes
from webapp.solver.engine.estimate import likely_guesses
from webapp.solver.engine.measures import LARGEST_PART, Measure
from webapp.solver.model.arrays import Ints
from webapp.solver.model.codebook import encode
from webapp.solver.model.position import Position
from webapp.solver.model.resources import Resources
from webapp.solver.model.tree import Tree, grafted
from webapp.solver.model.watch import Watch
from webapp.solver.strategies.one_step import one_step
from webapp.solver.strategies.playout import by_measure, grow
from webapp.solver.strategies.polish import polished

_DEFAULTS = Resources()
_PIECE_WORTH_SAVING = 500
_MOST_TILED = 2**16 - 1  # with more, two bytes might not number a guess's replies
_LONG_SECONDS, _POLISHING_SHARE = 90, 0.4
_PASSES_FOR_A_STRATEGY = 6  # over each pair of candidate and guess
_SEARCH_SHARE = 0.75
_AMPLE_SECONDS, _BRIEF_EFFORT = 10, 0.25  # the choice of one guess cannot be cut short
_SLOWEST = 4  # times as long, on a slow or busy machine


class Search(Enum):
    OPTIMAL = auto()
    LOOKAHEAD = auto()
    GUARANTEE = auto()

    @property
    def aim(self) -> Aim:
        return Aim.WORST_CASE if self is Search.GUARANTEE else Aim.MEAN


@dataclass(frozen=True)
class Planner:
    search: Search
    resources: Resources = _DEFAULTS
    most_table_bytes: float = math.inf

    def plan(self, position: Position, watch: Watch, first: str | None = None) -> Tree:
        needed, left = _seconds_for_a_strategy(position), watch.for_first_strategy.seconds_left
        if needed * _SLOWEST < left:
            return self._in_full(position, watch, first)
        # The search may miss the cutoff, so a quicker strategy comes first, in time that it spares.
        reserved = min(needed, left * _SEARCH_SHARE) if needed < left else 0
        quick = self._unsearched(position, replace(watch, cutoff=watch.cutoff - reserved), first)
        if needed < left or self._fits(position) or self.resources.checkpoint:
            tree = self._in_full(position, watch, first)
            if tree.proven or (self._cost(tree) <= self._cost(quick) and not watch.is_overdue):
                return tree
            quick = replace(min(tree, quick, key=self._cost), floor=tree.floor)
        elif self.search.aim is Aim.MEAN and not quick.lost and watch.seconds_left > 1:
            quick = self._polished(position, quick, watch)
        if watch.in_haste and not quick.floor:
            watch.in_haste()
        return quick

    def _cost(self, tree: Tree) -> tuple[int, int]:
        return tree.worst if self.search is Search.GUARANTEE else tree.lost, tree.total

    def _in_full(self, position: Position, watch: Watch, first: str | None) -> Tree:
        if self.search is not Search.LOOKAHEAD or not _LONG_SECONDS < watch.seconds_left < math.inf:
            return self._planned(position, watch, first)
        share = 1 - _POLISHING_SHARE
        widening = watch.stage(0, share).within(watch.seconds_left * share)
        tree = self._planned(position, widening, first)
        if tree.proven or tree.lost:
            return tree
        return self._polished(position, tree, watch.stage(share, _POLISHING_SHARE))

    def _polished(self, position: Position, tree: Tree, watch: Watch) -> Tree:
        return polished(position, tree, replace(self, search=Search.OPTIMAL)._piece, watch)

    def _planned(self, position: Position, watch: Watch, first: str | None = None) -> Tree:
        if first is not None:
            return self.continuation(position, first, watch.after(position.count)).after_opening(
                first
            )
        if tree := self._searched(position, None, watch):
            return tree
        if watch.in_pieces:
            watch.in_pieces()
        effort = 1.0 if watch.for_first_strategy.seconds_left > _AMPLE_SECONDS else _BRIEF_EFFORT
        guess = one_step(position, self._measure(position), effort).guess
        tree = self._planned(position, watch.for_a_piece(), guess)
        return replace(tree, proven=False, floor=0)

    def continuation(self, position: Position, guess: str, watch: Watch) -> Tree:
        """The guesses that follow `guess`, which, with no cutoff, need not be in the word list."""
        if tree := self._searched(position, guess, watch):
            return tree
        ids, pieces, done, is_whole = position.ids, [], 0, True
        watch = watch.for_a_piece()
        # Time that a small part leaves unused goes to the larger ones.
        for child in sorted(position.children(guess), key=lambda child: child.count):
            stage = watch.stage(done / position.count, child.count / position.count)
            share = watch.seconds_left * child.count / (position.count - done)
            if watch.is_overdue and not self._for_piece(child).resources.checkpoint:
                is_whole = False
            else:
                pieces.append((child.ids, self._piece(child, stage.within(share))))
            done += child.count
        # Hundreds of late parts are played much sooner together.
        paths: Ints = np.zeros((position.count, 0), np.int32)
        if not is_whole:
            paths = self._unsearched(position, watch, guess).paths[:, 1:]
        paths = grafted(paths, [(np.searchsorted(ids, own), tree) for own, tree in pieces], 0)
        depth = paths.shape[1]
        if self.search is Search.GUARANTEE:
            proven = not pieces or any(tree.proven and tree.worst == depth for _, tree in pieces)
        else:
            proven = all(tree.proven for _, tree in pieces)
        proven &= is_whole
        return Tree(position.rules, paths, _rows_after(position, 1), proven, sought=self.search.aim)

    def _piece(self, position: Position, watch: Watch) -> Tree:
        if position.count > 2 and can_search(position.rules):
            return self._for_piece(position)._planned(position, watch)
        return self._unsearched(position, watch)

    def _for_piece(self, position: Position) -> "Planner":
        if position.count >= _PIECE_WORTH_SAVING:
            return self
        return replace(self, resources=self.resources._replace(checkpoint=None))

    def _unsearched(self, position: Position, watch: Watch, first: str | None = None) -> Tree:
        effort = 1.0 if math.isinf(watch.cutoff) else _BRIEF_EFFORT
        chooser = by_measure(position, self._measure(position), effort)
        tree = grow(position, chooser, first, watch)
        return replace(tree, proven=position.count <= 2 and not first, sought=self.search.aim)

    def _measure(self, position: Position) -> Measure:
        rules = position.rules
        if self.search is Search.GUARANTEE:
            return LARGEST_PART
        return likely_guesses(rules)

    def _fits(self, position: Position) -> bool:
        rules, count = position.rules, position.count
        table_bytes = count * rules.space.guess_count * reply_bytes(rules, count)
        return (
            can_search(rules)
            and table_bytes <= min(self.most_table_bytes, self.resources.most_table_bytes)
            and not (by_tiles(rules) and count >= _MOST_TILED)
        )

    def _searched(self, position: Position, opening: str | None, watch: Watch) -> Tree | None:
        rules = position.rules
        if not self._fits(position) or (watch.is_overdue and not self.resources.checkpoint):
            is_unsplit = not opening and (watch.is_overdue or not can_search(rules))
            return self._unsearched(position, watch) if is_unsplit else None
        from webapp.solver.engine.search import memories, widening
        from webapp.solver.engine.search.bags import bag_order
        from webapp.solver.engine.search.engine import NO_LIMIT, Engine, Goal, Scope
        from webapp.solver.engine.search.problem import NoStrategy

        order = bag_order(rules, position.ids)
        parts: list[Ints] = [np.arange(position.count)]
        symbols = None if opening is None else encode(rules.space, [opening])[0]
        if opening is not None:
            places = np.argsort(order)
            parts = [np.sort(places[ranks]) for ranks in position.parts(opening).values()]
        rows = _rows_after(position, int(opening is not None))
        scope = Scope(position, position.ids[order], np.ones(position.count, np.int64), symbols)
        goal = Goal(NO_LIMIT if rows is None or self.search is Search.GUARANTEE else rows)
        try:
            engine = Engine(scope, memories.memory_for(parts, watch), self.resources, watch)
            if self.search is Search.GUARANTEE:
                found = widening.fewest_at_worst(engine, parts, watch)
            elif self.search is Search.OPTIMAL:
                found = widening.proven_fewest(engine, parts, goal, watch)
            else:
                widths = widening.widths_to_look_ahead(watch)
                found = widening.fewest_on_average(engine, parts, goal, widths, watch)
        except NoStrategy:
            if not (saved := scope.saved(goal, self.resources)):
                return None if opening else self._unsearched(position, watch)
            found = widening.Found(saved, proven=False)
        games = {place: path for games in found.games for place, path in games.items()}
        paths = np.full((position.count, max(map(len, games.values()), default=0)), -1, np.int32)
        for place, path in games.items():
            paths[order[place], : len(path)] = path
        return Tree(rules, paths, rows, found.proven, sought=self.search.aim, floor=found.lower)


def _seconds_for_a_strategy(position: Position) -> float:
    pairs = position.count * position.rules.space.guess_count
    return pairs * _PASSES_FOR_A_STRATEGY / pairs_a_second(position.rules, True)


def _rows_after(position: Position, guesses: int) -> int | None:
    return None if position.rows_left is None else position.rows_left - guesses
