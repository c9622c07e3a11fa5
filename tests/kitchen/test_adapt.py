import json
import random

import pytest

from recipe_search import Recipe, RecipeSearchError, adapt, check, read_recipes
from recipe_search.collection.collection import starter_recipes
from recipe_search.food.diets import all_diets
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.read import read_line
from recipe_search.food.swaps import cue, cue_table, swaps_by_family
from recipe_search.kitchen.adapt import one_swap

CAKE = Recipe(
    "Lemon Cake",
    (
        "200 g plain flour, plus more for dusting",
        "150 g sugar",
        "2 eggs",
        "100 g butter, softened",
        "1 lemon",
    ),
    steps=("Butter a tin. Cream the butter and sugar.", "Beat in the eggs, fold in the flour and bake."),
    calories=400,
)


@pytest.mark.parametrize(
    ("name", "line", "step", "diet", "expected"),
    [
        ("Cake", "3 eggs", "Beat in the eggs.", "vegan", "3 tbsp ground flaxseed mixed with 9 tbsp water"),
        ("Buns", "1 egg, beaten", "Brush with the beaten egg.", "vegan", "2 tbsp soy milk"),
        ("Kisses", "3 egg whites", "Whisk the whites to stiff peaks.", "vegan", "6 tbsp aquafaba"),
        ("Tart", "100 g cold butter", "Rub in the butter.", "vegan", "100 g cold vegan block butter"),
        ("Leeks", "2 tbsp butter", "Fry the leeks in the butter.", "vegan", "2 tbsp olive oil"),
        ("Gravy", "2 tbsp flour", "Stir in the flour to thicken.", "gluten-free", "2 tbsp rice flour"),
        ("Dip", "100 ml milk", "Add the milk.", "lactose-free", "100 ml lactose-free milk"),
        ("Stew", "500 g lamb", "Simmer the lamb.", "halal", "500 g halal lamb"),
        ("Soup", "1 chicken stock cube", "Add the stock cube.", "vegetarian", "1 vegetable stock cube"),
        ("Rice", "1 tbsp ghee or olive oil", "Fry the rice.", "vegan", "1 tbsp olive oil"),
        ("Jelly", "1 sachet pork gelatine", "Add the gelatine.", "halal", "1 sachet halal gelatine"),
        ("Jelly", "6 sheets gelatine", "Add the gelatine.", "vegan", "2 tsp agar powder"),
    ],
)
def test_a_swap_suits_the_job_and_carries_the_amount(name, line, step, diet, expected):
    others = ("200 g rice flour", "salt") if name == "Tart" else ("salt",)
    found = adapt(Recipe(name, (line, *others), steps=(step,)), diet)
    assert (found.recipe.ingredients[0], found.fits) == (expected, True)


def test_the_steps_follow_the_lines():
    found = adapt(CAKE, "vegan, gluten-free")
    assert found.recipe.ingredients[0] == "200 g gluten-free plain flour blend, plus more for dusting"
    assert found.recipe.steps == (
        "Grease a tin. Cream the vegan butter and sugar.",
        "Beat in the flax mixture, fold in the gluten-free flour and bake.",
    )
    assert found.fits and found.recipe.calories is None and found.original == CAKE
    assert json.loads(json.dumps(found.to_dict()))["changes"][0].keys() == {"before", "after", "reason"}


def test_nothing_ruled_out_is_brought_in():
    pudding = Recipe("Rice Pudding", ("500 ml milk", "100 g pudding rice", "2 tbsp honey"))
    found = adapt(pudding, "vegan, soy-free, nut-free", "oats, maple syrup")
    assert found.recipe.ingredients == ("500 ml rice milk", "100 g pudding rice", "2 tbsp agave syrup")


def test_a_food_that_is_left_out_leaves_the_steps_too():
    salad = Recipe(
        "Salad",
        ("2 tomatoes", "1 cucumber", "1 tsp sumac"),
        steps=("Toss the tomatoes, cucumber and sumac.", "Sprinkle with more sumac."),
    )
    found = adapt(salad, avoid="sumac")
    assert (found.recipe.steps, found.changes[0].after) == (("Toss the tomatoes and cucumber.",), "")


def test_a_food_that_only_a_step_adds_is_replaced_there():
    toast = Recipe("Beans", ("400 g cooked white beans", "salt"), steps=("Stir in the butter and serve.",))
    found = adapt(toast, "vegan")
    assert found.fits and found.recipe.steps == ("Stir in the vegan butter and serve.",)


def test_a_serving_suggestion_is_adapted_too():
    found = adapt(
        Recipe("Dal", ("200 g lentils", "salt"), steps=("Simmer.", "Serve with naan.")), "gluten-free"
    )
    assert found.fits and found.recipe.steps[-1] == "Serve with gluten-free naan."


def test_another_meat_can_stand_in_for_a_roast():
    found = adapt(Recipe("Sunday Roast", ("1.5 kg pork loin joint", "salt")), "halal")
    assert found.recipe.ingredients[0] == "1.5 kg halal boneless leg of lamb"


def test_there_is_no_vegan_roast_chicken():
    roast = Recipe("Lemon Roast Chicken", ("1 whole chicken", "50 g butter", "1 lemon"))
    found = adapt(roast, "vegan")
    assert (found.fits, found.changes, found.recipe) == (False, (), roast)
    assert found.search.startswith("vegan lemon") and "chicken" not in found.search
    assert found.search in found.notes[-1]


def test_an_unknown_line_is_kept_and_named():
    found = adapt(Recipe("Stew", ("50 g butter", "100 g zorblax")), "vegan")
    assert not found.fits and "100 g zorblax" in found.recipe.ingredients
    assert any("zorblax" in note for note in found.notes)


def test_something_has_to_be_asked_for():
    with pytest.raises(RecipeSearchError, match="Name a diet"):
        adapt(CAKE)


def test_one_swap():
    assert one_swap(CAKE, "dairy-free").before == "100 g butter, softened"
    assert one_swap(CAKE, "vegan") is None
    assert one_swap(CAKE, "nut-free") is None


def agrees_with_check(recipes, seed):
    chance, fitted = random.Random(seed), 0
    for recipe in recipes:
        diets = chance.sample(list(all_diets()), chance.randint(1, 3))
        avoid = chance.sample(["mushrooms", "coconut", "tofu", "onion", "lemon"], chance.randint(0, 1))
        found = adapt(recipe, diets, avoid)
        exported = Recipe.from_dict(json.loads(json.dumps(found.to_dict()["recipe"])))
        assert check(exported, diets, avoid).fits == found.fits, (recipe.name, diets, avoid)
        fitted += found.fits
    return fitted / len(recipes)


def test_fits_always_agrees_with_check():
    assert agrees_with_check(starter_recipes()[::3], 0) > 0.7


def test_fits_agrees_with_check_on_real_recipes(real_data):
    recipes = random.Random(0).sample(read_recipes(real_data / "foodcom/RAW_recipes.csv"), 150)
    assert agrees_with_check(recipes, 1) > 0.6


def test_the_swaps_name_only_known_foods_and_cues():
    foods = load_lexicon().foods.keys()
    assert swaps_by_family().keys() <= foods
    assert all(cue(name).foods | cue(name).without <= foods for name in cue_table()["cues"])
    swaps = {swap for listed in swaps_by_family().values() for swap in listed}
    assert {name.lstrip("!") for swap in swaps for name in swap.when} <= cue_table()["cues"].keys()
    lines = {option.line.replace("{form}", "stock") for swap in swaps for option in swap.options}
    assert [line for line in lines if line and "{name}" not in line and not read_line(line).recognised] == []
