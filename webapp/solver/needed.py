"""How many rows a board needs for the hints to be sure of winning."""

from dataclasses import replace

from webapp.core.rules import Rules
from webapp.solver.analysis import analyse
from webapp.solver.layout import fits_lanes
from webapp.solver.sparse_lists import longest_game


def guesses_needed(rules: Rules) -> int:
    if not fits_lanes(rules) and (longest := longest_game(rules)):
        return longest
    return analyse(replace(rules, max_guesses=None), "minimax").worst
