"""`evaluate amounts` and `evaluate nutrition`: against labelled lines, and against publishers' figures."""

import gzip
import json
import math
import re
import statistics
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer
import xxhash

from recipe_search.errors import RecipeSearchError
from recipe_search.food.amounts.read import read_amount
from recipe_search.food.amounts.units import WORDS, find_unit
from recipe_search.kitchen.nutrition import nutrition as estimate
from recipe_search.recipe import Recipe
from recipe_search.text.numbers import as_decimals
from recipe_search.text.words import normalise

Row = dict[str, Any]
Reading = tuple[float | None, str]
"""A line's first written quantity, and the words of its unit."""

Tuning = Annotated[bool, typer.Option("--tuning", help="Score the half that may be tuned on.")]


def read_rows(path: Path, needed: set[str]) -> list[Row]:
    """The rows of a JSON Lines file, which may be gzipped."""
    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
            rows = [json.loads(line) for line in lines if line.strip()]
    except (OSError, ValueError) as error:
        raise RecipeSearchError(f"{path} cannot be read as JSON Lines ({error}). Check the path.") from error
    if not rows or not all(isinstance(row, dict) and needed <= row.keys() for row in rows):
        raise RecipeSearchError(f"Each row of {path} needs the keys {', '.join(sorted(needed))}.")
    return rows


def read_half(path: Path, split_by: str, needed: set[str], tuning: bool) -> list[Row]:
    """The tuning or the held-out half of a file. Rows with the same words fall in the same half."""
    rows = read_rows(path, needed)
    return [row for row in rows if xxhash.xxh3_64_intdigest(normalise(row[split_by]).encode()) % 2 != tuning]


def _units(words: str) -> set[str]:
    spellings = re.findall(r"fl(?:uid)?\.? ?(?:oz|ounces?)|[a-z]+", words.replace("_", " "), re.IGNORECASE)
    return {unit.name for spelling in spellings if (unit := find_unit(spelling))}


def is_right(row: Row, reading: Reading) -> bool:
    """The quantity is the label's first, and the unit is one of the label's. Sizes are no units.

    No unit is right for a label with none, and for "2 (6 ounce) fillets", whose first number has none.
    """
    quantity, unit = reading
    numbers = [
        as_decimals(str(WORDS["fractions"].get(n.lower(), n))) if n.isalpha() else n
        for n in (row["quantity"] or "").split()
    ]
    first = re.match(r"\d*\.?\d+", numbers[0]) if numbers else None
    if not (
        math.isclose(quantity, float(first[0]), abs_tol=0.006)
        if first and quantity
        else not (first or quantity)
    ):
        return False
    labelled, found = _units(row["unit"] or ""), _units(unit)
    return bool(found & labelled) if found else not labelled or len(numbers) > len(labelled)


def ours(text: str) -> Reading:
    if not (amount := read_amount(text)):
        return None, ""
    written = next((f for f in (amount.main, *amount.each) if f.number_end > f.start), None)
    return written.low if written else None, amount.unit or ""


def _ingredient_parser(text: str) -> Reading:
    from ingredient_parser import parse_ingredient

    found = parse_ingredient(text, string_units=True).amount
    if not found:
        return None, ""
    first = getattr(found[0], "amounts", found)[0]
    return None if isinstance(first.quantity, str) else float(first.quantity), str(first.unit)


def amounts(
    path: Annotated[Path, typer.Argument(help="JSON Lines with text, quantity, unit and source.")],
    tuning: Tuning = False,
    yardstick: Annotated[bool, typer.Option("--yardstick", help="Score ingredient-parser-nlp too.")] = False,
) -> None:
    """How often a line's quantity and unit are both right."""
    rows = read_half(path, "text", {"text", "quantity", "unit", "source"}, tuning)
    readers: dict[str, Callable[[str], Reading]] = {"recipe-search": ours}
    if yardstick:
        readers["ingredient-parser-nlp"] = _ingredient_parser
    for name, read in readers.items():
        scores = defaultdict(list)
        for row in rows:
            scores[row["source"]].append(is_right(row, read(row["text"])))
        overall = sum(map(sum, scores.values())) / len(rows)
        by_source = ", ".join(f"{source} {statistics.mean(scores[source]):.1%}" for source in sorted(scores))
        print(f"{name}: {overall:.1%} of {len(rows):,} lines ({by_source})")


def _errors(pairs: list[tuple[float, float]]) -> str:
    errors = [abs(found - stated) / stated for found, stated in pairs]
    within = sum(error <= 0.3 for error in errors) / len(errors)
    return f"median error {statistics.median(errors):.1%}, {within:.1%} within 30%, {len(errors):,} recipes"


def nutrition(
    path: Annotated[
        Path, typer.Argument(help="JSON Lines with name, ingredients, servings and per_serving.")
    ],
    tuning: Tuning = False,
) -> None:
    """How far the estimate for a serving is from the publisher's. No estimate counts as 100% off."""
    pairs = defaultdict(list)
    for row in read_half(path, "name", {"name", "ingredients", "servings", "per_serving"}, tuning):
        try:
            found = estimate(Recipe(row["name"], tuple(row["ingredients"]), servings=str(row["servings"])))
        except RecipeSearchError:
            found = None
        for name, stated in row["per_serving"].items():
            if stated:
                pair = (getattr(found and found.per_serving, name, 0), stated)
                pairs[name].append(pair)
                if name == "kcal" and found and found.complete:
                    pairs["kcal, complete estimates only"].append(pair)
    median = statistics.median(stated for _, stated in pairs["kcal"])
    pairs["kcal, always guessing the median"] = [(median, stated) for _, stated in pairs["kcal"]]
    for name in sorted(pairs):
        print(f"{name}: {_errors(pairs[name])}")
