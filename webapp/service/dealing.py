"""From a player's choices to the rules of one game."""

from dataclasses import replace
from functools import partial
from random import Random, SystemRandom

from webapp.core.english import english
from webapp.core.errors import InvalidRules
from webapp.core.feedback import Feedback
from webapp.core.rules import Rules
from webapp.core.spaces import CodeSpace, WordSpace
from webapp.service import work
from webapp.service.errors import NotFound
from webapp.service.presets import Setup
from webapp.store.database import Database
from webapp.store.rules import load_saved_list

SYSTEM_RANDOM = SystemRandom()
_DEALS = 20
_QUICK_DEAL = 200


def deal(db: Database, setup: Setup, random: Random = SYSTEM_RANDOM) -> Rules:
    """The rules that `setup` asks for. Only word match uses `random`, to choose its list."""
    full = setup.filled()
    assert full.feedback and full.mode
    if full.pegs and full.colours:
        if full.feedback not in (Feedback.PEGS, Feedback.EXACT):
            raise InvalidRules("A peg board gives pegs or exact replies.")
        codes = CodeSpace(full.pegs, full.colours, bool(full.repeats))
        return Rules(codes, full.feedback, full.mode, full.max_guesses)
    words = _words(db, full)
    rules = Rules(words, full.feedback, full.mode, full.max_guesses)
    if not full.words:
        return rules
    usual = setup.preset.defaults
    if (full.words, full.length, full.word_list) != (usual.words, usual.length, None):
        rules = replace(rules, max_guesses=None)
    return _deal_list(rules, words, full.words, random)


def _words(db: Database, setup: Setup) -> WordSpace:
    if not setup.word_list:
        assert setup.length
        return english(setup.length)
    with db.read() as connection:
        words = load_saved_list(connection, setup.word_list)
    if words is None:
        raise NotFound("There is no such word list.")
    return words


def _deal_list(rules: Rules, words: WordSpace, count: int, random: Random) -> Rules:
    """A list on which the hints are sure to win: in the rows given, or in as many as needed."""
    from webapp.solver.needed import guesses_needed

    count = min(count, words.secret_count)
    for _ in range(_DEALS):
        space = WordSpace(sorted(random.sample(words.secrets, count)))
        dealt = replace(rules, space=space, max_guesses=None)
        needed = work.run(
            ("needed", dealt),
            partial(guesses_needed, dealt),
            costly=count > _QUICK_DEAL,
            keep=count == words.secret_count,
        )
        if rules.max_guesses is None or needed <= rules.max_guesses:
            break
    return replace(dealt, max_guesses=max(needed, rules.max_guesses or 0))
