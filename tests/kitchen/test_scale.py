import gzip
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen.nutrition import nutrition
from recipe_search.kitchen.plain_text import text_lines
from recipe_search.kitchen.scale import scale
from recipe_search.recipe import Recipe


def line(text, **options):
    return scale(Recipe("Dish", (text, "salt")), **options).ingredients[0]


def step(text, **options):
    return scale(Recipe("Dish", ("3 eggs", "1 onion", "salt"), steps=(text,)), **options).steps[0]


@pytest.mark.parametrize(
    ("before", "times", "after"),
    [
        ("1 egg", 2, "2 eggs"),
        ("2 bay leaves", 0.5, "1 bay leaf"),
        ("1 garlic clove, crushed", 3, "3 garlic cloves, crushed"),
        ("1 chicken breast half", 2, "2 chicken breast halves"),
        ("1 leg of lamb", 2, "2 legs of lamb"),
        ("½ cup milk", 3, "1½ cups milk"),
        ("3/4 cup milk", 0.5, "6 tablespoons milk"),
        ("1 3/4 cups milk", 0.5, "3/4 cup plus 2 tablespoons milk"),
        ("1 tbsp oil", 1 / 3, "1 tsp oil"),
        ("2 tsp oil", 3, "2 tbsp oil"),
        ("250g flour", 1 / 3, "85g flour"),
        ("750g flour", 2, "1.5kg flour"),
        ("1 lb 4 oz beef", 2, "2 1/2 lb beef"),
        ("1/3 cup plus 1/2 tbsp sugar", 2, "2/3 cup plus 1 tbsp sugar"),
        ("1 sweet onion such as Vidalia", 2, "2 sweet onions such as Vidalia"),
        ("2-3 carrots", 2, "4-6 carrots"),
        ("100g/3½oz butter", 2, "200g/7oz butter"),
        ("2 1/2 cups half and half", 2, "5 cups half and half"),
        ("1 tbsp fresh thyme or 1 tsp dried", 2, "2 tbsp fresh thyme or 2 tsp dried"),
        ("Juice of half a lemon", 4, "Juice of 2 lemons"),
        ("Pinch of salt", 2, "2 pinches of salt"),
        ("a pinch of salt", 0.5, "a pinch of salt"),
        ("1 (14 oz) can tomatoes", 2, "2 (14 oz) cans tomatoes"),
        ("1 14-ounce can tomatoes", 2, "2 x 14-ounce cans tomatoes"),
        ("400g tin tomatoes", 2, "2 x 400g tins tomatoes"),
        ("2 salmon fillets (150g each)", 2, "4 salmon fillets (150g each)"),
        ("2 onions (about 300g)", 2, "4 onions (about 600g)"),
        ("100g 70% chocolate", 2, "200g 70% chocolate"),
        ("200g 00 flour", 2, "400g 00 flour"),
        ("1 squash, cut into 2 cm pieces", 2, "2 squash, cut into 2 cm pieces"),
        ("1 lemon, cut into 8 wedges", 2, "2 lemons, cut into 8 wedges"),
    ],
)
def test_multiplying(before, times, after):
    assert line(before, times=times) == after


@pytest.mark.parametrize(
    ("before", "units", "after"),
    [
        ("2 cups flour", "metric", "250 g flour"),
        ("1 cup milk", "metric", "240 ml milk"),
        ("1 lb. beef", "metric", "450 g beef"),
        ("1 stick butter", "metric", "115 g butter"),
        ("2 oz gin", "metric", "60 ml gin"),
        ("1 tsp salt", "metric", "1 tsp salt"),
        ("1 cup (120g) flour", "metric", "120 g flour"),
        ("1 (14 oz) can tomatoes", "metric", "1 (14 oz) can tomatoes"),
        ("100g/3½oz butter", "metric", "100g butter"),
        ("100g/3½oz butter", "us", "3½ oz butter"),
        ("200g caster sugar", "us", "1 cup caster sugar"),
        ("300ml cream", "us", "1 1/4 cups cream"),
        ("500g beef", "us", "1 lb 2 oz beef"),
        ("5 ml vanilla extract", "US", "1 tsp vanilla extract"),
    ],
)
def test_converting(before, units, after):
    assert line(before, units=units) == after


@pytest.mark.parametrize(
    ("before", "units", "after"),
    [
        ("Bake at 350°F for 25 minutes.", "metric", "Bake at 180°C for 25 minutes."),
        ("Heat the oven to 425 degrees.", "metric", "Heat the oven to 220°C."),
        ("Heat to 350 degrees F (175 degrees C).", "metric", "Heat to 175 degrees C."),
        ("Heat the oven to 200C/180C fan/gas 6.", "us", "Heat the oven to 400°F/350°F fan/gas 6."),
        ("Heat the oven to 200C/400F/Gas 6.", "us", "Heat the oven to 400F/Gas 6."),
        ("Heat the oven to 180°C (160°C fan).", "us", "Heat the oven to 350°F/325°F fan."),
        ("Bake at gas mark 4.", "us", "Bake at 350°F (gas mark 4)."),
        ("Bake at 350-375°F.", "metric", "Bake at 180-190°C."),
        ("Roast until it reaches 165°F.", "metric", "Roast until it reaches 74°C."),
        ("Boil until a thermometer reads 250°F.", "metric", "Boil until a thermometer reads 121°C."),
        ("Turn the 9-inch pan 180 degrees.", "us", "Turn the 9-inch pan 180 degrees."),
        ("Add 1 cup milk, 1/4 cup at a time.", "metric", "Add 240 ml milk, 60 ml at a time."),
    ],
)
def test_converting_steps(before, units, after):
    assert step(before, units=units) == after


def test_steps_repeat_the_new_amounts_and_keep_what_is_no_amount():
    assert step("Beat 1 egg with 100g sugar.", times=2) == "Beat 2 eggs with 200g sugar."
    for same in (
        "Bake at 180C for 20 minutes in a 2-quart dish.",
        "Line a 12 cup muffin tin.",
        "Put 1 tbsp jam on each, and cut into 8 squares.",
        "Add 1/2 the onion.",
    ):
        assert step(same, times=2) == same


@pytest.mark.parametrize(
    ("before", "options", "after", "eggs"),
    [
        ("4", {"servings": 6}, "6", "3 eggs"),
        ("Serves 4-6", {"servings": 8}, "8", "4 eggs"),
        ("Serves 4-6", {"times": 2}, "Serves 8-12", "4 eggs"),
        ("1 loaf (12 slices)", {"servings": 24}, "2 loaves (24 slices)", "4 eggs"),
        ("4 (1 cup each)", {"times": 0.5}, "2 (1 cup each)", "1 egg"),
        ("", {"times": 2}, "", "4 eggs"),
    ],
)
def test_servings(before, options, after, eggs):
    scaled = scale(Recipe("Dish", ("2 eggs",), servings=before, calories=80), **options)
    assert (scaled.servings, scaled.ingredients, scaled.calories) == (after, (eggs,), 80)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"servings": 4}, "--times instead"),
        ({"servings": 4, "times": 2}, "Choose one"),
        ({"servings": 0}, "above 0"),
        ({"times": float("nan")}, "--times must"),
        ({"units": "cubits"}, "metric or us"),
    ],
)
def test_mistakes(options, message):
    with pytest.raises(RecipeSearchError, match=message):
        scale(Recipe("Bread", ("500 g flour",), servings="1 loaf"), **options)


def test_the_text_of_a_recipe_can_be_pasted_back():
    recipe = Recipe("Toast", ("2 slices bread", "10 g butter"), steps=("Toast the bread.",), servings="2")
    again = scale("\n".join(text_lines(recipe)), servings=4)
    assert (again.name, again.ingredients, again.steps) == (
        "Toast",
        ("4 slices bread", "20 g butter"),
        recipe.steps,
    )


def assert_properties(recipe):
    assert scale(recipe, servings=4) == recipe
    before, after = nutrition(recipe).total.kcal, nutrition(scale(recipe, times=2)).total.kcal
    assert after == pytest.approx(2 * before, rel=0.02, abs=0.3), recipe.ingredients


LINES = st.builds(
    "{} {} {}".format,
    st.sampled_from(["1", "7", "125", "1/3", "1 1/2", "¾", "2.25", "2-3", "half a", "2 x"]),
    st.sampled_from(
        ["g", "kg", "oz", "lb", "ml", "cups", "tbsp", "tsp", "(14 oz) can", "400g tin", "handful"]
    ),
    st.sampled_from(["flour", "milk", "chickpeas, drained", "oil, for frying", "cooked rice", "butter"]),
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(LINES, min_size=1, max_size=4))
def test_once_changes_nothing_and_twice_doubles_the_estimate(lines):
    assert_properties(Recipe("Dish", (*lines, "1 large onion"), servings="4"))


@pytest.mark.parametrize("source", ["allrecipes", "epicurious"])
def test_the_same_holds_for_real_recipes(real_data, source):
    with gzip.open(real_data / f"{source}.jsonl.gz", "rt", encoding="utf-8") as file:
        rows = map(json.loads, random.Random(0).sample(file.readlines(), 150))
    for row in rows:
        assert_properties(
            Recipe(row["title"], tuple(row["ingredients"]), steps=tuple(row["directions"]), servings="4")
        )
