"""Which guess a node tries next, when threads and machines share the work."""

from webapp.solver.engine.kernels.bag_sifting import sift_bags
from webapp.solver.engine.kernels.bags import has_bags
from webapp.solver.engine.kernels.bounds import least
from webapp.solver.engine.kernels.jit import inner
from webapp.solver.engine.kernels.memory import (
    LANDMARK_WORK,
    Entry,
    Key,
    keep,
    look_up,
    mark,
    recall,
)
from webapp.solver.engine.kernels.names import from_memory, guess_key, to_memory
from webapp.solver.engine.kernels.parts import divide
from webapp.solver.engine.kernels.sifting import enqueue, sift
from webapp.solver.engine.kernels.state import (
    ANY_WIDTH,
    GUESS_BITS,
    GUESS_MASK,
    LARGE,
    NO_GUESS,
    UNBOUNDED,
    WORK,
    Node,
    Problem,
    Stack,
)

_FEW = 16
_WORTH_SENDING = 256
_CANDIDATES_A_POINT = 16  # of the margin by which a narrow search lets scores fall short


@inner
def next_guess(problem: Problem, stack: Stack, level: int, node: Node) -> None:
    """Conclude the guess that was being tried, and play the next, or close the node."""
    is_stopped = problem.stop[0] or level + 1 == len(stack.sets)
    if node.trying != NO_GUESS:
        _conclude(problem, stack, node, is_stopped)
    if is_stopped:
        problem.stop[0], node.is_sure = 1, False
    guess = NO_GUESS if is_stopped else _take(problem, stack, level, node)
    if guess == NO_GUESS:
        node.is_open = False
    else:
        divide(problem, stack, level, node, guess)


@inner
def _conclude(problem: Problem, stack: Stack, node: Node, is_stopped: bool) -> None:
    guess, node.trying = node.trying, NO_GUESS
    is_better = node.cost < node.best and not is_stopped
    if is_better:
        node.best, node.guess = node.cost, guess
    if not _is_shared(node):
        return
    if is_better:
        keep(problem, stack, node, Entry(0, 0, node.best, to_memory(problem, node, guess)))
    key, work = guess_key(problem, node, guess), stack.tally[WORK] - node.work_before_guess
    if work >= LANDMARK_WORK and not is_stopped:
        width = ANY_WIDTH if node.is_sure else problem.width
        mark(problem.landmarks, key, work, Entry(node.cost, width, UNBOUNDED, NO_GUESS))
    problem.claims[key.place % len(problem.claims)] = 0


@inner
def _take(problem: Problem, stack: Stack, level: int, node: Node) -> int:
    queue = stack.queue[level]
    while node.floor < node.best:
        if node.taken < node.queued:
            waiting, node.taken = queue[node.taken], node.taken + 1
            guess = int(waiting & GUESS_MASK)
            if waiting >> GUESS_BITS >= node.best:
                continue
            if not _is_shared(node):
                return guess
            key = guess_key(problem, node, guess)
            if _has_failed(problem, node, key):
                continue
            if _may_claim(problem, node, key):
                return guess
            queue[node.deferred], node.deferred = waiting, node.deferred + 1
        elif node.has_more:
            _shortlist(problem, stack, level, node)
        elif node.deferred:
            node.queued, node.taken, node.deferred, node.may_defer = node.deferred, 0, 0, False
        else:
            node.is_sure &= node.left_out >= node.best and not problem.stop[0]
            node.floor = node.best
    return NO_GUESS


@inner
def _is_shared(node: Node) -> bool:
    return bool(node.is_sifted and node.size >= LARGE)


@inner
def _has_failed(problem: Problem, node: Node, guess: Key) -> bool:
    """Whether some thread, machine or earlier run has shown that a guess does no better."""
    known = look_up(problem, node)
    if known.upper < node.best:
        node.best, node.guess = known.upper, from_memory(problem, node, known.guess)
    if _binds(problem, node, known):
        node.floor = node.best
    return node.floor >= node.best or _binds(problem, node, recall(problem.landmarks, guess))


@inner
def _binds(problem: Problem, node: Node, known: Entry) -> bool:
    binds = known.width >= problem.width and known.lower >= node.best
    node.is_sure &= not binds or known.width == ANY_WIDTH
    return bool(binds)


@inner
def _may_claim(problem: Problem, node: Node, guess: Key) -> bool:
    """A guess is left for later if another thread is trying it, or another machine is to."""
    place = guess.place % len(problem.claims)
    is_ours = node.size < _WORTH_SENDING or guess.place % problem.share[1] == problem.share[0]
    if node.may_defer and node.taken > 1 and (problem.claims[place] == guess.check or not is_ours):
        return False
    problem.claims[place] = guess.check
    return True


@inner
def _shortlist(problem: Problem, stack: Stack, level: int, node: Node) -> None:
    is_few = problem.width > 1 and node.size <= min(_FEW, node.branches + 2)
    width, unseen = ANY_WIDTH if is_few else problem.width, UNBOUNDED
    candidates = stack.sets[level, node.start : node.start + node.size]
    # A narrow search saves most of its sifting by passing over guesses with few parts.
    if has_bags(problem, node):
        margin = 0 if width == ANY_WIDTH else 1 + (width > 1) + node.size // _CANDIDATES_A_POINT
        kept, unseen = sift_bags(problem, stack, level, node, candidates, margin)
    else:
        fewest_branches, node.has_more = 0, False
        if width != ANY_WIDTH:
            fewest_branches = node.branches * 7 // 8 - (width > 1)
            unseen = least(node, 0, max(fewest_branches - 1, 1))
            unseen = min(unseen, least(node, 1, max(fewest_branches - 2, 1)))
        kept, _ = sift(problem, stack, level, node, candidates, fewest_branches, False)
    left_out = enqueue(stack, stack.queue[level, node.deferred :], kept, width)
    node.left_out = min(node.left_out, unseen, left_out)
    node.queued, node.taken, node.is_sifted = node.deferred + min(kept, width), node.deferred, True
