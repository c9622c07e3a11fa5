"""The courses, cuisines, methods, occasions and seasons that a query names."""

from collections.abc import Sequence
from functools import cache

from recipe_search.errors import RecipeSearchError
from recipe_search.food.facets import Facet, facets
from recipe_search.food.tags import tag_key
from recipe_search.query.phrases import Phrase
from recipe_search.text.words import key

_LONGEST = 4
_ONLY_TO_RANK = ("ingredient", "other")


def facets_in(words: Sequence[str]) -> list[tuple[Facet, int, int]]:
    """Each facet that the words name, with the start and end of its phrase. The longest phrase wins."""
    said, found, start = tuple(map(key, words)), [], 0
    while start < len(said):
        ends = range(min(start + _LONGEST, len(said)), start, -1)
        end = next((end for end in ends if said[start:end] in _by_keys()), None)
        if end:
            found.append((_by_keys()[said[start:end]], start, end))
        start = end or start + 1
    return found


def filtering_facet(name: str) -> Facet | None:
    """The facet with this name, if it is one that can filter."""
    facet = _by_keys().get(tuple(tag_key(name).split()))
    return facet if facet and facet.category not in _ONLY_TO_RANK else None


def find_facet(name: str) -> Facet:
    """The facet that a user named as a filter."""
    if (facet := filtering_facet(name)) is None:
        names = (name for name, facet in facets().items() if facet.category not in _ONLY_TO_RANK)
        raise RecipeSearchError(f"There is no facet called {name[:80]!r}. Choose from: {', '.join(names)}.")
    return facet


@cache
def _by_keys() -> dict[Phrase, Facet]:
    return {tuple(tag_key(phrase).split()): facet for facet in facets().values() for phrase in facet.phrases}
