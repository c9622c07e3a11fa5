"""What a search returns."""

from dataclasses import dataclass
from typing import Any

from recipe_search.query.understood import Understood
from recipe_search.recipe import Recipe


@dataclass(frozen=True, slots=True)
class Hit:
    """A recipe that was found. The scale of `score` may change between releases."""

    recipe: Recipe
    score: float
    missing: tuple[str, ...] = ()
    """For a pantry query, the ingredient lines that the cook still needs."""
    doubts: tuple[str, ...] = ()
    """Ingredient lines that might break a diet or an exclusion, or that the lexicon does not know."""

    def to_dict(self) -> dict[str, Any]:
        extras = {"score": round(self.score, 4), "missing": list(self.missing), "doubts": list(self.doubts)}
        return self.recipe.to_dict() | extras


@dataclass(frozen=True, slots=True)
class Results:
    """The hits for one query, best first, with how it was read and anything the cook should know."""

    query: str
    collection: str
    understood: Understood
    notes: tuple[str, ...]
    hits: tuple[Hit, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "query": self.query,
            "collection": self.collection,
            "understood": self.understood.to_dict(),
            "notes": list(self.notes),
            "hits": [hit.to_dict() for hit in self.hits],
        }
