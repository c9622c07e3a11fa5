"""A query as words that readers cross off."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache

from recipe_search.food.names import Name, find_names
from recipe_search.query.phrases import Phrase, phrases
from recipe_search.query.typed import Origins, Role, Typed
from recipe_search.query.understood import Chip
from recipe_search.text.words import key

_LONGEST_PHRASE = 5
_ENDS_CLAUSE = frozenset({",", ";", "(", ")", "but"})


class Sentence:
    """A query's words. Each reader takes the ones it explains, and what is left describes the dish."""

    def __init__(
        self, words: list[str], origins: list[Origins], typed: Typed, undone: Collection[str]
    ) -> None:
        self.words, self.origins, self.typed = words, origins, typed
        self.keys = tuple(map(key, words))
        self.taken: set[int] = set()
        self.wanted: set[int] = set()
        """Free words that a rule has explained as part of the dish."""
        self.undone = undone
        """The keys of the chips and offers that the user has taken up."""
        self.offers: list[Chip] = []
        self._names: dict[tuple[str, ...], list[Name]] = {}

    def __len__(self) -> int:
        return len(self.words)

    def key_at(self, place: int) -> str:
        """The key of a word that is still free, else an empty string."""
        return self.keys[place] if 0 <= place < len(self) and place not in self.taken else ""

    def take(self, start: int, end: int, role: Role = "constraint") -> str:
        """Cross words off, saying what became of them, and return them."""
        self.taken.update(range(start, end))
        self.mark(range(start, end), role)
        return " ".join(self.words[start:end])

    def mark(self, places: Iterable[int], role: Role) -> None:
        """Say what became of words, leaving them free."""
        for place in places:
            self.typed.mark(self.origins[place], role)

    def offer(self, chip: str, label: str) -> bool:
        """Offer another reading. Returns whether the user has already chosen it."""
        if chip not in self.undone:
            self.offers.append(Chip(chip, label))
        return chip in self.undone

    def clause(self, place: int) -> range:
        """The words between the marks on either side of a place."""
        marks = [p for p, word in enumerate(self.keys) if word in _ENDS_CLAUSE]
        start = max((p + 1 for p in marks if p < place), default=0)
        return range(start, min((p for p in marks if p > place), default=len(self)))

    def phrase_end(self, start: int, listed: frozenset[Phrase]) -> int | None:
        """Where the longest listed phrase that starts here ends."""
        if self.key_at(start) not in _first_words(listed):
            return None
        for end in range(min(start + _LONGEST_PHRASE, len(self)), start, -1):
            if self.keys[start:end] in listed and self.taken.isdisjoint(range(start, end)):
                return end
        return None

    def find(self, listed: frozenset[Phrase]) -> Iterator[tuple[int, int]]:
        """The start and end of each listed phrase."""
        firsts = _first_words(listed)
        for start, word in enumerate(self.keys):
            if word in firsts and (end := self.phrase_end(start, listed)):
                yield start, end

    def names(self, start: int = 0, end: int | None = None) -> list[Name]:
        """The foods that free words name within a stretch of the sentence."""
        stretch = range(start, len(self) if end is None else end)
        free = tuple(word if p in stretch and p not in self.taken else "" for p, word in enumerate(self.keys))
        if free not in self._names:
            self._names[free] = find_names(self.words, free)
        return self._names[free]

    def named(self) -> dict[int, Name]:
        """For each free word of a food's name, that name."""
        return {place: name for name in self.names() for place in range(name.start, name.end)}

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


@cache
def _first_words(listed: frozenset[Phrase]) -> frozenset[str]:
    return frozenset(phrase[0] for phrase in listed)
