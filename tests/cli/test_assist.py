import pytest


@pytest.fixture
def assist(pegword):
    def run(*lines, options=""):
        return pegword(f"assist {options}", input="".join(f"{line}\n" for line in lines)).output

    return run


def last_rows(output):
    """The rows as they were shown last."""
    shown = output[output.rindex("\n  Row 1: ") :].splitlines()
    return [line.split()[-1] for line in shown if line.startswith("  Row ")]


def test_replies_alone_break_a_code(assist):
    output = assist("1,0", "W", "1B2W", "1 1", "win")
    assert last_rows(output) == ["1122=1,0", "1344=0,1", "3526=1,2", "1462=1,1", "3632=4,0"]
    assert output.endswith("Solved: the secret is 3632.\n")


def test_rows_can_be_given_pasted_edited_and_removed(assist):
    lines = ["1344 0,1; 5566=0,1", "edit 1 2,0", "edit 3 5555=0,0", "6666=0,0", "undo", "remove 2"]
    assert last_rows(assist(*lines, options="1122=1,0")) == ["1122=2,0", "5555=0,0"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("3,1", "Row 2: no code can give 1344 the reply 3,1."),
        ("what", "“what” is not a reply"),
        ("3 3", "has 6 marks"),
        ("12=1,0", "Row 2: A code needs 4 pegs, not 2."),
        ("remove 2", "There is no row “2”."),
        ("edit 0 1,1", "There is no row “0”."),
        ("fix 1", "There is no repair “1”."),
    ],
)
def test_a_refusal_loses_nothing(assist, line, reason):
    output = assist("1,0", line, "0,1")
    assert reason in output
    assert last_rows(output) == ["1122=1,0", "1344=0,1"]


def test_a_repair_is_taken_by_its_number(assist):
    output = assist("1234=0,4 4321=1,0", "fix 2")
    assert "2. Row 2: 4321=1,0 could be 2,2" in output
    assert last_rows(output) == ["1234=0,4", "4321=2,2"]


def test_a_widened_list_is_announced_and_listed(assist):
    output = assist("poses -GGGG", "list", "quit", options="--length 5")
    assert "widened" in output
    assert " roses " in output


def test_a_full_board_can_still_be_corrected(assist):
    output = assist("1,0", "edit 1 4,0", options="--max-guesses 1")
    assert "256 codes left, but no row to play." in output
    assert output.endswith("Solved: the secret is 1122.\n")
