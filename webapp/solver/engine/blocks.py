"""How data is laid out for the kernels.

A *block* holds 64 words as rows of 64 bytes: a row per position with the symbols that stand there,
then a row per symbol of the alphabet with its number of copies.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from webapp.core.feedback import COMMON, EXACT, PEGS, TILES
from webapp.core.rules import Rules
from webapp.core.spaces import WordSpace
from webapp.solver.model.arrays import Ints, Symbols

LANES = 64
BYTE_MAX = 255
BY_PEGS, BY_PLACES, BY_TILES, BY_COMMON = range(4)
KERNEL_KINDS = {PEGS: BY_PEGS, EXACT: BY_PLACES, TILES: BY_TILES, COMMON: BY_COMMON}
REPLIES_AT_ONCE = 4
ROWS_AT_ONCE = 4
TILES_PER_BYTE = 5
_LONGEST_WORD = 3 * TILES_PER_BYTE


class Rule(NamedTuple):
    """A feedback rule in the terms that kernels take."""

    kind: int
    length: int
    symbols: int
    win: int


def fits_lanes(rules: Rules) -> bool:
    """Whether the kernels can play this game."""
    kind = KERNEL_KINDS.get(rules.feedback)
    longest = BYTE_MAX - 1 if kind == BY_PLACES else _LONGEST_WORD
    return kind is not None and len(rules.space.alphabet) < BYTE_MAX and rules.length <= longest


def by_tiles(rules: Rules) -> bool:
    """Tiles have too many replies to count in lanes, and are several times slower."""
    return KERNEL_KINDS.get(rules.feedback) == BY_TILES


def reply_bytes(rules: Rules, candidates: int) -> int:
    """The room that the search's table may need for a reply. Each guess numbers only its own."""
    is_wide = by_tiles(rules) and rules.length > TILES_PER_BYTE and candidates >= BYTE_MAX
    return 1 + is_wide


def rule_of(rules: Rules) -> Rule:
    # A played word may have a letter that no listed word has, whose row holds no copies.
    symbols = len(rules.space.alphabet) + isinstance(rules.space, WordSpace)
    return Rule(KERNEL_KINDS[rules.feedback], rules.length, symbols, rules.winning_reply)


def reply_values(rules: Rules) -> Ints:
    return np.array(rules.feedback.replies(rules.length))


def colour_bits(codes: Symbols) -> Ints:
    """For each code, a bit for each of its colours. Words have too many letters for this."""
    bits = np.zeros(len(codes), np.uint16)
    for place in codes.T:
        bits |= np.uint16(1) << place
    return bits


def blocks_for(words: int) -> int:
    return -(-words // LANES)


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line, since a vector that straddles two loads at half speed."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + LANES, np.uint8)
    start = -raw.ctypes.data % LANES
    return raw[start : start + size].view(dtype).reshape(shape)
