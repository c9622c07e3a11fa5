"""A corpus of any size in Food.com's two files: real recipes, then seeded crosses of two of them.

A cross has the first half of one recipe's steps and the second half of another's. With half of each list
too, its steps name many foods that it does not list. A `matched` one lists what its steps name, as real
recipes do.
"""

import csv
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from recipe_search.food.names import names_in
from recipe_search.recipe import Recipe
from recipe_search.text.words import key, words

FOODCOM_RECIPES, FOODCOM_RATINGS = 231_637, 1_132_367

Lines = tuple[str, ...]

_COLUMNS = (
    "name,id,minutes,contributor_id,submitted,tags,nutrition,n_steps,steps,description,ingredients,"
    "n_ingredients"
)
_REVIEW = (
    "Made this for dinner, and it went down well with everyone.\nNext time I will use a little less salt. "
    * 3
)


def write_corpus(folder: Path, real: Sequence[Recipe], size: int, matched: bool = False) -> tuple[Path, Path]:
    """Write RAW_recipes.csv and RAW_interactions.csv, with ratings in Food.com's proportion."""
    folder.mkdir(parents=True, exist_ok=True)
    recipes, ratings = folder / "RAW_recipes.csv", folder / "RAW_interactions.csv"
    chance = random.Random(0)
    with recipes.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(_COLUMNS.split(","))
        for number, recipe in enumerate(_recipes(real, size, chance, matched), start=1):
            minutes = recipe.minutes or round(chance.lognormvariate(3.7, 0.8)) + 1
            nutrition = [recipe.calories or round(chance.lognormvariate(5.7, 0.7), 1), *[10.0] * 6]
            steps, lines = list(recipe.steps), list(recipe.ingredients)
            head = [recipe.name, number, minutes, 1, "2010-01-01", list(recipe.tags), nutrition]
            rows.writerow([*head, len(steps), steps, recipe.description, lines, len(lines)])
    with ratings.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["user_id", "recipe_id", "date", "rating", "review"])
        count = size * FOODCOM_RATINGS // FOODCOM_RECIPES
        popularity = [chance.lognormvariate(0, 1.3) for _ in range(size)]
        rated = chance.choices(range(1, size + 1), popularity, k=count)
        stars = chance.choices(range(6), (5, 1, 1, 4, 17, 72), k=count)
        rows.writerows(
            (user, *row, _REVIEW)
            for user, row in enumerate(zip(rated, ["2012-01-01"] * count, stars, strict=True))
        )
    return recipes, ratings


def _recipes(real: Sequence[Recipe], size: int, chance: random.Random, matched: bool) -> Iterator[Recipe]:
    # A smaller corpus has the same share of crosses as the full one.
    parents = chance.sample(real, min(len(real), size, size * len(real) // FOODCOM_RECIPES + 2))
    tagged = [recipe for recipe in parents if recipe.tags] or parents
    yield from parents
    lists = {id(recipe): _lists_of_halves(recipe, matched) for recipe in parents}
    for _ in range(size - len(parents)):
        first, second = chance.choice(parents), chance.choice(tagged)
        yield Recipe(
            name=" ".join(_halves(first.name.split(), second.name.split())),
            ingredients=lists[id(first)][0] + lists[id(second)][1],
            steps=_halves(first.steps, second.steps),
            description=second.description,
            tags=second.tags,
        )


def _lists_of_halves(recipe: Recipe, matched: bool) -> tuple[Lines, Lines]:
    """The ingredient lines that go with the first half of its steps, and with the second."""
    lines, steps = recipe.ingredients, recipe.steps
    halves = _halves(lines, ()), _halves((), lines)
    if not matched:
        return halves
    said = [{*map(key, words(" ".join(half)))} for half in (_halves(steps, ()), _halves((), steps))]
    names = [{word for _, name, _ in names_in(line) for word in name} for line in lines]
    first, second = (
        tuple(line for line, name in zip(lines, names, strict=True) if name & half) for half in said
    )
    return first or halves[0], second or halves[1]


def _halves(first: Sequence[str], second: Sequence[str]) -> Lines:
    return (*first[: (len(first) + 1) // 2], *second[len(second) // 2 :])
