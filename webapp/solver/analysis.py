"""How a strategy fares against every secret of a game."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace

from webapp.core.errors import TooLarge
from webapp.core.legality import legal_guess
from webapp.core.rules import Rules
from webapp.core.wording import counted
from webapp.solver import strategies
from webapp.solver.codebook import MOST_LISTED
from webapp.solver.position import Position
from webapp.solver.tree import Tree
from webapp.solver.watch import Watch

_MOST_SECRETS_FOR_METHODS = 50_000


def check_size(rules: Rules, strategy: str) -> None:
    is_method = strategies.strategy(strategy, rules).method is not None
    limit, secrets = (
        _MOST_SECRETS_FOR_METHODS if is_method else MOST_LISTED,
        rules.space.secret_count,
    )
    if secrets > limit:
        raise TooLarge(
            f"This game has {counted(secrets, 'secret')}; {strategy} can be played against "
            f"at most {limit:,}."
        )


def analyse(
    rules: Rules,
    strategy: str,
    *,
    first: str | None = None,
    time_limit: float | None = None,
    seed: int = 0,
    book: bool = False,
    progress: Callable[[float], None] | None = None,
    cancel: threading.Event | None = None,
) -> Tree:
    """Only the strategies that search heed `time_limit`. `cancel` raises `Cancelled`."""
    check_size(rules, strategy)
    first = None if first is None else legal_guess(rules, (), first)
    chosen = strategies.strategy(strategy, rules)
    started = time.perf_counter()
    watch = Watch(cancel=cancel, progress=progress).within(time_limit)
    tree = chosen.play(strategies.Request(Position(rules), watch, seed, first))
    return replace(tree, seconds=time.perf_counter() - started)
