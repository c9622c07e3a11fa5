"""`nutrients`: copy the USDA rows that `assets/amounts/foods.toml` names into the package."""

import csv
import re
from pathlib import Path
from typing import Annotated, Any

import typer

from recipe_search.errors import RecipeSearchError
from recipe_search.food.nutrients.table import NUTRIENTS, USDA_ROWS, read_links
from train.evaluate.amounts import read_rows

_IN_A_CUP = {"cup": 1, "tbsp|tablespoon": 16, "fl oz": 8, "tsp|teaspoon": 48}


def _cup(portions: list[dict[str, Any]]) -> float | None:
    """The grams in a cup, from the largest measure of volume that the row has."""
    for unit, in_a_cup in _IN_A_CUP.items():
        for portion in portions:
            if re.match(unit, portion["unit"]) and not re.search("whipped|yield|shell", portion["unit"]):
                return round(portion["grams"] / portion["amount"] * in_a_cup)
    return None


def nutrients(path: Annotated[Path, typer.Argument(help="USDA's SR28 as JSON Lines.")]) -> None:
    """Write the nutrient table, with only the rows that some food is linked to."""
    rows = {int(row["id"]): row for row in read_rows(path, {"id", "name", "per_100g", "portions"})}
    used = {
        usda for link in read_links().values() for usda in (link["usda"], *link.get("forms", {}).values())
    }
    if missing := used - rows.keys():
        raise RecipeSearchError(f"{path} has no row {min(missing)}. Correct it in foods.toml.")
    with USDA_ROWS.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["id", "name", *NUTRIENTS, "cup_g"])
        for row in (rows[usda] for usda in sorted(used)):
            table.writerow(
                [row["id"], row["name"], *map(row["per_100g"].get, NUTRIENTS), _cup(row["portions"])]
            )
    print(f"Wrote {len(used)} rows to {USDA_ROWS}.")
