"""How kernels are compiled, and where the results are kept."""

import hashlib
import logging
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, and counting references to their arrays would cost more than the work.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


_ENGINE = Path(__file__).parents[1]
COMPILED_IN = [
    *sorted(_ENGINE.glob("kernels/*.py")),
    _ENGINE / "blocks.py",
    _ENGINE / "measures.py",
]
"""Numba notices a change to a kernel's own file, but not to the code and constants that it uses."""


def edition_of(sources: Iterable[Path]) -> str:
    compiled_in = [numba.config.BOUNDSCHECK, *(path.read_text("utf-8") for path in sources)]
    return hashlib.sha256(repr(compiled_in).encode()).hexdigest()[:16]


EDITION = edition_of(COMPILED_IN)
_CACHE_ROOT = Path(numba.config.CACHE_DIR or user_cache_path("pegword", appauthor=False))
_CACHE_FOLDER = str(_CACHE_ROOT / "kernels" / EDITION)


@cache
def _announce_compiling() -> None:
    if os.isatty(2):
        logging.getLogger(__name__).warning("Compiling the solver. This happens only once.")


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A damaged or unwritable cache costs a compilation, and nothing else."""

    def load_overload(self, *arguments: object) -> Any:
        loaded = self._loaded(*arguments)
        if loaded is None:
            _announce_compiling()
        return loaded

    def _loaded(self, *arguments: object) -> Any:
        try:
            # Numba's own method first imports all that it can compile; running needs none of it.
            return self._load_overload(*arguments)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: object) -> None:
        with suppress(Exception):
            super().save_overload(*arguments)


def kernel(function: Function) -> Function:
    """Called from Python. Releases the GIL, and is kept on disk if any folder is writable."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    hosts_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, _CACHE_FOLDER
    with suppress(RuntimeError):
        compiled._cache = _ForgivingCache(function)
    numba.config.CACHE_DIR = hosts_folder
    return cast(Function, compiled)


def inner(function: Function) -> Function:
    """Called only from kernels, into which it is inlined."""
    compiled = numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)
    return cast(Function, compiled)


def shared(function: Function) -> Function:
    """Called only from kernels, and from so many places that one copy compiles much sooner."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))
