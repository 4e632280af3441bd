"""Laying a position out for the search kernel."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from webapp.core.rules import Mode, Rules
from webapp.solver.engine.blocks import (
    BYTE_MAX,
    LANES,
    aligned,
    blocks_for,
    by_tiles,
    colour_bits,
    reply_bytes,
    reply_values,
    rule_of,
)
from webapp.solver.engine.estimate import likely_mean
from webapp.solver.engine.guess_costs import GuessPool
from webapp.solver.engine.kernels.bag_scoring import PARTS
from webapp.solver.engine.kernels.branches import MOST_COMPARED
from webapp.solver.engine.kernels.jit import EDITION, edition_of
from webapp.solver.engine.kernels.state import BAG_PEGS, GUESS_MASK, NODE, Problem, Stack
from webapp.solver.engine.kernels.table import fill_marks, fill_tiles
from webapp.solver.engine.search import memories
from webapp.solver.engine.search.bags import bags_for
from webapp.solver.engine.shortlist import board_of
from webapp.solver.engine.threads import across_cores, cores
from webapp.solver.model.arrays import Ints, Symbols
from webapp.solver.model.codebook import codebook
from webapp.solver.model.position import Position
from webapp.solver.model.watch import Watch

MOST_LEVELS = 64
_MOST_OWN_BAGS = 4 * LANES
_LAYOUT = edition_of([Path(__file__), Path(__file__).with_name("bags.py")])
_ESTIMATE_UNIT = 2**10
_PAIRS_PER_THREAD, _PAIRS_AT_ONCE = 2 * 10**6, 3 * 10**7


class NoStrategy(Exception):
    """The cutoff came first, or some secret needs more guesses than the search has levels."""


def guess_ids(position: Position, candidates: Ints) -> Ints:
    """The search's columns: `candidates` in their order, then every other allowed guess."""
    others = position.allows(codebook(position.rules.space).symbols)
    others[candidates] = False
    return np.concatenate((candidates, np.flatnonzero(others)))


def name_of(position: Position, ids: Ints, weights: Ints) -> str:
    """The same for problems whose keys and guesses mean the same, to the same code."""
    rules = position.rules
    digest = hashlib.sha256(repr((EDITION, _LAYOUT, rule_of(rules), rules.mode.name)).encode())
    digest.update(codebook(rules.space).symbols.take(ids, axis=0).tobytes())
    digest.update(weights.tobytes())
    return digest.hexdigest()[:16]


def problem_of(position: Position, ids: Ints, weights: Ints, watch: Watch) -> Problem:
    """With the least of memories."""
    rules, count = position.rules, len(weights)
    pool = GuessPool(rules, codebook(rules.space).symbols.take(ids, axis=0))
    # Rows that are a power of two apart would all compete for one place in the cache.
    shape = count, (blocks_for(len(ids)) | 1) * LANES
    replies_in = np.zeros(blocks_for(len(ids)), np.int64)
    table = aligned(shape, np.uint8 if reply_bytes(rules, count) == 1 else np.uint16)
    (_fill_tiles if by_tiles(rules) else _fill_marks)(pool, table, replies_in, watch)
    replies = int(replies_in.max())
    if replies <= BYTE_MAX and table.itemsize > 1:  # bytes are searched faster
        wide, table = table, aligned(shape, np.uint8)
        table[:] = wide
    byte_table, wide_table = _by_width(table)
    sizes = np.arange(1.0, count + 1)
    relabels = _relabels(rules)
    estimates = sizes * likely_mean(rules, sizes) * _ESTIMATE_UNIT
    return Problem(
        rule=pool.rule,
        board=board_of(rules),
        mode=list(Mode).index(rules.mode),
        table=byte_table,
        wide_table=wide_table,
        replies=replies,
        replies_in=replies_in,
        guesses=pool.guesses,
        colours=colour_bits(pool.guesses[:count]),
        columns=_columns(rules, pool.guesses) if relabels else np.zeros(0, np.int64),
        pegs=_pegs(rules, pool.guesses[: count * relabels]),
        blocks=GuessPool(rules, pool.guesses[:0]).blocks
        if rules.mode is Mode.NORMAL
        else pool.blocks,
        bags=bags_for(rules, ids, count),
        weights=weights,
        penalty=MOST_LEVELS * count,
        estimates=np.append(0, estimates).astype(np.int64),
        share=np.array([0, 1]),
        memory=memories.empty(0),
        landmarks=memories.empty(0),
        claims=np.zeros(4093, np.int64),
        width=1,
        stop=np.zeros(1, np.int64),
    )


def table_of(problem: Problem) -> Symbols:
    return problem.wide_table if problem.replies > BYTE_MAX else problem.table


def _by_width(table: Symbols) -> tuple[Symbols, Symbols]:
    """The kernels take a table of each width, so that one compilation serves both."""
    if table.itemsize == 1:
        return table, np.zeros((0, 0), np.uint16)
    return np.zeros((0, 0), np.uint8), table


def _relabels(rules: Rules) -> bool:
    """Relabelling needs every code to be allowed, and room for each one's number and pegs."""
    board = board_of(rules)
    fits = board.colours**rules.length <= GUESS_MASK and board.colours * rules.length <= LANES
    return len(board.shuffles) > 0 and rules.mode is Mode.NORMAL and fits


def _columns(rules: Rules, guesses: Symbols) -> Ints:
    colours = board_of(rules).colours
    columns = np.zeros(colours**rules.length, np.int64)
    columns[guesses @ colours ** np.arange(rules.length)] = np.arange(len(guesses))
    return columns


def _pegs(rules: Rules, codes: Symbols) -> Symbols:
    pegs = aligned((len(codes), LANES), np.uint8)
    np.put_along_axis(pegs, codes + board_of(rules).colours * np.arange(rules.length), 1, axis=1)
    return pegs


def stack_for(problem: Problem, played: Symbols) -> Stack:
    count, blocks = len(problem.weights), len(problem.replies_in)
    levels, columns = min(count, MOST_LEVELS) + 1, blocks * LANES
    replies = max(problem.replies, BYTE_MAX) + 1
    runs = len(problem.bags.of_candidate)
    own = min(problem.bags.misses.shape[1], _MOST_OWN_BAGS)
    allowed = np.empty((levels, blocks), np.int64)
    allowed[0] = np.packbits(np.arange(columns) < len(problem.guesses), bitorder="little").view(
        "<i8"
    )
    return Stack(
        sets=np.empty((levels, count), np.uint32),
        nodes=np.zeros((levels, problem.replies + 1), NODE),
        allowed=allowed,
        branches=aligned((levels, columns), np.uint8),
        queue=np.empty((levels, columns), np.int64),
        at=np.zeros(levels, np.int64),
        played=np.vstack((played, np.zeros((levels, played.shape[1]), np.uint8))),
        members=np.empty((len(problem.board.shuffles), 2), np.int64),
        census=np.zeros((max(problem.rule.length, LANES), max(problem.board.colours, 1)), np.int64),
        ranks=np.zeros((2, 16), np.int64),
        given=np.empty(count, np.uint16),
        scores=aligned((levels, problem.bags.misses.shape[1]), np.uint16),
        runs=np.empty((runs, 4), np.uint16),
        part_runs=np.empty((runs + 1, 4), np.uint16),
        runs_by_misses=np.empty((BAG_PEGS + 1, runs), np.uint16),
        runs_listed=np.empty(BAG_PEGS + 1, np.int64),
        own_misses=aligned((own, own), np.uint8),
        hits=aligned((BYTE_MAX + 1, LANES), np.uint8),
        run_shares=aligned((runs, BAG_PEGS, LANES), np.uint8),
        part_sizes=aligned((PARTS + 1, LANES), np.uint16),
        promising=np.empty(blocks, np.int64),
        bounds=np.empty(columns, np.int64),
        heap=np.empty(columns + replies, np.int64),
        floors=np.empty(count + 2, np.int64),
        counts=np.zeros(replies, np.uint32),
        stamps=np.zeros(replies, np.int64),
        replies=aligned((BYTE_MAX, LANES), np.uint8),
        wide_replies=aligned((MOST_COMPARED, LANES), np.uint16),
        met=aligned((replies, LANES), np.uint8),
        values=np.arange(BYTE_MAX + 1, dtype=np.uint8),
        sizes=aligned((BYTE_MAX + 1, LANES), np.uint32),
        tally=np.zeros(2, np.int64),
    )


def _fill(fill: Callable[[slice], None], total: int, table: Symbols, watch: Watch) -> None:
    """In shares that are small enough to stop between."""

    def fill_in_time(share: slice) -> None:
        watch.report(0)
        if watch.is_overdue:
            raise NoStrategy
        fill(share)

    shares = max(min(cores(), table.size // _PAIRS_PER_THREAD), table.size // _PAIRS_AT_ONCE, 1)
    size = -(-total // shares)
    across_cores(fill_in_time, [slice(start, start + size) for start in range(0, total, size)])


def _fill_marks(pool: GuessPool, table: Symbols, replies_in: Ints, watch: Watch) -> None:
    values = reply_values(pool.rules)[::-1].copy()
    secrets, blocks = pool.guesses[: len(table)], pool.blocks

    def fill(rows: slice) -> None:
        earlier = np.empty(pool.rule.length, np.uint8)
        fill_marks(pool.rule, values, secrets[rows], blocks, earlier, table[rows])

    _fill(fill, len(table), table, watch)
    replies_in[:] = len(values)


def _fill_tiles(pool: GuessPool, table: Symbols, replies_in: Ints, watch: Watch) -> None:
    secrets = GuessPool(pool.rules, pool.guesses[: len(table)]).blocks

    def fill(blocks: slice) -> None:
        fill_tiles(
            pool.rule,
            secrets,
            pool.guesses[blocks.start * LANES : blocks.stop * LANES],
            blocks.start,
            np.empty(pool.rule.length, np.uint8),
            aligned((len(secrets) * LANES,), np.uint32),
            np.zeros(pool.rule.win + 1, np.uint32),
            np.empty(len(table) + 1, np.uint32),
            aligned((len(table), LANES), np.uint16),
            *_by_width(table),
            replies_in,
        )

    _fill(fill, len(replies_in), table, watch)
