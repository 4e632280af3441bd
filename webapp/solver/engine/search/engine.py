"""Running the search kernel on all cores, and reading strategies out of it."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import NamedTuple

import numpy as np

from webapp.core.errors import PegwordError
from webapp.core.messages import Message
from webapp.solver.engine.kernels.search import solve
from webapp.solver.engine.kernels.state import (
    ANY,
    ANY_WIDTH,
    NO_GUESS,
    RECALL,
    SOLVE,
    UNBOUNDED,
    WIN,
    Node,
    Problem,
    Stack,
)
from webapp.solver.engine.search import cluster, memories
from webapp.solver.engine.search.checkpoint import Checkpoint, Games
from webapp.solver.engine.search.problem import (
    NoStrategy,
    guess_ids,
    name_of,
    problem_of,
    stack_for,
    table_of,
)
from webapp.solver.engine.threads import cores
from webapp.solver.model.arrays import Ints, Symbols
from webapp.solver.model.position import Position
from webapp.solver.model.resources import Resources
from webapp.solver.model.watch import Watch

NO_LIMIT = 10**6
_FIRST_TRY_SECONDS = 1
_GLANCE_SECONDS = 0.05
_DEFAULTS, _UNWATCHED = Resources(), Watch()

_taking_turn = threading.Lock()
_workers_engine: dict[object, "Engine"] = {}


class Goal(NamedTuple):
    """Fewest games lost within `rows`, then fewest guesses; with `any_win`, just to lose none."""

    rows: int = NO_LIMIT
    any_win: bool = False


class PartCost(NamedTuple):
    """`certain` if nothing was left untried: no cheaper strategy exists, or none at all."""

    cost: int
    found: bool
    certain: bool


class Scope(NamedTuple):
    """Some of a position's candidates, whose `weights` must not rise, and any forced guess."""

    position: Position
    candidates: Ints
    weights: Ints
    opening: Symbols | None = None

    @property
    def name(self) -> str:
        return name_of(self.position, guess_ids(self.position, self.candidates), self.weights)

    def terms(self, goal: Goal) -> object:
        """What a saved strategy must have been sought under."""
        return goal, self.opening

    def saved(self, goal: Goal, resources: Resources) -> list[Games] | None:
        """The best strategy in the checkpoint, which needs no table to read."""
        folder = resources.checkpoint
        return Checkpoint(folder, self.name).strategy(self.terms(goal)) if folder else None


class Pass(NamedTuple):
    """Find each part's cost, or show that it reaches its limit. Parts hold candidates' places."""

    parts: Sequence[Ints]
    goal: Goal
    width: int
    limits: Sequence[int] | None = None


class Engine:
    def __init__(
        self,
        scope: Scope,
        memory_bytes: int,
        resources: Resources = _DEFAULTS,
        watch: Watch = _UNWATCHED,
    ) -> None:
        position, self._scope, self._resources = scope.position, scope, resources
        self._ids = guess_ids(position, scope.candidates)
        problem = problem_of(position, self._ids, scope.weights, watch)
        size, *self._later_sizes = memories.sizes(
            memory_bytes, resources.spare_bytes(table_of(problem).nbytes)
        )
        folder, self._seconds_filling = resources.checkpoint, 0.0
        self._checkpoint = Checkpoint(folder, scope.name) if folder else None
        if self._checkpoint:
            landmarks = self._checkpoint.landmarks()
        else:
            most = memories.LANDMARK_BYTES
            landmarks = memories.empty(most if resources.cluster else min(size // 8, most))
        self._problem = problem._replace(memory=memories.empty(size), landmarks=landmarks)
        self._level, self._rows_played = int(scope.opening is not None), len(position.rows)
        self._stacks = [stack_for(self._problem, position.played) for _ in range(cores())]
        if scope.opening is not None:
            for stack in self._stacks:
                stack.played[self._rows_played] = scope.opening

    def saved(self, goal: Goal) -> list[Games] | None:
        return self._checkpoint.strategy(self._scope.terms(goal)) if self._checkpoint else None

    def save(self, goal: Goal, strategy: list[Games]) -> None:
        if self._checkpoint:
            self._checkpoint.save(self._scope.terms(goal), strategy)

    def floor(self, part: Ints, goal: Goal) -> int:
        """The least that a part can cost, by what is known without searching."""
        problem, stack = self._aimed(goal, ANY_WIDTH), self._stacks[0]
        return int(_solve(problem, stack, self._level, part, goal.rows, UNBOUNDED, RECALL)["floor"])

    def search(self, asked: Pass, watch: Watch) -> list[PartCost]:
        with self._help_with(asked):
            return self._search_with_room(asked, watch)

    def _search_with_room(self, asked: Pass, watch: Watch) -> list[PartCost]:
        """A search that outlasts its memory goes on with a larger one."""
        while self._later_sizes:
            memory, started = self._problem.memory, time.monotonic()
            lasts = max(memory.nbytes / memories.BYTES_A_SECOND, _FIRST_TRY_SECONDS)
            if self._seconds_filling < lasts:
                trial = watch.within(lasts - self._seconds_filling)
                outcomes = self._search(asked, trial)
                self._seconds_filling += time.monotonic() - started
                if trial.seconds_left > 0 or watch.seconds_left <= 0:
                    return outcomes
            if (
                watch.for_first_strategy.seconds_left
                < self._later_sizes[0] / memories.COPIED_A_SECOND
            ):
                break
            memory = memories.enlarged(memory, self._later_sizes.pop(0))
            self._problem, self._seconds_filling = self._problem._replace(memory=memory), 0.0
        return self._search(asked, watch)

    def _search(self, asked: Pass, watch: Watch) -> list[PartCost]:
        """Threads take a part each; when none is left they join those still being searched."""
        parts, goal, width, limits = asked
        limits = limits or [1 if goal.any_win else UNBOUNDED] * len(parts)
        problem, outcomes = self._aimed(goal, width), dict[int, PartCost]()
        problem.stop[0] = watch.seconds_left <= 0
        largest_first = sorted(range(len(parts)), key=lambda number: -len(parts[number]))
        waiting = iter(largest_first * len(self._stacks))

        def work(stack: Stack) -> None:
            for number in waiting:
                if number not in outcomes:
                    limit = limits[number]
                    node = _solve(problem, stack, self._level, parts[number], goal.rows, limit)
                    found = bool(node["guess"] != NO_GUESS and node["best"] < limit)
                    cost = int(node["best" if found else "floor"])
                    outcomes.setdefault(number, PartCost(cost, found, bool(node["is_sure"])))
                if len(outcomes) == len(parts):
                    problem.stop[0] = 1

        with ThreadPoolExecutor(len(self._stacks), "search") as pool:
            try:
                working, done = [pool.submit(work, stack) for stack in self._stacks], 0.0
                while wait(working, min(_GLANCE_SECONDS, max(watch.seconds_left, 1e-3))).not_done:
                    if watch.seconds_left <= 0:
                        problem.stop[0] = 1
                    done = max(done, (len(outcomes) + self._under_way()) / len(parts))
                    watch.report(done)
            finally:
                problem.stop[0] = 1
        for future in working:
            future.result()
        return [outcomes[number] for number in range(len(parts))]

    def _under_way(self) -> float:
        """The share of its guesses that the first thread's part is through with."""
        node = self._stacks[0].nodes[self._level, 0]
        return float(max(node["taken"] - 1, 0) / max(node["queued"], 1) * node["is_open"])

    def _help_with(self, asked: Pass) -> AbstractContextManager[None]:
        if not self._resources.cluster:
            return nullcontext()
        resources = self._resources._replace(checkpoint=None)
        task = partial(_take_turn, self._scope.name, self._scope, resources, asked)
        # The help must not keep alive a memory that is outgrown.
        problem = self._problem._replace(memory=memories.empty(0))
        return cluster.helped(self._resources.cluster, problem, task)

    def take_turn(self, asked: Pass, turn: cluster.Turn) -> memories.PackedMemory:
        """Search as one of a cluster's workers."""
        memories.take_in(self._problem.landmarks, turn.landmarks)
        self._problem.share[:] = turn.share
        del self._stacks[turn.threads :]
        self._search_with_room(asked, Watch().within(turn.seconds))
        return memories.packed(self._problem.landmarks)

    def games(self, part: Ints, goal: Goal, width: int, watch: Watch) -> Games:
        """The strategy that a search found.

        Nodes that have dropped out of memory are searched again, in haste once time is up.
        """
        problem = self._aimed(goal, width)
        with _stopped_after(watch.seconds_left, problem):
            return self._read(problem, part, goal)

    def _read(self, problem: Problem, part: Ints, goal: Goal) -> Games:
        stack, table, effort, games = self._stacks[0], table_of(problem), SOLVE, {}
        # Depth first, so that the stack's rows played are always those above the node in hand.
        waiting: list[tuple[list[int], list[int]]] = [(part.tolist(), [])]
        while waiting:
            candidates, path = waiting.pop()
            guess, level, rows = candidates[0], self._level + len(path), goal.rows - len(path)
            if len(candidates) > 2 and rows > 1:
                node = _solve(problem, stack, level, candidates, rows, UNBOUNDED, effort)
                if problem.stop[0] and effort == SOLVE:
                    problem, effort = self._aimed(goal, 1), ANY
                    node = _solve(problem, stack, level, candidates, rows, UNBOUNDED, effort)
                guess = int(node["guess"])
                if guess == NO_GUESS:
                    raise NoStrategy
                stack.played[self._rows_played + level] = problem.guesses[guess]
            path = [*path, self._ids.item(guess)]
            groups = defaultdict(list)
            for candidate in candidates:
                groups[table.item(candidate, guess)].append(candidate)
            for reply, group in groups.items():
                if reply == WIN:
                    games[guess] = path
                else:
                    waiting.append((group, path))
        return games

    def cost(self, games: Games, goal: Goal) -> int:
        weights, penalty = self._problem.weights, self._problem.penalty
        return sum(
            weights.item(candidate) * min(len(path), max(goal.rows, 1))
            + penalty * (len(path) > max(goal.rows, 1))
            for candidate, path in games.items()
        )

    def _aimed(self, goal: Goal, width: int) -> Problem:
        weights = self._problem.weights * (not goal.any_win)
        assert goal.rows == NO_LIMIT or weights[0] == weights[-1], "bounds do not allow for both"
        return self._problem._replace(weights=weights, width=width, stop=np.zeros(1, np.int64))


@contextmanager
def _stopped_after(seconds: float, problem: Problem) -> Iterator[None]:
    timer = threading.Timer(seconds, problem.stop.fill, [1])
    problem.stop[0] = seconds <= 0
    if 0 < seconds < threading.TIMEOUT_MAX:
        timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _take_turn(
    name: str, scope: Scope, resources: Resources, asked: Pass, turn: cluster.Turn
) -> memories.PackedMemory:
    """A worker keeps its engine, with its table and memory, from one turn to the next."""
    key = (name, None if scope.opening is None else scope.opening.tobytes())
    with _taking_turn:
        if key not in _workers_engine:
            if scope.name != name:
                raise PegwordError(Message("It has another version of Pegword."))
            _workers_engine.clear()
            _workers_engine[key] = Engine(
                scope, memories.memory_for(asked.parts, Watch()), resources
            )
        return _workers_engine[key].take_turn(asked, turn)


def _solve(
    problem: Problem,
    stack: Stack,
    level: int,
    candidates: Ints | list[int],
    rows: int,
    limit: int,
    effort: int = SOLVE,
) -> Node:
    stack.sets[level, : len(candidates)] = candidates
    solve(problem, stack, level, len(candidates), rows, limit, effort)
    return stack.nodes[level, 0]
