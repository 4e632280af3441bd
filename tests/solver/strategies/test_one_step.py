import math
from collections import Counter
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.notation import parse_row
from webapp.core.errors import ContradictoryReplies, IllegalGuess, InvalidRules, OutOfGuesses
from webapp.core.feedback import EXACT, PEGS, TILES
from webapp.core.legality import legal_guess
from webapp.core.rules import Mode, Rules
from webapp.core.spaces import CodeSpace, WordSpace
from webapp.solver import hint
from webapp.solver.engine import measures
from webapp.solver.engine.blocks import KERNEL_KINDS
from webapp.solver.engine.estimate import likely_guesses
from webapp.solver.engine.guess_costs import GuessPool, cheapest
from webapp.solver.model.codebook import codebook
from webapp.solver.model.position import Position
from webapp.solver.model.watch import Watch
from webapp.solver.strategies import playout
from webapp.solver.strategies.analyse import analyse
from webapp.solver.strategies.one_step import one_step

CLASSIC = Rules(CodeSpace(), PEGS)

PLAIN_COSTS = {
    measures.LARGEST_PART: max,
    measures.EXPECTED_PART: lambda sizes: sum(size * size for size in sizes),
    measures.ENTROPY: lambda sizes: math.prod(size**size for size in sizes),
    measures.MOST_PARTS: lambda sizes: -len(sizes),
}

code_spaces = st.sampled_from(
    [
        CodeSpace(2, 10),
        CodeSpace(3, 6),
        CodeSpace(4, 4),
        CodeSpace(5, 3),
        CodeSpace(8, 2),
        CodeSpace(3, 7, repeats=False),
        CodeSpace(5, 5, repeats=False),
    ]
)


@st.composite
def word_spaces(draw):
    random, length = Random(draw(st.integers(0, 999))), draw(st.integers(1, 12))
    letters = "abcdefgö"[: draw(st.integers(2, 8))]
    words = ["".join(random.choices(letters, k=length)) for _ in range(draw(st.integers(1, 150)))]
    return WordSpace(words[: len(words) // 2 + 1], words)


@st.composite
def positions(draw):
    space, feedback = (
        draw(code_spaces | word_spaces()),
        draw(st.sampled_from([*KERNEL_KINDS])),
    )
    modes = [mode for mode in Mode if mode is not Mode.HARD or feedback is TILES]
    rules = Rules(space, feedback, draw(st.sampled_from(modes)))
    random = Random(draw(st.integers(0, 999)))
    secret = space.draw(random)
    guesses = [space.draw(random) for _ in range(draw(st.integers(0, 2)))]
    return Position(rules, [rules.row(secret, guess) for guess in guesses if guess != secret])


def is_legal(position, guess):
    try:
        return bool(legal_guess(position.rules, position.rows, guess))
    except IllegalGuess:
        return False


def plain_choice(position, cost):
    rules = position.rules
    words = codebook(rules.space).spell(range(rules.space.guess_count))
    candidates = [word for word in words if word in position]

    def preference(guess):
        sizes = Counter(rules.feedback.score(secret, guess) for secret in candidates).values()
        return cost(sizes), guess not in candidates

    return min((word for word in words if is_legal(position, word)), key=preference)


def position_after(rules, rows):
    return Position(rules, [parse_row(rules, row) for row in rows.split()])


@settings(derandomize=True, deadline=None, max_examples=80)
@given(positions(), st.sampled_from(list(PLAIN_COSTS)))
def test_kernels_and_numpy_choose_as_the_plain_scorer_does(position, measure):
    expected = plain_choice(position, PLAIN_COSTS[measure])
    assert one_step(position, measure, compiled=True).guess == expected
    assert one_step(position, measure, compiled=False).guess == expected


@pytest.mark.parametrize("feedback", [*KERNEL_KINDS])
@pytest.mark.parametrize("measure", PLAIN_COSTS)
def test_parts_too_large_for_a_byte_are_counted_in_full(feedback, measure):
    position = position_after(Rules(CodeSpace(4, 7), feedback), "")
    with_numpy = one_step(position, measure, compiled=False)
    assert one_step(position, measure, compiled=True) == with_numpy


@pytest.mark.parametrize("feedback", [*KERNEL_KINDS])
@pytest.mark.parametrize("measure", PLAIN_COSTS)
@pytest.mark.parametrize("length", [3, 5, 6, 15])
def test_positions_in_one_batch_each_get_their_own_best_guess(feedback, measure, length):
    random = Random(length)
    words = ["".join(random.choices("abcdefgh", k=length)) for _ in range(700)]
    rules = Rules(WordSpace(words), feedback)
    symbols = codebook(rules.space).symbols
    sizes = [256, 3, 64, 255, 9, 65, 1, 12, 13, 48, 49, 96, 97]  # each side of every limit
    spans = np.array([[5 * number, 5 * number + size, 0, 0] for number, size in enumerate(sizes)])
    found = GuessPool(rules, symbols).best_guesses(measure, symbols, spans, candidates_first=True)
    for (start, end, _, _), (guess, _) in zip(spans, found, strict=True):
        order = np.append(np.arange(start, end), np.arange(len(symbols)) + len(symbols))
        guesses = symbols[order % len(symbols)]
        assert guess == order[cheapest(rules, measure, symbols[start:end], guesses, compiled=False)]


def test_long_words_in_a_large_alphabet_are_scored_rightly():
    random, letters = Random(0), [chr(0x4E00 + number) for number in range(250)]
    words = ["".join(random.choices(letters, k=250)) for _ in range(400)]
    position = Position(Rules(WordSpace(words), EXACT))
    with_numpy = one_step(position, measures.ENTROPY, compiled=False)
    assert one_step(position, measures.ENTROPY, compiled=True) == with_numpy


@pytest.mark.parametrize("measure", [*PLAIN_COSTS, likely_guesses(Rules(CodeSpace(), TILES))])
def test_no_measure_rewards_sharing_a_part(measure):
    assert measure.scale(100_000).extras.min() == 0


@pytest.mark.usefixtures("kernels")
@pytest.mark.parametrize(
    ("rules", "strategy", "first", "expected"),
    [
        (CLASSIC, "minimax", None, (5801, 5, "1122")),
        (CLASSIC, "expected", None, (5696, 6, "1123")),
        (CLASSIC, "entropy", None, (5722, 6, "1234")),
        (CLASSIC, "parts", None, (5668, 6, "1123")),
        (CLASSIC, "first", None, (7471, 9, "1111")),
        (CLASSIC, "first", "1122", (6508, 8, "1122")),
        (CLASSIC, "brute-force", None, (16592, 30, "1111")),
        (Rules(CodeSpace(), PEGS, Mode.STRICT), "minimax", None, (5828, 6, "1122")),
        (Rules(CodeSpace(3, 6), PEGS), "minimax", None, (874, 5, "123")),
        (Rules(CodeSpace(4, 7), PEGS), "minimax", None, (11613, 6, "1234")),
        (Rules(CodeSpace(4, 10), PEGS), "minimax", None, (58103, 7, "1234")),
        (Rules(CodeSpace(5, 8), PEGS), "minimax", "11223", (183775, 7, "11223")),
    ],
)
def test_published_totals(rules, strategy, first, expected):
    tree = analyse(rules, strategy, first=first)
    assert (tree.total, tree.worst, tree.first) == expected


@pytest.mark.usefixtures("kernels")
def test_following_the_hints_wins_every_classic_game():
    won_in = Counter()

    def follow(position):
        advice = hint(position)
        won_in[len(position.rows) + 1] += advice.best.possible
        for child in position.children(advice.guess):
            follow(child)

    follow(Position(CLASSIC))
    assert won_in == {1: 1, 2: 6, 3: 62, 4: 533, 5: 694}
    assert sum(guesses * games for guesses, games in won_in.items()) == 5801


def test_random_play_repeats_with_its_seed():
    totals = [analyse(CLASSIC, "random", seed=seed).total for seed in (1, 1, 2)]
    assert totals[0] == totals[1] != totals[2]
    assert totals[0] / 1296 == pytest.approx(4.64, abs=0.25)


def test_knuths_fourth_guess_cannot_be_the_secret():
    advice = hint(position_after(CLASSIC, "1122=1,0 1344=0,1 3526=1,2"))
    assert (advice.candidates, advice.guess, advice.best.worst_case) == (7, "1462", 1)
    assert not advice.best.possible


@pytest.mark.parametrize(("rows", "expected"), [(None, "dgkfz"), (1, "drill")])
def test_a_probe_is_offered_unless_it_is_the_last_row(rows, expected):
    space = WordSpace(["drill", "frill", "grill", "krill", "prill"], ["dgkfz"])
    advice = hint(Position(Rules(space, TILES, max_guesses=rows)))
    assert (advice.guess, advice.best.possible) == (expected, rows == 1)


def test_a_solved_position_gets_no_suggestion():
    advice = hint(position_after(CLASSIC, "1122=4,0"))
    assert (advice.solved, advice.guess, advice.candidates) == (True, None, 1)


def test_hints_refuse_with_a_reason():
    with pytest.raises(ContradictoryReplies, match="No code fits"):
        hint(position_after(CLASSIC, "1234=0,4 4321=1,0"))
    with pytest.raises(OutOfGuesses):
        hint(position_after(Rules(CodeSpace(), PEGS, max_guesses=1), "1122=1,0"))
    with pytest.raises(InvalidRules, match="not a strategy"):
        hint(Position(CLASSIC), "luck")


@pytest.mark.parametrize("repeats", [True, False])
@pytest.mark.parametrize("mode", [Mode.NORMAL, Mode.STRICT])
def test_a_sampled_guess_says_so_and_its_counts_are_exact(mode, repeats):
    position = position_after(Rules(CodeSpace(8, 10, repeats), PEGS, mode), "12345678=0,8")
    advice = hint(position)
    assert advice.best.sampled
    assert advice.candidates == sum(position.split(advice.guess).values()) == 14833
    assert is_legal(position, advice.guess)


def test_alphabets_too_large_for_a_byte_still_get_hints():
    letters = [chr(0x4E00 + number) for number in range(300)]
    words = [*map("".join, zip(letters, letters[::-1], strict=True)), letters[5] + letters[7]]
    position = Position(Rules(WordSpace(words), TILES))
    assert hint(position).guess == plain_choice(position, max)


@pytest.mark.parametrize("feedback", [*KERNEL_KINDS])
@pytest.mark.parametrize("measure", PLAIN_COSTS)
@pytest.mark.parametrize("space", [CodeSpace(4, 8), CodeSpace(4, 9, repeats=False)])
def test_passing_over_twins_changes_no_guess(feedback, measure, space, monkeypatch):
    rules = Rules(space, feedback)
    root = Position(rules, [rules.row("2567", "8273")])

    def paths():
        return playout.grow(root, playout.by_measure(root, measure), None, Watch()).paths.tolist()

    monkeypatch.setattr(playout, "needs_kernels", lambda root: True)
    passing_over = paths()
    monkeypatch.setattr(playout, "_alike_colours", lambda level: np.zeros_like(level.spans.T))
    assert passing_over == paths()


def test_unplayed_and_spare_colours_are_found():
    rules, seen = Rules(CodeSpace(4, 8), PEGS), []
    root = Position(rules, [rules.row("4478", "1223"), rules.row("4478", "4455")])

    def note(level):
        seen.append(playout._alike_colours(level))
        return playout.lowest_candidates(level)

    playout.grow(root, note, None, Watch())
    assert [bits.tolist() for bits in seen[0]] == [[0b11100000], [0b00000110]]
