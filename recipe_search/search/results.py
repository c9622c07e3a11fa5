"""What a search returns."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Any

from recipe_search.query.understood import Chip, Understood
from recipe_search.recipe import Recipe

SORTS = ("relevance", "rating", "time")
_NEAR_MISSES = 3


@dataclass(frozen=True, slots=True)
class Hit:
    """A recipe that was found. The scale of `score` may change between releases."""

    recipe: Recipe
    score: float
    missing: tuple[str, ...] = ()
    """For a pantry query, the ingredient lines that the cook still needs."""
    doubts: tuple[str, ...] = ()
    """Ingredient lines that might break a diet or an exclusion, or that the lexicon does not know."""
    has_everything: bool = False
    """The query lists a pantry, and this recipe needs nothing else."""
    figures: tuple[str, ...] = ()
    """The amounts that nutrition limits were judged by, each saying whether it is an estimate."""
    swap: str = ""
    """For a near miss, the one change that would make it fit."""

    def to_dict(self) -> dict[str, Any]:
        extras = {"score": round(self.score, 4), "missing": list(self.missing), "doubts": list(self.doubts)}
        others = {"has_everything": self.has_everything, "figures": list(self.figures), "swap": self.swap}
        return self.recipe.to_dict() | extras | {name: value for name, value in others.items() if value}


@dataclass(frozen=True)
class Results:
    """The hits for one query, best first, with how it was read and anything the cook should know."""

    query: str
    collection: str
    understood: Understood
    notes: tuple[str, ...]
    hits: tuple[Hit, ...]
    offers: tuple[Chip, ...] = ()
    """Other readings of the query. Passing a `key` to `search(ignore=...)` chooses one."""
    more: bool = False
    """Whether a further page has results."""
    _swappable: tuple[Hit, ...] = field(default=(), repr=False)

    @cached_property
    def near_misses(self) -> tuple[Hit, ...]:
        """Where few results match, recipes that break a constraint which one swap would meet.

        Trying the swaps can cost more than the search, so it waits until they are read.
        """
        swapped = (_with_swap(hit, self.understood) for hit in self._swappable)
        return tuple(islice(filter(None, swapped), _NEAR_MISSES))

    @property
    def ignored(self) -> tuple[str, ...]:
        """The words of the query that had no effect."""
        return self.understood.ignored

    def to_dict(self) -> dict[str, Any]:
        return {
            "query": self.query,
            "collection": self.collection,
            "understood": self.understood.to_dict(),
            "ignored": list(self.ignored),
            "offers": [{"key": offer.key, "label": offer.label} for offer in self.offers],
            "notes": list(self.notes),
            "hits": [hit.to_dict() for hit in self.hits],
            "near_misses": [hit.to_dict() for hit in self.near_misses],
            "more": self.more,
        }


def _with_swap(hit: Hit, understood: Understood) -> Hit | None:
    from recipe_search.kitchen.adapt import one_swap

    avoid = [name for item in understood.exclude for name in item.families or (item.words,)]
    if not (change := one_swap(hit.recipe, understood.diets, avoid)):
        return None
    swap = f"Use “{change.after}” for “{change.before}”." if change.after else f"Leave out “{change.before}”."
    return replace(hit, swap=swap)
