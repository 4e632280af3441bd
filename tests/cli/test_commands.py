from pathlib import Path
from random import Random

import pytest

from webapp.core.lexicons import english
from webapp.core.offensive import offensive_words
from webapp.core.spaces import WordSpace


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("3632 1122", "1,0"),
        ("THOSE geese --feedback tiles", "---GG"),
        ("planet plenty --feedback exact", "3"),
        ("stop pots --feedback common", "4"),
        ("stop stop --feedback common", "win"),
        ("straße STRAẞE --feedback TILES", "GGGGGG"),
    ],
)
def test_score_prints_the_reply_alone(pegword, line, reply):
    assert pegword(f"score {line}").stdout == f"{reply}\n"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("nonsense", "No such command"),
        ("--nonsense", "No such option"),
        ("score 123 1234", "differ in length"),
        ("score 1234", "Missing argument"),
        ("hint --pegs 9", "2 to 8 pegs"),
        ("hint --pegs x", "not a valid integer"),
        ("hint --pegs 4 --length 5", "not both"),
        ("hint --length 0", "3 to 10"),
        ("hint --mode hard", "needs tiles"),
        ("hint --words missing.txt", "does not exist"),
        ("hint --words empty.txt", "empty.txt"),
        ("hint --words mixed.txt", "--length"),
        ("hint --guesses mixed.txt", "adds to a word list"),
        ("hint --strategy clever 1234=0,4 4321=1,0", "not a strategy"),
        ("hint --time-limit nan", "not a length of time"),
        ("hint 1122", "not a row"),
        ("hint 1122=3,1", "no code can give"),
        ("hint --max-guesses 1 1122=1,0", "no row left"),
        ("solve --secret 1127", "not a colour"),
        ("solve --no-repeats --secret 1123", "no repeats"),
        ("solve --length 5 --secret roses", "never the secret"),
        ("solve --length 5 --strategy one-colour", "does not suit"),
        ("analyse --pegs 8 --colours 10", "100,000,000"),
        ("analyse --first 12", "needs 4 pegs"),
        ("analyse --strategy first,parts --tree out.txt", "only one strategy"),
        ("analyse --tree missing/out.txt", "folder is missing"),
        ("analyse --checkpoint saved", "--checkpoint is for a search"),
        ("analyse --strategy optimal --book --cluster here", "--cluster is for a search"),
        ("analyse --strategy optimal --checkpoint empty.txt", "is a file"),
        ("analyse --strategy optimal --checkpoint empty.txt/saved", "No checkpoint can be kept"),
        ("analyse --strategy optimal --cluster nonsense://", "No Dask scheduler answers"),
        ("analyse --strategy optimal --memory 0.1", "--memory"),
        ("analyse --strategy optimal --memory nan", "--memory"),
        ("analyse --strategy optimal --checkpoint ''", "--checkpoint is empty"),
        ("static --pegs 5 --colours 8", "up to"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(pegword, line, reason):
    Path("empty.txt").touch()
    Path("mixed.txt").write_text("cat\ndog\nbird\nfish\n")
    result = pegword(line, status=2)
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert reason in result.stderr


def test_hint_follows_knuths_game(as_json, pegword):
    rows = "1122=1,0 1344=W 3526=1B2W"
    expected = {"candidates": 7, "guess": "1462", "worst_case": 1, "possible": False, "exact": True}
    assert as_json(f"hint --colors 6 {rows}").items() >= expected.items()
    assert "cannot be the secret" in pegword(f"hint {rows}").stdout


def test_hint_stops_once_solved(as_json, pegword):
    assert as_json("hint 1122=4,0").items() >= {"solved": True, "guess": None}.items()
    assert pegword("hint 1122=4,0").stdout == "Solved.\n"


def test_hint_offers_repairs_when_nothing_fits(as_json, pegword):
    answer = as_json("hint 1234=0,4 4321=1,0", status=1)
    assert "No code fits" in answer["error"]
    assert {"row": 2, "reply": "4,0", "candidates": 1} in answer["repairs"]
    assert "4321=1,0 could be 2,2" in pegword("hint 1234=0,4 4321=1,0", status=1).stdout


def test_hint_widens_the_list_and_says_so(as_json, pegword):
    Path("secrets.txt").write_text("crane, slate")
    Path("others.txt").write_text("ROSES\nnoses\n")
    line = "hint --words secrets.txt --guesses others.txt --feedback tiles noses=-GGGG"
    assert as_json(line).items() >= {"guess": "roses", "widened": True}.items()
    assert "widened" in pegword(line).stdout


def test_length_picks_from_a_mixed_list(as_json):
    Path("mixed.txt").write_text("cat\ndog\nbird\nfish\nwolf\n")
    assert as_json("hint --words mixed.txt --length 4")["candidates"] == 3


def test_solve_plays_knuths_game(as_json):
    answer = as_json("solve --secret 3632")
    assert answer["guesses"] == ["1122", "1344", "3526", "1462", "3632"]
    assert answer["replies"] == ["1,0", "0,1", "1,2", "1,1", "4,0"]


def test_solve_draws_a_secret_if_given_none(as_json):
    answer = as_json("solve --pegs 3 --no-repeats")
    assert (answer["guesses"][-1], answer["replies"][-1]) == (answer["secret"], "3,0")


def test_solve_draws_no_offensive_secret(as_json, monkeypatch):
    words = [min(offensive_words(english(5))), "crane"]
    monkeypatch.setattr(WordSpace, "draw", lambda space, _: next(filter(space.has_secret, words)))
    assert as_json("solve --length 5 --any-word --strategy first")["secret"] == "crane"


def test_solve_explains_a_method_and_admits_a_loss(pegword):
    text = pegword("solve --strategy brute-force --secret 6543 --max-guesses 3", status=1).stdout
    assert "Fill the row with red" in text
    assert text.endswith("Did not find 6543 in 3 guesses.\n")


def test_analyse_reports_and_writes_the_tree(as_json):
    answer = as_json("analyze --tree tree.txt")
    assert answer.items() >= {"secrets": 1296, "total": 5801, "worst": 5, "first": "1122"}.items()
    assert answer["histogram"] == {"1": 1, "2": 6, "3": 62, "4": 533, "5": 694}
    games = [line.split(" ") for line in Path("tree.txt").read_text().splitlines()]
    assert (len({game[-1] for game in games}), sum(map(len, games))) == (1296, 5801)


def test_a_refused_analysis_leaves_the_tree_file_alone(pegword):
    Path("tree.txt").write_text("precious")
    pegword("analyse --first 9999 --tree tree.txt", status=2)
    assert Path("tree.txt").read_text() == "precious"


def test_analyse_sets_strategies_side_by_side(as_json, pegword):
    line = "analyse --strategy first,minimax --strategy first --first 1122"
    assert [result["total"] for result in as_json(line)["results"]] == [6508, 5801]
    result = pegword(line)
    assert ["Total", "6508", "5801"] in [row.split() for row in result.stdout.splitlines()]
    assert result.stderr == ""


def test_a_proof_under_a_forced_opening_says_so(pegword):
    assert (
        "on average, from 111" in pegword("analyse --pegs 3 --strategy optimal --first 111").stdout
    )


def test_a_game_too_large_to_search_whole_says_so_once(pegword, monkeypatch):
    monkeypatch.setattr("webapp.solver.Resources.most_table_bytes", 420 * 420)
    random = Random(0)
    words = ("".join(random.sample("abcdefghijklmn", 7)) for _ in range(420))
    Path("long.txt").write_text("\n".join(words))
    result = pegword("analyse --words long.txt --feedback tiles --strategy optimal")
    assert result.stderr.count("too large to search whole") == 1


def test_a_log_gets_each_new_pair_of_bounds(pegword, monkeypatch):
    monkeypatch.setattr("webapp.cli.long_work._QUIET_SECONDS", -1)
    lines = [line[8:] for line in pegword("analyse --strategy optimal").stderr.splitlines()]
    assert len(set(lines)) == len(lines) > 2
    assert lines[-1] == "optimal: best total 5625, lower bound 5625"


def test_static_lists_its_questions(as_json, pegword):
    answer = as_json("static --pegs 2")
    assert (len(answer["questions"]), answer["proven"]) == (4, True)
    assert pegword("static --pegs 2").stdout.splitlines()[1:] == answer["questions"]


def test_help_lists_the_commands_and_strategies(pegword):
    assert "analyse" in pegword("--help").stdout
    assert "one-colour" in pegword("hint --help").stdout


def test_equilibrium_gives_the_value_and_the_mix(as_json, pegword):
    found = as_json("equilibrium --pegs 2 --colours 2 --no-repeats")
    assert (found["value"], found["proven"]) == (1.5, True)
    assert found["codemaker"] == [{"pattern": "AB", "codes": 2, "probability": 1}]
    assert "value is 1.500000" in pegword("equilibrium --pegs 2 --colours 2 --no-repeats").stdout


def test_book_rebuilds_a_book_in_place(pegword, monkeypatch, tmp_path):
    monkeypatch.setattr("webapp.solver.strategies.books.FOLDER", tmp_path)
    assert "5625 guesses in all from 1123" in pegword("book mastermind").stdout
    assert '"proven":true' in (tmp_path / "mastermind.json").read_text()
    assert "bulls-and-cows" in pegword("book nonsense", 2).stderr


def test_a_book_needs_no_strategy_named(as_json):
    assert as_json("analyse --game mastermind --book")["total"] == 5625


def test_a_tree_holds_words_as_they_are_written(pegword, tmp_path):
    words = ["किताब", "गुलाब", "जवाब", "हिसाब"]
    (tmp_path / "words.txt").write_text("\n".join(words), "utf-8")
    pegword(f"analyse --words {tmp_path / 'words.txt'} --tree {tmp_path / 'tree.txt'}")
    assert set((tmp_path / "tree.txt").read_text("utf-8").split()) == set(words)
