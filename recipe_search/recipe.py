"""The recipe record that every other part of the package reads."""

import re
import unicodedata
from dataclasses import dataclass, fields
from typing import Any

UNTITLED = "Untitled recipe"

_WORD = re.compile(r"[^\W_]+")
_TITLE_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")
_SMALL_WORDS = {"a", "an", "and", "at", "de", "for", "in", "la", "of", "on", "or", "the", "to", "with"}
# Food.com's titles have a space where the apostrophe was.
_LOST_APOSTROPHE = re.compile(r"(?<=[a-z]{2}) s\b(?! ?mores?\b)")
_ACCENT = re.compile("[\u0300-\u036f]")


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

    def to_dict(self) -> dict[str, Any]:
        """The recipe as JSON-ready data, in the shape that `export` prints."""
        values = ((name, getattr(self, name)) for name in FIELDS)
        return {name: list(value) if isinstance(value, tuple) else value for name, value in values}


FIELDS = tuple(field.name for field in fields(Recipe))


def fold(text: str) -> str:
    """Lower-case text without accents: "Crème Brûlée" becomes "creme brulee"."""
    if text.isascii():
        return text.lower()
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold()))


def normalise(text: str) -> str:
    """Folded words joined by single spaces, for telling whether two titles or lines are the same."""
    return " ".join(_WORD.findall(fold(text).replace("'", "").replace("’", "").replace("&", " and ")))


def title_case(name: str) -> str:
    """A recipe's name as it is shown: in title case if it is all lower case, as Food.com's are."""
    name = " ".join(name.split())
    if not name.islower():
        return name
    return _TITLE_WORD.sub(
        lambda word: word[0] if word.start() and word[0] in _SMALL_WORDS else word[0].capitalize(),
        _LOST_APOSTROPHE.sub("’s", name),
    )
