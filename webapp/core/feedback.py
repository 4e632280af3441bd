"""The feedback core: the reply that a guess gets from a secret, as one small integer.

| Rule   | Integer                                              |
|--------|------------------------------------------------------|
| pegs   | placed * (length + 1) + misplaced                    |
| exact  | placed                                               |
| tiles  | a base-3 digit per position, the first one lowest    |
| common | symbols in common, or length + 1 for the secret itself |
"""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum, StrEnum
from typing import NamedTuple

from webapp.core.errors import MalformedInput


class Feedback(StrEnum):
    PEGS = "pegs"
    EXACT = "exact"
    TILES = "tiles"
    COMMON = "common"


class Tile(IntEnum):
    ABSENT = 0
    ELSEWHERE = 1
    RIGHT = 2


class Row(NamedTuple):
    guess: str
    reply: int


def score(feedback: Feedback, secret: str, guess: str) -> int:
    """The reply to `guess`. Every faster scorer is tested against this one."""
    if len(secret) != len(guess):
        raise MalformedInput(
            f"The secret and the guess differ in length: {len(secret)} and {len(guess)}."
        )
    if feedback is Feedback.TILES:
        return tiles_reply(_colour_tiles(secret, guess))
    placed = sum(map(str.__eq__, secret, guess))
    if feedback is Feedback.EXACT:
        return placed
    common = sum(min(secret.count(symbol), guess.count(symbol)) for symbol in set(guess))
    if feedback is Feedback.PEGS:
        return pegs_reply(placed, common - placed, len(guess))
    return common + (secret == guess)


def _colour_tiles(secret: str, guess: str) -> list[Tile]:
    spare = Counter(hidden for hidden, shown in zip(secret, guess, strict=True) if hidden != shown)
    tiles = []
    for hidden, shown in zip(secret, guess, strict=True):
        if hidden == shown:
            tiles.append(Tile.RIGHT)
        elif spare[shown]:
            spare[shown] -= 1
            tiles.append(Tile.ELSEWHERE)
        else:
            tiles.append(Tile.ABSENT)
    return tiles


def winning_reply(feedback: Feedback, length: int) -> int:
    """The reply to the secret itself, which is the highest reply under every rule."""
    match feedback:
        case Feedback.PEGS:
            return pegs_reply(length, 0, length)
        case Feedback.EXACT:
            return length
        case Feedback.TILES:
            return tiles_reply([Tile.RIGHT] * length)
        case Feedback.COMMON:
            return length + 1


def pegs_reply(placed: int, misplaced: int, length: int) -> int:
    return placed * (length + 1) + misplaced


def pegs_of(reply: int, length: int) -> tuple[int, int]:
    """Right place, then right symbol in the wrong place."""
    return divmod(reply, length + 1)


def tiles_reply(tiles: Iterable[Tile]) -> int:
    return sum(tile * 3**position for position, tile in enumerate(tiles))


def tiles_of(reply: int, length: int) -> tuple[Tile, ...]:
    return tuple(Tile(reply // 3**position % 3) for position in range(length))
