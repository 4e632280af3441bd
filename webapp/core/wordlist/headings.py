"""Titles and column headers, known by their shape."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from webapp.core.letters import fold
from webapp.core.wordlist.entries import (
    DELIMITERS,
    SAMPLED_LINES,
    is_number,
    is_word,
    split_entries,
)

_NAMES_FOR_WORDS = """
    word words wordlist answer answers solution solutions secret secrets term terms lemma
    vocabulary spelling spellings wort wörter mot mots palabra palabras parola parole palavra
    palavras woord woorden słowo слово слова λέξη λέξεις
"""
_OTHER_NAMES = """
    list name names text item items guess guesses count counts frequency freq rank id no number
    index length score definition meaning translation notes column sep
"""
WORD_COLUMNS = frozenset(fold(_NAMES_FOR_WORDS).split())
_COLUMNS = WORD_COLUMNS.union(_OTHER_NAMES.split())
_USUAL = 0.9
_MOST_HEADINGS = 6
# Fewer lines than this are too few to show a pattern.
_FEWEST_LINES = 3


@dataclass(frozen=True)
class _Pattern:
    """What nearly every line of a list has in common."""

    length: int | None
    one_word: bool
    numbers: bool
    lower_case: bool


def count_headings(lines: Sequence[str]) -> int:
    """How many lines stand above the list itself."""
    for count in range(min(_MOST_HEADINGS, len(lines) - 1), 0, -1):
        pattern = _pattern(lines[count : count + SAMPLED_LINES])
        first, *others = lines[:count]
        if not all(_is_heading(line, pattern) for line in others):
            continue
        # Whatever stands above a header that cannot be part of the list is a title.
        above_header = any(_names_columns(line) and _misfits(line, pattern) for line in others)
        if (
            above_header
            or _is_heading(first, pattern)
            or _is_odd_word(first, lines[count:], pattern)
        ):
            return count
    return 0


def _pattern(lines: Sequence[str]) -> _Pattern:
    entries = [split_entries(line) for line in lines]
    words = [_words(line) for line in lines]
    lengths = Counter(len(fold(word)) for line in words for word in line)

    return _Pattern(
        length=next((size for size, n in lengths.items() if n >= _USUAL * lengths.total()), None),
        one_word=len(lines) > 1 and sum(len(line) == 1 for line in words) >= _USUAL * len(lines),
        numbers=len(lines) > 1 and all(any(map(is_number, line)) for line in entries),
        lower_case=all(line[0].islower() for line in words if line),
    )


def _is_heading(line: str, pattern: _Pattern) -> bool:
    words = _words(line)
    if line.rstrip().endswith(":") or _names_columns(line):
        return True
    if not words:
        return False
    if pattern.numbers and not any(map(is_number, split_entries(line))):
        return True
    phrase = len(split_entries(line)) > 1 and " " in line and not _is_separated(line)
    stands_out = _misfits(line, pattern) or (pattern.lower_case and not words[0].islower())
    if phrase and pattern.one_word and (len(words) > 1 or not pattern.numbers):
        return stands_out or pattern.length is None
    return phrase and stands_out and len({len(fold(word)) for word in words}) > 1


def _is_odd_word(line: str, below: Sequence[str], pattern: _Pattern) -> bool:
    """A lone word of another length, such as "Animals" above cat, dog and pig."""
    words = _words(line)
    if len(words) != 1 or not _misfits(line, pattern):
        return False
    others = _words(" ".join(below[:SAMPLED_LINES]))
    if any(len(fold(word)) != pattern.length for word in others):
        return False
    return len(others) >= _FEWEST_LINES or (pattern.lower_case and words[0].istitle())


def _names_columns(line: str) -> bool:
    names = [fold(word) for word in _words(line)]
    if len(set(map(len, names))) > 1:
        return any(fold(cell.strip(' "')) in _COLUMNS for cell in _cells(line))
    return bool(names) and _COLUMNS.issuperset(names)


def _misfits(line: str, pattern: _Pattern) -> bool:
    lengths = {len(fold(word)) for word in _words(line)}
    return pattern.length is not None and lengths != {pattern.length}


def _is_separated(line: str) -> bool:
    """Whether commas or the like stand between all the entries, as they do in a list."""
    return all(len(split_entries(cell)) <= 1 for cell in _cells(line))


def _cells(line: str) -> list[str]:
    return re.split(f"[{DELIMITERS}]", line)


def _words(line: str) -> list[str]:
    return list(filter(is_word, split_entries(line)))
