"""Bounding a node of pegs by bags: the colours of a guess, in no order.

How many of a secret's pegs a guess misses altogether depends only on their two bags. Secrets with
equal misses differ in their black marks alone, so they fall into few parts. That bounds all the
guesses of a bag at once, and 5 pegs in 8 colours have 792 bags for their 32,768 guesses.

A guess's *score* adds up the candidates that can be won within one, two and three guesses. If each
of the others took just four, the node would cost four times its size, less the score. A bag's score
is one that none of its guesses beats.
"""

from webapp.solver.engine.blocks import BYTE_MAX, LANES
from webapp.solver.engine.kernels.bounds import weigh
from webapp.solver.engine.kernels.counting import larger, smaller
from webapp.solver.engine.kernels.jit import inner, shared
from webapp.solver.engine.kernels.lanes import (
    Lanes,
    bits_of,
    highest,
    load,
    lowest_bit,
    spread,
    store,
    where,
)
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
from webapp.solver.engine.kernels.symmetry import Group
from webapp.solver.model.arrays import Ints, Symbols

SCORED_ROWS = 4
BAG_WORK = 8  # a step by bags, with all around it, takes as long as so many by the table
FEWEST_BOUNDED = 12
"""Some bag tells nearly all of a smaller node apart."""

# A score exceeds the size by at most the branches and 2: one more than there are replies.
_MOST_IN_BYTES = BYTE_MAX - (BAG_PEGS + 1) * (BAG_PEGS + 2) // 2


@inner
def has_bags(problem: Problem, node: Node) -> bool:
    """Scores say nothing of games lost, so they serve where those are some rows away."""
    return len(problem.bags.misses) > 0 and node.rows >= SCORED_ROWS and node.weight > 0


@inner
def cost_of(node: Node, score: int) -> int:
    return int(node.surplus + (SCORED_ROWS * node.size - score) * node.weight)


@inner
def score_needed(node: Node) -> int:
    """The least score with which a guess might beat the best. A large node's is below zero."""
    return int(SCORED_ROWS * node.size - (node.best - 1 - node.surplus) // node.weight)


@inner
def find_runs(problem: Problem, stack: Stack, candidates: Ints) -> int:
    """Fill `stack.runs` with the spans of candidates that share a bag. Gives their number."""
    runs, last, length = 0, -1, 0
    for place in range(len(candidates)):
        bag = problem.bags.of_candidate[candidates[place]]
        runs, length, last = runs + (bag != last), length * (bag == last) + 1, bag
        run = stack.runs[runs - 1]
        run[BAG], run[LENGTH], run[START] = bag, length, place + 1 - length
    return runs


@inner
def bound_by_bags(problem: Problem, stack: Stack, level: int, node: Node, candidates: Ints) -> int:
    """Fill the level's `stack.scores`, and bound the node by them. Gives its number of runs."""
    runs, bags = find_runs(problem, stack, candidates), problem.bags
    branches, top = score_bags(
        bags.misses,
        problem.rule.length,
        stack.runs[:runs],
        node.size,
        node.branches,
        stack.scores[level],
    )
    if branches < node.branches:
        node.branches = branches
        weigh(problem, node, candidates)
    node.floor = max(node.floor, cost_of(node, top))
    stack.tally[WORK] += BAG_WORK * runs * len(bags.misses) // LANES
    return runs


@shared
def score_bags(
    misses: Symbols, pegs: int, runs: Ints, size: int, branches: int, scores: Ints
) -> tuple[int, int]:
    """Gives the most branches and the highest score. No part may have over `branches`."""
    if size <= _MOST_IN_BYTES:
        return _score_in_lanes(misses, pegs, runs, size, branches, scores, spread(0, 8))
    return _score_in_lanes(misses, pegs, runs, size, branches, scores, spread(0, 16))


@inner
def _score_in_lanes(
    misses: Symbols, pegs: int, runs: Ints, size: int, widest: int, scores: Ints, zero: Lanes
) -> tuple[int, int]:
    most = top = zero
    for row in range(len(scores) // LANES):
        same = one = two = three = four = zero
        for run in range(len(runs)):
            missed, length = load(misses[runs[run, BAG]], row), runs[run, LENGTH]
            same = where(missed == 0, same + length, same)
            one = where(missed == 1, one + length, one)
            two = where(missed == 2, two + length, two)
            three = where(missed == 3, three + length, three)
            four = where(missed == 4, four + length, four)
        more = zero + size - same - one - two - three - four
        # A win scores twice, and takes a branch's only candidate unless there are some to spare.
        parts = pegs - 1
        branches, score = smaller(same, zero + parts), same + (same > 0) + (same > parts)
        for place, secrets in enumerate((one, two, three, four, more)):
            parts = max(pegs - place, 0)
            branches += smaller(secrets, zero + parts)
            score += smaller(secrets, zero + min(parts * (widest + 1), size))
        score += branches
        store(scores, row, score)
        most, top = larger(most, branches), larger(top, score)
    return highest(most), highest(top)


@inner
def drop_twin_bags(problem: Problem, group: Group, scores: Ints) -> None:
    """Of bags that differ by interchangeable colours, keep that with most of the lower ones."""
    for colours in (group.unplayed, group.ruled_out):
        # One colour that no candidate holds, if it may be repeated, does as well as several.
        is_one_enough = colours == group.ruled_out and problem.board.repeats
        before, later = lowest_bit(colours), colours & (colours - 1)
        while later:
            colour = lowest_bit(later)
            for row in range(len(scores) // LANES):
                most = spread(0, 8) if is_one_enough else load(problem.bags.copies[before], row)
                is_kept = most >= load(problem.bags.copies[colour], row)
                store(scores, row, where(is_kept, load(scores, row), 0))
            before, later = colour, later & (later - 1)


@inner
def take_best_bag(scores: Ints) -> tuple[int, int]:
    """A bag with the highest score, and that score. It is not given again."""
    most = spread(0, 16)
    for row in range(len(scores) // LANES):
        most = larger(most, load(scores, row))
    top, row = highest(most), 0
    while not bits_of(load(scores, row) == top):
        row += 1
    bag = row * LANES + lowest_bit(bits_of(load(scores, row) == top))
    scores[bag] = 0
    return bag, top
