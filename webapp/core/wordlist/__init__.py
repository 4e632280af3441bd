"""The one reader of word lists: bytes to text, text to entries, entries to words."""

from webapp.core.wordlist.decoding import MAX_BYTES, decode
from webapp.core.wordlist.entries import MAX_WORDS
from webapp.core.wordlist.reader import (
    MAX_LETTERS,
    MixedLengths,
    Survey,
    WordList,
    checked_words,
    read_words,
    survey,
)

__all__ = [
    "MAX_BYTES",
    "MAX_LETTERS",
    "MAX_WORDS",
    "MixedLengths",
    "Survey",
    "WordList",
    "checked_words",
    "decode",
    "read_words",
    "survey",
]
