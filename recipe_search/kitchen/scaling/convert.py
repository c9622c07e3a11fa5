"""A quantity in the other system: cups of flour are weighed, and cups of milk are poured."""

from dataclasses import dataclass

from recipe_search.food.amounts.units import UNITS, System, Unit
from recipe_search.food.amounts.write import CUP, OUNCE, POUND
from recipe_search.food.lexicon import Food
from recipe_search.food.nutrients.match import Named, form_of
from recipe_search.food.nutrients.table import PREPARATION, link_of
from recipe_search.food.nutrients.weigh import grams_in_a_cup

_METRIC_CUP = 240
"""Millilitres. Measuring cups are marked so, and it makes 120 ml half a cup."""


@dataclass(frozen=True, slots=True)
class Stuff:
    """What conversion needs to know of a food."""

    grams_in_a_cup: float | None = None
    poured: bool = False
    cupped: bool = False
    """American recipes measure it by volume."""
    grams_in_a_stick: float | None = None


def _is_among(food: Food, families: list[str]) -> bool:
    return not food.lineage.isdisjoint(families) or food.name.rpartition(" ")[2] in families


def stuff_of(named: Named | None, text: str) -> Stuff:
    """The facts of the food that a line measures. Nothing is known of a food with no link to USDA's rows."""
    if not named or not (link := link_of(named.food)):
        return Stuff()
    food, form = named.food, form_of(link, text, named.end, CUP.size)
    poured = _is_among(food, PREPARATION["poured"]) and not _is_among(food, PREPARATION["not_poured"])
    cupped = poured or _is_among(food, PREPARATION["cupped"])
    return Stuff(
        grams_in_a_cup(link, form),
        poured,
        cupped,
        link.grams.get("stick")
        if "oil" not in food.lineage and not food.lineage.isdisjoint(("butter", "margarine"))
        else None,
    )


def convert(value: float, unit: Unit, system: System, stuff: Stuff) -> tuple[float, Unit]:
    """The value in a unit of this system, not yet rounded."""
    base, cup = value * unit.size, stuff.grams_in_a_cup
    if system == "metric":
        if unit is OUNCE and stuff.poured:
            base, unit = value * UNITS["fluid ounce"].size, UNITS["fluid ounce"]
        if unit.kind == "mass":
            return base, UNITS["gram"]
        if cup and not stuff.poured:
            return base / CUP.size * cup, UNITS["gram"]
        return base * (_METRIC_CUP / CUP.size if unit.system else 1), UNITS["millilitre"]
    if unit.kind == "volume":
        return base / _METRIC_CUP, CUP
    if cup and stuff.cupped:
        return base / cup, CUP
    return (base / POUND.size, POUND) if base > 0.96 * POUND.size else (base / OUNCE.size, OUNCE)
