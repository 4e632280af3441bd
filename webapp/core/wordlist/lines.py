"""Lists laid out in lines: running text, numbered lines and spreadsheet columns."""

import csv
import re
from collections.abc import Sequence

from webapp.core.letters import fold
from webapp.core.wording import counted, listed, quoted
from webapp.core.wordlist.entries import DELIMITERS, SAMPLED_LINES, Entries, is_word, split_entries
from webapp.core.wordlist.headings import WORD_COLUMNS, count_headings

_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#(?!\d)|//).*")
_LETTERED = re.compile(r"^[ \t]*\(?[a-zA-Z][.)][ \t]+(?=\w+[ \t]*$)", re.MULTILINE)
_HAS_CONTENT = re.compile(r"[^\s,;|\"'\[\]{}()=_*-]")
_GLOSS = re.compile(r"(?: +[-–—=] +|: +)")


def read_lines(text: str, header: bool | None) -> Entries:
    text = _LETTERED.sub("", "\n".join(text.splitlines()))
    comments = _COMMENT.findall(text) if "#" in text or "//" in text else []
    if comments:
        text = _COMMENT.sub("", text)
    lines = list(filter(_HAS_CONTENT.search, text.split("\n")))
    headings = 0 if header is False else count_headings(lines)
    if header and len(lines) > 1:
        headings = max(headings, 1)
    entries = _read_body(lines[headings:], lines[headings - 1] if headings else "")
    if comments:
        entries.notes.insert(
            0, f"Skipped {counted(len(comments), 'comment')}: {quoted(comments[0])}."
        )
    if headings:
        skipped = listed([quoted(_plain(line)) for line in lines[:headings]])
        entries.notes.insert(0, f"Read {skipped} as a heading, not as words.")
    if len(lines) > 1:
        entries.first_line, entries.header = _plain(lines[0]), headings > 0
    return entries


def _plain(line: str) -> str:
    return " ".join(line.strip(f' "{DELIMITERS}').split())


def _read_body(lines: Sequence[str], header: str) -> Entries:
    """Every entry; or, in a table whose other columns hold something else, the column of words."""
    sample = lines[:SAMPLED_LINES]
    if len(sample) > 1 and all(map(_GLOSS.search, sample)):
        lines = [_GLOSS.sub("\t", line, count=1) for line in lines]
        sample = lines[:SAMPLED_LINES]
    for delimiter in DELIMITERS:
        if sample and sum(delimiter in line for line in (header, *sample)) > len(sample) / 2:
            column = _word_column(_rows(sample, delimiter), _rows([header], delimiter))
            if column is not None:
                cells = [row[column] for row in _rows(lines, delimiter) if len(row) > column]
                note = f"Took the words from column {column + 1}, and skipped the other columns."
                return Entries(split_entries("\n".join(cells)), [note])
    return Entries(split_entries("\n".join(lines)))


def _rows(lines: Sequence[str], delimiter: str) -> list[list[str]]:
    try:
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return [line.split(delimiter) for line in lines]


def _word_column(rows: list[list[str]], header: list[list[str]]) -> int | None:
    names = [set(map(fold, split_entries(cell))) for row in header for cell in row]
    named = [place for place, name in enumerate(names) if name & WORD_COLUMNS]
    if len(named) == 1 and sum(map(bool, names)) > 1:
        return named[0]
    columns: dict[int, list[list[str]]] = {}
    for row in rows:
        for place, cell in enumerate(row[:SAMPLED_LINES]):
            if words := list(filter(is_word, split_entries(cell))):
                columns.setdefault(place, []).append(words)
    if len(columns) < 2 or len(rows) < 2:
        return None
    first = min(columns)
    words_column = columns.pop(first)
    if any(len(cell) > 1 for cell in words_column):
        return None
    return first if all(map(_is_prose, columns.values())) else None


def _is_prose(cells: list[list[str]]) -> bool:
    """Definitions and example sentences: mostly several words, of several lengths."""
    return sum(len(set(map(len, cell))) > 1 for cell in cells) >= len(cells) / 2
