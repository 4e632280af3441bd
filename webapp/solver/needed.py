"""How many rows a board needs for the hints to be sure of winning."""

from dataclasses import replace

from webapp.core.rules import Rules
from webapp.solver.analysis import analyse


def guesses_needed(rules: Rules) -> int:
    return analyse(replace(rules, max_guesses=None), "minimax").worst
