import pytest

from webapp.core.feedback import Feedback, Row, score
from webapp.core.game import Game
from webapp.core.notation import format_row, parse_row
from webapp.core.rules import Rules
from webapp.core.spaces import CodeSpace, WordSpace
from webapp.solver.why import objection, surprising_greys


def game(rules, *rows):
    return Game(rules, tuple(parse_row(rules, row) for row in rows))


def test_the_first_row_that_objects_is_named_with_the_reply_it_would_have_got():
    rules = Rules(CodeSpace(), Feedback.PEGS)
    found = objection(game(rules, "1122=1,0", "1344=0,1", "3526=1,2"), "1555")
    assert found.number == 2
    assert format_row(rules, found.got) == "1344=0,1"
    assert format_row(rules, found.would_get) == "1344=1,0"


def test_a_yellow_and_a_grey_of_one_letter_rule_out_both_places():
    played = game(Rules(WordSpace(["input", "unfit", "limit"]), Feedback.TILES), "limit=-Y--G")
    assert objection(played, "input") is None
    assert format_row(played.rules, objection(played, "unfit").would_get) == "limit=---GG"


def greys(feedback, secret, guess):
    return list(surprising_greys(feedback, Row(guess, score(feedback, secret, guess))))


@pytest.mark.parametrize(
    ("secret", "guess", "tile", "often", "others"),
    [
        ("float", "balsa", "second A", "once", "another tile already shows"),
        ("those", "sassy", "first S", "once", "another tile already shows"),
        ("these", "geese", "first E", "twice", "other tiles already show"),
    ],
)
def test_a_grey_copy_of_a_lit_letter_is_explained(secret, guess, tile, often, others):
    assert greys(Feedback.TILES, secret, guess)[0] == (
        f"The {tile} is grey because {tile[-1]} is in the secret only {often}, and {others} it."
    )


def test_plain_greys_and_other_rules_need_no_explanation():
    assert greys(Feedback.TILES, "float", "queen") == []
    assert greys(Feedback.PEGS, "float", "balsa") == []
