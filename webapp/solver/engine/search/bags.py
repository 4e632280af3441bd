"""Laying guesses out by their bags, for the bounds in `kernels.bags`."""

from typing import NamedTuple

import numpy as np

from webapp.core.cache import remembered
from webapp.core.feedback import PEGS
from webapp.core.rules import Mode, Rules
from webapp.core.spaces import CodeSpace, Space
from webapp.solver.engine.blocks import LANES, aligned, blocks_for
from webapp.solver.engine.kernels.state import BAG_PEGS, Bags
from webapp.solver.model.arrays import Ints, Symbols
from webapp.solver.model.codebook import codebook

_MOST_CANDIDATES = 2**16 - 2**8  # so that a score fits two bytes


class _Layout(NamedTuple):
    of_code: Ints
    misses: Symbols
    copies: Symbols
    starts: Ints
    ids: Ints  # [block, lane]
    blocks: Symbols
    lanes: Ints


def _suits_bags(rules: Rules, candidates: int) -> bool:
    space = rules.space
    return (
        isinstance(space, CodeSpace)
        and (rules.feedback, rules.mode) == (PEGS, Mode.NORMAL)
        and space.pegs <= BAG_PEGS
        and candidates <= _MOST_CANDIDATES
    )


def bag_order(rules: Rules, ids: Ints) -> Ints:
    """An order for candidates in which the search is quickest: each bag's together."""
    if not _suits_bags(rules, len(ids)):
        return np.arange(len(ids))
    return np.argsort(_layout(rules.space).of_code[ids], kind="stable")


def bags_for(rules: Rules, ids: Ints, candidates: int) -> Bags:
    """For the columns `ids`, of which the first are the candidates. Empty where there are none."""
    if not _suits_bags(rules, candidates):
        row, table = np.zeros(0, np.int64), np.zeros((0, 0), np.uint8)
        return Bags(row, table, table, table, row, row, np.zeros((0, 0, 0), np.uint8), row)
    layout, colours = _layout(rules.space), len(rules.space.alphabet)
    columns = np.empty(len(ids), np.int64)
    columns[ids] = np.arange(len(ids))
    pegs = np.full((candidates, BAG_PEGS), rules.length * colours, np.uint8)
    codes = codebook(rules.space).symbols[ids[:candidates]]
    pegs[:, : rules.length] = codes + colours * np.arange(rules.length)
    return Bags(
        of_candidate=layout.of_code[ids[:candidates]],
        pegs=pegs,
        misses=layout.misses,
        copies=layout.copies,
        starts=layout.starts,
        guesses=columns[layout.ids.ravel()],
        blocks=layout.blocks,
        lanes=layout.lanes,
    )


@remembered(4)
def _layout(space: Space) -> _Layout:
    codes, colours = codebook(space).symbols, len(space.alphabet)
    numbers = np.sort(codes, axis=1) @ colours ** np.arange(space.length)
    _, examples, of_code, sizes = np.unique(
        numbers, return_index=True, return_inverse=True, return_counts=True
    )
    spare = blocks_for(len(sizes)) * LANES - len(sizes)
    padded = codes[np.pad(examples, (0, spare), "edge")]
    copies = (padded == np.arange(colours)[:, None, None]).sum(axis=2, dtype=np.uint8)
    misses = aligned((len(sizes), len(padded)), np.uint8)
    misses[:] = space.length
    for of_colour in copies:
        misses -= np.minimum.outer(of_colour[: len(sizes)], of_colour)

    starts = np.cumsum([0, *-(-sizes // LANES), *[0] * spare])
    in_order = np.argsort(of_code, kind="stable")
    moves = starts[: len(sizes)] * LANES - (np.cumsum(sizes) - sizes)
    ids = np.full((starts[-1], LANES), -1)
    ids.flat[np.arange(len(codes)) + moves[of_code[in_order]]] = in_order
    blocks = aligned((len(ids), space.length, LANES), np.uint8)
    blocks[:] = codes[ids].transpose(0, 2, 1)
    lanes = np.packbits(ids >= 0, bitorder="little").view("<i8")
    return _Layout(of_code, misses, copies, starts, ids, blocks, lanes)
