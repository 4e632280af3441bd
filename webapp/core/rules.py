"""What defines a game: its secrets and guesses, its feedback rule, its mode and its rows."""

from dataclasses import dataclass
from enum import StrEnum

from webapp.core.errors import InvalidRules
from webapp.core.feedback import Feedback, Row, score, winning_reply
from webapp.core.spaces import Space


class Mode(StrEnum):
    NORMAL = "normal"
    HARD = "hard"
    STRICT = "strict"


@dataclass(frozen=True)
class Rules:
    space: Space
    feedback: Feedback
    mode: Mode = Mode.NORMAL
    max_guesses: int | None = None

    def __post_init__(self) -> None:
        if self.mode is Mode.HARD and self.feedback is not Feedback.TILES:
            raise InvalidRules("Hard mode needs tiles feedback; strict mode works with any rule.")
        if self.max_guesses is not None and self.max_guesses < 1:
            raise InvalidRules(f"A game needs at least 1 guess, not {self.max_guesses}.")

    @property
    def length(self) -> int:
        return self.space.length

    @property
    def winning_reply(self) -> int:
        return winning_reply(self.feedback, self.length)

    def row(self, secret: str, guess: str) -> Row:
        """`guess` with the reply that `secret` gives it."""
        return Row(guess, score(self.feedback, secret, guess))

    def fits(self, secret: str, row: Row) -> bool:
        return score(self.feedback, secret, row.guess) == row.reply
