"""Rebuild webapp/data/english from Debian's `scowl` and `wordnet-base` packages.

Run `python tools/english/build.py`.
"""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).parent
TARGET = HERE.parents[1] / "webapp" / "data" / "english"
SCOWL = Path("/usr/share/dict/scowl")
SCOWL_README = Path("/usr/share/doc/scowl/README.gz")
WORDNET = Path("/usr/share/wordnet")

LENGTHS = range(3, 11)
SECRET_SIZE = 40
GUESS_SIZE = 80
SECRET_SPELLINGS = ("english", "american")

# Regular inflections, as an ending and what replaces it in the base form.
ENDINGS = {
    "noun": [("s", ""), ("es", ""), ("ies", "y"), ("men", "man")],
    "verb": [("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"),
             ("ing", ""), ("ing", "e")],
    "adj": [("er", ""), ("er", "e"), ("ier", "y"), ("est", ""), ("est", "e"), ("iest", "y")],
    "adv": [],
}  # fmt: skip


class WordNet:
    """Which words are dictionary headwords, and which are inflections of one."""

    def __init__(self) -> None:
        self._headwords = {part: set(_headwords(part)) for part in ENDINGS}
        self._irregular = {
            part: {form: bases for form, *bases in _records(f"{part}.exc")} for part in ENDINGS
        }

    def is_base_form(self, word: str) -> bool:
        parts = {part for part in ENDINGS if word in self._headwords[part]}
        inflects = {part for part in ENDINGS if self._bases(word, part) & self._headwords[part]}
        if parts & {"noun", "verb"}:
            # A "cooler" or a "number" is a thing, whatever it is besides.
            inflects -= {"adj", "adv"}
        elif word.endswith("ed"):
            return False  # To a player, "gloved" and "unmoved" are past tenses too.
        return bool(parts) and not inflects

    def bases(self, word: str) -> set[str]:
        """Every word that `word` could be an inflection of."""
        return {base for part in ENDINGS for base in self._bases(word, part)}

    def _bases(self, word: str, part: str) -> set[str]:
        if word in self._irregular[part]:
            return set(self._irregular[part][word]) - {word}
        if word.endswith("ss"):
            return set()
        stems = (word.removesuffix(end) + base for end, base in ENDINGS[part] if word.endswith(end))
        # Two-letter headwords are mostly symbols: "bus" and "red" inflect nothing.
        return {stem for stem in stems if len(stem) > 2 or stem in ("be", "do", "go")}


def _records(name: str) -> Iterator[list[str]]:
    """The fields of each line of a WordNet file, after its indented licence."""
    lines = (WORDNET / name).read_text(encoding="utf-8").splitlines()
    return (line.split() for line in lines if not line.startswith(" "))


def _headwords(part: str) -> Iterator[str]:
    """Read from the data files, as they keep the capitals that tell "Banks" from a common noun."""
    for fields in _records(f"data.{part}"):
        for spelling in fields[4 : 4 + 2 * int(fields[3], 16) : 2]:
            yield spelling.partition("(")[0]


def scowl_sizes(largest: int, spellings: tuple[str, ...] = ("*",)) -> dict[str, int]:
    """Each plain lower-case word, with the smallest SCOWL size that holds it."""
    sizes: dict[str, int] = {}
    for path in (path for spelling in spellings for path in SCOWL.glob(f"{spelling}-words.*")):
        size = int(path.suffix[1:])
        if size <= largest:
            for word in path.read_text(encoding="utf-8").split():
                if len(word) in LENGTHS and re.fullmatch("[a-z]+", word):
                    sizes[word] = min(size, sizes.get(word, size))
    return sizes


def listed_words(name: str) -> set[str]:
    return set(re.sub("#.*", "", (HERE / name).read_text(encoding="utf-8")).split())


def write_lists() -> None:
    wordnet = WordNet()
    blocked, allowed = listed_words("blocklist.txt"), listed_words("allowlist.txt")
    common = scowl_sizes(SECRET_SIZE, SECRET_SPELLINGS).keys()
    sizes = scowl_sizes(GUESS_SIZE)
    # WordNet has "tongs" and "upwards" as headwords, but to a player they are plurals.
    plurals = {f"{word}s" for word in sizes if not word.endswith(("s", "u", "i"))}
    base_forms = set(filter(wordnet.is_base_form, common)) - plurals
    secrets = (base_forms | (allowed & common)) - blocked - listed_words("oddities.txt")

    def familiar_first(word: str) -> tuple[bool, int, str]:
        """Hints break ties by list order."""
        return not blocked.isdisjoint({word, *wordnet.bases(word)}), sizes[word], word

    lists = {
        "secrets": sorted(secrets),
        "guesses": sorted(sizes.keys() - secrets, key=familiar_first),
    }
    for kind, words in lists.items():
        for length in LENGTHS:
            lines = [f"{word}\n" for word in words if len(word) == length]
            (TARGET / f"{kind}-{length}.txt").write_text("".join(lines), encoding="utf-8")
            print(f"{kind}-{length}.txt: {len(lines)} words")


def write_notices() -> None:
    readme = gzip.decompress(SCOWL_README.read_bytes()).decode()
    start, end = readme.index("COPYRIGHT, SOURCES, and CREDITS:"), readme.index("FUTURE PLANS:")
    (TARGET / "LICENSE-SCOWL").write_text(readme[start:end].rstrip() + "\n", encoding="utf-8")
    header = re.findall(r"^  \d+ (.*?) *$", (WORDNET / "index.adv").read_text("utf-8"), re.M)
    (TARGET / "LICENSE-WordNet").write_text("\n".join(header) + "\n", encoding="utf-8")


if __name__ == "__main__":
    if not (SCOWL.is_dir() and WORDNET.is_dir()):
        raise SystemExit("Install the sources first: apt-get install scowl wordnet-base")
    write_lists()
    write_notices()
