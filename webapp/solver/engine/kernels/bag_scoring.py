"""Scoring the guesses of one bag, a block at a time.

Their misses are known, so only black marks are counted. That is quicker than to read the table,
whose rows lie far apart.
"""

from webapp.solver.engine.kernels.bags import BAG_WORK
from webapp.solver.engine.kernels.counting import smaller
from webapp.solver.engine.kernels.jit import inner
from webapp.solver.engine.kernels.lanes import Lanes, bit_count, load, mask_of, spread, store, where
from webapp.solver.engine.kernels.state import (
    BAG,
    BAG_PEGS,
    LENGTH,
    START,
    WORK,
    Node,
    Problem,
    Stack,
)
from webapp.solver.model.arrays import Ints

PARTS = (BAG_PEGS + 1) * BAG_PEGS
"""The rows of `Stack.part_sizes` that hold sizes. The next holds scores."""


@inner
def open_block(problem: Problem, stack: Stack, block: int) -> None:
    """Fill `stack.hits` for a block of a bag's guesses."""
    colours = len(problem.bags.copies)
    for place in range(problem.rule.length):
        guessed = load(problem.bags.blocks[block], place)
        for colour in range(colours):
            store(stack.hits, place * colours + colour, guessed == colour)


@inner
def _blacks(problem: Problem, stack: Stack, secret: int) -> Lanes:
    blacks = spread(0, 8)
    for place in range(BAG_PEGS):
        blacks += load(stack.hits, problem.bags.pegs[secret, place])
    return blacks


@inner
def score_branches(problem: Problem, stack: Stack, candidates: Ints, bag: int, block: int) -> Lanes:
    """The open block's scores, if no part were too large to be won in two more guesses."""
    stack.tally[WORK] += BAG_WORK * len(candidates)
    seen, bags = spread(0, 32), problem.bags
    for secret in candidates:
        missed = bags.misses[bag, bags.of_candidate[secret]]
        first_bit = missed * BAG_PEGS + (missed > 0)  # a win of five needs a sixth bit
        seen |= spread(1, 32) << _blacks(problem, stack, secret) + first_bit
    scores = spread(bit_count(seen) + ((seen & 1 << problem.rule.length) > 0), 16)
    return where(mask_of(bags.lanes[block]), scores + len(candidates), 0)


@inner
def score_sizes(
    problem: Problem, stack: Stack, node: Node, candidates: Ints, runs: int, bag: int, block: int
) -> Lanes:
    """The open block's scores. Leaves them, the parts' sizes, and each run's share of those."""
    stack.tally[WORK] += BAG_WORK * node.size
    listed = stack.runs_listed
    listed[:] = 0
    for run in range(runs):
        missed = problem.bags.misses[bag, stack.runs[run, BAG]]
        stack.runs_by_misses[missed, listed[missed]] = run
        listed[missed] += 1
    for missed in range(problem.rule.length + 1):
        _count_parts(problem, stack, candidates, missed)
    win = min(problem.rule.length, BAG_PEGS - 1)
    scores = load(stack.part_sizes, win) * 3
    store(stack.part_sizes, win, 0)
    for part in range((problem.rule.length + 1) * BAG_PEGS):
        sizes = load(stack.part_sizes, part)
        scores += smaller(sizes, spread(node.branches + 1, 16)) + (sizes > 0)
    store(stack.part_sizes, PARTS, scores)
    return where(mask_of(problem.bags.lanes[block]), scores, 0)


@inner
def _count_parts(problem: Problem, stack: Stack, candidates: Ints, missed: int) -> None:
    """By black marks. Four and five share a row, since equal misses never allow both."""
    nones = ones = twos = threes = mores = spread(0, 16)
    for run in stack.runs_by_misses[missed, : stack.runs_listed[missed]]:
        start, length = stack.runs[run, START], stack.runs[run, LENGTH]
        none = one = two = three = spread(0, 8)
        for secret in candidates[start : start + length]:
            blacks = _blacks(problem, stack, secret)
            none += blacks == 0
            one += blacks == 1
            two += blacks == 2
            three += blacks == 3
        more = spread(length, 8) - none - one - two - three
        for row, shares in enumerate((none, one, two, three, more)):
            store(stack.run_shares[run], row, shares)
        nones, ones, twos = nones + none, ones + one, twos + two
        threes, mores = threes + three, mores + more
    for row, sizes in enumerate((nones, ones, twos, threes, mores)):
        store(stack.part_sizes, missed * BAG_PEGS + row, sizes)
