"""What the exact search works on.

A node is a set of candidates with some rows left. Its cost is the sum over its candidates of
weight × guesses, plus a penalty for each one that the rows run out on.
"""

from typing import Any, NamedTuple

import numpy as np

from webapp.solver.engine.blocks import Rule
from webapp.solver.engine.kernels.symmetry import Board
from webapp.solver.model.arrays import Ints, Symbols

NORMAL, HARD, STRICT = range(3)
WIN = 0
UNBOUNDED = 2**41
GUESS_BITS = 21
GUESS_MASK = 2**GUESS_BITS - 1
ANY_WIDTH = GUESS_MASK
NO_GUESS = -1

# How hard to try: what is known already, one reply ahead, in full, or any solution at all.
RECALL, PROBE, SOLVE, ANY = range(4)

# Places in `Stack.tally`.
STAMP, WORK = range(2)

# Places in a run: candidates that follow each other and have one bag.
BAG, LENGTH, START = range(3)

BAG_PEGS = 5
"""The most pegs that a board may have, to be bounded by bags."""

LARGE = 32
"""Nodes of this size are shared among threads, and may be landmarks."""

_NUMBERS = [
    # What the node is.
    "start",
    "size",
    "rows",
    "penalty",
    "weight",  # of its lightest candidate
    "surplus",  # the least that heavier candidates add
    "branches",  # no guess splits it into more parts, besides a win
    # Its key in the memory, and the relabelling under which it is kept there.
    "place",
    "check",
    "shuffle",
    "renaming",
    # What is asked: its cost, or proof that the cost reaches `limit`.
    "limit",
    "effort",
    # What is known: the cost is at least `floor`, and `guess` achieves `best`, or else there is
    # no guess and `best` is the limit.
    "floor",
    "best",
    "guess",
    "work_before",
    # Its queue of guesses.
    "queued",
    "taken",
    "deferred",
    "left_out",  # the least bound of any guess that a narrow search did not queue
    # The guess being tried, which costs at least `cost`.
    "trying",
    "cost",
    "parts",
    "part",  # the one in hand
    "part_effort",
    "others",  # `cost`, less the floor of the part in hand
    "unswept",  # the shares of the unsettled parts that this sweep has yet to visit
    "work_before_guess",
]
_FLAGS = [
    "is_glanced",
    "is_named",
    "is_open",  # its guesses are being tried
    "is_settled",  # `floor` is its cost
    "is_sure",  # `floor` owes nothing to a narrow search or a stop
    "is_sifted",
    "has_more",  # guesses are yet to be sifted
    "may_defer",
]
NODE = np.dtype(
    [*((name, np.int64) for name in _NUMBERS), *((name, np.bool_) for name in _FLAGS)], align=True
)
Node = Any
"""One record of `NODE`, which kernels change in place."""


class Bags(NamedTuple):
    """The guesses, grouped by their colours in no order."""

    of_candidate: Ints
    pegs: Symbols  # [candidate, place]: its row of `Stack.hits`
    misses: Symbols  # [bag, bag]: the pegs of one whose colours the other lacks
    copies: Symbols  # [colour, bag]
    starts: Ints  # each bag's first block
    guesses: Ints  # the guess in each lane of each block
    blocks: Symbols  # [block, place, lane]: its colours
    lanes: Ints  # a bit for each lane of a block that is in use


class Problem(NamedTuple):
    """Shared by all threads. Candidate `c` is also guess `c`; heavier candidates come first."""

    rule: Rule
    board: Board
    mode: int
    table: Symbols  # [candidate, guess]: replies numbered from WIN up to `replies`
    wide_table: Symbols  # the same, in its place, if a byte cannot number some guess's replies
    replies: int
    replies_in: Ints  # how many of those numbers each block of guesses uses
    guesses: Symbols
    colours: Ints  # [candidate]: a bit for each that it has, on a board with symmetries
    columns: Ints  # the guess for each code, read as a number; empty unless nodes are relabelled
    pegs: Symbols  # [candidate, place × colour]: 1 for each peg, in rows of 64
    blocks: Symbols
    bags: Bags
    weights: Ints
    penalty: int
    estimates: Ints  # the likely cost of a part, by size
    memory: Ints
    landmarks: Ints  # a small memory of the costliest results: all that is saved or sent
    claims: Ints
    width: int  # guesses to try at a node
    share: Ints  # this machine's number, and how many machines there are
    stop: Ints


class Stack(NamedTuple):
    """One thread's working memory. Arrays down to `played` have a row for each level."""

    sets: Ints  # the candidates, grouped by reply
    nodes: Any  # [level, part]: the parts of the guess being tried a level up
    allowed: Ints  # a bit for each guess that the mode permits
    branches: Symbols  # each guess's number of parts, not counting a win; 255 is that or more
    queue: Ints  # the guesses to try, each with its bound above it
    scores: Ints  # of the bags that are yet to be opened
    at: Ints  # the place in `nodes` of the node in hand
    played: Symbols  # the rows before the search, then one for each level
    members: Ints
    census: Ints  # [place, colour]
    ranks: Ints
    runs: Ints  # of the node in hand
    part_runs: Ints
    runs_by_misses: Ints  # [misses under the open bag, place in the list]
    runs_listed: Ints  # [misses]
    own_misses: Symbols  # [run, run]
    hits: Symbols  # [place × colour, lane]: 1 where the open block has it; then a row of 0
    run_shares: Symbols  # [run, black marks, lane]
    part_sizes: Ints  # [misses × black marks, lane]; then a row of scores
    promising: Ints
    bounds: Ints
    heap: Ints  # this and `floors` are also scratch space for dividing a node
    floors: Ints
    counts: Ints
    given: Ints
    stamps: Ints
    replies: Symbols
    wide_replies: Symbols
    met: Symbols  # [reply, lane], for a wide table; all 0 between uses
    values: Symbols
    sizes: Ints
    tally: Ints
