import re
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipe_search import Collection, Recipe, RecipeSearchError, read_recipes
from recipe_search.food.lexicon import load_lexicon


def ids(results):
    return [hit.recipe.id for hit in results.hits]


STUDY_QUERIES = {
    "beef steak dinner": ("steak|sirloin|beef", "^$"),
    "chicken italian pasta": (
        "chicken.*(pasta|penne|spaghetti|fettuc|linguine|rigatoni|noodle|lasagn)",
        "^$",
    ),
    "vegetarian salad healthy": ("salad", "chicken|bacon|tuna|anchov"),
}


def assert_sensible(collection):
    for query, (wanted, unwanted) in STUDY_QUERIES.items():
        for hit in collection.search(query, 5).hits:
            text = " ".join((hit.recipe.name, *hit.recipe.ingredients)).lower()
            assert re.search(wanted, f"{text} {text}") and not re.search(unwanted, text), (query, text)


def test_the_studys_queries_on_the_starter(starter):
    assert_sensible(starter)


def test_the_studys_queries_on_foodcom(real_data):
    folder = real_data / "foodcom"
    recipes = read_recipes(folder / "RAW_recipes.csv", interactions=folder / "RAW_interactions.csv")
    collection = Collection.build(recipes, "foodcom")
    assert collection.has_ratings and collection.rating_rule is None
    assert_sensible(collection)


def test_every_title_finds_its_recipe_first_or_says_why_not(starter):
    for recipe in starter.recipes():
        results = starter.search(recipe.name.upper(), 1)
        assert ids(results) == [recipe.id] or recipe.name in results.notes[0], recipe.name


def test_a_variety_that_no_recipe_has_falls_back_on_its_broader_food():
    glazed = Recipe("Glazed Ham", ("1 ham", "honey"), id="ham")
    collection = Collection.in_memory([Recipe("Pepper Steak", ("2 sirloin steaks", "pepper")), glazed], "two")
    results = collection.search("gammon steak")
    assert ids(results)[0] == "ham" and "No recipe here has “gammon”" in results.notes[0]


def test_a_diet_that_lines_cannot_prove_is_not_taken_for_a_filter(starter):
    results = starter.search("renal lamb curry")
    assert not results.understood.chips and "not checked for “renal”" in results.notes[0]
    assert "cannot show slaughter" in " ".join(starter.search("halal lamb curry").notes)
    assert not starter.search("bread with kosher salt").understood.diets


def test_a_time_in_an_exact_title_is_no_limit(with_starter):
    marmalade = Recipe("Five-Minute Marmalade", ("2 oranges", "sugar"), id="m", minutes=70)
    collection = with_starter(marmalade)
    results = collection.search("five minute marmalade")
    assert ids(results)[0] == "m" and results.understood.max_minutes is None
    assert "m" not in ids(collection.search("five minute marmalade", max_minutes=10))


def test_duplicates_show_once_and_stay_stored(soups):
    copy = replace(soups[0], id="copy", name="LEEK  soup!", minutes=10)
    collection = Collection.in_memory([*soups, copy], "test")
    assert len(collection) == 4 and len(collection.positions()) == 3
    assert len(ids(collection.search("soup"))) == 3
    assert ids(collection.search("soup", max_minutes=15)) == ["copy"]


def test_a_note_says_when_nothing_is_close(starter):
    for query in ("durian", "xqzzyv", "carburettor gasket"):
        results = starter.search(query)
        assert len(results.hits) == 10 and "nearest" in results.notes[0], query
    assert starter.search("a cosy dinner for a rainy night").notes == ()


def test_doubtful_recipes_rank_below_clear_ones_and_name_the_line():
    recipes = [
        Recipe("Onion Soup", ("4 onions", "1 litre stock"), id="stock"),
        Recipe("Odd Onion Soup", ("4 onions", "200 g zorblax"), id="odd"),
        Recipe("Carrot Mash", ("6 carrots",), id="clear"),
        Recipe("Topped Onion Soup", ("4 onions", "bacon (optional)"), id="optional"),
        Recipe("Either Onion Soup", ("4 onions", "chicken or vegetable stock"), id="choice"),
        Recipe("Fried Onion Soup", ("4 onions",), id="step", steps=("Fry the onions in bacon fat.",)),
    ]
    hits = Collection.in_memory(recipes, "test").search("vegetarian onion soup").hits
    assert hits[0].recipe.id == "clear"
    assert {hit.recipe.id: hit.doubts for hit in hits[1:]} == {
        "stock": ("1 litre stock",),
        "odd": ("200 g zorblax",),
    }
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


def test_words_outside_the_lexicon_can_be_excluded(soups):
    odd = Recipe("Odd Soup", ("2 zorblaxes", "water"), id="odd")
    collection = Collection.in_memory([*soups, odd], "test")
    assert "odd" in ids(collection.search("soup"))
    assert "odd" not in ids(collection.search("soup without zorblax"))
    assert "odd" not in ids(collection.search("soup", exclude=["Zorblax"]))


def test_an_empty_page_is_explained(soups):
    results = Collection.in_memory(soups, "test").search("vegan soup in 5 minutes")
    assert results.hits == ()
    assert "“vegan” leaves 1" in results.notes[0] and "2 here have none" in results.notes[0]


def test_calorie_limits_apply_only_where_there_is_nutrition(soups):
    unknown = Collection.in_memory(soups, "test").search("soup under 200 calories")
    assert len(unknown.hits) == 3 and "not applied" in unknown.notes[0]
    soups[:2] = replace(soups[0], calories=150), replace(soups[1], calories=450)
    assert ids(Collection.in_memory(soups, "test").search("soup under 200 calories")) == ["leek"]


def test_more_like_this(starter):
    results = starter.similar("buttermilk-pancakes", 3, diets=["egg-free"])
    assert "Pancakes" in results.hits[0].recipe.name
    assert "buttermilk-pancakes" not in ids(starter.similar("buttermilk-pancakes"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"query": "  "}, "empty"),
        ({"query": None}, "must be text"),
        ({"query": "soup " * 300}, "1,500 characters"),
        ({"query": "soup", "k": 0}, "1 to 1,000"),
        ({"query": "soup", "diets": ["keto"]}, "Choose from: vegetarian"),
        ({"query": "soup", "max_minutes": -5}, "1 minute or more"),
        ({"query": "soup", "min_rating": 7}, "0 to 5"),
    ],
)
def test_bad_arguments_are_explained(starter, arguments, cause):
    with pytest.raises(RecipeSearchError, match=cause):
        starter.search(**arguments)


FAMILIES = [
    "cheese",
    "dairy",
    "egg",
    "nut",
    "fish",
    "shellfish",
    "pork",
    "beef",
    "onion",
    "tomato",
    "mushroom",
]
PHRASINGS = ["{} without {}", "{}, no {}", "{} -{}", "{}, I'm allergic to {}", "{} that doesn't contain {}"]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.data(), st.sampled_from(FAMILIES), st.sampled_from(PHRASINGS))
def test_no_member_of_an_excluded_family_appears(data, family, phrasing):
    members = data.draw(
        st.lists(st.sampled_from(sorted(load_lexicon().names_in(family))), min_size=1, max_size=8)
    )
    recipes = [Recipe("House Stew", ("1 cup rice", f"200 g {member}, chopped")) for member in members]
    collection = Collection.in_memory([*recipes, Recipe("Plain Rice", ("1 cup rice",), id="plain")], "test")
    assert ids(collection.search(phrasing.format("stew", family))) == ["plain"]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(query=st.text(max_size=40).filter(lambda text: any(map(str.isalnum, text))))
def test_any_query_is_answered_within_its_filters(starter, query):
    results = starter.search(query, 5, diets=["vegetarian"], max_minutes=20)
    assert len(set(ids(results))) == 5 or "meet" in " ".join(results.notes)
    assert len(results.hits) == 5 or len(results.understood.chips) > 2
    for hit in results.hits:
        assert hit.recipe.minutes <= 20 and not re.search(
            r"\b(bacon|chicken|tuna)\b", hit.recipe.name.lower()
        )
    found = starter.search(f"pancakes ; {query}", 20)
    assert any("Pancake" in hit.recipe.name for hit in found.hits) or found.understood.chips


def test_importing_and_searching_load_nothing_heavy():
    script = (
        "import sys, recipe_search; recipe_search.Collection.open().search('soup');"
        "print(sorted({'torch', 'gradio', 'transformers', 'pandas'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
