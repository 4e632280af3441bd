"""Finding a secret word by asking a function how many positions each guess has right."""

from collections.abc import Callable, Iterable

from webapp.core.cache import remembered
from webapp.core.errors import ContradictoryReplies, OutOfGuesses
from webapp.core.feedback import EXACT, Row
from webapp.core.messages import Message, Plural, quoted
from webapp.core.rules import Rules
from webapp.core.spaces import WordSpace
from webapp.solver.engine.measures import LARGEST_PART
from webapp.solver.model.codebook import codebook
from webapp.solver.model.position import Position
from webapp.solver.model.tree import Tree
from webapp.solver.model.watch import Watch
from webapp.solver.strategies.analyse import analyse
from webapp.solver.strategies.one_step import one_step

_SEARCH_SECONDS = 3.0
_MOST_WORDS_TO_PLAN = 5000


def interrogate(
    words: Iterable[str], match: Callable[[str], int], max_guesses: int | None, confirm: bool
) -> str:
    # An untried answer is as good as one more row.
    rows = None if max_guesses is None else max(max_guesses + (not confirm), 1)
    position = Position(Rules(WordSpace(words), EXACT, max_guesses=rows))
    plan = _plan(position.rules)
    while confirm or position.count > 1:
        if max_guesses is not None and len(position.rows) >= max_guesses:
            raise OutOfGuesses(
                Plural(
                    "The secret was not found in %(num)s guess, with %(left)s.",
                    "The secret was not found in %(num)s guesses, with %(left)s.",
                    max_guesses,
                    left=position.rules.space.left(position.count),
                )
            )
        guess = _next_guess(position, plan)
        reply = match(guess)
        position = position.after(Row(guess, reply))
        if not position.count:
            raise ContradictoryReplies(
                Message(
                    "No word fits the reply %(reply)s to %(guess)s and the replies before it.",
                    reply=repr(reply),
                    guess=quoted(guess),
                )
            )
        if position.solved:
            break
    return position.page(0, 1)[0]


@remembered(4)
def _plan(rules: Rules) -> Tree | None:
    """A strategy to follow, where minimax might run out of guesses."""
    words = rules.space.secret_count
    if rules.max_guesses is None or not rules.max_guesses < words <= _MOST_WORDS_TO_PLAN:
        return None
    for strategy in ("minimax", "guarantee"):
        if not (tree := analyse(rules, strategy, watch=Watch().within(_SEARCH_SECONDS))).lost:
            return tree
    return analyse(rules, "optimal", watch=Watch().within(_SEARCH_SECONDS))


def _next_guess(position: Position, plan: Tree | None) -> str:
    if plan is None:
        return one_step(position, LARGEST_PART).guess
    guess = plan.paths[position.ids[0], len(position.rows)]
    return codebook(position.rules.space).spell([guess])[0]
