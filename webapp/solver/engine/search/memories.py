"""The search's memories: making them, enlarging them, and sending the landmarks."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from webapp.solver.engine.blocks import aligned
from webapp.solver.engine.kernels.memory import absorb
from webapp.solver.model.arrays import Ints
from webapp.solver.model.watch import Watch

LANDMARK_BYTES = 2**24
BYTES_A_SECOND = 2**21
"""How fast a memory should grow. Most hits are on recent nodes, so more is no quicker."""

COPIED_A_SECOND = 2**29

PAIR = (2, 4)
_PAIR_BYTES = 8 * math.prod(PAIR)
_GROWTH = 4
_FILLED_A_SECOND = 2**25


class PackedMemory(NamedTuple):
    places: Ints
    slots: Ints


def memory_for(parts: Sequence[Ints], watch: Watch) -> int:
    """Room in proportion to the work, since even untouched memory takes time to hand over."""
    wanted = 32 * sum(len(part) ** 2 + 4096 for part in parts)
    usable = max(watch.seconds_left, 0) * _FILLED_A_SECOND
    return max(2**18, int(min(wanted, usable, 2**26)))


def sizes(first: int, spare: int) -> list[int]:
    """The sizes that a memory grows through. The last two fit in `spare` bytes together."""
    last = _power_of_two(spare * _GROWTH // (_GROWTH + 1))
    earlier, size = [], _power_of_two(first)
    while size * _GROWTH <= last:
        earlier.append(size)
        size *= _GROWTH
    return [*earlier, last]


def _power_of_two(most: int) -> int:
    return 1 << max(most, _PAIR_BYTES).bit_length() - 1


def empty(size: int) -> Ints:
    return aligned((_power_of_two(size) // _PAIR_BYTES, *PAIR), np.int64)


def enlarged(memory: Ints, size: int) -> Ints:
    """A node's place is the low bits of its key, so each copy of the old memory keeps its share."""
    larger = empty(size)
    larger.reshape(-1, *memory.shape)[:] = memory
    return larger


def packed(landmarks: Ints) -> PackedMemory:
    places, slots = np.nonzero(landmarks[:, :, 0])
    return PackedMemory(places.copy(), landmarks[places, slots])


def take_in(landmarks: Ints, others: PackedMemory) -> None:
    absorb(landmarks, np.array(others.places), np.array(others.slots))
