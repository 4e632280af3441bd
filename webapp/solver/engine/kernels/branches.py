"""Counting the parts that guesses make: the search's cheapest test, and its commonest."""

from webapp.solver.engine.blocks import BYTE_MAX, LANES
from webapp.solver.engine.kernels.counting import smaller
from webapp.solver.engine.kernels.jit import inner
from webapp.solver.engine.kernels.lanes import (
    Lanes,
    bit_count,
    bits_of,
    highest,
    load,
    mask_of,
    prefetch,
    spread,
    store,
    where,
)
from webapp.solver.engine.kernels.state import NO_GUESS, NORMAL, STAMP, WIN, WORK, Problem, Stack
from webapp.solver.engine.kernels.table import is_wide, reply_of
from webapp.solver.model.arrays import Ints, Symbols

_AHEAD = 3 * LANES
_SPARE_BIT = 31
MOST_COMPARED = 128


@inner
def candidate_with_fewest_clashes(
    problem: Problem, stack: Stack, candidates: Ints
) -> tuple[int, int]:
    """A candidate that tells all the others apart, or failing that all but one pair."""
    best, fewest = NO_GUESS, 2
    for guess in candidates:
        stamp = stack.tally[STAMP] = stack.tally[STAMP] + 1
        clashes = 0
        for secret in candidates:
            reply = reply_of(problem, secret, guess)
            clashes += stack.stamps[reply] == stamp
            stack.stamps[reply] = stamp
            if clashes >= fewest:
                break
        if clashes < fewest:
            best, fewest = guess, clashes
            if not fewest:
                break
    return best, fewest


@inner
def count_branches(
    problem: Problem, stack: Stack, level: int, candidates: Ints, needed: int, enough: int
) -> int:
    """Fill `stack.branches`, and give the most. Stops at a guess that has `enough`.

    A count below `needed` may be given as any other below it. One that is well below the most may
    be given too high. Once the search is stopped, none is to be trusted.
    """
    most, table, mask = 0, problem.table, stack.allowed[level * (problem.mode != NORMAL)]
    stack.tally[WORK] += len(mask) * len(candidates)
    if is_wide(problem):
        return _count_wide(problem, stack, level, candidates, needed, enough)
    for block in range(len(mask)):
        allowed, branches = mask[block], spread(0, 8)
        if not allowed or problem.stop[0]:
            pass
        elif problem.replies <= 16:
            seen = spread(1 << WIN, 16)
            for secret in candidates:
                seen |= spread(1, 16) << _replies(table, secret, block)
            branches = spread(bit_count(seen), 8) - 1
        elif len(candidates) <= (8 if problem.replies <= 32 else 16):
            branches = _by_comparing(table, stack.replies, candidates, block, needed)
        elif problem.replies <= 32:
            wide = spread(1 << WIN, 32)
            for secret in candidates:
                wide |= spread(1, 32) << _replies(table, secret, block)
            branches = spread(bit_count(wide), 8) - 1
        else:
            branches = _in_passes(problem, candidates, block, max(needed, most - 1))
        branches = where(mask_of(allowed), branches, 0)
        store(stack.branches[level], block, branches)
        if bits_of(branches > most):
            most = highest(branches)
            if most >= enough:
                break
    return int(most)


@inner
def _count_wide(
    problem: Problem, stack: Stack, level: int, candidates: Ints, needed: int, enough: int
) -> int:
    most, table, mask = 0, problem.wide_table, stack.allowed[level * (problem.mode != NORMAL)]
    for block in range(len(mask)):
        branches = spread(0, 16)
        if mask[block] and len(candidates) <= MOST_COMPARED:
            wanted = max(needed, most - 1)
            branches += _by_comparing(table, stack.wide_replies, candidates, block, wanted)
        elif mask[block]:
            branches = _by_marking(problem, stack.met, candidates, block)
        branches = where(mask_of(mask[block]), branches, 0)
        store(stack.branches[level], block, smaller(branches, spread(BYTE_MAX, 16)))
        most = max(most, highest(branches))
        if most >= enough or problem.stop[0]:
            break
    return int(most)


@inner
def _by_marking(problem: Problem, met: Symbols, candidates: Ints, block: int) -> Lanes:
    for secret in candidates:
        prefetch(problem.wide_table[secret], 2 * (block + 1) * LANES)
        replies = problem.wide_table[secret, block * LANES :]
        for lane in range(LANES):
            met[replies[lane], lane] = 1
    branches = spread(0, 16)
    store(met, WIN, 0)
    for reply in range(WIN + 1, problem.replies_in[block]):
        branches += load(met, reply)
        store(met, reply, 0)
    return branches


@inner
def _replies(table: Symbols, secret: int, block: int) -> Lanes:
    """A scan follows too many rows at once for the processor to foresee its reads."""
    prefetch(table[secret], block * LANES * table.itemsize + _AHEAD)
    return load(table[secret], block)


@inner
def _in_passes(problem: Problem, candidates: Ints, block: int, wanted: int) -> Lanes:
    """Count 31 replies at a time, commonest first, until no guess can have `wanted`.

    The candidates that are still to be counted are taken to have a branch each.
    """
    branches = at_most = spread(0, 8)
    for first in range(WIN + 1, problem.replies_in[block], _SPARE_BIT):
        last = min(first + _SPARE_BIT - 1, BYTE_MAX)
        # Earlier replies wrap round to beyond `last`, and so share the spare bit with later ones.
        spare = last - first + 1
        seen, later = spread(1 << spare, 32), spread(0, 8)
        for secret in candidates:
            replies = _replies(problem.table, secret, block)
            seen |= spread(1, 32) << smaller(replies - first, spread(spare, 8))
            later = smaller(later, spread(BYTE_MAX - 1, 8)) + (replies > last)
        branches += spread(bit_count(seen), 8) - 1
        at_most = branches + smaller(later, spread(max(problem.replies_in[block] - 1 - last, 0), 8))
        if not bits_of(at_most >= wanted):
            break
    return at_most


@inner
def _by_comparing(
    table: Symbols, earlier: Symbols, candidates: Ints, block: int, needed: int
) -> Lanes:
    branches = spread(0, 8)
    for row in range(len(candidates)):
        replies = _replies(table, candidates[row], block)
        store(earlier, row, replies)
        is_new = replies != WIN
        for before in range(row):
            is_new &= replies != load(earlier, before)
        branches += is_new
        still_to_come = len(candidates) - row - 1
        if still_to_come < needed and not bits_of(branches >= needed - still_to_come):
            return branches + still_to_come
    return branches
