"""Faults that users of other recipe tools report, each ruled out."""

import re

import pytest

from recipe_search import Collection, Recipe
from recipe_search.search import warm_up


def names(results):
    return [hit.recipe.name for hit in results.hits]


def listing(results, pattern):
    """The ingredient lines of the hits that match."""
    lines = (line for hit in results.hits for line in hit.recipe.ingredients)
    return [line for line in lines if re.search(pattern, line, re.IGNORECASE)]


def test_pancakes_without_eggs(starter):
    results = starter.search("pancakes without eggs")
    assert all("Pancakes" in name for name in names(results)[:3])
    assert not listing(results, r"\beggs?\b(?!-free)")
    assert [chip.label for chip in results.understood.chips] == ["no eggs"]


@pytest.mark.parametrize(
    ("query", "varieties"),
    [("pasta no cheese", "parmesan|ricotta|feta|cheese"), ("slaw no vinegar", "vinegar")],
)
def test_an_exclusion_covers_varieties(starter, query, varieties):
    assert listing(starter.search(query.split(" no ")[0]), varieties)
    results = starter.search(query)
    assert len(results.hits) == 10
    assert not listing(results, varieties)


def test_diets_need_no_tags():
    cake = Recipe("Sponge Cake", ("200 g flour", "200 g sugar", "4 eggs"))
    meringue = Recipe("Meringue", ("4 egg whites", "200 g sugar"))
    assert names(Collection.in_memory([cake, meringue], "up").search("gluten free dessert")) == ["Meringue"]


def test_only_exclusions_give_a_full_page(starter):
    results = starter.search("no onions")
    assert len(results.hits) == 10
    assert not listing(results, "onion|shallot")


def test_the_last_word_of_a_long_title(with_starter):
    gumbo = Recipe("Big Batch Rainy Sunday Okra Gumbo", ("500 g okra", "1 onion", "2 tbsp flour", "rice"))
    found = names(with_starter(gumbo).search("gumbo"))
    assert all("Gumbo" in name for name in found[: found.index(gumbo.name) + 1])


@pytest.mark.parametrize("query", ["soup lentil", "lentil soups"])
def test_word_order_and_plurals(with_starter, query):
    soup = Recipe("Lentil Soup", ("250 g lentils", "1 onion", "2 carrots", "1 litre water"))
    assert "Lentil Soup" in names(with_starter(soup).search(query, 3))


def test_messy_ingredients_are_searched(soups):
    bowl = Recipe("Friday Bowl", ("1 cup rice", "2 heaped tbsp runny tahini", "some greens"))
    assert names(Collection.in_memory([*soups, bowl], "up").search("tahini"))[0] == "Friday Bowl"


def test_accents(starter):
    assert names(starter.search("creme brulee"))[0].lower() == "crème brûlée"
    salsas = [Recipe("Hot Salsa", ("4 tomatoes", "1 jalapeño")), Recipe("Mild Salsa", ("4 tomatoes",))]
    assert names(Collection.in_memory(salsas, "up").search("salsa no jalapeno")) == ["Mild Salsa"]


def test_an_unknown_time_meets_no_limit(with_starter):
    results = with_starter(Recipe("Curry", ("1 onion", "curry powder"))).search("curry in 30 minutes")
    assert len(results.hits) == 10
    assert all(0 < hit.recipe.minutes <= 30 for hit in results.hits)


def test_pantry_puts_full_matches_first_and_says_what_else_is_needed():
    recipes = [
        Recipe("Feast", ("4 eggs", "2 potatoes", "1 onion", "chorizo", "1 red pepper", "parsley")),
        Recipe("Boiled Eggs", ("2 eggs", "water")),
        Recipe("Tortilla", ("6 eggs", "3 potatoes", "1 onion", "olive oil", "salt")),
    ]
    results = Collection.in_memory(recipes, "up").search("I have eggs, potatoes, onion")
    assert names(results) == ["Tortilla", "Feast", "Boiled Eggs"]
    assert [hit.missing for hit in results.hits] == [
        ("olive oil",),
        ("chorizo", "1 red pepper", "parsley"),
        (),
    ]


def test_an_unmatched_pantry_item_is_named(with_starter):
    bake = Recipe("Winter Bake", ("2 leeks", "100 g feta", "200 g pearl barley"))
    results = with_starter(bake).search("leek, feta, barley, durian")
    assert names(results)[0] == "Winter Bake"
    assert "durian" in results.notes[0]


def test_egg_noodles_are_noodles(starter):
    results = starter.search("egg noodles with tofu")
    assert len(results.hits) == 10
    assert all(re.search("noodle|tofu", " ".join(hit.recipe.ingredients)) for hit in results.hits[:5])
    assert not any("Omelette" in name for name in names(results))


def test_a_conflict_is_explained(starter):
    results = starter.search("vegetarian bacon pasta")
    assert results.hits
    assert not listing(results, "bacon|pancetta|guanciale")
    assert "Bacon conflicts with “vegetarian”" in results.notes[0]


def test_a_label_does_not_override_ingredients(with_starter):
    chili = Recipe("Vegetarian Chili", ("2 cans beans", "2 cups beef broth"), id="liar", tags=("vegetarian",))
    results = with_starter(chili).search("vegetarian chili", 100)
    assert "liar" not in [hit.recipe.id for hit in results.hits]
    assert "“Vegetarian Chili” has that title, but is hidden" in results.notes[0]


def test_honey_is_not_vegan(with_starter):
    results = with_starter(Recipe("Granola", ("300 g oats", "4 tbsp honey"))).search("vegan granola")
    assert "Granola" in names(results)[0]
    assert not listing(results, "honey")


def test_nut_free_keeps_false_nuts():
    foods = ["nutmeg", "butternut squash", "water chestnuts", "tigernuts"]
    recipes = [Recipe(food, (f"100 g {food}",)) for food in [*foods, "walnuts", "pesto"]]
    assert sorted(names(Collection.in_memory(recipes, "up").search("nut-free"))) == sorted(foods)


def test_a_common_word_still_counts_beside_a_rare_one():
    recipes = [Recipe(f"Number {n}", ("flour", f"{n} g salt")) for n in range(400)]
    collection = Collection.in_memory([Recipe("Jelly", ("flour", "quince")), *recipes], "pantry")
    results = collection.search("quince flour", exclude=["quince"])
    assert results.hits and not any("close" in note for note in results.notes)


def test_a_warmed_up_collection_answers_as_a_cold_one(starter, monkeypatch):
    cold = Collection.build(starter.recipes(range(150)), "cookbook")
    monkeypatch.setattr(warm_up, "LARGE", 100)
    warm = Collection.open("cookbook")
    for query in ("onions", "vegan chicken curry", "I have eggs and leeks", "soup, no tomato"):
        assert warm.search(query).to_dict() == cold.search(query).to_dict()
