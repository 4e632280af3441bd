"""The search's first and last steps: bounding a node, and remembering what was learnt of it."""

from webapp.solver.engine.blocks import BYTE_MAX, LANES
from webapp.solver.engine.kernels.allowed import narrow
from webapp.solver.engine.kernels.bag_sifting import probe_bags
from webapp.solver.engine.kernels.bags import FEWEST_BOUNDED, bound_by_bags, has_bags
from webapp.solver.engine.kernels.bounds import branches_needed, least, weigh
from webapp.solver.engine.kernels.branches import candidate_with_fewest_clashes, count_branches
from webapp.solver.engine.kernels.jit import inner
from webapp.solver.engine.kernels.lanes import bits_of, load, lowest_bit
from webapp.solver.engine.kernels.memory import Entry, keep, look_up
from webapp.solver.engine.kernels.names import from_memory, name, to_memory
from webapp.solver.engine.kernels.sifting import sift
from webapp.solver.engine.kernels.state import (
    ANY,
    ANY_WIDTH,
    LARGE,
    NO_GUESS,
    NORMAL,
    PROBE,
    RECALL,
    SOLVE,
    UNBOUNDED,
    WORK,
    Node,
    Problem,
    Stack,
)
from webapp.solver.model.arrays import Ints

_WORTH_RECALLING = 96  # bags bound a smaller node sooner than it can be named


@inner
def bound(problem: Problem, stack: Stack, level: int, node: Node) -> None:
    """Raise the node's floor by ever costlier means. It is left open if its guesses need trying."""
    candidates = stack.sets[level, node.start : node.start + node.size]
    if not node.is_glanced:
        _glance(problem, stack, level, node, candidates)
    if node.is_settled or node.floor >= node.limit:
        return
    if problem.mode != NORMAL and level:
        narrow(problem, stack, level, candidates[0])
    by_bags, needs_probe = has_bags(problem, node), node.size >= FEWEST_BOUNDED
    node.best, node.guess = node.limit, NO_GUESS
    if not by_bags or node.effort >= SOLVE or node.size >= _WORTH_RECALLING:
        if not node.is_named:
            name(problem, stack, level, node, candidates)
        needs_probe = not _recall(problem, node)
    if node.is_settled or node.floor >= node.limit:
        return
    if node.effort == RECALL or (node.effort == PROBE and not needs_probe):
        return

    node.work_before, opener = stack.tally[WORK], NO_GUESS
    if not by_bags:
        opener = _bound_by_table(problem, stack, level, node, candidates)
    elif node.effort == PROBE:
        probe_bags(problem, stack, level, node, candidates)
    if node.effort == PROBE or node.floor >= node.best:
        learn(problem, stack, node)
        return
    if node.size >= LARGE and node.guess != NO_GUESS and problem.width == ANY_WIDTH:
        # The best of a narrower pass is seldom bettered by much, and the rest fail sooner after it.
        opener = node.guess
    stack.queue[level, 0], node.queued = opener, int(opener != NO_GUESS)
    node.taken, node.deferred, node.trying, node.left_out = 0, 0, NO_GUESS, UNBOUNDED
    node.is_open, node.is_sifted, node.has_more, node.may_defer = True, False, True, True


@inner
def learn(problem: Problem, stack: Stack, node: Node) -> None:
    node.is_settled = node.guess != NO_GUESS and node.floor >= node.best
    if node.is_settled:
        node.floor = node.best
    if not node.is_named:
        return
    width = ANY_WIDTH if node.is_sure else 0 if problem.stop[0] else problem.width
    entry = Entry(node.floor, width, UNBOUNDED, NO_GUESS)
    if node.guess != NO_GUESS:
        entry = Entry(node.floor, width, node.best, to_memory(problem, node, node.guess))
    keep(problem, stack, node, entry)


@inner
def _glance(problem: Problem, stack: Stack, level: int, node: Node, candidates: Ints) -> None:
    """Bound the node by its bags, and settle it if one of its candidates is plainly best."""
    guess, node.is_glanced = NO_GUESS, True
    may_be_plain = not node.surplus and node.size <= node.branches + 2
    if node.size >= FEWEST_BOUNDED and node.floor < node.limit and has_bags(problem, node):
        bound_by_bags(problem, stack, level, node, candidates)
        may_be_plain &= node.floor < 2 * node.size * node.weight
    if node.size <= 2 or node.rows <= 1:
        guess = int(candidates[0])
    elif node.floor < node.limit and may_be_plain:
        guess, clashes = candidate_with_fewest_clashes(problem, stack, candidates)
        if clashes:
            # Nothing can now beat a guess for each candidate after this one.
            node.floor = max(node.floor, 2 * node.size * node.weight)
            guess = guess if clashes == 1 and node.rows > 2 else NO_GUESS
    node.guess, node.best, node.is_settled = guess, node.floor, guess != NO_GUESS


@inner
def _recall(problem: Problem, node: Node) -> bool:
    """Take in what the memory knows. Gives whether that includes any lower bound."""
    known = look_up(problem, node)
    if known.width >= problem.width and known.lower > node.floor:
        node.floor, node.is_sure = known.lower, known.width == ANY_WIDTH
    node.is_settled = known.upper <= node.floor or (node.effort == ANY and known.upper < node.limit)
    if node.is_settled or known.upper < node.limit:
        node.best, node.guess = known.upper, from_memory(problem, node, known.guess)
    if node.is_settled:
        node.floor = node.best
    return known.width > 0


@inner
def _bound_by_table(
    problem: Problem, stack: Stack, level: int, node: Node, candidates: Ints
) -> int:
    """For a small node, gives the guess with the most parts, which often saves sifting the rest."""
    opener = _scan(problem, stack, level, node, candidates)
    if node.size <= 2 * node.branches:
        return opener
    if node.effort == PROBE and node.floor < node.best:
        lowest = sift(problem, stack, level, node, candidates, 0, True)[1]
        node.floor = max(node.floor, 0 if problem.stop[0] else lowest)
    return NO_GUESS


@inner
def _scan(problem: Problem, stack: Stack, level: int, node: Node, candidates: Ints) -> int:
    """Bound the node by every guess's number of branches. Gives the guess behind the bound."""
    needed = min(branches_needed(node, 0, node.best), branches_needed(node, 1, node.best))
    enough = node.size + (node.surplus > 0)
    most = count_branches(problem, stack, level, candidates, needed, enough)
    if problem.stop[0]:
        return NO_GUESS
    if max(most, needed - 1, 1) < node.branches:
        node.branches = max(most, needed - 1, 1)
        weigh(problem, node, candidates)
    floor, opener = least(node, 0, node.branches), NO_GUESS
    if most == node.size and not node.surplus:
        # The scan stopped here, so it may have passed over a candidate that does as well.
        guess, clashes = candidate_with_fewest_clashes(problem, stack, candidates)
        if clashes <= (node.rows > 2):
            floor, opener = least(node, 1, node.size - 1 - clashes), guess
    else:
        for guess in candidates:
            counted = stack.branches[level, guess]
            own = min(node.branches, max(counted if counted < BYTE_MAX else most, needed - 1, 1))
            if least(node, 1, own) < floor:
                floor, opener = least(node, 1, own), guess
    block = 0
    while opener == NO_GUESS and floor < node.best:
        lanes = bits_of(load(stack.branches[level], block) >= min(most, BYTE_MAX))
        opener, block = block * LANES + lowest_bit(lanes) if lanes else NO_GUESS, block + 1
    node.floor = max(node.floor, floor)
    # Counts stop at 255, so from there the opener may not be the guess that tells all apart.
    if node.branches == node.size < BYTE_MAX and node.floor < node.best and not node.surplus:
        node.best, node.guess = node.floor, opener
    return opener
