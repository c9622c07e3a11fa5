"""How near two spellings are."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby

from rapidfuzz import process
from rapidfuzz.distance import OSA

edits_between = OSA.distance


def edits_allowed(word: str) -> int:
    """How many slips of the finger a word of this length can take and still be recognised."""
    return 0 if len(word) < 4 else 1 if len(word) < 8 else 2


def near(
    word: str, candidates: Collection[str], edits: int, limit: int | None = None
) -> list[tuple[str, int]]:
    """The candidates within this many edits, each with its distance, the nearest first."""
    found = process.extract(word, candidates, scorer=edits_between, score_cutoff=edits, limit=limit)
    return [(other, distance) for other, distance, _ in found]


def by_initial(words: Iterable[str]) -> dict[str, list[str]]:
    """The words under their first letter, which people seldom get wrong."""
    grouped = defaultdict(list)
    for word in dict.fromkeys(words):
        grouped[word[0]].append(word)
    return dict(grouped)


def is_easy_slip(typed: str, meant: str) -> bool:
    """Dropping or swapping a letter is an easier slip than adding one or hitting the wrong one."""
    return len(meant) > len(typed) or set(meant) == set(typed)


def skeleton(word: str) -> list[str]:
    """A word without its vowels and doubled letters, which are what people misspell."""
    return [letter for letter, _ in groupby(letter for letter in word if letter not in "aeiouyh")]
