"""The recipe record that every other part of the package reads."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal

UNTITLED = "Untitled recipe"

_TITLE_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_SMALL_WORDS = {"a", "an", "and", "at", "de", "for", "in", "la", "of", "on", "or", "the", "to", "with"}
# Food.com's titles have a space where the apostrophe was.
_LOST_APOSTROPHE = re.compile(r"(?<=[a-z]{2}) s\b(?! ?mores?\b)")


@dataclass(frozen=True, slots=True)
class Passage:
    """Text that came with a recipe and belongs in none of its fields."""

    text: str
    kind: Literal["unplaced", "outside", "linked", "missing_link"] = "unplaced"
    """`outside` is a site's menu, a comment or the like. `linked` is an ingredient line of a recipe that
    this one uses, and `missing_link` a line that points to a recipe which was not found."""
    label: str = ""
    """The heading or column that it stood under, or the name of the linked recipe."""


@dataclass(frozen=True, slots=True)
class Recipe:
    """One recipe. Only `name` and `ingredients` are required.

    `rated_source` is true when the recipe comes from a source that collects ratings, so that
    having none says something about it. The default rating rule spares all other recipes.
    """

    name: str
    ingredients: tuple[str, ...]
    id: str = ""
    steps: tuple[str, ...] = ()
    description: str = ""
    tags: tuple[str, ...] = ()
    minutes: int | None = None
    rating: float | None = None
    votes: int = 0
    calories: float | None = None
    servings: str = ""
    notes: str = ""
    image: str = ""
    url: str = ""
    rated_source: bool = False
    other_text: tuple[Passage, ...] = ()
    """What a reader could not place. It is kept so that no food in it goes unseen."""
    extra: tuple[tuple[str, str], ...] = ()
    """The source's own columns, such as "shelf" or "cost", each with its value."""

    def to_dict(self) -> dict[str, Any]:
        """The recipe as JSON-ready data, in the shape that `export` prints."""
        values = ((name, getattr(self, name)) for name in FIELDS)
        data = {name: list(value) if isinstance(value, tuple) else value for name, value in values}
        if self.other_text:
            data["other_text"] = list(map(asdict, self.other_text))
        return data | {"extra": dict(self.extra)} if self.extra else data

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Recipe":
        """The recipe that `to_dict` gave this data for."""
        values: dict[str, Any] = {
            name: tuple(value) if isinstance(value := data[name], list) else value for name in FIELDS
        }
        passages = tuple(Passage(**item) for item in data.get("other_text", ()))
        return cls(**values, other_text=passages, extra=tuple(data.get("extra", {}).items()))


FIELDS = tuple(field.name for field in fields(Recipe) if field.name not in ("other_text", "extra"))
"""The keys of every export, and all that a recipe's made-up id depends on."""


def title_case(name: str) -> str:
    """A recipe's name as it is shown: in title case if it is all lower case, as Food.com's are."""
    name = " ".join(name.split())
    if not name.islower():
        return name
    return _TITLE_WORD.sub(
        lambda word: word[0] if word.start() and word[0] in _SMALL_WORDS else word[0].capitalize(),
        _LOST_APOSTROPHE.sub("’s", name),
    )
