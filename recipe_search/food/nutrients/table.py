"""USDA's rows, and the link to them from each food of the lexicon."""

import csv
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from recipe_search.food.amounts.units import FOLDER
from recipe_search.food.lexicon import Food, load_lexicon

USDA_ROWS = FOLDER / "usda-sr28.csv"
PREPARATION = tomllib.loads((FOLDER / "preparation.toml").read_text(encoding="utf-8"))
NUTRIENTS = {
    "kcal": ("Energy", "kcal"),
    "protein_g": ("Protein", "g"),
    "fat_g": ("Fat", "g"),
    "saturated_fat_g": ("Saturated fat", "g"),
    "carbohydrate_g": ("Carbohydrate", "g"),
    "sugar_g": ("Sugar", "g"),
    "fibre_g": ("Fibre", "g"),
    "sodium_mg": ("Sodium", "mg"),
}
"""Each nutrient's key, with its label and unit."""


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    """One of USDA's foods."""

    name: str
    per_100g: tuple[float, ...]
    """In the order of `NUTRIENTS`, with 0 where USDA has no figure."""
    cup: float | None


@dataclass(frozen=True, slots=True, eq=False)
class Link:
    """An entry of `foods.toml`. `assets/amounts/README.md` explains the fields."""

    usda: int
    grams: Mapping[str, float] = field(default_factory=dict)
    forms: Mapping[str, int] = field(default_factory=dict)
    by_cup: str = ""
    waste: float = 0
    bone: float = 0
    drained: float = 1


@cache
def says(name: str) -> re.Pattern[str]:
    """The pattern of this name in `preparation.toml`."""
    return re.compile(PREPARATION[name], re.IGNORECASE)


def read_links() -> dict[str, dict[str, Any]]:
    """The entries of `foods.toml` as written."""
    return tomllib.loads((FOLDER / "foods.toml").read_text(encoding="utf-8"))


@cache
def usda_rows() -> dict[int, Row]:
    with USDA_ROWS.open(encoding="utf-8", newline="") as file:
        return {
            int(row["id"]): Row(
                row["name"],
                tuple(float(row[name] or 0) for name in NUTRIENTS),
                float(row["cup_g"] or 0) or None,
            )
            for row in csv.DictReader(file)
        }


@cache
def _links() -> dict[str, Link]:
    links: dict[str, Link] = {}
    for name, entry in read_links().items():
        names = (name, *entry.pop("also", ()))
        links |= dict.fromkeys(names, Link(**entry))
    return links


@lru_cache(maxsize=1 << 14)
def link_of(food: Food) -> Link | None:
    """The food's own link, or that of the nearest family which it is only a kind of."""
    links, foods = _links(), load_lexicon().foods
    if food.name in links:
        return links[food.name]

    def distance(name: str) -> tuple[bool, bool, int, str]:
        return (
            not food.name.endswith(f" {name}"),
            name in PREPARATION["sources"],
            -len(foods[name].lineage),
            name,
        )

    families = sorted(food.lineage & links.keys(), key=distance)
    last = food.name.rpartition(" ")[2]
    if last != food.name and says("made_from").fullmatch(last):
        families = [name for name in families if any(last in kin.split() for kin in foods[name].lineage)]
        return links.get(families[0] if families else last)
    return links[families[0]] if families else None
