"""What an ingredient line calls for, once it has been read."""

from dataclasses import dataclass

from recipe_search.food.lexicon import Contents, Food, load_lexicon
from recipe_search.text.words import TOKEN


@dataclass(frozen=True, slots=True)
class Mention:
    """A food that a line calls for."""

    food: Food
    start: int
    end: int
    """`start` and `end` count the line's words; `Line.span` turns them into characters."""
    free_of: frozenset[str] = frozenset()
    optional: bool = False
    choice: int = 0
    """Shared by the mentions in one "X or Y"; otherwise 0."""
    clause: int = 0
    """Mentions in one clause ("tuna pâté") are one side of a choice together."""

    @property
    def contents(self) -> Contents:
        return load_lexicon().contents(self.food, self.free_of)


@dataclass(frozen=True, slots=True)
class Line:
    """What the lexicon makes of an ingredient line."""

    text: str
    mentions: tuple[Mention, ...] = ()
    unknown: tuple[str, ...] = ()
    """Words that stand where a food should and that the lexicon does not know."""
    heading: bool = False
    """A line such as "For the sauce:", or one of equipment, which calls for no food."""
    meat_free: bool = False
    """Whatever is unknown in the line stands under a qualifier such as "vegan"."""

    @property
    def recognised(self) -> bool:
        """Whether the lexicon can vouch for the whole line."""
        return self.heading or (bool(self.mentions) and not self.unknown)

    def span(self, mention: Mention) -> tuple[int, int]:
        """Where in the text the mention stands."""
        words = list(TOKEN.finditer(self.text))
        return words[mention.start].start(), words[mention.end - 1].end()

    def words(self, mention: Mention) -> str:
        """The mention as it was written."""
        return self.text[slice(*self.span(mention))]
