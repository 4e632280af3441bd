"""Guesses at a board of codes that must turn out alike, so that only the lowest needs scoring.

Colours not yet played are interchangeable, and so are colours that no candidate holds. So are the
shuffles of positions that, with some renaming of colours, leave every earlier guess as it was.
Shuffles and renamings are packed into integers, four bits an entry.
"""

from typing import NamedTuple

from webapp.solver.engine.kernels.jit import inner, kernel
from webapp.solver.engine.kernels.lanes import lowest_bit
from webapp.solver.model.arrays import Flags, Ints, Symbols

_UNNAMED = 15


class Board(NamedTuple):
    colours: int
    repeats: bool
    shuffles: Ints


class Group(NamedTuple):
    size: int
    unplayed: int  # a bit per colour
    ruled_out: int


@inner
def entry(packed: int, place: int) -> int:
    return packed >> (4 * place) & 15


@inner
def _named(renaming: int, colour: int, name: int) -> int:
    return renaming ^ (_UNNAMED ^ name) << (4 * colour)


@inner
def colours_in(code: Symbols) -> int:
    colours = 0
    for place in range(len(code)):
        colours |= 1 << int(code[place])
    return colours


@inner
def _renaming(shuffle: int, played: Symbols, ruled_out: int) -> int:
    """The renaming that undoes `shuffle` on every played guess, or 0 if there is none."""
    renaming = -1
    for row in range(len(played)):
        for place in range(played.shape[1]):
            colour, name = int(played[row, entry(shuffle, place)]), int(played[row, place])
            if (ruled_out >> colour ^ ruled_out >> name) & 1:
                return 0
            if ruled_out >> colour & 1:
                continue
            if entry(renaming, colour) == _UNNAMED:
                renaming = _named(renaming, colour, name)
            elif entry(renaming, colour) != name:
                return 0
    return renaming


@inner
def find_group(board: Board, played: Symbols, held: int, members: Ints) -> Group:
    """Fill `members` with (shuffle, renaming) pairs. `held` has the candidates' colours."""
    ruled_out, unplayed, size = (1 << board.colours) - 1 & ~held, held, 0
    for row in range(len(played)):
        unplayed &= ~colours_in(played[row])
    for number in range(len(board.shuffles)):
        renaming = _renaming(board.shuffles[number], played, ruled_out)
        if renaming:
            members[size, 0], members[size, 1] = board.shuffles[number], renaming
            size += 1
    return Group(size, unplayed, ruled_out)


@inner
def is_lowest(board: Board, group: Group, members: Ints, guess: Symbols) -> bool:
    for member in range(group.size):
        shuffle, renaming = members[member, 0], members[member, 1]
        spare = group.unplayed | group.ruled_out
        for place in range(len(guess)):
            colour = int(guess[entry(shuffle, place)])
            if entry(renaming, colour) == _UNNAMED:
                is_out = group.ruled_out >> colour & 1
                alike = group.ruled_out if is_out else group.unplayed
                name = lowest_bit(spare & alike) if alike >> colour & 1 else colour
                renaming = _named(renaming, colour, name)
                if not (is_out and board.repeats):
                    spare &= ~(1 << name)
            if entry(renaming, colour) < guess[place]:
                return False
            if entry(renaming, colour) > guess[place]:
                break
    return True


@kernel
def keep_lowest(
    board: Board, played: Symbols, candidates: Symbols, members: Ints, codes: Symbols, kept: Flags
) -> None:
    held = 0
    for candidate in range(len(candidates)):
        held |= colours_in(candidates[candidate])
    group = find_group(board, played, held, members)
    for code in range(len(codes)):
        kept[code] = kept[code] and is_lowest(board, group, members, codes[code])
