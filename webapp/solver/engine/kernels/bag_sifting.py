"""Opening a node's bags, best first, for the guesses that might beat its best."""

from webapp.solver.engine.blocks import LANES
from webapp.solver.engine.kernels.bag_parts import list_own_bags, score_parts
from webapp.solver.engine.kernels.bag_scoring import (
    PARTS,
    open_block,
    score_branches,
    score_sizes,
)
from webapp.solver.engine.kernels.bags import (
    SCORED_ROWS,
    bound_by_bags,
    cost_of,
    drop_twin_bags,
    find_runs,
    score_needed,
    take_best_bag,
)
from webapp.solver.engine.kernels.jit import inner
from webapp.solver.engine.kernels.lanes import bits_of, highest, lowest_bit
from webapp.solver.engine.kernels.sifting import symmetries
from webapp.solver.engine.kernels.state import GUESS_BITS, UNBOUNDED, Node, Problem, Stack
from webapp.solver.engine.kernels.symmetry import Group, is_lowest
from webapp.solver.model.arrays import Ints

# With no more candidates than this for each branch, the best guesses' branches say all.
_SPARSE = 5
_CANDIDATES_A_GUESS = 4  # for each guess that is kept in one go


@inner
def probe_bags(problem: Problem, stack: Stack, level: int, node: Node, candidates: Ints) -> None:
    """Bound the node by its guesses' own scores."""
    runs, starts = bound_by_bags(problem, stack, level, node, candidates), problem.bags.starts
    drop_twin_bags(problem, symmetries(problem, stack, level, candidates, 1), stack.scores[level])
    best, needed = 0, score_needed(node)
    while True:
        bag, top = take_best_bag(stack.scores[level])
        if top <= best or top < needed:
            break
        for block in range(starts[bag], starts[bag + 1]):
            open_block(problem, stack, block)
            if node.size <= _SPARSE * node.branches:
                scores = score_branches(problem, stack, candidates, bag, block)
            else:
                scores = score_sizes(problem, stack, node, candidates, runs, bag, block)
            best = max(best, highest(scores))
    node.floor = max(node.floor, cost_of(node, max(best, top)))


@inner
def sift_bags(
    problem: Problem, stack: Stack, level: int, node: Node, candidates: Ints, margin: int
) -> tuple[int, int]:
    """Heap up guesses that might beat the best. Gives their number, and a bound on those passed.

    With a `margin`, only guesses that near the highest score are kept. Without, the node is left
    with more to sift once a few are kept, since trying those may lower its best.
    """
    bags, group = problem.bags, symmetries(problem, stack, level, candidates, UNBOUNDED)
    if node.is_sifted:
        runs = find_runs(problem, stack, candidates)
    else:
        runs = bound_by_bags(problem, stack, level, node, candidates)
        drop_twin_bags(problem, group, stack.scores[level])
    kept, needed, own_lanes = 0, score_needed(node), 0
    while margin or kept <= node.size // _CANDIDATES_A_GUESS:
        bag, top = take_best_bag(stack.scores[level])
        node.has_more = top >= max(needed, 1)
        if not node.has_more:
            break
        for block in range(bags.starts[bag], bags.starts[bag + 1]):
            open_block(problem, stack, block)
            scores = score_sizes(problem, stack, node, candidates, runs, bag, block)
            if margin:
                needed = max(needed, highest(scores) - margin)
            lanes = _lowest_twins(
                problem, stack, group, bag, block, bits_of(scores >= max(needed, 1))
            )
            while lanes:
                lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
                score = int(stack.part_sizes[PARTS, lane])
                if not margin and node.rows > SCORED_ROWS:
                    own_lanes = own_lanes or list_own_bags(problem, stack, runs)
                    score = score_parts(problem, stack, level, node, own_lanes, lane)
                if score >= needed:
                    guess = bags.guesses[block * LANES + lane]
                    stack.bounds[guess] = cost_of(node, score)
                    stack.heap[kept] = _estimate(problem, stack, lane) << GUESS_BITS | guess
                    kept += 1
    return kept, cost_of(node, needed - 1) if margin else UNBOUNDED


@inner
def _lowest_twins(
    problem: Problem, stack: Stack, group: Group, bag: int, block: int, lanes: int
) -> int:
    """Drop guesses that have a lower twin, by those symmetries that lead to no dropped bag."""
    unplayed, unchecked = group.unplayed, lanes
    for colour in range(problem.board.colours):
        unplayed &= ~((problem.bags.copies[colour, bag] != 1) << colour)
    within = Group(group.size, unplayed, group.ruled_out)
    while unchecked:
        lane, unchecked = lowest_bit(unchecked), unchecked & (unchecked - 1)
        guess = problem.guesses[problem.bags.guesses[block * LANES + lane]]
        if not is_lowest(problem.board, within, stack.members, guess):
            lanes ^= 1 << lane
    return lanes


@inner
def _estimate(problem: Problem, stack: Stack, lane: int) -> int:
    estimate = 0
    for part in range(PARTS):
        estimate += problem.estimates[stack.part_sizes[part, lane]]
    return estimate
