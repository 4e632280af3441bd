"""The bounds by bags, against the plain scorer and against the search without them."""

from collections import Counter
from dataclasses import replace
from random import Random

import numba
import numpy as np
import pytest

from tests.marks import thorough
from tests.reference import all_secrets
from tests.solver.engine.test_bounds import positions
from tests.solver.engine.test_search import assert_playable, pegs
from webapp.core.feedback import PEGS
from webapp.solver.engine.kernels.bag_sifting import sift_bags
from webapp.solver.engine.kernels.parts import begin
from webapp.solver.engine.kernels.state import ANY_WIDTH, GUESS_MASK, PROBE, RECALL, UNBOUNDED, WIN
from webapp.solver.engine.search import bags
from webapp.solver.engine.search.engine import NO_LIMIT, Engine, Goal, Pass, Scope, _solve
from webapp.solver.model.codebook import codebook
from webapp.solver.model.position import Position
from webapp.solver.model.watch import Watch
from webapp.solver.strategies.analyse import analyse
from webapp.solver.strategies.plans import Planner, Search

pytestmark = pytest.mark.usefixtures("kernels")

SHAPES = [(2, 9), (3, 7), (3, 8, False), (4, 6), (4, 7, False), (5, 4), (5, 5), (5, 7, False)]


def engine_for(position, weights=None):
    ids = position.ids[bags.bag_order(position.rules, position.ids)]
    weights = np.ones(len(ids), np.int64) if weights is None else weights
    return Engine(Scope(position, ids, weights), 2**20)


def without_bags(monkeypatch):
    monkeypatch.setattr(bags, "_suits_bags", lambda rules, candidates: False)


def optimum(position):
    tree = Planner(Search.OPTIMAL).plan(position, Watch())
    assert tree.proven
    return tree.lost, tree.depths.clip(max=position.rows_left or 99).sum()


def part_sizes(position):
    """For each guess, whether it may win, and the sizes of its other parts."""
    rules = position.rules
    secrets = codebook(rules.space).spell(position.ids)
    for guess in all_secrets(rules.space):
        sizes = Counter(rules.row(secret, guess).reply for secret in secrets if secret != guess)
        yield guess in secrets, list(sizes.values())


@pytest.mark.parametrize("sizes", [range(12, 40), range(60, 120), range(200, 235), range(235, 400)])
def test_a_bag_bounds_its_guesses_and_a_probe_finds_the_best(sizes):
    for position in positions(PEGS, [(3, 9), (4, 6), (4, 7, False), (5, 4)], sizes, 2):
        engine, count, parts = engine_for(position), position.count, list(part_sizes(position))
        asked = engine._aimed(Goal(), ANY_WIDTH), engine._stacks[0], 0, np.arange(count), NO_LIMIT
        glanced = int(_solve(*asked, UNBOUNDED, RECALL)["floor"])
        node = _solve(*asked, UNBOUNDED, PROBE)
        branches = int(node["branches"])
        assert branches >= max(len(sizes) for _, sizes in parts)
        # Each part's own guess wins one candidate, and the next at most one for each branch.
        least = count + min(
            sum(2 * size - 1 + max(size - 1 - branches, 0) for size in sizes) for _, sizes in parts
        )
        assert glanced <= node["floor"] <= least
        if count > 5 * branches:
            assert node["floor"] == least


@pytest.mark.parametrize(
    ("shapes", "sizes", "count"),
    [
        (SHAPES, range(12, 60), 40),
        (SHAPES, range(60, 300), 20),
        thorough([(4, 9), (4, 10, False), (5, 6), (5, 8), (5, 9, False)], range(12, 150), 150),
        thorough([(4, 8), (4, 10, False), (5, 6), (5, 7)], range(150, 600), 30),
    ],
)
def test_bags_change_no_optimum(shapes, sizes, count, monkeypatch):
    tried = [
        Position(
            replace(position.rules, max_guesses=rows and len(position.rows) + rows), position.rows
        )
        for position in positions(PEGS, shapes, sizes, count)
        for rows in (None, 4, 5)
    ]
    with_bags = list(map(optimum, tried))
    without_bags(monkeypatch)
    assert with_bags == list(map(optimum, tried))


def test_a_pass_under_any_limit_tells_the_truth(monkeypatch):
    tried = list(positions(PEGS, SHAPES, range(40, 400), 8))
    with monkeypatch.context() as plain:
        without_bags(plain)
        costs = [optimum(position)[1] for position in tried]
    for position, cost in zip(tried, costs, strict=True):
        for limit in (cost - 20, cost - 3, cost, cost + 1, cost + 30):
            asked = Pass([np.arange(position.count)], Goal(), ANY_WIDTH, [limit])
            (outcome,) = engine_for(position).search(asked, Watch())
            assert (outcome.certain, outcome.found) == (True, limit > cost)
            assert min(limit, cost) <= outcome.cost <= cost


def test_bags_allow_for_weights(monkeypatch):
    """Weights by a code's number of colours, which keeps the board's symmetries."""

    def cost(position):
        codes = codebook(position.rules.space).spell(position.ids)
        weights = np.array([3 * len(set(code)) + 1 for code in codes])
        order = np.argsort(-weights, kind="stable")
        engine = Engine(Scope(position, position.ids[order], weights[order]), 2**20)
        (outcome,) = engine.search(Pass([np.arange(len(codes))], Goal(), ANY_WIDTH), Watch())
        assert outcome.certain
        return outcome.cost

    tried = list(positions(PEGS, [(3, 7), (4, 5), (5, 4)], range(12, 120), 12))
    with_bags = list(map(cost, tried))
    without_bags(monkeypatch)
    assert with_bags == list(map(cost, tried))


@pytest.mark.parametrize(
    ("rules", "total"),
    [
        thorough(pegs(4, 8), 20471),
        thorough(pegs(4, 10, repeats=False), 26274),
        thorough(pegs(5, 6), 36721),
    ],
)
def test_optima_that_were_proven_without_bags(rules, total):
    tree = analyse(rules, "optimal")
    assert (tree.total, tree.proven) == (total, True)
    assert_playable(tree)


@numba.njit(_nrt=False)
def sift_once(problem, stack, level, size, is_first):
    node = stack.nodes[level, 0]
    if is_first:
        begin(problem, node, stack.sets[level], 0, size, NO_LIMIT, problem.replies - 1)
    node.best, node.is_sifted = UNBOUNDED, not is_first
    return sift_bags(problem, stack, level, node, stack.sets[level, :size], 0)[0]


def sifted(engine):
    """The bound on each guess that the whole position keeps, when nothing limits it."""
    problem, stack, bounds = engine._aimed(Goal(), ANY_WIDTH), engine._stacks[0], {}
    size = len(problem.weights)
    stack.sets[0] = np.arange(size)
    while not bounds or stack.nodes[0, 0]["has_more"]:
        kept = stack.heap[: sift_once(problem, stack, 0, size, not bounds)] & GUESS_MASK
        assert bounds.keys().isdisjoint(kept.tolist())
        bounds |= {guess: stack.bounds[guess] for guess in kept.tolist()}
    return bounds


def sizes_by_reply(table):
    return np.stack([(table == reply).sum(axis=0) for reply in range(table.max() + 1)])


def two_guesses_ahead(table, guess, branches):
    """The least cost after `guess`, if each part's best guess were followed by perfect play."""
    cost = len(table)
    for reply in set(table[:, guess].tolist()) - {WIN}:
        part = table[table[:, guess] == reply]
        sizes = sizes_by_reply(part)[WIN + 1 :]
        later = (2 * sizes - 1 + (sizes - 1 - branches).clip(0)).clip(0).sum(axis=0)
        cost += len(part) + later.min()
    return cost


@pytest.mark.thorough
def test_sifting_keeps_every_kind_of_guess_and_overrates_none():
    shapes, random = [(4, 8), (4, 8, False), (5, 5), (5, 6)], Random(0)
    many_bags = Position(pegs(4, 8))
    for position in [*positions(PEGS, shapes, range(30, 900), 30), many_bags]:
        engine = engine_for(position)
        table = engine._problem.table[:, : position.rules.space.guess_count]
        bounds, kinds = sifted(engine), list(map(tuple, sizes_by_reply(table).T.tolist()))
        assert {kinds[guess] for guess in bounds} == set(kinds)
        branches = engine._stacks[0].nodes[0, 0]["branches"]
        for guess in random.sample(sorted(bounds), min(len(bounds), 20)):
            assert bounds[guess] <= two_guesses_ahead(table, guess, branches)
