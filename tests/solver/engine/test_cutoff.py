"""A time limit holds even before the search has a strategy."""

import math

import pytest

from tests.solver.engine.test_search import assert_playable, pegs
from webapp.core.errors import TooLarge
from webapp.core.feedback import TILES
from webapp.core.lexicons import english
from webapp.core.rules import Mode, Rules
from webapp.solver.engine.search import engine, problem
from webapp.solver.model.position import Position
from webapp.solver.model.resources import Resources
from webapp.solver.model.watch import Watch
from webapp.solver.strategies import plans, playout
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
    assert (tree.proven, tree.lower_bound) == (False, None)
    assert first in (None, tree.first)
    assert_playable(tree)


@pytest.fixture
def stall_at(monkeypatch):
    """Stop the clock at 0, until one step of the search takes for ever."""
    now = [0.0]
    monkeypatch.setattr(Watch, "seconds_left", property(lambda watch: watch.deadline - now[0]))
    monkeypatch.setattr(Watch, "is_overdue", property(lambda watch: now[0] > watch.cutoff))

    def stall(owner, step):
        original = getattr(owner, step)

        def slow(*arguments):
            now[0] = 1e6
            return original(*arguments)

        monkeypatch.setattr(owner, step, slow)

    return stall


STEPS = [(problem, "_fill"), (engine.Engine, "_search")]


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("step", STEPS)
def test_a_cutoff_during_the_first_strategy_gives_a_quicker_one(rules, step, stall_at):
    first_pass = Planner(Search.OPTIMAL).plan(Position(rules), Watch(deadline=0))
    stall_at(*step)
    tree = Planner(Search.OPTIMAL).plan(Position(rules), Watch(deadline=100, cutoff=101))
    assert (tree.proven, tree.lower_bound) == (False, None)
    assert tree.total > first_pass.total
    assert_playable(tree)


@pytest.mark.parametrize("first", [None, "11223"])
@pytest.mark.parametrize("step", STEPS)
def test_a_search_that_may_be_late_first_looks_one_reply_ahead(first, step, stall_at):
    rules = pegs(5, 6)
    stall_at(*step)
    tree = Planner(Search.OPTIMAL).plan(Position(rules), Watch(deadline=0.2, cutoff=0.2), first)
    assert 36721 < tree.total < analyse(rules, "minimax").total
    assert first in (None, tree.first)


@pytest.mark.parametrize(
    ("search", "rules", "first"),
    [
        (Search.OPTIMAL, pegs(4, 6), None),
        (Search.OPTIMAL, pegs(4, 6), "1234"),
        (Search.GUARANTEE, pegs(4, 6, max_guesses=9), None),
    ],
)
def test_a_checkpoint_gives_its_strategy_even_past_the_cutoff(search, rules, first, tmp_path):
    planner, root = Planner(search, Resources(checkpoint=tmp_path)), Position(rules)
    planner.plan(root, Watch(), first)
    in_time, late = (
        planner.plan(root, Watch(deadline=0, cutoff=cutoff), first) for cutoff in (math.inf, 0)
    )
    assert late.total == in_time.total < 5801


def test_saved_pieces_are_read_even_past_the_cutoff(tmp_path):
    planner = Planner(Search.OPTIMAL, Resources(checkpoint=tmp_path), most_table_bytes=700 * 1296)
    root = Position(pegs(4, 6))
    best = planner.plan(root, Watch(), "1111")
    late = planner.plan(root, Watch(deadline=0, cutoff=0), "1111")
    largest = max(root.children("1111"), key=lambda child: child.count).ids
    assert late.depths[largest].sum() == best.depths[largest].sum()


@pytest.mark.usefixtures("stall_at")
def test_a_game_too_large_for_its_time_has_its_branches_searched_and_says_so(monkeypatch):
    monkeypatch.setattr(plans, "_seconds_for_a_strategy", lambda position: 1000)
    root, said = Position(pegs(4, 6)), []
    planner = Planner(Search.OPTIMAL, most_table_bytes=400 * 1296)
    tree = planner.plan(root, Watch(deadline=100, cutoff=100, in_haste=lambda: said.append(1)))
    assert tree.total < planner._unsearched(root, Watch()).total
    assert (tree.proven, said) == (False, [1])
    assert_playable(tree)


def test_a_deadline_alone_lets_the_first_strategy_finish():
    late, hurried = (
        Planner(Search.OPTIMAL).plan(Position(pegs(4, 6)), Watch(deadline=0, cutoff=cutoff))
        for cutoff in (math.inf, 0)
    )
    assert late.total < analyse(pegs(4, 6), "minimax").total < hurried.total


def test_a_limit_too_short_to_play_every_secret_is_refused():
    with pytest.raises(TooLarge, match="no strategy yet"):
        analyse(pegs(6, 10), "optimal", time_limit=0.1)


def test_pieces_that_were_searched_in_time_are_kept(stall_at, monkeypatch):
    planner, root = Planner(Search.OPTIMAL, most_table_bytes=400 * 1296), Position(pegs(4, 6))
    best, piece = planner.plan(root, Watch(), "1123"), Planner._piece

    def stall_after_200(self, position, watch):
        if position.count > 200:
            stall_at(problem, "_fill")
        return piece(self, position, watch)

    monkeypatch.setattr(Planner, "_piece", stall_after_200)
    tree = planner.plan(root, Watch(deadline=1e5, cutoff=1e5), "1123")
    for child in root.children("1123"):
        is_best = tree.depths[child.ids].sum() == best.depths[child.ids].sum()
        assert is_best == (child.count <= 200)
    assert not tree.proven
    assert_playable(tree)
