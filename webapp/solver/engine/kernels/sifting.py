"""Bounding each promising guess by the sizes of its parts, and putting the best first."""

from webapp.solver.engine.blocks import BYTE_MAX, LANES, REPLIES_AT_ONCE
from webapp.solver.engine.kernels.allowed import rows_played
from webapp.solver.engine.kernels.bounds import branches_needed, perfect_cost
from webapp.solver.engine.kernels.counting import count_four
from webapp.solver.engine.kernels.jit import inner
from webapp.solver.engine.kernels.lanes import bit_count, bits_of, load, lowest_bit, store
from webapp.solver.engine.kernels.state import (
    GUESS_BITS,
    GUESS_MASK,
    UNBOUNDED,
    WIN,
    WORK,
    Node,
    Problem,
    Stack,
)
from webapp.solver.engine.kernels.symmetry import Board, Group, find_group, is_lowest
from webapp.solver.engine.kernels.table import reply_of
from webapp.solver.model.arrays import Ints


@inner
def sift(
    problem: Problem,
    stack: Stack,
    level: int,
    node: Node,
    candidates: Ints,
    fewest_branches: int,
    bound_only: bool,
) -> tuple[int, int]:
    """Heap up the guesses that might beat the best. Gives their number and least bound.

    A stop cuts it short.
    """
    limit = node.best
    for size in range(node.size + 1):
        stack.floors[size] = perfect_cost(node, size, node.rows - 1, 1, node.branches)
    group = (
        Group(0, 0, 0) if bound_only else symmetries(problem, stack, level, candidates, UNBOUNDED)
    )
    kept, lowest = 0, limit
    for_probe = min(max(branches_needed(node, 0, limit), fewest_branches), BYTE_MAX)
    for_candidate = min(max(branches_needed(node, 1, limit), fewest_branches - 1), BYTE_MAX)
    stack.promising[:] = 0
    for guess in candidates:
        if stack.branches[level, guess] >= for_candidate:
            stack.promising[guess // LANES] |= 1 << guess % LANES
    for block in range(len(stack.promising)):
        lanes = stack.promising[block] | bits_of(load(stack.branches[level], block) >= for_probe)
        if not lanes or problem.stop[0]:
            continue
        if group.size:
            lanes = _without_twins(problem, stack, group, block, lanes)
        together = 2 * bit_count(lanes) > problem.replies
        stack.tally[WORK] += node.size * min(bit_count(lanes), problem.replies)
        if together:
            _count_block(problem, stack, candidates, block)
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - 1
            guess = block * LANES + lane
            if together:
                bound, estimate = _sum_lane(problem, stack, lane)
            else:
                bound, estimate = _sum_guess(problem, stack, candidates, guess)
            bound += node.size * node.weight + node.surplus
            if bound < limit and bound_only:
                limit, for_probe = bound, min(branches_needed(node, 0, bound), BYTE_MAX)
            elif bound < limit:
                stack.bounds[guess], stack.heap[kept] = bound, estimate << GUESS_BITS | guess
                kept += 1
            lowest = min(lowest, bound)
    return kept, lowest


@inner
def symmetries(
    problem: Problem, stack: Stack, level: int, candidates: Ints, most_shuffles: int
) -> Group:
    board, held = problem.board, 0
    if not len(board.shuffles):
        return Group(0, 0, 0)
    for candidate in candidates:
        held |= problem.colours[candidate]
    # Looking through the shuffles must cost less than the node's other work.
    affordable = board.shuffles[: min(len(candidates) * len(stack.promising), most_shuffles)]
    played = stack.played[: rows_played(stack, level)]
    return find_group(Board(board.colours, board.repeats, affordable), played, held, stack.members)


@inner
def _without_twins(problem: Problem, stack: Stack, group: Group, block: int, lanes: int) -> int:
    if group.size == 1 and bit_count(group.unplayed) < 2 and bit_count(group.ruled_out) < 2:
        return lanes
    unchecked = lanes
    while unchecked:
        lane = lowest_bit(unchecked)
        unchecked &= unchecked - 1
        if not is_lowest(
            problem.board, group, stack.members, problem.guesses[block * LANES + lane]
        ):
            lanes ^= 1 << lane
    return lanes


@inner
def _count_block(problem: Problem, stack: Stack, candidates: Ints, block: int) -> None:
    for start in range(0, len(candidates), BYTE_MAX):
        rows = min(BYTE_MAX, len(candidates) - start)
        for row in range(rows):
            store(stack.replies, row, load(problem.table[candidates[start + row]], block))
        for first in range(WIN + 1, problem.replies, REPLIES_AT_ONCE):
            count_four(stack.replies, rows, stack.values, first, stack.sizes, start == 0)


@inner
def _sum_lane(problem: Problem, stack: Stack, lane: int) -> tuple[int, int]:
    bound = estimate = 0
    for reply in range(WIN + 1, problem.replies):
        bound += stack.floors[stack.sizes[reply, lane]]
        estimate += problem.estimates[stack.sizes[reply, lane]]
    return bound, estimate


@inner
def _sum_guess(problem: Problem, stack: Stack, candidates: Ints, guess: int) -> tuple[int, int]:
    counts, bound, estimate = stack.counts, 0, 0
    for secret in candidates:
        counts[reply_of(problem, secret, guess)] += 1
    counts[WIN] = 0
    few = len(candidates) < problem.replies
    for place in range(len(candidates) if few else problem.replies):
        reply = reply_of(problem, candidates[place], guess) if few else place
        bound += stack.floors[counts[reply]]
        estimate += problem.estimates[counts[reply]]
        counts[reply] = 0
    return bound, estimate


@inner
def enqueue(stack: Stack, queue: Ints, kept: int, width: int) -> int:
    """Queue the `width` best of the heap. Gives the least bound of those left out."""
    heap = stack.heap
    for parent in range(kept // 2 - 1, -1, -1):
        _sink(heap, parent, kept)
    for place in range(min(kept, width)):
        guess = heap[0] & GUESS_MASK
        queue[place] = stack.bounds[guess] << GUESS_BITS | guess
        kept -= 1
        heap[0] = heap[kept]
        _sink(heap, 0, kept)
    left_out = UNBOUNDED
    for place in range(kept):
        left_out = min(left_out, stack.bounds[heap[place] & GUESS_MASK])
    return left_out


@inner
def _sink(heap: Ints, parent: int, size: int) -> None:
    value = heap[parent]
    while 2 * parent + 1 < size:
        left, right = 2 * parent + 1, min(2 * parent + 2, size - 1)
        child = right if heap[right] < heap[left] else left
        if value <= heap[child]:
            break
        heap[parent], parent = heap[child], child
    heap[parent] = value
