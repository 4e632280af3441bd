"""How a strategy fares against every secret of a game."""

import time
from dataclasses import replace

from webapp.core.errors import InvalidRules, TooLarge
from webapp.core.legality import listed_opening
from webapp.core.messages import Listed, Message, Plural
from webapp.core.named_games import check_one_winner
from webapp.core.rules import Rules
from webapp.solver.engine.backend import can_search, load_one_step, load_search
from webapp.solver.engine.blocks import fits_lanes
from webapp.solver.model.codebook import MOST_LISTED
from webapp.solver.model.position import Position
from webapp.solver.model.resources import Resources
from webapp.solver.model.tree import Tree
from webapp.solver.model.watch import Watch
from webapp.solver.strategies import catalogue
from webapp.solver.strategies.books import RECIPES, book_for
from webapp.solver.strategies.playout import needs_kernels
from webapp.solver.strategies.sparse_lists import longest_game

_MOST_SECRETS_FOR_METHODS = 50_000
_DEFAULTS, _UNWATCHED = Resources(), Watch()


def check_size(rules: Rules, strategy: str | catalogue.Strategy) -> None:
    check_one_winner(rules)
    chosen, secrets = catalogue.strategy(strategy, rules), rules.space.secret_count
    limit = MOST_LISTED if chosen.method is None else _MOST_SECRETS_FOR_METHODS
    if secrets > limit:
        raise TooLarge(
            Message(
                "This game has %(count)s secrets; %(name)s can be played against at most %(most)s.",
                count=secrets,
                name=chosen.name,
                most=limit,
            )
        )


def analyse(
    rules: Rules,
    strategy: str | catalogue.Strategy,
    *,
    first: str | None = None,
    time_limit: float | None = None,
    seed: int = 0,
    book: bool = False,
    watch: Watch = _UNWATCHED,
    resources: Resources = _DEFAULTS,
) -> Tree:
    """Only the strategies that search heed `resources` and the time.

    `time_limit` is strict. The deadline of `watch` lets a first strategy finish.
    """
    check_size(rules, strategy)
    first = None if first is None else listed_opening(rules, first)
    chosen = catalogue.strategy(strategy, rules)
    root, called = Position(rules), time.perf_counter()
    if chosen.searches and not book and can_search(rules):
        load_search(rules.feedback)
        if time_limit is not None:
            load_one_step()
        if resources.cluster:
            from webapp.solver.engine.search import cluster

            cluster.check(resources.cluster)
    elif chosen.measure and needs_kernels(root):
        load_one_step()
    started = time.perf_counter()
    # Loading the kernels, or compiling them, is not searching.
    watch = replace(watch, deadline=watch.deadline + started - called)
    if book:
        tree = _replayed(root, strategy, first)
    else:
        tree = chosen.play(
            catalogue.Request(root, seed, time_limit, first, watch, resources=resources)
        )
    return replace(tree, seconds=time.perf_counter() - started)


def _replayed(root: Position, strategy: str | catalogue.Strategy, first: str | None) -> Tree:
    book = book_for(root.rules)
    if book is None or strategy not in ("optimal", "lookahead"):
        raise InvalidRules(
            Message(
                "There is no such book. Books hold optimal or lookahead play in normal mode, "
                "for %(games)s.",
                games=Listed(RECIPES),
            )
        )
    tree = book.play(root)
    if tree is None:
        raise InvalidRules(
            Plural(
                "The book needs more than %(num)s guess.",
                "The book needs more than %(num)s guesses.",
                root.rows_left or 0,
            )
        )
    if first not in (None, tree.first):
        raise InvalidRules(
            Message("The book opens with %(own)s, not %(given)s.", own=tree.first, given=first)
        )
    return tree


def guesses_needed(rules: Rules) -> int:
    if not fits_lanes(rules) and (longest := longest_game(rules)):
        return longest
    return analyse(replace(rules, max_guesses=None), "minimax").worst
