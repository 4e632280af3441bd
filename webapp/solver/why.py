"""Why a code or word cannot be the secret, and why a tile is grey."""

from collections.abc import Iterator
from dataclasses import dataclass

from webapp.core.feedback import Feedback, Row, Tile, tiles_of
from webapp.core.game import Game
from webapp.core.legality import shown_clues
from webapp.core.letters import capitals
from webapp.core.wording import ordinal
from webapp.solver.facts import times


@dataclass(frozen=True)
class Objection:
    number: int
    """The row that objects, counted from 1."""
    got: Row
    would_get: Row


def objection(game: Game, secret: str) -> Objection | None:
    """The first row that `secret` would have answered differently."""
    for number, row in enumerate(game.rows, 1):
        if not game.rules.fits(secret, row):
            return Objection(number, row, game.rules.row(secret, row.guess))
    return None


def surprising_greys(feedback: Feedback, row: Row) -> Iterator[str]:
    """A sentence for each grey tile whose letter is lit elsewhere in the row."""
    if feedback is not Feedback.TILES:
        return
    _, lit = shown_clues(row)
    for place, tile in enumerate(tiles_of(row.reply, len(row.guess))):
        letter = row.guess[place]
        if tile is Tile.ABSENT and lit[letter]:
            name, which = capitals(letter), ordinal(row.guess.count(letter, 0, place))
            others = (
                "another tile already shows" if lit[letter] == 1 else "other tiles already show"
            )
            yield (
                f"The {which} {name} is grey because {name} is in the secret "
                f"only {times(lit[letter])}, and {others} it."
            )
