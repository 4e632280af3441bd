"""The Lab's job: one strategy against every secret."""

from typing import Any, NamedTuple

from webapp.core.rules import Rules
from webapp.solver import GIGABYTE, Resources, Watch, analyse
from webapp.solver.jobs import job_watch

SEARCH_SECONDS = 60
_RESOURCES = Resources(memory_bytes=GIGABYTE)


class StrategyResult(NamedTuple):
    strategy: str
    summary: dict[str, Any]
    tree: bytes


def play(rules: Rules, strategy: str, first: str | None) -> StrategyResult:
    # A first strategy that takes longer may have the rest of the run's time.
    watch = Watch(progress=job_watch().report).within(SEARCH_SECONDS)
    tree = analyse(rules, strategy, first=first, watch=watch, resources=_RESOURCES)
    return StrategyResult(strategy, tree.fields(), tree.packed())
