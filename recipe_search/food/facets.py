"""The courses, cuisines, methods, occasions and seasons of `assets/lexicon/tags.toml`."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache

from recipe_search.food.tags import tag_key, tag_table


@dataclass(frozen=True, slots=True)
class Facet:
    """One thing that a dish can be, such as "dessert", "thai" or "grilled"."""

    name: str
    category: str
    phrases: tuple[str, ...]
    """Every way in which a query or a tag says it, the name first."""
    kinds: tuple[str, ...]
    """Narrower tags, which imply it."""


@cache
def facets() -> dict[str, Facet]:
    """Every facet, by name."""
    return {
        name: Facet(name, category, (name, *entry.get("names", ())), tuple(entry.get("kinds", ())))
        for category, entries in tag_table()["facets"].items()
        for name, entry in entries.items()
    }


@lru_cache(maxsize=1 << 12)
def facets_of_tag(tag: str) -> tuple[str, ...]:
    """The names of the facets that a recipe with this tag has: "thai" and "asian" for "Thai"."""
    return tuple(_by_tag().get(tag_key(tag), ()))


@cache
def _by_tag() -> dict[str, list[str]]:
    found = defaultdict(list)
    for facet in facets().values():
        for tag in {tag_key(tag) for tag in (*facet.phrases, *facet.kinds)}:
            found[tag].append(facet.name)
    return found
