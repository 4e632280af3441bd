"""Improving a strategy from below.

A wide search spends nearly all its time on guesses that it then rejects. To search only the
branches that it kept, and in full, finds what no affordable width would.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from webapp.solver.model.arrays import Ints
from webapp.solver.model.codebook import codebook
from webapp.solver.model.position import Position
from webapp.solver.model.tree import Tree, grafted
from webapp.solver.model.watch import Watch

_KEPT_GUESSES = 2


def polished(
    root: Position, tree: Tree, solve: Callable[[Position, Watch], Tree], watch: Watch
) -> Tree:
    """Solve each branch below the first guesses afresh, and keep whichever is better."""

    def games_of(branch: Position) -> Ints:
        return np.searchsorted(root.ids, branch.ids)

    branches, book = [root], codebook(root.rules.space)
    for row in range(_KEPT_GUESSES):
        branches = [
            child
            for branch in branches
            for child in branch.children(book.spell(tree.paths[games_of(branch)[:1], row])[0])
            if child.count > 2
        ]
    # Time that a small branch leaves unused goes to the larger ones.
    for done, branch in enumerate(sorted(branches, key=lambda branch: branch.count)):
        if watch.seconds_left <= 0:
            break
        stage = watch.for_a_piece().stage(done / len(branches), 1 / len(branches))
        found = solve(branch, stage.within(watch.seconds_left / (len(branches) - done)))
        games = games_of(branch)
        if not found.lost and found.total < (tree.depths[games] - _KEPT_GUESSES).sum():
            tree = replace(tree, paths=grafted(tree.paths, [(games, found)], _KEPT_GUESSES))
            if watch.bounds:
                watch.bounds(0, tree.total)
    return tree
