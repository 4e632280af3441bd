"""Looking a second guess ahead: the parts that one guess makes, each bounded by bags.

Most guesses fail here, before a node has been divided for them.
"""

from webapp.solver.engine.blocks import LANES
from webapp.solver.engine.kernels.bag_scoring import PARTS
from webapp.solver.engine.kernels.bags import BAG_WORK, FEWEST_BOUNDED, score_bags, score_needed
from webapp.solver.engine.kernels.jit import inner
from webapp.solver.engine.kernels.lanes import store
from webapp.solver.engine.kernels.state import (
    BAG,
    BAG_PEGS,
    LENGTH,
    UNBOUNDED,
    WORK,
    Node,
    Problem,
    Stack,
)

# In a part of more candidates than this for each branch, sizes say more than branches do.
_CROWDED = 9
_PART_BITS = 8
_TOO_MANY = -1


@inner
def list_own_bags(problem: Problem, stack: Stack, runs: int) -> int:
    """Fill `stack.own_misses` for the node's runs. Gives the lanes they need, if it has so many."""
    rows = (runs + LANES - 1) // LANES
    if runs > len(stack.own_misses):
        return _TOO_MANY
    for run in range(runs):
        misses = problem.bags.misses[stack.runs[run, BAG]]
        store(stack.own_misses[run], rows - 1, BAG_PEGS)
        for other in range(runs):
            stack.own_misses[run, other] = misses[stack.runs[other, BAG]]
    return rows * LANES


@inner
def score_parts(
    problem: Problem, stack: Stack, level: int, node: Node, own_lanes: int, lane: int
) -> int:
    """Lower the score of a lane's guess, largest part first, until it is not enough."""
    score, needed, before = int(stack.part_sizes[PARTS, lane]), score_needed(node), UNBOUNDED
    while score >= needed:
        largest = 0
        for part in range(PARTS):
            ranked = int(stack.part_sizes[part, lane]) << _PART_BITS | part
            largest = max(largest, ranked if ranked < before else 0)
        size, before = largest >> _PART_BITS, largest
        if size < FEWEST_BOUNDED:
            break
        is_own = own_lanes != _TOO_MANY and size <= _CROWDED * node.branches
        runs = _find_part_runs(stack, largest - (size << _PART_BITS), lane, is_own)
        misses = stack.own_misses if is_own else problem.bags.misses
        scores = stack.scores[level + 1, : own_lanes if is_own else stack.scores.shape[1]]
        pegs, branches = problem.rule.length, node.branches
        _, top = score_bags(misses, pegs, stack.part_runs[:runs], size, branches, scores)
        stack.tally[WORK] += BAG_WORK * runs * len(scores) // LANES
        if is_own:
            # Any other bag misses a peg of every candidate, which leaves it fewer replies.
            top = max(top, size + min(size, branches, pegs * (pegs + 1) // 2))
        # A part costs at least 4 × size - top, so it adds at most top - size to the guess's score.
        assumed = 1 + min(size, branches + 1)
        score -= max(assumed - (top - size), 0)
    return score


@inner
def _find_part_runs(stack: Stack, part: int, lane: int, is_own: bool) -> int:
    missed, blacks = divmod(part, BAG_PEGS)
    runs = 0
    for run in stack.runs_by_misses[missed, : stack.runs_listed[missed]]:
        length = stack.run_shares[run, blacks, lane]
        stack.part_runs[runs, BAG] = run if is_own else stack.runs[run, BAG]
        stack.part_runs[runs, LENGTH], runs = length, runs + (length > 0)
    return runs
