"""How many a recipe serves, from what its publisher wrote."""

import re
from functools import lru_cache

from recipe_search.food.amounts.figures import Figure, any_of, find_figures
from recipe_search.food.amounts.units import WORDS

_PEOPLE = any_of(WORDS["people"])
_SERVES = re.compile(rf"\b{_PEOPLE}\W*(?:about |up to )?$", re.IGNORECASE)
_SERVINGS = re.compile(rf"[ -]*(?:[a-z-]+ )?{_PEOPLE}", re.IGNORECASE)
_WHOLE_DISH = re.compile(rf"\W*(?:\S+ ){{0,4}}?{any_of(WORDS['whole_dishes'])}\b", re.IGNORECASE)
_LONGEST = 200


def yield_figures(text: str) -> list[Figure]:
    """The figures that grow with the recipe: not the size in "one 9-inch pie" or "4 (1 cup each)"."""
    figures = [figure for figure in find_figures(text[:_LONGEST]) if figure.kind != "length"]
    return [
        figure
        for figure in figures
        if not re.match(r"\s?[x×]\s?\d|[^,;(\d]*\b(?:each|per)\b", text[figure.end :])
        and not (figure.exact and figure is not figures[0] and _SERVINGS.match(text, figure.end))
        and not (figure is not figures[0] and re.search(r"\d\s?[x×]\s?$", text[: figure.start]))
    ]


@lru_cache(maxsize=1 << 12)
def read_servings(text: str) -> float | None:
    """The servings in "4", "Serves 4-6" (the smaller), "2 dozen cookies" or "1 loaf (12 slices)".

    None where it gives only a weight, a volume or whole dishes, such as "2 cups" or "1 loaf".
    """
    counts = [figure for figure in yield_figures(text) if figure.kind in ("count", "piece")]
    people = (f for f in counts if _SERVES.search(text[: f.start]) or _SERVINGS.match(text, f.number_end))
    pieces = (
        f for f in counts if f.low > 3 or not _WHOLE_DISH.match(re.split("[,;(]", text[f.number_end :])[0])
    )
    return next((figure.low for figure in (*people, *pieces) if figure.low >= 1), None)
