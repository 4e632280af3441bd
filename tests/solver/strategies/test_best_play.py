from dataclasses import replace

import pytest

from tests.notation import parse_row
from webapp.core.errors import InvalidRules, TooLarge
from webapp.core.feedback import COMMON, PEGS, TILES
from webapp.core.lexicons import english
from webapp.core.rules import Mode, Rules
from webapp.core.spaces import CodeSpace, WordSpace
from webapp.solver import hint, hint_fields
from webapp.solver.engine import backend
from webapp.solver.model.position import Position
from webapp.solver.model.watch import Watch
from webapp.solver.strategies import books
from webapp.solver.strategies.analyse import analyse
from webapp.solver.strategies.best_play import best_play
from webapp.solver.theory.equilibrium import equilibrium

pytestmark = pytest.mark.usefixtures("kernels")

CLASSIC = Rules(CodeSpace(), PEGS)
SUPER = Rules(CodeSpace(5, 8), PEGS)
AMPLE = 60


def position_after(rules, rows):
    return Position(rules, [parse_row(rules, row) for row in rows.split()])


def figures(line):
    return line.mean, line.most, line.win_chance, line.proven


def test_the_classic_opening_needs_4_34_guesses():
    advice = hint(Position(replace(CLASSIC, max_guesses=10)), "optimal")
    assert advice.guess == "1123"
    assert figures(advice.best) == (pytest.approx(5625 / 1296), 6, 1, True)
    assert hint_fields(advice)["exact"]


def test_a_book_that_needs_too_many_rows_gives_way_to_the_search():
    line = best_play(Position(replace(CLASSIC, max_guesses=5)), AMPLE)
    assert figures(line) == (pytest.approx(5626 / 1296), 5, 1, True)


def test_a_probe_is_best_when_it_tells_all_apart():
    position = position_after(CLASSIC, "1122=1,0 1344=0,1 3526=1,2")
    assert figures(best_play(position, AMPLE, first="1462")) == (2, 2, 1, True)
    assert best_play(position, AMPLE).mean <= 2


@pytest.mark.parametrize("strategy", ["optimal", "guarantee"])
def test_with_too_few_rows_it_gives_the_best_chance(strategy):
    position = Position(replace(CLASSIC, max_guesses=2))
    most_replies = 14
    line = hint(position, strategy, time_limit=AMPLE).best
    assert line.win_chance == pytest.approx(most_replies / 1296)


def test_a_forced_guess_need_not_be_in_the_list():
    position = Position(Rules(WordSpace(["ab", "cb", "db"]), TILES))
    assert best_play(position, AMPLE, first="zz").mean == pytest.approx(3)
    assert best_play(position, AMPLE, first="ac").mean == pytest.approx(2)


@pytest.mark.parametrize("space", [CodeSpace(6, 9), CodeSpace(8, 10)])
def test_a_board_too_large_gets_an_estimate(space):
    line = best_play(Position(Rules(space, PEGS)), 0.05)
    assert (line.most, line.win_chance, line.proven) == (None, None, False)
    assert 5.5 < line.mean < 9


def test_a_forced_opening_is_estimated_against_the_book():
    best, poor = (best_play(Position(SUPER), 0.05, first) for first in (None, "11111"))
    assert best.mean + 0.3 < poor.mean < best.mean + 1


def test_no_hint_waits_for_the_compiler(monkeypatch):
    monkeypatch.setattr(backend, "_search_loaded", set())
    monkeypatch.setattr(backend._warming, "is_set", lambda: True)
    monkeypatch.setattr("webapp.solver.engine.search.engine.Engine", None)
    line = best_play(position_after(CLASSIC, "1122=1,0 1344=0,1"), AMPLE)
    assert (line.win_chance, line.proven) == (1, False)


@pytest.mark.parametrize(
    ("name", "total", "proven"),
    [
        ("mastermind", 5625, True),
        ("bulls-and-cows", 26274, True),
        ("super-mastermind", 178307, False),
        ("word-tiles", 6736, True),
        ("jotto", 12411, False),
        ("word-tiles-familiar", 6760, True),
        ("jotto-familiar", 12428, False),
    ],
)
def test_each_book_replays_to_its_total(name, total, proven):
    recipe = books.RECIPES[name]
    tree = analyse(recipe.rules, recipe.strategy, book=True)
    assert (tree.total, tree.proven) == (total, proven)
    assert (books.FOLDER / f"{name}.json").stat().st_size < 300_000


def test_only_a_better_strategy_replaces_a_book():
    assert not books.is_better_than_book("mastermind", analyse(CLASSIC, "lookahead"))
    jotto = analyse(books.RECIPES["jotto"].rules, "lookahead", book=True)
    assert not books.is_better_than_book("jotto", jotto)
    assert books.is_better_than_book("jotto", replace(jotto, proven=True))


def test_a_rebuilt_book_is_as_good_as_its_search(monkeypatch, tmp_path):
    monkeypatch.setattr(books, "FOLDER", tmp_path)
    books.write_book("mastermind", analyse(CLASSIC, "optimal"))
    assert books._read.__wrapped__("mastermind").play(Position(CLASSIC)).total == 5625


def test_a_book_serves_only_its_own_game_and_line():
    assert books.book_for(replace(CLASSIC, mode=Mode.STRICT)) is None
    assert books.book_for(Rules(WordSpace(english(5).secrets), TILES)) is None
    book = books.book_for(CLASSIC)
    assert book.play(position_after(CLASSIC, "1123=0,1")).secrets == 276
    assert book.play(position_after(CLASSIC, "1122=0,1")) is None
    with pytest.raises(InvalidRules, match="no such book"):
        analyse(CLASSIC, "minimax", book=True)


@pytest.mark.thorough
def test_a_good_codemaker_avoids_one_colour_codes():
    found = equilibrium(CLASSIC, Watch())
    assert (found.value, found.proven) == (pytest.approx(5600 / 1290), True)
    for pattern, codes, probability in found.codemaker:
        assert probability == pytest.approx(0 if pattern == "AAAA" else codes / 1290, abs=1e-5)


def test_an_equilibrium_small_enough_to_check_by_hand():
    # Either guess at 12 or 21 wins at once half the time, and otherwise on the next row.
    assert equilibrium(Rules(CodeSpace(2, 2, False), PEGS), Watch()).value == 1.5


def test_an_equilibrium_out_of_reach_is_refused():
    with pytest.raises(TooLarge):
        equilibrium(SUPER, Watch())
    with pytest.raises(InvalidRules):
        equilibrium(Rules(english(3), TILES), Watch())


def test_an_equilibrium_deeper_than_the_search_goes_is_refused():
    with pytest.raises(TooLarge, match="more guesses than the search can follow"):
        equilibrium(Rules(CodeSpace(8, 2), COMMON), Watch())


@pytest.mark.parametrize("rows", [2, 3, 4])
def test_an_estimated_chance_is_near_the_searched_one(rows, monkeypatch):
    position = Position(Rules(CodeSpace(4, 5), PEGS, max_guesses=rows))
    searched = best_play(position, AMPLE)
    monkeypatch.setattr("webapp.solver.strategies.best_play._is_within_reach", lambda *_: False)
    estimate = best_play(position, AMPLE)
    assert estimate.estimated == (rows > 2)
    assert estimate.win_chance == pytest.approx(searched.win_chance, rel=0.25)
