"""The diets and the foods to avoid that a user asks for, all as diets."""

import re
from collections.abc import Iterable

from recipe_search.errors import RecipeSearchError
from recipe_search.food.diets import Diet, allergens, diets_by_keys, find_diet
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.names import find_names, respelt
from recipe_search.text.words import TOKEN, keys

Names = str | Iterable[str]
"""One name, several with commas between them, or a list of either."""

_LONGEST_NAME = 100


def named_diets(diets: Names) -> list[Diet]:
    """The diets with these names, each once."""
    return list(dict.fromkeys(map(find_diet, _listed(diets))))


def avoided_foods(foods: Names) -> list[Diet]:
    """For each food, a diet that rules it out and that has its name as typed."""
    return [_avoiding(name) for name in _listed(foods)]


def _listed(names: Names) -> list[str]:
    items = [names] if isinstance(names, str) else names
    parts = (" ".join(part.split()) for item in items for part in re.split("[,;\n]", item))
    return list(dict.fromkeys(filter(None, parts)))


def _avoiding(name: str) -> Diet:
    words = TOKEN.findall(name)
    if len(name) > _LONGEST_NAME or not any(word[0].isalpha() for word in words):
        raise RecipeSearchError(f"{name[:_LONGEST_NAME]!r} is not the name of a food to avoid.")
    if (diet := diets_by_keys().get(keys(name))) and not load_lexicon().find(name):
        raise RecipeSearchError(f"{name!r} is no food. Ask for the diet {diet.name!r} instead.")
    said = respelt(words)
    names = find_names(words, said)
    specific = [found for found in names if not found.food.vague]
    named = {place for found in names for place in range(found.start, found.end)}
    is_known = all(word in load_lexicon().plain or not word.isalpha() or place in named
                   for place, word in enumerate(said))  # fmt: skip
    # Whoever avoids "milk" means the allergen, and so butter and cheese too.
    families = frozenset[str]().union(
        *(
            allergens()[found.food.name].excludes if found.food.name in allergens() else {found.food.name}
            for found in specific or (names if is_known else ())
        )
    )
    return Diet(
        name,
        families,
        label=f"No {name}",
        claim=f"{next(iter(families))}-free" if len(families) == 1 else "",
        unknown_name=() if families and is_known else keys(name),
    )
