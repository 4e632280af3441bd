"""What the solver is told: the rules and the rows. It never sees a secret."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from webapp.core.feedback import Row
from webapp.core.legality import shown_clues
from webapp.core.likely_words import LikelyWords
from webapp.core.offensive import offensive_words
from webapp.core.rules import Mode, Rules
from webapp.core.spaces import CodeSpace, WordSpace
from webapp.solver.model.arrays import Flags, Ints, Symbols
from webapp.solver.model.candidates import CandidateList
from webapp.solver.model.codebook import codebook, encode, has_codebook, spell
from webapp.solver.model.counted_candidates import Halves, every_code
from webapp.solver.model.reorderings import wins
from webapp.solver.model.scoring import paired_replies

_A_REAL_CHANCE = 0.1


class Chance(NamedTuple):
    word: str
    chance: float


class Possibilities(NamedTuple):
    places: tuple[set[str], ...]
    copies: dict[str, set[int]]


class Position:
    def __init__(
        self,
        rules: Rules,
        rows: Sequence[Row] = (),
        candidates: CandidateList | Halves | None = None,
    ) -> None:
        """Pass `candidates` only if they are known to be those that fit `rows`."""
        rules.require_one_board()
        self.rules = rules
        self.rows = tuple(rows)
        if candidates is None:
            candidates = _every_secret(rules)
            for row in self.rows:
                candidates = candidates.fitting(rules, self._encode(row.guess), row.reply)
        self.candidates: CandidateList | Halves = candidates
        self.count = candidates.count
        self.weighted = isinstance(rules.space, LikelyWords)

    @property
    def solved(self) -> bool:
        return any(row.reply == self.rules.winning_reply for row in self.rows)

    @property
    def rows_left(self) -> int | None:
        limit = self.rules.max_guesses
        return None if limit is None else max(0, limit - len(self.rows))

    @property
    def must_try_to_win(self) -> bool:
        """On the last row, and past it, only a guess that could be the secret is worth playing."""
        return self.rows_left is not None and self.rows_left <= 1

    @cached_property
    def played(self) -> Symbols:
        return encode(self.rules.space, [row.guess for row in self.rows])

    @property
    def ids(self) -> Ints:
        """The candidates' rows in the codebook, which the largest boards do not have."""
        assert isinstance(self.candidates, CandidateList)
        return self.candidates.ids

    @property
    def weights(self) -> NDArray[np.float64]:
        """How likely each candidate is. They are equal, except in a game played elsewhere."""
        if isinstance(space := self.rules.space, LikelyWords):
            return _weights(space)[self.ids]
        return np.ones(self.count)

    @cached_property
    def withheld(self) -> Ints:
        """The ranks of the candidates that are counted like any other, but never spelt out."""
        if not isinstance(space := self.rules.space, WordSpace):
            return np.zeros(0, np.intp)
        ids = [space.index[word] for word in offensive_words(space)]
        return np.flatnonzero(np.isin(self.ids, ids))

    def likeliest(self, start: int, size: int) -> list[Chance]:
        """A page of the candidates that may be shown, likeliest first."""
        withheld = self.withheld
        if not self.weighted and not len(withheld):
            return [Chance(word, 1 / self.count) for word in self.page(start, size)]
        weights = self.weights
        ranks = np.argsort(-weights, kind="stable")
        ranks = ranks[~np.isin(ranks, withheld)][start : start + size]
        words = spell(self.rules.space, self.candidates.take(ranks))
        return list(map(Chance, words, (weights[ranks] / weights.sum()).tolist()))

    def offers(self, guess: str) -> bool:
        """Whether Pegword may suggest `guess`. Every suggestion passes through here."""
        space = self.rules.space
        if isinstance(space, LikelyWords):
            return guess in space.probes or guess in self.contenders
        return guess not in offensive_words(space)

    @cached_property
    def contenders(self) -> list[str]:
        """The likeliest candidate, and any other with a real chance. These may be rare words."""
        first = self.likeliest(0, int(1 / _A_REAL_CHANCE))
        return [word for word, chance in first if chance >= _A_REAL_CHANCE or word == first[0].word]

    def __contains__(self, word: str) -> bool:
        return self.rules.space.has_secret(word) and all(
            self.rules.fits(word, row) for row in self.rows
        )

    def after(self, row: Row) -> "Position":
        fitting = self.candidates.fitting(self.rules, self._encode(row.guess), row.reply)
        return Position(self.rules, (*self.rows, row), fitting)

    def children(self, guess: str) -> Iterator["Position"]:
        """The position after each reply but the winning one."""
        assert isinstance(self.candidates, CandidateList)
        for reply, ranks in self.parts(guess).items():
            fitting = CandidateList(self.candidates.source, self.ids[ranks])
            yield Position(self.rules, (*self.rows, Row(guess, reply)), fitting)

    def parts(self, guess: str) -> dict[int, Ints]:
        """The ranks of the candidates that give each reply but the winning one."""
        given = self.replies(guess)
        replies = sorted(set(given.tolist()) - {self.rules.winning_reply})
        return {reply: np.flatnonzero(given == reply) for reply in replies}

    def replies(self, guess: str) -> Ints:
        """Each candidate's reply."""
        return paired_replies(self.rules, self.symbols(), self._encode(guess)[None])

    def split(self, guess: str) -> dict[int, int]:
        """The partition: how many candidates give each reply."""
        return self.candidates.split(self.rules, self._encode(guess))

    def page(self, start: int, size: int) -> list[str]:
        """Some candidates, lowest first unless there are very many. Show only `likeliest`."""
        return spell(self.rules.space, self.candidates.take(slice(start, start + size)))

    def last_try(self) -> str:
        """The candidate with the best chance to win at once, if all are equally likely."""
        space, rank = self.rules.space, 0
        if space.reorderings:
            rank = int(wins(space, self.symbols(), self.symbols()).argmax())
        return self.page(rank, 1)[0]

    def symbols(self) -> Symbols:
        return self.candidates.take()

    def possibilities(self) -> Possibilities:
        alphabet = self.rules.space.alphabet
        places = tuple(
            {alphabet[symbol] for symbol in np.flatnonzero(np.bincount(column))}
            for column in self.candidates.columns()
        )
        anagrams = np.ascontiguousarray(self.candidates.anagrams().T)
        present = set[str]().union(*places)
        copies = {letter: {0} if self.count else set() for letter in alphabet}
        for symbol, letter in enumerate(alphabet):
            if letter in present:
                counts = (anagrams == symbol).sum(axis=0, dtype=np.uint8)
                copies[letter] = set(np.flatnonzero(np.bincount(counts)).tolist())
        return Possibilities(places, copies)

    def allows(self, guesses: Symbols) -> Flags:
        """Which of `guesses` the mode permits now."""
        allowed = np.ones(len(guesses), np.bool_)
        if self.rules.mode is Mode.NORMAL:
            return allowed
        for row, played in zip(self.rows, self.played, strict=True):
            if self.rules.mode is Mode.STRICT:
                allowed &= paired_replies(self.rules, guesses, played[None]) == row.reply
                continue
            greens, shown = shown_clues(self.rules, row)
            for place in greens:
                allowed &= guesses[:, place] == played[place]
            for letter, copies in shown.items():
                symbol = played[row.guess.index(letter)]
                allowed &= sum(column == symbol for column in guesses.T) >= copies
        return allowed

    def _encode(self, guess: str) -> Symbols:
        symbols: Symbols = encode(self.rules.space, [guess])[0]
        return symbols


@lru_cache(maxsize=32)
def _weights(space: LikelyWords) -> NDArray[np.float64]:
    return np.array(space.weights)


def _every_secret(rules: Rules) -> CandidateList | Halves:
    space = rules.space
    if isinstance(space, CodeSpace) and not has_codebook(space) and rules.feedback.counts_in_halves:
        return every_code(space)
    return CandidateList(codebook(space).symbols, np.arange(space.secret_count))
