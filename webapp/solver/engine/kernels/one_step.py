"""The best guess by a measure of partition sizes.

For each span of `secrets`, a kernel lowers the cost in `found` to that of the first cheapest guess,
and notes the guess. Guesses are numbered through `secrets` and then on through the pool.
A span is its start and end, then a bit for each unplayed colour, and one for each spare colour:
those that no candidate holds, other than the lowest.
"""

from typing import NamedTuple

from webapp.solver.engine.blocks import BY_TILES, BYTE_MAX, LANES, REPLIES_AT_ONCE, Rule
from webapp.solver.engine.kernels.counting import count_four, larger
from webapp.solver.engine.kernels.jit import inner, kernel
from webapp.solver.engine.kernels.lanes import (
    bit_count,
    bits_of,
    load,
    lowest_bit,
    spread,
    store,
    where,
)
from webapp.solver.engine.kernels.ranks import cheaper_lanes
from webapp.solver.engine.kernels.scoring import number_copies, pack, tiles
from webapp.solver.engine.kernels.terms import Terms, add_terms, note_terms, value_terms
from webapp.solver.engine.measures import Scale
from webapp.solver.model.arrays import Ints, Symbols

# Up to so many candidates, comparing their replies is quicker than counting each kind.
_FEW, _FEW_FOR_MINIMAX = 48, 12


class LanesBench(NamedTuple):
    """One thread's working memory."""

    values: Symbols  # the possible replies, commonest first
    packed: Symbols  # the candidates of the position in hand, in blocks
    terms: Terms
    replies: Symbols  # [candidate, lane]
    sizes: Ints  # [reply, lane]
    totals: Ints  # [lane]


class TilesBench(NamedTuple):
    packed: Symbols
    earlier: Symbols
    replies: Ints  # [candidate]
    sizes: Ints  # [reply], in whole rows of lanes


@inner
def _perfect(scale: Scale, count: int) -> int:
    """The cost of telling `count` candidates apart, which no partition of them undercuts."""
    return int(scale.costs[1] * (1 if scale.largest_only else count))


@inner
def _all_reach(bench: LanesBench, rows: int, size: int, unit: int) -> bool:
    """Whether every lane has a part of `size`. Most blocks do, and bytes suffice to show it.

    `unit` is 1. Given a constant, LLVM would spend three instructions on each count, not two.
    """
    values, largest = bench.values, spread(0, 8)
    for group in range(len(values) // REPLIES_AT_ONCE):
        first = group * REPLIES_AT_ONCE
        one = two = three = four = spread(0, 8)
        for row in range(rows):
            lanes = load(bench.replies, row)
            one = where(lanes == values[first], one + unit, one)
            two = where(lanes == values[first + 1], two + unit, two)
            three = where(lanes == values[first + 2], three + unit, three)
            four = where(lanes == values[first + 3], four + unit, four)
        largest = larger(largest, larger(larger(one, two), larger(three, four)))
        if not ~bits_of(largest >= size):
            return True
    return False


@inner
def _count_parts(
    rule: Rule, scale: Scale, bench: LanesBench, row: int, count: int, cost: int
) -> int:
    """A bit for each lane that may cost less than `cost`, with its cost in `bench.totals`."""
    largest, hopeful = spread(0, 32), -1
    for start in range(0, count, BYTE_MAX):
        rows = min(BYTE_MAX, count - start)
        add_terms(rule, bench.terms, row + start, rows, bench.replies)
        if rule.kind == BY_TILES or count <= (_FEW_FOR_MINIMAX if scale.largest_only else _FEW):
            return cheaper_lanes(scale, bench.replies, count, cost, bench.totals)
        in_bytes = scale.largest_only and cost <= rows == count
        if in_bytes and _all_reach(bench, rows, cost, scale.costs[1]):
            return 0
        for first in range(0, len(bench.values), REPLIES_AT_ONCE):
            sizes = count_four(bench.replies, rows, bench.values, first, bench.sizes, start == 0)
            if scale.largest_only:
                largest = larger(largest, sizes)
                hopeful = ~bits_of(largest >= min(cost, count + 1))
                if not hopeful:
                    return 0
    if scale.largest_only:
        store(bench.totals, 0, largest)
        return hopeful
    for lane in range(LANES):
        total = 0
        for reply in range(len(bench.values)):
            total += scale.costs[bench.sizes[reply, lane]]
        bench.totals[lane] = total
    return hopeful


@inner
def _try_block(
    rule: Rule, scale: Scale, bench: LanesBench, row: int, count: int, number: int, found: Ints
) -> None:
    """Try the block in hand, whose first guess is `number`, on `count` secrets from `row` on."""
    hopeful = _count_parts(rule, scale, bench, row, count, found[1])
    while hopeful:
        lane, hopeful = lowest_bit(hopeful), hopeful & hopeful - 1
        if bench.totals[lane] < found[1] - scale.tolerance:
            found[0], found[1] = number + lane, bench.totals[lane]


@inner
def _shared_places(rule: Rule, block: Symbols) -> int:
    """How many places, from the first, hold one symbol in all of a block's guesses."""
    place = 0
    while place < rule.length and not bits_of(load(block, place) != block[place, 0]):
        place += 1
    return place


@inner
def _has_lower_twins(block: Symbols, places: int, unplayed: int, spare: int) -> bool:
    """Whether every guess of a block does just as well as a lower one."""
    for place in range(places if unplayed | spare else 0):
        colour = 1 << block[place, 0]
        if colour & spare or (colour & unplayed and unplayed & (colour - 1)):
            return True
        unplayed &= ~colour
    return False


@kernel
def best_in_lanes(
    rule: Rule,
    scale: Scale,
    bench: LanesBench,
    secrets: Symbols,
    spans: Ints,
    candidates_first: bool,
    blocks: Symbols,
    found: Ints,
) -> None:
    known = row = 0
    for span in range(len(spans)):
        start, count = spans[span, 0], spans[span, 1] - spans[span, 0]
        for secret in range(count):
            known = note_terms(rule, bench.terms, known, secrets[start + secret], row + secret)
        if candidates_first:
            packed = bench.packed[: (count + LANES - 1) // LANES]
            pack(rule, secrets[start : start + count], packed)
            for block in range(len(packed)):
                value_terms(rule, bench.terms, known, packed[block])
                _try_block(rule, scale, bench, row, count, start + block * LANES, found[span])
        row += count
    for block in range(len(blocks)):
        value_terms(rule, bench.terms, known, blocks[block])
        number, row, settled = len(secrets) + block * LANES, 0, True
        places = _shared_places(rule, blocks[block])
        for span in range(len(spans)):
            count = spans[span, 1] - spans[span, 0]
            if found[span, 1] > _perfect(scale, count):
                if not _has_lower_twins(blocks[block], places, spans[span, 2], spans[span, 3]):
                    _try_block(rule, scale, bench, row, count, number, found[span])
                settled = False
            row += count
        if settled:
            break


@inner
def _all_grey(rule: Rule, guess: Symbols, packed: Symbols, count: int) -> int:
    """How many candidates have none of the guess's symbols."""
    total = 0
    for block in range((count + LANES - 1) // LANES):
        copies = spread(0, 8)
        for place in range(rule.length):
            copies |= load(packed[block], rule.length + guess[place])
        total += bit_count(bits_of(copies == 0) << max((block + 1) * LANES - count, 0))
    return total


@inner
def _tiles_cost(
    rule: Rule, scale: Scale, bench: TilesBench, count: int, guess: Symbols, too_much: int
) -> int:
    """The cost of a guess, or at least `too_much` as soon as it is sure to cost that."""
    # The all-grey part is cheap to count, and alone rules most guesses out.
    grey = _all_grey(rule, guess, bench.packed, count)
    total = scale.costs[grey] + (0 if scale.largest_only else _perfect(scale, count - grey))
    if total >= too_much:
        return int(total)
    number_copies(guess, bench.earlier)
    sizes, seen = bench.sizes, 0
    while seen < count and total < too_much:
        given = tiles(rule, guess, bench.earlier, bench.packed[seen // LANES])
        replies = bench.replies[seen:]
        store(replies, 0, given)
        rows = min(LANES, count - seen)
        lit = bits_of(given != 0) & ~(-2 << rows - 1)
        while lit:
            reply, lit = replies[lowest_bit(lit) & LANES - 1], lit & lit - 1
            size = sizes[reply]
            sizes[reply] = size + 1
            total = max(total, size + 1) if scale.largest_only else total + scale.extras[size]
        seen += rows
    if len(sizes) < 16 * seen:
        for row in range(len(sizes) // LANES):
            store(sizes, row, 0)
    else:
        for secret in range(seen):
            sizes[bench.replies[secret]] = 0
    return int(total)


@kernel
def best_by_tiles(
    rule: Rule,
    scale: Scale,
    bench: TilesBench,
    secrets: Symbols,
    spans: Ints,
    candidates_first: bool,
    guesses: Symbols,
    found: Ints,
) -> None:
    for span in range(len(spans)):
        start, count = spans[span, 0], spans[span, 1] - spans[span, 0]
        pack(rule, secrets[start : start + count], bench.packed[: (count + LANES - 1) // LANES])
        for turn in range(-count if candidates_first else 0, len(guesses)):
            number = start + count + turn if turn < 0 else len(secrets) + turn
            guess = secrets[number] if turn < 0 else guesses[turn]
            too_much = found[span, 1] - scale.tolerance
            cost = _tiles_cost(rule, scale, bench, count, guess, too_much)
            if cost < too_much:
                found[span, 0], found[span, 1] = number, cost
                if cost <= _perfect(scale, count):
                    break
