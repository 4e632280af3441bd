"""Trying a guess: dividing a node into parts, and choosing which part to search next.

A guess fails once its parts' floors add up to the best cost so far. The last few points of a floor
are by far the hardest to prove, so each part is asked to close only its share of the gap.
"""

from webapp.solver.engine.blocks import BY_TILES
from webapp.solver.engine.kernels.allowed import rows_played
from webapp.solver.engine.kernels.bounds import least, weigh
from webapp.solver.engine.kernels.jit import inner
from webapp.solver.engine.kernels.state import (
    NO_GUESS,
    PROBE,
    RECALL,
    SOLVE,
    WIN,
    WORK,
    Node,
    Problem,
    Stack,
)
from webapp.solver.engine.kernels.table import reply_of
from webapp.solver.model.arrays import Ints

_NO_PART = -1
_START_BITS = 32
_MANY_REPLIES = 32
# Fitted to 5×7 and 5×8.
_EASY_SIZE, _HUGE_SIZE, _SHARE_POWER, _SHARE_UNIT = 100, 1000, 0.3, 16


@inner
def begin(
    problem: Problem, node: Node, grouped: Ints, start: int, size: int, rows: int, branches: int
) -> None:
    """Make `node` a span of `grouped`, of which nothing is known yet."""
    node.start, node.size, node.rows, node.branches = start, size, rows, branches
    node.penalty = problem.penalty
    weigh(problem, node, grouped[start : start + size])
    node.floor, node.guess = least(node, 1, branches), NO_GUESS
    node.is_glanced = node.is_named = node.is_open = node.is_settled = False
    node.is_sure = True


@inner
def divide(problem: Problem, stack: Stack, level: int, node: Node, guess: int) -> None:
    """Play `guess`: group the candidates at the next level, and list the parts, largest first."""
    played = stack.played[rows_played(stack, level)]
    for place in range(len(played)):
        played[place] = problem.guesses[guess, place]
    spans, count, cost = stack.heap, _group(problem, stack, level, node, guess), 0
    for secret in stack.sets[level, node.start : node.start + node.size]:
        cost += problem.weights[secret]
    node.parts = 0
    for span in spans[:count]:
        part, size = stack.nodes[level + 1, node.parts], span >> _START_BITS
        start = span - (size << _START_BITS)
        begin(problem, part, stack.sets[level + 1], start, size, node.rows - 1, node.branches)
        cost += part.floor
        node.parts += size > 2
    node.trying, node.cost, node.part, node.part_effort = guess, cost, _NO_PART, RECALL
    node.work_before_guess = stack.tally[WORK]
    stack.tally[WORK] += node.size


@inner
def _group(problem: Problem, stack: Stack, level: int, node: Node, guess: int) -> int:
    """Leave each part's size and start in `stack.heap`, largest first. Gives their number."""
    candidates, grouped = (
        stack.sets[level, node.start : node.start + node.size],
        stack.sets[level + 1],
    )
    counts, seen, given, replies = stack.counts, stack.floors, stack.given, 0
    # Marks are the same both ways round, and a row is much quicker to read than a column.
    has_row = problem.rule.kind != BY_TILES and guess < len(problem.table)
    for place in range(node.size):
        secret = candidates[place]
        given[place] = problem.table[guess, secret] if has_row else reply_of(problem, secret, guess)
    for reply in given[: node.size]:
        seen[replies] = reply
        replies += counts[reply] == 0
        counts[reply] += 1
    spans, count, end = stack.heap, 0, 0
    for reply in seen[:replies]:
        span, place = counts[reply] << _START_BITS | end, count
        counts[reply], end = end, end + counts[reply]
        if reply != WIN:
            while place and spans[place - 1] < span:
                spans[place], place = spans[place - 1], place - 1
            spans[place], count = span, count + 1
    for place in range(node.size):
        grouped[counts[given[place]]] = candidates[place]
        counts[given[place]] += 1
    for reply in seen[:replies]:
        counts[reply] = 0
    return count


@inner
def next_part(problem: Problem, stack: Stack, level: int, node: Node) -> bool:
    """Take in the last part's result, and put the next in hand. False once the guess is decided.

    The parts are swept with more effort each time, and then in full until they are all settled.
    """
    if node.trying == NO_GUESS:
        return False
    parts = stack.nodes[level + 1]
    if node.part != _NO_PART:
        last = parts[stack.at[level + 1]]
        node.cost = node.others + last.floor
        node.is_sure &= last.is_sure
    while node.cost < node.best and not problem.stop[0]:
        node.part += 1
        if node.part == node.parts:
            node.part, node.part_effort, node.unswept = 0, min(node.part_effort + 1, SOLVE), 0
            for place in range(node.parts):
                node.unswept += 0 if parts[place].is_settled else _share(problem, parts[place])
            if not node.unswept:
                return False
        # Small parts are cheaper to raise, but with many replies a probe seldom raises them.
        is_largest_first = node.part_effort == RECALL or (
            node.part_effort == PROBE and problem.replies > _MANY_REPLIES
        )
        place = node.part if is_largest_first else node.parts - 1 - node.part
        part = parts[place]
        if not part.is_settled:
            gap = node.best - node.cost
            if node.part_effort == SOLVE:
                gap = min(gap, int(gap * (_share(problem, part) / node.unswept)) + 1)
                node.unswept -= _share(problem, part)
            part.limit, part.effort = part.floor + gap, node.part_effort
            node.others, stack.at[level + 1] = node.cost - part.floor, place
            return True
    return False


@inner
def _share(problem: Problem, part: Node) -> int:
    """A part's share of the gap. It goes by size, but bags leave a small part few points to give.

    A point then costs far more in a large part, though most of a huge one's come cheaply.
    """
    if not len(problem.bags.misses):
        return int(part.size)
    eased = max(min(part.size, _HUGE_SIZE) - _EASY_SIZE, 2) ** _SHARE_POWER
    return int(_SHARE_UNIT * eased * max(part.size / _HUGE_SIZE, 1))
