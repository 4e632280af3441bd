"""A bounded cache for values that differ greatly in size."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from webapp.core.rules import Rules
from webapp.core.spaces import WordSpace

V = TypeVar("V")


class Cache(Generic[V]):
    """Keeps the most recently used values whose weights add up to at most `capacity`."""

    def __init__(self, capacity: int, weigh: Callable[[V], int] = lambda _: 1) -> None:
        self._room = capacity
        self._weigh = weigh
        self._entries: OrderedDict[Hashable, tuple[V, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> V | None:
        with self._lock:
            if key not in self._entries:
                return None
            self._entries.move_to_end(key)
            return self._entries[key][0]

    def put(self, key: Hashable, value: V) -> V:
        weight = self._weigh(value)
        with self._lock:
            if key not in self._entries:
                self._entries[key] = value, weight
                self._room -= weight
            while self._room < 0:
                self._room += self._entries.popitem(last=False)[1][1]
        return value


def light_key(key: Hashable) -> Hashable:
    """A key that names a word list without keeping it in memory."""
    if isinstance(key, tuple):
        return tuple(map(light_key, key))
    if isinstance(key, Rules):
        return light_key(key.space), key.feedback, key.mode, key.max_guesses
    if isinstance(key, WordSpace):
        return key.digest
    return key
