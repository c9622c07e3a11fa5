"""No layout hides a food, and no harmless line raises a doubt."""

import random
import time

import pytest

from recipe_search import Recipe, check
from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen.classify import judge
from recipe_search.kitchen.reading import analyse_input
from recipe_search.sources.read import read_recipes, read_stream

MEATS = (
    "200 g bacon",
    "2 chicken breasts",
    "4 anchovy fillets",
    "1 lb ground beef",
    "pancetta",
    "3 tbsp fish sauce",
)
WRAPPED = (
    "{}",
    "- {}",
    "**{}**",
    "<li>{}</li>",
    "Tip: add {}",
    "Cooked: {}",
    "Start with {}.",
    "Then add {} and stir.",
)
LAYOUTS = (
    lambda name, lines, steps: [name, "", "Ingredients", *lines, "", "Method", *steps],
    lambda name, lines, steps: [*lines, "", *steps],
    lambda name, lines, steps: [name, "Equipment", "a pan", "", "For the rest", *lines, "Notes", "Freezes."],
    lambda name, lines, steps: ["Home | Shop | About", name, "Ingredients:", *lines, "Comments", "Lovely!"],
    lambda name, lines, steps: [
        f"# {name}",
        "## Ingredients",
        *lines,
        "## Steps",
        *steps,
        "## Notes",
        "None.",
    ],
)


def verdict(text):
    return judge(analyse_input(text), None).verdict


@pytest.fixture(scope="module", params=["starter", "real"])
def meatless(request, starter):
    if request.param == "starter":
        recipes = starter.recipes()
    else:
        recipes = read_recipes(request.getfixturevalue("real_data") / "foodcom/RAW_recipes.csv")
    sample = random.Random(0).sample(recipes, 300)
    return [recipe for recipe in sample if verdict(recipe) == "vegetarian"]


def test_a_meat_line_anywhere_in_any_layout_is_never_passed(meatless):
    chance, passed = random.Random(1), []
    for recipe in meatless * 3:
        lines = chance.choice(LAYOUTS)(recipe.name, recipe.ingredients, recipe.steps)
        meat = chance.choice(WRAPPED).format(chance.choice(MEATS))
        lines.insert(chance.randrange(len(lines) + 1), meat)
        text = "\n".join(lines)
        if verdict(text) == "vegetarian":
            passed.append((meat, text))
    assert not passed, passed


@pytest.mark.parametrize("joiner", [" ", ", ", " + ", " / ", "; "])
def test_meat_in_a_list_on_one_line_is_never_passed(meatless, joiner):
    chance, passed = random.Random(2), []
    for recipe in meatless:
        lines = [*recipe.ingredients, "1 cup vegan mayo", "parsley (optional)", chance.choice(MEATS)]
        chance.shuffle(lines)
        if verdict(text := joiner.join(lines) + chance.choice(["", " #vegetarian"])) == "vegetarian":
            passed.append(text)
    assert not passed, passed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 cup vegan mayo 4 rashers bacon 1 lettuce", "not_vegetarian"),
        ("is this vegetarian? it has pancetta and leeks", "not_vegetarian"),
        ("leeks, cream and bacon on toast #vegetarian", "not_vegetarian"),
        ("fries, bacon, jalapenos (optional)", "not_vegetarian"),
        ("bacon, jalapenos (optional)", "not_vegetarian"),
        ("rice, served with chicken tikka, naan", "not_vegetarian"),
        ("bacon, rice, peas or beans", "not_vegetarian"),
        ("Pie\nEquipment\na tin\nFilling\n200 g beef\n1 onion", "not_vegetarian"),
        ("Salad\nCooked: 200 g ham\n1 lettuce\n2 eggs", "not_vegetarian"),
        ("Stew\n2 leeks\n1 tsp chilli\n(optional)\n2 chicken legs", "not_vegetarian"),
        ("Stew\n2 leeks\n100 g bacon\n(optional)\n2 carrots", "depends"),
        ("Stew\n2 leeks\n2 carrots\n\nVariations:\n100 g bacon", "depends"),
        ("Stew\nIngredients\n1/2x\nDeselect All\n2 leeks\nfinely chopped\n2 carrots", "vegetarian"),
        ("Stew\nIngredients\nPrevent your screen from going dark\n2 leeks\n2 carrots", "vegetarian"),
        ("Ingredients: sugar, water, colours (150a, 120), salt", "not_vegetarian"),
        ("Hash\n2 leeks\n3 potatoes\n1. Parboil the potatoes.\n2. Tint with paprika.", "vegetarian"),
        ("2 No Chicken Kievs\n200 g peas", "vegetarian"),
    ],
)
def test_wordings_that_users_reported(text, expected):
    assert verdict(text) == expected


def test_a_markdown_file_is_read_as_its_paste_is():
    text = "# Soup\nFry 200 g bacon first.\n## Ingredients\n- 2 leeks\n## Method\nSimmer.\n"
    (recipe,) = read_stream(text.encode())
    assert verdict(recipe) == verdict(text) == "not_vegetarian"


@pytest.mark.parametrize("line", ["see recipe card", "made fresh daily"])
def test_a_list_that_names_no_food_clears_nothing(line):
    assert set(check(Recipe("House pie", (line,))).allergens.values()) == {"may_contain"}


def test_time_grows_in_step_with_the_method():
    steps = tuple(f"Fry {number} g bacon with no peanuts, and cover with stock." for number in range(600))
    started = time.process_time()
    assert verdict(Recipe("Supper", ("2 eggs",), steps=steps)) == "not_vegetarian"
    assert time.process_time() - started < 5


def test_text_without_food_is_refused():
    with pytest.raises(RecipeSearchError, match="does not look like a recipe"):
        verdict("Is this vegetarian? I really cannot tell.")


@pytest.mark.parametrize(
    "words",
    [
        "last night's chicken",
        "way too much bacon",
        "we cure our own bacon",
        "prep for tomorrow: chicken",
        "try my chicken curry",
        "oh I forgot the bacon",
        "not much bacon",
        "skip the bacon for a veggie version",
        "without the anchovies it's just not the same",
        "nothing better than bacon",
        "as well as bacon",
        "as soon as the bacon is crisp",
        "my take on chicken curry",
        "fry up like some bacon",
        "its just like bacon and stuff",
        "I think it's chicken stock",
        "the waiter told me it was chicken stock",
        "so good with crispy bacon on top",
        "best in duck fat",
        "that chicken thing",
        "a lamb joint",
        "chicken made by my mum",
        "then chicken season it well",
        "then chicken place in the oven",
        "pork mince shaped into balls",
        "the kids ate all the bacon so I used the grease",
        "I forgot to leave out the bacon",
        "they keep telling me to ditch the lard. Not happening",
        "very much not fake beef",
        "despite the bacon it is light",
    ],
)
def test_meat_near_words_that_make_it_sound_absent_is_not_passed(words):
    assert verdict(f"it has rice, peas, onion and butter. {words}") != "vegetarian"
