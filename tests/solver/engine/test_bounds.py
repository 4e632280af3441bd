"""The search's shortcuts, each against a search that does without it."""

import math
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tests.reference import Exhaustive, all_secrets
from webapp.core.feedback import PEGS, TILES
from webapp.core.rules import Mode, Rules
from webapp.core.spaces import CodeSpace, WordSpace
from webapp.solver.engine.blocks import KERNEL_KINDS
from webapp.solver.engine.kernels.state import ANY_WIDTH, PROBE, SOLVE, UNBOUNDED
from webapp.solver.engine.search import problem
from webapp.solver.engine.search.engine import NO_LIMIT, Engine, Goal, Pass, Scope, _solve
from webapp.solver.model.position import Position
from webapp.solver.model.watch import Watch
from webapp.solver.strategies.analyse import analyse
from webapp.solver.strategies.plans import Planner, Search

pytestmark = pytest.mark.usefixtures("kernels")

CLASSIC = Rules(CodeSpace(), PEGS)


def positions(feedback, shapes, sizes, count):
    random = Random(f"{feedback} {shapes}")
    while count:
        rules = Rules(CodeSpace(*random.choice(shapes)), feedback)
        secret, *guesses = random.sample(all_secrets(rules.space), random.randint(2, 3))
        position = Position(rules, [rules.row(secret, guess) for guess in guesses])
        if position.count in sizes:
            count -= 1
            yield position


@pytest.mark.parametrize("feedback", KERNEL_KINDS)
def test_a_pass_under_any_limit_tells_the_truth(feedback):
    for position in positions(feedback, [(3, 3), (3, 4, False), (2, 5)], range(5, 13), 5):
        plain, count = Exhaustive(position.rules), position.count
        _, cost = plain.average(plain.node(position.rows))
        engine = Engine(Scope(position, position.candidates.ids, np.ones(count, np.int64)), 2**16)
        for limit in range(count, cost + 3):
            (outcome,) = engine.search(
                Pass([np.arange(count)], Goal(), ANY_WIDTH, [limit]), Watch()
            )
            assert (outcome.certain, outcome.found) == (True, limit > cost)
            assert min(limit, cost) <= outcome.cost <= cost


@pytest.mark.parametrize("effort", [PROBE, SOLVE])
@pytest.mark.parametrize("mode", [Mode.NORMAL, Mode.STRICT])
def test_a_stopped_scan_proves_nothing(effort, mode):
    position, every = Position(replace(CLASSIC, mode=mode)), np.arange(1296)
    engine = Engine(Scope(position, every, np.ones(1296, np.int64)), 2**20)
    stopped = engine._aimed(Goal(), ANY_WIDTH)
    stopped.stop[0] = 1
    node = _solve(stopped, engine._stacks[0], 0, every, NO_LIMIT, UNBOUNDED, effort)
    assert node["floor"] < 5625 or not node["is_sure"]
    (outcome,) = engine.search(Pass([every], Goal(), ANY_WIDTH), Watch())
    assert outcome == (5625 if mode is Mode.NORMAL else 5660, True, True)


@pytest.mark.parametrize("feedback", KERNEL_KINDS)
def test_relabelling_changes_no_total(feedback, monkeypatch):
    shapes = [(3, 6), (4, 4), (4, 5, False), (5, 3)]
    tried = list(positions(feedback, shapes, range(15, 45), 8))

    def totals():
        trees = [Planner(Search.OPTIMAL).plan(position, Watch()) for position in tried]
        assert all(tree.proven for tree in trees)
        return [tree.total for tree in trees]

    relabelled = totals()
    monkeypatch.setattr(problem, "_relabels", lambda rules: False)
    assert relabelled == totals()


@pytest.fixture(scope="module")
def long_words():
    random = Random(0)
    return list(dict.fromkeys("".join(random.sample("abcdefghijklmn", 7)) for _ in range(400)))


def test_branches_are_counted_however_many_replies_there_are(long_words):
    replies = set()
    for size in [*range(12, 345, 9), *range(345, 400, 2)]:
        position = Position(Rules(WordSpace(long_words[:size]), TILES))
        engine = Engine(Scope(position, np.arange(size), np.ones(size, np.int64)), 2**16)
        stack, table = engine._stacks[0], problem.table_of(engine._problem)
        _solve(engine._problem, stack, 0, np.arange(size), NO_LIMIT, UNBOUNDED, PROBE)
        true = np.array([len(set(table[:, guess])) - 1 for guess in range(size)]).clip(max=255)
        counted = stack.branches[0, :size]
        if true.max() < size - 2:  # or else a glance settles it
            assert counted.max() == true.max()
            assert (counted >= true).all()
            replies.add(engine._problem.replies)
    assert {(count - 2) // 31 for count in replies} >= set(range(1, 9))
    assert max(replies) > 256


def test_a_list_with_all_the_replies_that_a_byte_holds_gets_its_true_total(long_words):
    tree = analyse(Rules(WordSpace(long_words[:360]), TILES), "optimal")
    assert (tree.total, tree.proven) == (829, True)


@pytest.mark.usefixtures("ladder")
@pytest.mark.parametrize(("first", "total"), [(None, 5625), ("1234", 5673)])
def test_the_bounds_close_on_the_optimum_from_both_sides(first, total):
    seen = []
    tree = analyse(
        CLASSIC, "optimal", first=first, watch=Watch(bounds=lambda *bounds: seen.append(bounds))
    )
    lowers, uppers = map(list, zip(*seen, strict=True))
    assert (lowers, uppers) == (sorted(lowers), sorted(uppers, reverse=True))
    assert len(set(lowers)) > 5
    assert (seen[-1], tree.total, tree.lower_bound) == ((total, total), total, total)


@pytest.mark.usefixtures("ladder")
def test_a_search_that_ends_early_keeps_its_lower_bound():
    class OutOfTime(Watch):
        seconds_left = property(lambda _: 0 if is_over else math.inf)

    def note(lower, _):
        nonlocal is_over
        is_over = lower > 5000

    is_over = False
    tree = analyse(CLASSIC, "optimal", watch=OutOfTime(bounds=note))
    assert not tree.proven
    assert 5000 < tree.lower_bound < 5625 <= tree.total


@pytest.mark.parametrize(
    ("rules", "strategy", "first"),
    [
        (CLASSIC, "minimax", None),
        (CLASSIC, "lookahead", "1123"),
        (CLASSIC, "guarantee", None),
        (replace(CLASSIC, max_guesses=3), "optimal", None),
    ],
)
def test_no_bound_is_given_where_the_total_was_not_bounded(rules, strategy, first):
    seen = []
    tree = analyse(
        rules, strategy, first=first, watch=Watch(bounds=lambda lower, _: seen.append(lower))
    )
    assert tree.lower_bound is None
    assert not any(seen)
