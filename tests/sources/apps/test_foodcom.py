import csv
import gzip
import io

import pytest

from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import UNTITLED, Recipe
from recipe_search.sources import ratings
from recipe_search.sources.read import read_recipes

HEADER = (
    "name,id,minutes,contributor_id,submitted,tags,nutrition,"
    "n_steps,steps,description,ingredients,n_ingredients"
)
RATINGS = (
    'user_id,recipe_id,date,rating,review\n1,7,d,5,"Good,\nvery"\n2,7,d,4,\n3,7,d,0,Untried\n4,99,d,1,\n'
)


def foodcom(*rows):
    text = io.StringIO()
    for name, number, minutes, ingredients in rows:
        cells = [
            name,
            number,
            minutes,
            1,
            "2009-09-04",
            ["easy"],
            [266.3, 12.0],
            2,
            ["mix , well", ""],
            "",
            ingredients,
            2,
        ]
        csv.writer(text).writerow(cells)
    return f"{HEADER}\n{text.getvalue()}"


ROWS = foodcom(
    ("mom s  best pie", 7, 50, ["baker's chocolate", "eggs"]),
    ("toast", 8, 0, ['9" loaf', 'cook\'s "own" jam']),
    ("", 9, 2147483647, ["ice"]),
)


def test_recipes_with_their_ratings(load, write):
    (pie, toast, untitled), (warning,) = load("RAW_recipes.csv", ROWS, interactions=write("r.csv", RATINGS))
    assert pie == Recipe(
        "mom s  best pie",
        ("baker's chocolate", "eggs"),
        id="7",
        steps=("mix , well",),
        tags=("easy",),
        minutes=50,
        rating=4.5,
        votes=2,
        calories=266.3,
        url="https://www.food.com/recipe/mom-s-best-pie-7",
        rated_source=True,
    )
    assert (toast.ingredients, toast.minutes) == (('9" loaf', 'cook\'s "own" jam'), None)
    assert (toast.rating, toast.votes, toast.rated_source) == (None, 0, True)
    assert (untitled.name, untitled.minutes, warning.row) == (UNTITLED, None, 4)


def test_the_short_cut_agrees_with_the_general_rules(load):
    assert load("a.csv", ROWS) == load("a.csv", ROWS.replace(HEADER, HEADER.upper()))


def test_ratings_leave_other_files_alone(write):
    mine = write("mine.csv", "name,ingredients\nTea,tea\n")
    recipes = read_recipes(
        mine, write("a.csv", ROWS), interactions=write("r.gz", gzip.compress(RATINGS.encode()))
    )
    assert [recipe.rated_source for recipe in recipes] == [False, True, True, True]


@pytest.mark.parametrize("fault", ["", "5,7,d,nine,\n", "5,7,d,9,\n", "5,7\n"])
@pytest.mark.parametrize("large_bytes", [0, 10**9])
def test_a_bad_rating_is_named_whatever_the_size(load, write, monkeypatch, fault, large_bytes):
    monkeypatch.setattr(ratings, "_LARGE_BYTES", large_bytes)
    recipes, problems = load("a.csv", ROWS, interactions=write("r.csv", RATINGS + fault))
    assert (recipes[0].rating, recipes[0].votes) == (4.5, 2)
    assert [problem.row for problem in problems if problem.file == "r.csv"] == ([6] if fault else [])


def test_ratings_beside_the_recipes(write):
    folder, given = write("set/a.csv", ROWS).parent, write("set/r.csv", RATINGS)
    problems = []
    read_recipes(folder, on_problem=problems.append)
    assert "--interactions" in problems[-1].reason
    problems.clear()
    read_recipes(folder, interactions=given, on_problem=problems.append)
    assert not any(problem.skipped for problem in problems)


def test_the_wrong_ratings_file(load, write):
    with pytest.raises(RecipeSearchError, match=r"r\.csv: .*recipe_id and rating"):
        load("a.csv", ROWS, interactions=write("r.csv", ROWS))
    _, problems = load("a.csv", ROWS, interactions=write("r.csv", "recipe_id,rating\n1234,5\n"))
    assert "none was rated" in problems[-1].reason
