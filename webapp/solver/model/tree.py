"""A strategy played against every candidate of a position."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from webapp.core.hosts import Aim
from webapp.core.rules import Rules
from webapp.solver.model.arrays import Ints
from webapp.solver.model.codebook import codebook

_GAMES_AT_ONCE = 4096
_STORED_ID = np.dtype("<i4")


@dataclass(frozen=True, eq=False)
class Tree:
    """`paths` has a row per secret: the ids of the guesses up to the winning one, then -1.

    A game that outlasts `rows_left` is played out all the same, and counted in `lost`.
    """

    rules: Rules
    paths: Ints
    rows_left: int | None = None
    proven: bool = False
    seconds: float = 0.0
    sought: Aim = Aim.MEAN
    floor: int = 0
    """What a search has shown that any strategy must cost."""

    @classmethod
    def unpacked(cls, rules: Rules, packed: bytes) -> "Tree":
        ids = np.frombuffer(zlib.decompress(packed), _STORED_ID)
        return cls(rules, ids.reshape(rules.space.secret_count, -1))

    def packed(self) -> bytes:
        """The paths alone, as they are stored. They must be those of every secret."""
        return zlib.compress(self.paths.astype(_STORED_ID).tobytes())

    @cached_property
    def depths(self) -> Ints:
        depths: Ints = (self.paths >= 0).sum(axis=1)
        return depths

    @property
    def secrets(self) -> int:
        return len(self.paths)

    @property
    def total(self) -> int:
        return int(self.depths.sum())

    @property
    def mean(self) -> float:
        return self.total / self.secrets

    @property
    def worst(self) -> int:
        return int(self.depths.max())

    @property
    def histogram(self) -> dict[int, int]:
        return dict(enumerate(np.bincount(self.depths)[1:].tolist(), 1))

    @property
    def lost(self) -> int:
        return 0 if self.rows_left is None else int((self.depths > self.rows_left).sum())

    @property
    def aim(self) -> Aim:
        """What `proven` speaks of. A search for the mean first saves all the games that it can."""
        return Aim.WIN_CHANCE if self.sought is Aim.MEAN and self.lost else self.sought

    @property
    def lower_bound(self) -> int | None:
        """No strategy that wins every game has a lower total. A forced opening is assumed."""
        if self.aim is not Aim.MEAN:
            return None
        return self.total if self.proven else self.floor or None

    @property
    def first(self) -> str:
        return codebook(self.rules.space).spell(self.paths[0, :1])[0]

    def after_opening(self, guess: str) -> "Tree":
        """This tree as the continuation of a first guess."""
        opening = np.full(self.secrets, codebook(self.rules.space).id_of(guess), np.int32)
        rows_left = None if self.rows_left is None else self.rows_left + 1
        paths, floor = (
            np.column_stack((opening, self.paths)),
            self.floor and self.floor + self.secrets,
        )
        return replace(self, paths=paths, rows_left=rows_left, floor=floor)

    def games(self) -> Iterator[list[str]]:
        book = codebook(self.rules.space)
        for start in range(0, self.secrets, _GAMES_AT_ONCE):
            paths = self.paths[start : start + _GAMES_AT_ONCE]
            guesses = iter(book.spell(paths[paths >= 0]))
            for depth in self.depths[start : start + _GAMES_AT_ONCE]:
                yield [next(guesses) for _ in range(depth)]

    def fields(self) -> dict[str, Any]:
        """As other programs read it. Scripts rely on these names."""
        names = "secrets total mean worst lost first proven lower_bound seconds"
        histogram = {str(guesses): secrets for guesses, secrets in self.histogram.items()}
        return {name: getattr(self, name) for name in names.split()} | {"histogram": histogram}


def grafted(paths: Ints, branches: Sequence[tuple[Ints, Tree]], row: int) -> Ints:
    """`paths`, with some games continued from `row` by other trees."""
    depth = max([paths.shape[1], *(row + tree.worst for _, tree in branches)])
    paths = np.pad(paths, [(0, 0), (0, depth - paths.shape[1])], constant_values=-1)
    for games, tree in branches:
        paths[games, row:] = -1
        paths[games, row : row + tree.worst] = tree.paths[:, : tree.worst]
    return paths[:, (paths >= 0).any(axis=0)]
