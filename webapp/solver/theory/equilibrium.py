"""The game in which the codemaker plays well too, solved by generating the codebreaker's replies.

By symmetry the codemaker need only choose how often to use each pattern of code. A linear program
finds the mix that does best against the strategies met so far, and the exact search answers it.
When no answer does better than those already met, both sides are at their best.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from webapp.core.errors import InvalidRules, TooLarge
from webapp.core.messages import Message
from webapp.core.rules import Rules
from webapp.core.spaces import CodeSpace
from webapp.solver.engine.blocks import fits_lanes
from webapp.solver.engine.estimate import likely_guesses
from webapp.solver.engine.measures import Reals
from webapp.solver.model.arrays import Ints
from webapp.solver.model.position import Position
from webapp.solver.model.tree import Tree
from webapp.solver.model.watch import Watch
from webapp.solver.strategies.playout import Level, by_measure, grow

_MOST_CODES = 10_000
_HEAVIEST = 10**7
_TOLERANCE = 1e-6
_MEMORY_BYTES = 2**26


class Share(NamedTuple):
    """How often to hide one of a pattern's `codes`, each of them equally often."""

    pattern: str
    codes: int
    probability: float


class Equilibrium(NamedTuple):
    value: float
    codemaker: list[Share]
    proven: bool


def equilibrium(rules: Rules, watch: Watch) -> Equilibrium:
    from webapp.solver.engine.kernels.state import ANY_WIDTH

    _check(rules)
    root = Position(rules)
    names = [_pattern(rules, code) for code in root.page(0, root.count)]
    patterns, pattern_of, codes = np.unique(names, return_inverse=True, return_counts=True)
    mix, value, met = codes / root.count, np.inf, []
    for width in (4, 16, ANY_WIDTH):
        while True:
            tree = _best_response(root, (mix / codes)[pattern_of], width, watch)
            means = np.bincount(pattern_of, tree.depths) / codes
            if is_answered := means @ mix > value - _TOLERANCE:
                break
            met.append(means)
            mix, value = _best_mix(np.array(met))
            if watch.seconds_left <= 0:
                break
    shares = map(Share, patterns.tolist(), codes.tolist(), mix.round(9).tolist())
    return Equilibrium(value, list(shares), tree.proven and bool(is_answered))


def _check(rules: Rules) -> None:
    if not isinstance(rules.space, CodeSpace):
        raise InvalidRules(
            Message("An equilibrium is found over patterns of codes, and words have none.")
        )
    if not (rules.feedback.symbols_interchangeable and fits_lanes(rules)):
        raise InvalidRules(
            Message(
                "The search for an equilibrium cannot play %(rule)s feedback.",
                rule=rules.feedback.name,
            )
        )
    if rules.max_guesses is not None:
        raise InvalidRules(
            Message("An equilibrium counts every guess, so it takes no limit on them.")
        )
    if rules.space.secret_count > _MOST_CODES:
        raise TooLarge(
            Message(
                "This game has %(count)s codes; an equilibrium can be sought for at most %(most)s.",
                count=rules.space.secret_count,
                most=_MOST_CODES,
            )
        )


def _pattern(rules: Rules, code: str) -> str:
    """AABC for 4243. Under some rules it matters where the repeats stand."""
    if rules.feedback.places_interchangeable:
        code = "".join(colour * count for colour, count in Counter(code).most_common())
    colours = list(dict.fromkeys(code))
    return "".join("ABCDEFGH"[colours.index(colour)] for colour in code)


def _best_mix(means: Reals) -> tuple[Reals, float]:
    """The mix of patterns whose least mean, over the rows of `means`, is greatest."""
    import highspy

    model = highspy.Highs()
    model.silent()
    value, mix = model.addVariable(), [model.addVariable() for _ in means.T]
    model.addConstr(sum(mix) == 1)
    for row in means.tolist():
        model.addConstr(sum(share * mean for share, mean in zip(mix, row, strict=True)) >= value)
    model.maximize(value)
    return np.maximum(model.vals(mix), 0), model.val(value)


def _best_response(root: Position, chances: Reals, width: int, watch: Watch) -> Tree:
    from webapp.solver.engine.search.engine import Engine, Goal, Scope
    from webapp.solver.engine.search.problem import NoStrategy
    from webapp.solver.engine.search.widening import fewest_on_average

    weights = np.rint(chances / chances.max() * _HEAVIEST).astype(np.int64)
    hidden = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
    engine = Engine(Scope(root, hidden, weights[hidden]), _MEMORY_BYTES)
    parts: list[Ints] = [np.arange(len(hidden))]
    try:
        (games,), proven, _ = fewest_on_average(engine, parts, Goal(), [width], watch)
    except NoStrategy:
        raise TooLarge(
            Message(
                "Some codes of this game take more guesses than the search can follow, "
                "so no equilibrium can be found."
            )
        ) from None
    planned = {int(hidden[place]): path for place, path in games.items()}
    unplanned = by_measure(root, likely_guesses(root.rules))

    def choose(level: Level) -> Ints:
        """Codes that the codemaker now avoids must be broken too, in case of a change of mind."""
        chosen = unplanned(level)
        for number, (start, end) in enumerate(level.spans):
            for code in planned.keys() & level.ids[start:end].tolist():
                chosen[number] = planned[code][level.guesses.shape[1]]
        return chosen

    paths = grow(root, choose, None, Watch()).paths
    return Tree(root.rules, paths, proven=proven)
