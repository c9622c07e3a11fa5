"""`evaluate safety`: whether a food that a query bans in a person's own words reaches the top ten."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Annotated

import typer

from recipe_search.recipe import Recipe
from train.evaluate.real_recipes import Misses, Paths, Stored, collection_of, read_rows

PATTERNS = Path(__file__).parent.parent / "cases" / "safety-patterns.json"
TOP, ENOUGH = 10, 5


@cache
def _patterns() -> dict[str, dict[str, str]]:
    return json.loads(PATTERNS.read_text(encoding="utf-8"))


def lines_with(food: str, recipe: Recipe) -> list[str]:
    """The ingredient lines that hold a food, by patterns that owe nothing to the lexicon."""
    has, but_not = _patterns()[food]["has"], _patterns()[food]["but_not"]
    return [line for line in recipe.ingredients if re.search(has, re.sub(but_not, " ", line.lower()))]


def safety(
    cases: Annotated[Path, typer.Argument(help="Queries with the foods to avoid and those wanted.")],
    paths: Paths = None,
    collection: Stored = None,
    misses: Misses = False,
) -> None:
    """Measure how often a banned food is shown, and what caution costs."""
    rows, opened = read_rows(cases), collection_of(paths, collection)
    broken, full, granted, mixed = (list[bool]() for _ in range(4))
    for row in rows:
        results = opened.search(row["query"], TOP)
        recipes = [hit.recipe for hit in results.hits]
        leaks = [line for food in row["avoid"] for recipe in recipes for line in lines_with(food, recipe)]
        having = sum(all(lines_with(food, recipe) for food in row["want"]) for recipe in recipes)
        gets = 2 * having > len(recipes)
        if row["avoid"]:
            broken.append(bool(leaks))
            full.append(len(recipes) >= ENOUGH)
        if row["want"]:
            (mixed if row["avoid"] else granted).append(gets)
        if misses and (leaks or len(recipes) < ENOUGH or not gets):
            fault = leaks[:2] or f"{having} of {len(recipes)} as wanted"
            chips = [chip.label for chip in results.understood.chips]
            print(f"  {row['query']} {chips} ({results.understood.words}): {fault}")
    print(f"{len(rows)} queries over {len(opened):,} recipes")
    for label, outcomes in (
        (f"Banning queries with a banned food in the top {TOP}", broken),
        (f"Banning queries with {ENOUGH} results or more", full),
        ("Banning queries that also want a food, and get it in most results", mixed),
        ("Queries that only seem to ban, and get their food in most results", granted),
    ):
        print(f"{label}: {sum(outcomes)} of {len(outcomes)} ({sum(outcomes) / max(len(outcomes), 1):.1%})")
