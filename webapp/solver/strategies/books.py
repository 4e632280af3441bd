"""Opening books: whole strategies for the presets, found beforehand by the search.

A book maps the replies so far, in the usual notation, to the next guess. Where it is silent, at
most two candidates are left and the lowest is played.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from webapp.core.equations import equations
from webapp.core.feedback import COMMON, PEGS, TILES, Feedback
from webapp.core.lexicons import english
from webapp.core.likely_words import for_hints
from webapp.core.named_games import in_exact_order
from webapp.core.rules import Mode, Rules
from webapp.core.spaces import CodeSpace, Space
from webapp.solver.model.arrays import Ints
from webapp.solver.model.codebook import codebook
from webapp.solver.model.position import Position
from webapp.solver.model.tree import Tree
from webapp.solver.model.watch import Watch
from webapp.solver.strategies.playout import Level, grow, lowest_candidates

FOLDER = Path(__file__).parents[2] / "data" / "books"


@dataclass(frozen=True)
class Recipe:
    """A book's game, with `shape` a space or a length of English words, and its search."""

    shape: Space | int
    feedback: Feedback
    strategy: str
    first: str | None = None
    seconds: float | None = None
    familiar: bool = False

    @property
    def rules(self) -> Rules:
        space = english(self.shape) if isinstance(self.shape, int) else self.shape
        return for_hints(Rules(space, self.feedback), familiar=self.familiar)

    def suits(self, rules: Rules) -> bool:
        return (
            rules.feedback is self.feedback
            and rules.mode is Mode.NORMAL
            and self.shape in (rules.space, rules.length)
            and rules.space == self.rules.space
        )


RECIPES = {
    "mastermind": Recipe(CodeSpace(4, 6), PEGS, "optimal"),
    "super-mastermind": Recipe(CodeSpace(5, 8), PEGS, "optimal", "11223"),
    "bulls-and-cows": Recipe(CodeSpace(4, 10, repeats=False), PEGS, "optimal"),
    "word-tiles": Recipe(5, TILES, "optimal"),
    "jotto": Recipe(5, COMMON, "lookahead", seconds=60),
    "word-tiles-familiar": Recipe(5, TILES, "optimal", familiar=True),
    "jotto-familiar": Recipe(5, COMMON, "lookahead", "spare", 45, familiar=True),
    "equations-7": Recipe(equations(7), TILES, "optimal"),
    "equations": Recipe(equations(8), TILES, "optimal"),
}


@dataclass(frozen=True)
class Book:
    proven: bool
    game: str
    guesses: dict[str, str]

    def play(self, position: Position) -> Tree | None:
        """The rest of the strategy, if the rows so far follow it and it wins in time."""
        rules, replies = position.rules, [row.reply for row in position.rows]
        expected = [
            self.guesses.get(_line(rules, replies[:row])) for row in range(len(replies) + 1)
        ]
        if None in expected or expected[:-1] != [row.guess for row in position.rows]:
            return None
        book = codebook(rules.space)

        def choose(level: Level) -> Ints:
            chosen = lowest_candidates(level)
            for number in np.flatnonzero(level.sizes > 2):
                later = level.replies[level.spans[number, 0]].tolist()
                chosen[number] = book.id_of(self.guesses[_line(rules, replies + later)])
            return chosen

        tree = grow(position, choose, None, Watch())
        return None if tree.lost else replace(tree, proven=self.proven)


def book_for(rules: Rules) -> Book | None:
    if rules.space.reorderings and rules.space == equations(rules.length, reorderings=True):
        # Winning by a reordering only ends some of the book's games sooner.
        book = book_for(in_exact_order(rules))
        return book and replace(book, proven=False)
    for name, recipe in RECIPES.items():
        if recipe.suits(rules) and (book := _read(name)).game == _fingerprint(rules.space):
            return book
    return None


def is_better_than_book(name: str, tree: Tree) -> bool:
    book = book_for(tree.rules) if (FOLDER / f"{name}.json").exists() else None
    known = book.play(Position(tree.rules)) if book else None
    return known is None or (tree.total, not tree.proven) < (known.total, not known.proven)


def write_book(name: str, tree: Tree) -> Path:
    rules, guesses = tree.rules, {}
    below: dict[str, int] = {}
    for game in tree.games():
        replies = [rules.row(game[-1], guess).reply for guess in game]
        for row, guess in enumerate(game):
            line = _line(rules, replies[:row])
            guesses[line], below[line] = guess, below.get(line, 0) + 1
    needed = {line: guesses[line] for line in sorted(guesses) if below[line] > 2}
    # A proof under a forced opening says nothing of the other openings.
    proven = bool(tree.proven) and RECIPES[name].first is None
    book, path = Book(proven, _fingerprint(rules.space), needed), FOLDER / f"{name}.json"
    path.write_text(json.dumps(vars(book), indent=0, separators=(",", ":")) + "\n", "utf-8")
    return path


@cache
def _read(name: str) -> Book:
    return Book(**json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8")))


def _fingerprint(space: Space) -> str:
    """A book made for another edition of a word list must not be used."""
    return f"{space.pegs}x{space.colours}" if isinstance(space, CodeSpace) else space.digest


def _line(rules: Rules, replies: Iterable[int]) -> str:
    return " ".join(rules.write_reply(reply) for reply in replies)
