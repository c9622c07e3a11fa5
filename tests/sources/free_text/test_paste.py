import time
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipe_search.errors import RecipeSearchError
from recipe_search.limits import PASTE_CHARS
from recipe_search.recipe import UNTITLED
from recipe_search.sources.free_text.paste import parse_paste

PAGE = """Leek soup
Jump to Recipe
Serves 4 | Prep: 10 min | Cook: 1 hr

My grandmother kept chickens, and made this on the days when it rained.

INGREDIENTS
▢ 3 leeks, sliced
▢ 1 litre stock (vegetable)
For the topping:
▢ chives

Method
1. Soften the leeks in a wide pan and then
pour in all of the hot stock.
2. Blend.

Tip: it freezes well.
Tags: soup, winter
You may also like: Chicken pie
"""
SEEDED = settings(derandomize=True, max_examples=150, deadline=None)
LISTED = st.sampled_from(
    [
        "2 onions",
        "200g bacon",
        "½ tsp salt",
        "3 1/2 pounds pork ribs, halved crosswise, preferably by a butcher, and then cut into pieces",
        "2 to 3 chicken thighs, or as many as you think that your family will eat",
        "a pinch of zorblax",
        "Brown sugar",
        "Roast chicken, shredded",
        "imitation crab",
        "Good bacon for frying",
        "Pair of kippers",
    ]
)


def test_a_copied_page():
    recipe = parse_paste(PAGE)
    assert (recipe.name, recipe.minutes, recipe.servings) == ("Leek soup", 70, "4")
    assert recipe.ingredients == (
        "3 leeks, sliced",
        "1 litre stock (vegetable)",
        "For the topping:",
        "chives",
    )
    assert recipe.steps == ("Soften the leeks in a wide pan and then pour in all of the hot stock.", "Blend.")
    assert recipe.description.startswith("My grandmother")
    assert (recipe.notes, recipe.tags) == ("it freezes well.", ("soup", "winter"))


@pytest.mark.parametrize(
    ("text", "name", "ingredients"),
    [
        ("eggs\nbacon\ntoast", UNTITLED, ("eggs", "bacon", "toast")),
        ("Bacon\n2 eggs\n1 tomato", UNTITLED, ("Bacon", "2 eggs", "1 tomato")),
        ("Burgers\n1 tin black beans\n1 onion", "Burgers", ("1 tin black beans", "1 onion")),
        ("soup - onion, celery, 1,5 l stock", "soup", ("onion", "celery", "1,5 l stock")),
        ("sausages, vegan, peas, chips", UNTITLED, ("sausages, vegan", "peas", "chips")),
        ("Fry an onion, then add rice. Good with lamb.", UNTITLED, ("an onion", "rice")),
    ],
)
def test_without_headings(text, name, ingredients):
    recipe = parse_paste(text)
    assert (recipe.name, recipe.ingredients) == (name, ingredients)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "no text"),
        ("https://example.com/soup", "link"),
        ("The meeting is on Tuesday. Please bring the report.", "does not look like a recipe"),
        ("x" * (PASTE_CHARS + 1), "limit"),
    ],
    ids=["empty", "link", "no recipe", "too long"],
)
def test_refusals_say_what_to_do(text, message):
    with pytest.raises(RecipeSearchError, match=message):
        parse_paste(text)


def test_another_language_is_read_for_search():
    assert len(parse_paste("Pfannkuchen\n200 g Mehl\n300 ml Milch\n2 Eier").ingredients) == 3


@SEEDED
@given(
    st.lists(LISTED, max_size=6),
    st.sampled_from(["", "- ", "• ", "1. ", "▢ "]),
    st.sampled_from(["", "Supper\n", "Supper\n\nWe ate this every week when I was small.\n\nIngredients:\n"]),
    st.sampled_from(["", "\n\nFry it all gently.", "\nMethod\nFry."]),
)
def test_no_listed_line_is_lost(lines, bullet, before, after):
    lines = ["100 g rice", "2 carrots", *lines]
    recipe = parse_paste(before + "\n".join(bullet + line for line in lines) + after)
    assert list(recipe.ingredients) == lines


@SEEDED
@given(st.lists(st.text(max_size=12) | LISTED | st.sampled_from(["\n", ", ", "Method:", "Ingredients"])))
def test_any_text_gives_a_recipe_or_a_message(pieces):
    text = "".join(pieces)
    with suppress(RecipeSearchError):
        assert all(parse_paste(text).ingredients)
    recipe = parse_paste(f"Supper\n\nIngredients\n100 g rice\n2 carrots\n\n{text}")
    assert (recipe.name, recipe.ingredients[:2]) == ("Supper", ("100 g rice", "2 carrots"))


@pytest.mark.parametrize("unit", ["salt, ", "2 onions\n", "(", "a", "chicken or ", "# ", "Fry the rice "])
def test_time_grows_in_step_with_length(unit):
    started = time.process_time()
    parse_paste("2 eggs\n1 onion\n" + unit * (60_000 // len(unit)))
    assert time.process_time() - started < 4
