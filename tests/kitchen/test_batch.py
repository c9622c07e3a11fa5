import csv

import pytest

from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen.batch import COLUMNS, check_all, to_csv
from recipe_search.recipe import Recipe
from recipe_search.sources.batch import Item
from recipe_search.sources.problem import Problem
from recipe_search.sources.read import read_batch

SHEET = b"""Dish,Ingredients,Cost,Time,Notes
Beef stew,carrots,4.20,soon-ish 0x1,
,beef,,,
Empty,,1.00,,
Toast,bread; butter,0.50,,For two
"""


def table(items, **options):
    text = to_csv(check_all(items, **options))
    assert "\r" not in text
    return list(csv.DictReader(text.splitlines()))


def test_the_table_keeps_rows_warnings_and_the_users_columns():
    stew, empty, toast = table(read_batch(SHEET).items, avoid=["carrot"])
    assert tuple(stew)[: len(COLUMNS)] == COLUMNS
    assert [(row["row"], row["verdict"], row["Cost"]) for row in (stew, empty, toast)] == [
        ("2", "not_vegetarian", "4.20"),
        ("4", "error", "1.00"),
        ("5", "vegetarian", "0.50"),
    ]
    assert "was left out" in stew["notes"] and stew["Ingredients (yours)"] == "carrots | beef"
    assert (toast["Milk"], toast["Gluten-free"], stew["No carrot"]) == (
        "contains",
        "does not fit",
        "does not fit",
    )
    assert empty["Milk"] == ""


def test_a_misspelt_diet_is_one_error():
    with pytest.raises(RecipeSearchError, match="zorb"):
        table(read_batch(SHEET).items, diets=["zorb"])


def test_the_table_keeps_its_order_and_runs_no_formula():
    names = ["=SUM(A1)", "\t+1", " -2", "@x", "a;=1"]
    items = [Item(Recipe(name, ("1 egg",)), cells=((name, name),)) for name in names]
    rows = table([*items, Item(Problem("=f.csv", "it is empty."), "=f.csv")])
    assert [row["verdict"] for row in rows] == ["vegetarian"] * 5 + ["error"]
    cells = [part.strip() for row in rows for cell in (*row, *row.values()) for part in cell.split(";")]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
