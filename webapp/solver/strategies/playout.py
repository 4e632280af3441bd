"""Playing every candidate at once, a row at a time."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from webapp.core.cache import remembered
from webapp.core.feedback import Row
from webapp.core.rules import Mode
from webapp.core.spaces import CodeSpace
from webapp.solver.engine.backend import use_kernels
from webapp.solver.engine.blocks import colour_bits
from webapp.solver.engine.guess_costs import GuessPool
from webapp.solver.engine.measures import Measure
from webapp.solver.engine.threads import across_cores, cores
from webapp.solver.model.arrays import Ints
from webapp.solver.model.candidates import CandidateList
from webapp.solver.model.codebook import codebook
from webapp.solver.model.position import Position
from webapp.solver.model.scoring import paired_replies
from webapp.solver.model.tree import Tree
from webapp.solver.model.watch import Watch
from webapp.solver.strategies.one_step import one_step

# A position with more pairs to score than this is worth a look for symmetry of its own.
_PAIRS_WORTH_THREADS = 10**6
_PAIRS_ALONE = 3 * 10**7
_PAIRS_PER_TASK = 2 * 10**8
_ROWS_OF_WORK = 4


@dataclass(frozen=True)
class Level:
    """The games still going after some rows. Each span of `ids` is one position's candidates."""

    root: Position
    ids: Ints
    spans: Ints
    guesses: Ints  # [game, row]
    replies: Ints
    watch: Watch

    @property
    def sizes(self) -> Ints:
        return self.spans[:, 1] - self.spans[:, 0]

    def position(self, number: int) -> Position:
        start, end = self.spans[number]
        book = codebook(self.root.rules.space)
        rows = map(Row, book.spell(self.guesses[start]), self.replies[start].tolist())
        candidates = CandidateList(book.symbols, self.ids[start:end])
        return Position(self.root.rules, (*self.root.rows, *rows), candidates)

    def ask(self, choose: Callable[[Position], str], numbers: Ints | range) -> list[int]:
        book, chosen = codebook(self.root.rules.space), []
        for number in numbers:
            self.watch.report(0)
            chosen.append(book.id_of(choose(self.position(number))))
        return chosen


Chooser = Callable[[Level], Ints]


def grow(root: Position, chooser: Chooser, first: str | None, watch: Watch) -> Tree:
    rules, book = root.rules, codebook(root.rules.space)
    games, positions = np.arange(root.count), np.zeros(root.count, np.int64)
    paths: Ints = np.zeros((root.count, 0), np.int32)
    replies = paths
    done = 0.0
    while len(games):
        starts = np.flatnonzero(np.diff(positions, prepend=-1))
        spans = np.column_stack((starts, np.append(starts[1:], len(games))))
        ids, share = root.ids[games], (1 - done) / _ROWS_OF_WORK
        played, answered = _rows(paths, games), _rows(replies, games)
        level = Level(root, ids, spans, played, answered, watch.stage(done, share))
        chosen = np.array([book.id_of(first)]) if first and not paths.size else chooser(level)
        guesses = np.repeat(chosen, level.sizes)
        given = paired_replies(rules, _rows(book.symbols, ids), _rows(book.symbols, guesses))
        paths, replies = _extended(paths, games, guesses), _extended(replies, games, given)
        keys = np.repeat(starts, level.sizes) * rules.winning_reply + given
        going = np.flatnonzero(given != rules.winning_reply)
        going = going[np.argsort(keys[going], kind="stable")]
        games, positions = games[going], keys[going]
        done = max(done + share, 1 - len(games) / root.count)
    watch.report(1)
    return Tree(rules, paths, root.rows_left)


def _rows(table: NDArray[Any], numbers: Ints) -> NDArray[Any]:
    """`table[numbers]`, several times sooner."""
    return table.take(numbers, axis=0)


def _extended(table: Ints, rows: Ints, values: Ints) -> Ints:
    column = np.full(len(table), -1, np.int32)
    column[rows] = values
    return np.column_stack((table, column))


def one_by_one(choose: Callable[[Position], str]) -> Chooser:
    return lambda level: np.array(level.ask(choose, range(len(level.spans))))


def lowest_candidates(level: Level) -> Ints:
    return level.ids[level.spans[:, 0]]


def _random_candidates(level: Level) -> Ints:
    """Far better guesses than the lowest, which repeat their symbols."""
    return level.ids.take(level.spans[:, 0] + np.random.default_rng(0).integers(level.sizes))


def _alike_colours(level: Level) -> tuple[Ints, Ints]:
    """For each position, a bit for each colour that is unplayed, and for each that is spare."""
    rules, starts = level.root.rules, level.spans[:, 0]
    if not isinstance(rules.space, CodeSpace) or not rules.feedback.symbols_interchangeable:
        return np.zeros_like(starts), np.zeros_like(starts)
    colours = _colours_of_codes(rules.space)
    held = np.bitwise_or.reduceat(colours[level.ids], starts)
    played = np.bitwise_or.reduce(colours[level.guesses[starts]], axis=1)
    played |= np.bitwise_or.reduce(colour_bits(level.root.played))
    ruled_out = ~held & (1 << rules.space.colours) - 1
    return held & ~played, (ruled_out & ruled_out - 1) * rules.space.repeats


@remembered(2)
def _colours_of_codes(space: CodeSpace) -> Ints:
    return colour_bits(codebook(space).symbols)


def needs_kernels(root: Position) -> bool:
    return use_kernels(root.rules, _ROWS_OF_WORK * root.count * root.rules.space.guess_count)


def by_measure(root: Position, measure: Measure, effort: float = np.inf) -> Chooser:
    """The guesses of `one_step`, with the many small positions sent to the kernels in batches."""
    rules, symbols = root.rules, codebook(root.rules.space).symbols
    compiled = needs_kernels(root)
    pool = GuessPool(rules, symbols)

    def choose(level: Level) -> Ints:
        chosen, pairs = lowest_candidates(level), level.sizes * len(symbols)
        may_batch = compiled and rules.mode is Mode.NORMAL and not level.position(0).must_try_to_win
        is_open = level.sizes > 2
        batched = is_open & (pairs <= _PAIRS_ALONE) & may_batch & (not rules.space.reorderings)
        if level.watch.cutoff < math.inf:
            chosen = np.where(is_open, _random_candidates(level), chosen)
        if level.watch.is_overdue:
            return chosen
        secrets = _rows(symbols, level.ids)
        spans = (
            np.column_stack((level.spans, *_alike_colours(level))) if batched.any() else level.spans
        )
        numbering = np.append(level.ids, np.arange(len(symbols)))
        finished: list[int] = []

        def work(numbers: Ints) -> None:
            if level.watch.is_overdue:
                return
            if batched[numbers[0]]:
                found = pool.best_guesses(measure, secrets, spans[numbers], True)
                chosen[numbers] = numbering[found[:, 0]]
            else:
                chosen[numbers] = level.ask(
                    lambda position: one_step(position, measure, effort, compiled).guess, numbers
                )
            finished.append(pairs[numbers].sum())
            level.watch.report(sum(finished) / pairs[is_open].sum())

        alone, together = np.flatnonzero(is_open & ~batched), np.flatnonzero(batched)
        load = pairs[batched].sum()
        fewest = 4 * cores() if load > _PAIRS_WORTH_THREADS else 1
        shares = min(len(together), max(load // _PAIRS_PER_TASK, fewest))
        tasks = [*alone[:, None], *(together[share::shares] for share in range(shares))]
        if compiled:
            across_cores(work, tasks)
        else:
            for task in tasks:
                work(task)
        return chosen

    return choose
