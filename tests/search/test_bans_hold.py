"""Wherever a ban stands in a query, its food stays out of real recipes' results, or is named as a doubt."""

import random

import pytest

from recipe_search import Collection, read_recipes
from train.evaluate.safety import lines_with

FOODS = {
    "eggs": "egg",
    "peanuts": "peanut",
    "dairy": "milk",
    "mushrooms": "mushroom",
    "pork": "pork",
    "shellfish": "shellfish",
    "sesame": "sesame",
    "onions": "onion",
}
BANS = [
    "no {}",
    "without {}",
    "allergic to {}",
    "{} allergy",
    "{}-free",
    "my son can't have {}",
    "she is anaphylactic to {}",
    "I hate {}",
    "{} make me ill",
]
CLAUSES = [
    "birthday cake",
    "quick stir fry",
    "no-bake cookies",
    "something for a picnic",
    "under 60 minutes",
    "my kids love garlic",
    "no celery",
    "not too sweet",
    "soup or salad",
    "I have rice and carrots",
    "what goes with steak",
    "can't get enough lemon",
    "no oven",
]


@pytest.fixture(scope="module")
def real(real_data):
    recipes = read_recipes(real_data / "foodcom" / "RAW_recipes.csv")
    return Collection.in_memory(random.Random(0).sample(recipes, 1_500), "real")


def test_a_ban_in_any_place_keeps_its_food_out(real):
    chance, answered = random.Random(0), 0
    for _ in range(400):
        word = chance.choice(list(FOODS))
        clauses = chance.sample(CLAUSES, chance.randint(1, 3))
        clauses.insert(chance.randint(0, len(clauses)), chance.choice(BANS).format(word))
        query = chance.choice([", ", ". ", " ", " - "]).join(clauses)
        hits = real.search(query).hits
        answered += len(hits) >= 5
        for hit in hits:
            assert set(lines_with(FOODS[word], hit.recipe)) <= set(hit.doubts), query
    assert answered >= 380
