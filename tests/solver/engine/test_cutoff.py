"""A time limit holds even before the search has a strategy. The clock here is the test's own."""

import pytest

from tests.solver.engine.test_search import assert_playable, pegs
from webapp.core.feedback import TILES
from webapp.core.lexicons import english
from webapp.core.rules import Mode, Rules
from webapp.solver.engine.search import engine, problem
from webapp.solver.model.position import Position
from webapp.solver.model.watch import Watch
from webapp.solver.strategies import playout
from webapp.solver.strategies.analyse import analyse
from webapp.solver.strategies.plans import Planner, Search

pytestmark = pytest.mark.usefixtures("kernels")

GAMES = [pegs(4, 6), pegs(4, 6, mode=Mode.STRICT), Rules(english(4), TILES)]


def forbid(monkeypatch, owner, name):
    monkeypatch.setattr(owner, name, lambda *_: pytest.fail(f"{name} ran too late"))


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("search", Search)
@pytest.mark.parametrize("is_forced", [False, True])
def test_past_the_cutoff_no_guess_is_weighed(rules, search, is_forced, monkeypatch):
    root = Position(rules)
    first = root.page(100, 1)[0] if is_forced else None
    forbid(monkeypatch, engine.Engine, "__init__")
    forbid(monkeypatch, playout, "one_step")
    forbid(monkeypatch, playout.GuessPool, "best_guesses")
    tree = Planner(search).plan(root, Watch(deadline=0, cutoff=0), first)
    assert (tree.proven, tree.lower_bound, tree.first) == (False, None, first or tree.first)
    assert_playable(tree)


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize(("owner", "step"), [(problem, "_fill"), (engine.Engine, "_search")])
def test_a_cutoff_during_the_first_strategy_gives_a_quicker_one(rules, owner, step, monkeypatch):
    now, original = [0.0], getattr(owner, step)

    def slow(*arguments):
        now[0] = 1e6
        return original(*arguments)

    monkeypatch.setattr(Watch, "seconds_left", property(lambda watch: watch.deadline - now[0]))
    monkeypatch.setattr(Watch, "is_overdue", property(lambda watch: now[0] > watch.cutoff))
    monkeypatch.setattr(owner, step, slow)
    tree = Planner(Search.OPTIMAL).plan(Position(rules), Watch(deadline=100, cutoff=101))
    assert (now, tree.proven) == ([1e6], False)
    assert_playable(tree)


def test_too_little_time_for_a_search_goes_to_looking_one_reply_ahead(monkeypatch):
    rules = pegs(5, 7)
    forbid(monkeypatch, engine.Engine, "__init__")
    monkeypatch.setattr(Watch, "is_overdue", False)
    tree = analyse(rules, "optimal", time_limit=0.001)
    assert tree.total < analyse(rules, "minimax").total
