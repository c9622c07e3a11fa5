"""Names that may be a dish's own: what a recipe makes, shapes of meat, and imitations."""

from functools import cache
from typing import Any

from recipe_search.food.diets import is_flesh
from recipe_search.food.lexicon import Food, read_table
from recipe_search.text.words import key_set


@cache
def dishes() -> dict[str, Any]:
    """The lists of `assets/lexicon/rules/dishes.toml`."""
    return read_table("rules/dishes")


@cache
def is_made(food: Food) -> bool:
    """Whether a recipe that names this without listing it is likely to have made it."""
    if food.vague or food.name in dishes()["loose"]:
        return True
    is_product = not food.lineage.isdisjoint(dishes()["made"])
    return is_product and food.lineage.isdisjoint(dishes()["bought"]) and not is_flesh(food)


def is_imitated_with(meat: Food, plant: Food) -> bool:
    """Whether cooks make an imitation of this meat from this plant."""
    made_of = (
        kinds for name, kinds in dishes()["imitations"].items() if name in meat.lineage | meat.contains
    )
    return any(not plant.lineage.isdisjoint(kinds) for kinds in made_of)


@cache
def is_everyday(food: Food) -> bool:
    """Whether naming it says nothing: salt, oil, "the sauce"."""
    return food.staple or food.vague or food.name in dishes()["everyday"]


def is_formed(written: tuple[str, ...]) -> bool:
    """Whether it is a shape that cooks give to a mixture or a vegetable."""
    return len(written) == 1 and written[0] in _words("formed")


def is_body_part(written: tuple[str, ...]) -> bool:
    return len(written) == 1 and written[0] in _words("body_parts")


def is_shape(written: tuple[str, ...]) -> bool:
    """Whether the keys name only a cut or a shape: "steaks", "burger"."""
    return len(written) == 1 and written[0] in _words("shapes")


@cache
def _words(name: str) -> frozenset[str]:
    return key_set(dishes()[name])
