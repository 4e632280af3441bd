"""When the kernels are used. Loading them takes about a second, and compiling them much longer."""

import threading

from webapp.core.feedback import Feedback
from webapp.core.rules import Rules
from webapp.core.spaces import CodeSpace
from webapp.solver.layout import fits_lanes

_QUICKER_THAN_LOADING = 3e7

_begun = threading.Event()
_one_step_ready = threading.Event()
_search_ready = threading.Event()
_warming = threading.local()


def warm_up() -> None:
    """Compile or load every kernel. Other threads make do with NumPy until it is done."""
    from webapp.solver.measures import LARGEST_PART
    from webapp.solver.one_step import one_step
    from webapp.solver.position import Position

    _begun.set()
    position = Position(Rules(CodeSpace(3, 4), Feedback.PEGS))
    one_step(position, LARGEST_PART, compiled=True)
    _one_step_ready.set()
    _search_ready.set()


def ready() -> bool:
    return _search_ready.is_set()


def use_kernels(rules: Rules, pairs: float) -> bool:
    """Whether to score this many pairs with the kernels."""
    if not fits_lanes(rules):
        return False
    return _one_step_ready.is_set() or (not _begun.is_set() and pairs > _QUICKER_THAN_LOADING)
