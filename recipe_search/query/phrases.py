"""The phrases of `assets/lexicon/queries.toml`, and a query as words that readers cross off."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache

from recipe_search.food.lexicon import read_table
from recipe_search.food.names import Name, find_names
from recipe_search.text.vocabulary import vocabulary
from recipe_search.text.words import key, key_set, keys

Phrase = tuple[str, ...]
_LONGEST_PHRASE = 5


@dataclass(frozen=True)
class Phrases:
    """Each list of the file, as word keys."""

    excluding: frozenset[Phrase]
    negating: frozenset[Phrase]
    excluded: frozenset[Phrase]
    harmless: frozenset[Phrase]
    often_avoided: frozenset[Phrase]
    not_exclusions: frozenset[Phrase]
    degrees: frozenset[Phrase]
    pantry: frozenset[Phrase]
    quick: frozenset[Phrase]
    likening: frozenset[Phrase]
    unchecked: frozenset[Phrase]
    fillers: frozenset[str]
    wider: dict[str, list[str]]
    slips: dict[str, str]
    idioms: dict[re.Pattern[str], str]
    spellings: frozenset[str]
    """Every word of the above as it is spelt."""


@cache
def phrases() -> Phrases:
    table = read_table("queries")
    fillers, wider, slips, idioms = map(table.pop, ("fillers", "wider", "slips", "idioms"))
    table["negating"] += vocabulary("markers")["negation"]["verbs"].split()
    spellings = " ".join(phrase for listed in table.values() for phrase in listed) + fillers
    return Phrases(
        **{name: frozenset(map(keys, listed)) for name, listed in table.items()},
        fillers=key_set(fillers),
        wider=wider,
        slips=slips,
        idioms={re.compile(rf"\b(?:{idiom})\b"): meaning for idiom, meaning in idioms.items()},
        spellings=frozenset(spellings.replace("'", "").replace(":", "").split()),
    )


class Sentence:
    """A query's words. Each reader takes the ones it explains, and what is left describes the dish."""

    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.keys = tuple(map(key, words))
        self.taken: set[int] = set()

    def __len__(self) -> int:
        return len(self.words)

    def key_at(self, place: int) -> str:
        """The key of a word that is still free, else an empty string."""
        return self.keys[place] if 0 <= place < len(self) and place not in self.taken else ""

    def take(self, start: int, end: int) -> str:
        self.taken.update(range(start, end))
        return " ".join(self.words[start:end])

    def phrase_end(self, start: int, listed: Collection[Phrase]) -> int | None:
        """Where the longest listed phrase that starts here ends."""
        for end in range(min(start + _LONGEST_PHRASE, len(self)), start, -1):
            if self.keys[start:end] in listed and self.taken.isdisjoint(range(start, end)):
                return end
        return None

    def find(self, listed: Collection[Phrase]) -> Iterator[tuple[int, int]]:
        """The start and end of each listed phrase."""
        for start in range(len(self)):
            if end := self.phrase_end(start, listed):
                yield start, end

    def names(self, start: int = 0, end: int | None = None) -> list[Name]:
        """The foods that free words name within a stretch of the sentence."""
        stretch = range(start, len(self) if end is None else end)
        return find_names(self.words, tuple(self.key_at(p) if p in stretch else "" for p in range(len(self))))

    def says_something(self, place: int) -> bool:
        """Whether a free word stands here that is no filler or mark."""
        word = self.key_at(place)
        return word.isalpha() and len(word) > 1 and word not in phrases().fillers

    def content(self) -> list[int]:
        """The places of the free words that say something, or that belong to a food's name."""
        named = {p for name in self.names() if name.end - name.start > 1 for p in range(name.start, name.end)}
        return [
            p for p in range(len(self)) if self.says_something(p) or (p in named and self.keys[p].isalpha())
        ]
