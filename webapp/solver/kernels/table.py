"""Filling the exact search's table of replies."""

from webapp.solver.arrays import Ints, Symbols
from webapp.solver.kernels.jit import kernel
from webapp.solver.kernels.lanes import load, spread, store, where
from webapp.solver.kernels.scoring import marks, number_copies, tiles
from webapp.solver.kernels.state import WIN
from webapp.solver.layout import BYTE_MAX, LANES, Rule


@kernel
def fill_marks(
    rule: Rule, values: Ints, secrets: Symbols, blocks: Symbols, earlier: Symbols, table: Symbols
) -> None:
    """Number each reply by its place in `values`."""
    for secret in range(len(secrets)):
        number_copies(secrets[secret], earlier)
        for block in range(len(blocks)):
            replies, numbers = marks(rule, secrets[secret], earlier, blocks[block]), spread(0, 8)
            for number in range(len(values)):
                numbers = where(replies != values[number], numbers, number)
            store(table[secret], block, numbers)


@kernel
def fill_tiles(
    rule: Rule,
    secrets: Symbols,
    guesses: Symbols,
    first: int,
    replies: Ints,
    numbers: Symbols,
    strip: Symbols,
    table: Symbols,
) -> int:
    """Fill the columns from block `first`. Gives how many replies the most telling guess has.

    Each guess numbers its replies as it meets them, so that even long words fit in a byte.
    """
    most, count = 0, len(table)
    for column in range((len(guesses) + LANES - 1) // LANES * LANES):
        guess, lane, used = guesses[min(column, len(guesses) - 1)], column % LANES, 1
        for block in range(len(secrets)):
            tiles(rule, guess, secrets[block], replies, block)
        for secret in range(count):
            reply = replies[secret]
            is_new = (numbers[reply] == WIN) & (reply != rule.win)
            number = numbers[reply] + is_new * used
            numbers[reply] = strip[secret, lane] = number
            used += is_new
        for secret in range(count):
            numbers[replies[secret]] = WIN
        most = max(most, used)
        if most > BYTE_MAX:
            break
        if lane == LANES - 1:
            for secret in range(count):
                store(table[secret], first + column // LANES, load(strip, secret))
    return most
