"""A corpus of any size in Food.com's two files: real recipes, then seeded crosses of two of them."""

import csv
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from recipe_search.recipe import Recipe

FOODCOM_RECIPES, FOODCOM_RATINGS = 231_637, 1_132_367

_COLUMNS = (
    "name,id,minutes,contributor_id,submitted,tags,nutrition,n_steps,steps,description,ingredients,"
    "n_ingredients"
)
_REVIEW = (
    "Made this for dinner, and it went down well with everyone.\nNext time I will use a little less salt. "
    * 3
)


def write_corpus(folder: Path, real: Sequence[Recipe], size: int) -> tuple[Path, Path]:
    """Write RAW_recipes.csv and RAW_interactions.csv, with ratings in Food.com's proportion."""
    folder.mkdir(parents=True, exist_ok=True)
    recipes, ratings = folder / "RAW_recipes.csv", folder / "RAW_interactions.csv"
    chance = random.Random(0)
    with recipes.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(_COLUMNS.split(","))
        for number, recipe in enumerate(_recipes(real, size, chance), start=1):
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


def _recipes(real: Sequence[Recipe], size: int, chance: random.Random) -> Iterator[Recipe]:
    # A smaller corpus has the same share of crosses as the full one.
    parents = chance.sample(real, min(len(real), size, size * len(real) // FOODCOM_RECIPES + 2))
    tagged = [recipe for recipe in parents if recipe.tags] or parents
    yield from parents
    for _ in range(size - len(parents)):
        first, second = chance.choice(parents), chance.choice(tagged)
        yield Recipe(
            name=" ".join(_halves(first.name.split(), second.name.split())),
            ingredients=_halves(first.ingredients, second.ingredients),
            steps=_halves(first.steps, second.steps),
            description=second.description,
            tags=second.tags,
        )


def _halves(first: Sequence[str], second: Sequence[str]) -> tuple[str, ...]:
    return (*first[: (len(first) + 1) // 2], *second[len(second) // 2 :])
