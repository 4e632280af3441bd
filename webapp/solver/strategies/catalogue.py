"""Every strategy, by name."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from webapp.core.errors import InvalidRules, TooLarge
from webapp.core.hosts import FAIR, Aim, Host
from webapp.core.likely_words import LikelyWords
from webapp.core.messages import Listed, Message, quoted
from webapp.core.rules import Rules
from webapp.solver.engine import measures
from webapp.solver.engine.measures import Measure
from webapp.solver.model.position import Position
from webapp.solver.model.resources import Resources
from webapp.solver.model.results import Choice
from webapp.solver.model.tree import Tree
from webapp.solver.model.watch import Watch
from webapp.solver.strategies.best_play import best_play
from webapp.solver.strategies.by_hand.methods import BRUTE_FORCE, ONE_COLOUR, Method
from webapp.solver.strategies.likely.study import study_of
from webapp.solver.strategies.one_step import one_step
from webapp.solver.strategies.openings import opening
from webapp.solver.strategies.plans import Planner, Search
from webapp.solver.strategies.playout import by_measure, grow, lowest_candidates, one_by_one

HINT_SECONDS = 5.0


class Request(NamedTuple):
    position: Position
    seed: int = 0
    time_limit: float | None = None
    first: str | None = None
    watch: Watch = Watch()
    host: Host = FAIR
    resources: Resources = Resources()


@dataclass(frozen=True)
class Strategy:
    """`choose` picks the next guess; `play` follows the strategy against every candidate."""

    name: str
    title: Message
    summary: Message
    choose: Callable[[Request], Choice] = field(repr=False)
    play: Callable[[Request], Tree] = field(repr=False)
    measure: Measure | None = None
    method: Method | None = None
    aim: Aim | None = None
    """What it searches for. None if it does not search."""

    @property
    def searches(self) -> bool:
        return self.aim is not None

    @property
    def plans(self) -> bool:
        """Whether it chooses by where whole games lead, so that its hints come with figures."""
        return self.searches or self is BEST_FOR_LIKELY_WORDS

    def applies(self, rules: Rules) -> bool:
        return self.method is None or self.method.applies(rules)


def _measured(name: str, title: Message, summary: Message, measure: Measure) -> Strategy:
    def play(request: Request) -> Tree:
        chooser = by_measure(request.position, measure)
        return grow(request.position, chooser, request.first, request.watch)

    def choose(request: Request) -> Choice:
        return opening(request.position, name) or one_step(request.position, measure)

    return Strategy(name, title, summary, choose, play, measure=measure)


def _searching(name: str, title: Message, summary: Message, search: Search) -> Strategy:
    def choose(request: Request) -> Choice:
        seconds = request.time_limit or HINT_SECONDS
        return Choice(best_play(request.position, seconds, search=search, host=request.host).guess)

    def play(request: Request) -> Tree:
        watch = request.watch.strictly_within(request.time_limit, request.position.count)
        if request.time_limit is not None and watch.is_overdue:
            raise TooLarge(
                Message(
                    "There is no strategy yet: this game has too many secrets to play in that "
                    "time. Allow a second or more."
                )
            )
        return Planner(search, request.resources).plan(request.position, watch, request.first)

    return Strategy(name, title, summary, choose, play, aim=search.aim)


def played_one_by_one(choose: Callable[[Request], Choice]) -> Callable[[Request], Tree]:
    def play(request: Request) -> Tree:
        chooser = one_by_one(lambda position: choose(request._replace(position=position)).guess)
        return grow(request.position, chooser, request.first, request.watch)

    return play


def _taught(name: str, title: Message, summary: Message, method: Method) -> Strategy:
    def choose(request: Request) -> Choice:
        position = request.position
        step = method.step(position.rules, position.rows)
        # A lost game that is played out goes back to the method.
        if position.must_try_to_win and position.rows_left and step.guess not in position:
            reason = Message("This is the last row, so leave the method and try a code that fits.")
            return Choice(position.page(0, 1)[0], explanation=(reason,))
        return step

    return Strategy(name, title, summary, choose, played_one_by_one(choose), method=method)


def _any_candidate(request: Request) -> Choice:
    position = request.position
    random = Random(f"{request.seed} {[tuple(row) for row in position.rows]}")
    return Choice(position.page(random.randrange(position.count), 1)[0])


def _likeliest(request: Request) -> Choice:
    position = request.position
    return Choice((study_of(position).best(1) if position.contenders else position.page(0, 1))[0])


# A search would take every word for as likely as any other, so this stands in for it.
BEST_FOR_LIKELY_WORDS = Strategy(
    "optimal",
    Message("Best"),
    Message("Aim to win in few guesses, before the rows run out. Common words count as likelier."),
    _likeliest,
    played_one_by_one(_likeliest),
)

STRATEGIES = {
    each.name: each
    for each in (
        _measured(
            "minimax",
            Message("Minimax"),
            Message("Leave as few secrets as possible, even after the least helpful reply."),
            measures.LARGEST_PART,
        ),
        _searching(
            "optimal",
            Message("Best possible"),
            Message(
                "Need the fewest guesses on average, by thinking through every game to its end."
            ),
            Search.OPTIMAL,
        ),
        _searching(
            "guarantee",
            Message("Safest"),
            Message(
                "Need the fewest guesses in the worst case, by thinking through every game "
                "to its end."
            ),
            Search.GUARANTEE,
        ),
        _searching(
            "lookahead",
            Message("Look ahead"),
            Message(
                "Think through the few most promising guesses, and all of them once little is left."
            ),
            Search.LOOKAHEAD,
        ),
        _measured(
            "expected",
            Message("Expected size"),
            Message("Leave as few secrets as possible on average."),
            measures.EXPECTED_PART,
        ),
        _measured(
            "entropy",
            Message("Entropy"),
            Message("Play the guess whose reply is hardest to predict, and so tells the most."),
            measures.ENTROPY,
        ),
        _measured(
            "parts",
            Message("Most parts"),
            Message("Play the guess that can get the most different replies."),
            measures.MOST_PARTS,
        ),
        Strategy(
            "first",
            Message("First that fits"),
            Message("Play the lowest guess that fits every reply so far."),
            lambda request: Choice(request.position.page(0, 1)[0]),
            lambda request: grow(request.position, lowest_candidates, request.first, request.watch),
        ),
        Strategy(
            "random",
            Message("Any that fits"),
            Message("Play any guess that fits every reply so far, picked at random."),
            _any_candidate,
            played_one_by_one(_any_candidate),
        ),
        _taught(
            "brute-force",
            Message("Brute force"),
            Message("Count each colour with one-colour rows, then try every order of those pegs."),
            BRUTE_FORCE,
        ),
        _taught(
            "one-colour",
            Message("One colour at a time"),
            Message("Find the colours one at a time, and place the pegs you know as you go."),
            ONE_COLOUR,
        ),
    )
}


def strategies_for(rules: Rules) -> list[Strategy]:
    suited = (strategy(name, rules) for name, each in STRATEGIES.items() if each.applies(rules))
    return list(dict.fromkeys(suited))


def strategy(name: str | Strategy | None, rules: Rules) -> Strategy:
    """Without a name, the usual one for these rules. A programmer's own stands for itself."""
    if isinstance(name, Strategy):
        return name
    if isinstance(rules.space, LikelyWords) and name in (None, "optimal", "lookahead"):
        return BEST_FOR_LIKELY_WORDS
    name = "minimax" if name is None else name
    if name not in STRATEGIES:
        raise InvalidRules(
            Message(
                "%(name)s is not a strategy: use %(names)s.",
                name=quoted(name),
                names=Listed(STRATEGIES, "or"),
            )
        )
    if not STRATEGIES[name].applies(rules):
        raise InvalidRules(
            Message(
                "The %(name)s method does not suit this game: it needs codes with repeats, "
                "in normal mode, and replies that its steps can use.",
                name=name,
            )
        )
    return STRATEGIES[name]
