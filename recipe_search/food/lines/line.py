"""What a line or a sentence calls for, once it has been read."""

from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import Literal, NamedTuple

from recipe_search.food.lexicon import Contents, Food, load_lexicon
from recipe_search.text.words import tokens

Origin = Literal["list", "step", "note", "description", "title", "link", "other"]


class Role(Enum):
    """Why a food is named. It is an ingredient unless there is a named reason why not."""

    INGREDIENT = "It goes into the dish."
    UNSURE = "It is not clear whether it goes into the dish."
    NEGATED = "The text says that it is left out or replaced."
    IMITATION = "It names an imitation."
    LIKENESS = "It is only a comparison."
    SERVING = "It is a serving suggestion."
    TRACES = "It is in a warning about traces."
    DISH_NAME = "It is only a name for the dish, or for a part of it."
    OUTSIDE = "It stands outside the recipe: in a story, a menu, a tag or a comment."
    OTHER_SENSE = "The word has another sense here."


class Mention(NamedTuple):
    """A food that a line names."""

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
    role: Role = Role.INGREDIENT

    @property
    def unsure(self) -> bool:
        return self.role is Role.UNSURE

    @property
    def in_dish(self) -> bool:
        """Whether it goes into the dish, or may."""
        return self.role in (Role.INGREDIENT, Role.UNSURE)

    @property
    def contents(self) -> Contents:
        """What it brings to the dish. Where its role is unsure, all of that is only possible."""
        return _contents(self.food, self.free_of, self.role is Role.UNSURE)


@cache
def _contents(food: Food, free_of: frozenset[str], is_unsure: bool) -> Contents:
    contents = load_lexicon().contents(food, free_of)
    return Contents(frozenset(), contents.has | contents.may) if is_unsure else contents


@dataclass(frozen=True, slots=True)
class Line:
    """What the lexicon makes of an ingredient line, or of a sentence."""

    text: str
    mentions: tuple[Mention, ...] = ()
    """The foods that go into the dish, or may."""
    unknown: tuple[str, ...] = ()
    """Words that stand where a food should and that the lexicon does not know."""
    heading: bool = False
    """A line such as "For the sauce:", or one of equipment, which calls for no food."""
    meat_free: bool = False
    """Whatever is unknown in the line stands under a qualifier such as "vegan"."""
    set_aside: tuple[Mention, ...] = ()
    """The foods that it names for another reason."""
    origin: Origin = "list"

    @property
    def recognised(self) -> bool:
        """Whether the lexicon can vouch for the whole line."""
        return self.heading or (bool(self.mentions) and not self.unknown)

    def span(self, mention: Mention) -> tuple[int, int]:
        """Where in the text the mention stands."""
        words = tokens(self.text)[mention.start : mention.end]
        return words[0].start(), words[-1].end()

    def words(self, mention: Mention) -> str:
        """The mention as it was written."""
        return self.text[slice(*self.span(mention))]
