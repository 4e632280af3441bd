"""The results of `analyse` as a table, with a column for each strategy."""

import math
import sys
from collections.abc import Mapping

import click

from webapp.core.rules import Rules
from webapp.solver import Tree
from webapp.wording.figures import PROOFS

_BARS_WIDTH = 40


def print_comparison(rules: Rules, trees: Mapping[str, Tree], is_forced: bool) -> None:
    deepest = max(tree.worst for tree in trees.values())
    tallest = max(max(tree.histogram.values()) for tree in trees.values())
    is_bounded = any(tree.lower_bound and not tree.proven for tree in trees.values())
    figures = [_figures(tree, is_bounded, is_forced) for tree in trees.values()]
    columns = [["", *figures[0], "", *(f"Won in {depth}" for depth in range(1, deepest + 1))]]
    for (name, tree), values in zip(trees.items(), figures, strict=True):
        bars = _bars(tree, deepest, tallest, _BARS_WIDTH // len(trees))
        columns.append([name, *values.values(), "", *bars])
    widths = [max(map(len, column)) for column in columns]
    secrets = rules.space.secret_count
    click.echo(f"Playing {secrets:,} secret{'s' * (secrets != 1)}\n")
    for number, cells in enumerate(zip(*columns, strict=True)):
        line = "   ".join(map(str.ljust, cells, widths)).rstrip()
        click.secho(line, bold=number == 0)


def _figures(tree: Tree, is_bounded: bool, is_forced: bool) -> dict[str, str]:
    limit, terms = tree.rules.max_guesses, f", from {tree.first}" * is_forced
    proof = str(PROOFS[tree.aim]).removeprefix("Proven: ")
    bound = f"{tree.lower_bound}{terms}" if tree.lower_bound else ""
    return {
        "Total": str(tree.total),
        "Mean": f"{tree.mean:.4f}",
        "Worst": str(tree.worst),
        **({f"Over {limit}": str(tree.lost)} if limit else {}),
        "First": tree.first,
        "Proven": proof + terms if tree.proven else "no",
        **({"Lower bound": bound} if is_bounded else {}),
        "Time": f"{tree.seconds:.2f} s",
    }


def _bars(tree: Tree, deepest: int, tallest: int, width: int) -> list[str]:
    block = "█" if "utf" in sys.stdout.encoding.lower() else "#"
    histogram = tree.histogram
    return [
        f"{count:>{len(str(tallest))}} {block * math.ceil(width * count / tallest)}"
        if (count := histogram.get(depth))
        else ""
        for depth in range(1, deepest + 1)
    ]
