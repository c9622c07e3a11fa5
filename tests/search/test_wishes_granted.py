import random
import re
from dataclasses import replace

import pytest

from recipe_search import Collection, Recipe, RecipeSearchError


def ids(results):
    return [hit.recipe.id for hit in results.hits]


def names(results):
    return [hit.recipe.name.lower() for hit in results.hits]


def test_what_goes_with_a_dish_is_not_that_dish(starter):
    hits = starter.search("what goes with salmon", 5).hits
    assert len(hits) == 5 and not any("salmon" in " ".join(hit.recipe.ingredients) for hit in hits)


def test_few_ingredients_and_no_oven(starter):
    hits = starter.search("6 ingredient dessert, no oven", 5).hits
    assert len(hits) == 5
    for hit in hits:
        assert len(hit.recipe.ingredients) <= 6 and not re.search(r"\boven\b", " ".join(hit.recipe.steps))


def test_both_alternatives_are_shown(starter):
    found = " ".join(names(starter.search("pancakes or curry", 4)))
    assert "pancake" in found and "curry" in found


def test_a_leftover_is_made_into_something():
    recipes = [
        Recipe("Boiled Rice", ("1 cup rice", "water"), id="plain"),
        Recipe("Egg Fried Rice", ("2 cups cooked rice", "2 eggs", "peas", "soy sauce"), id="fried"),
    ]
    assert ids(Collection.in_memory(recipes, "two").search("use up leftover rice"))[0] == "fried"


def test_a_part_alone_comes_before_the_whole():
    recipes = [
        Recipe("Egg Yolk Omelette", ("2 egg yolks", "2 eggs"), id="whole"),
        Recipe("Custard", ("4 egg yolks", "milk", "sugar"), id="yolks"),
    ]
    assert ids(Collection.in_memory(recipes, "two").search("just egg yolks"))[0] == "yolks"


def test_steps_addresses_phrases_and_the_start_of_a_word_are_found(soups):
    parcels = Recipe("Parcels", ("spinach", "40 g brown butter"), id="x", steps=("Good in a lunchbox.",))
    biscuits = Recipe("Brown Sugar Butter Biscuits", ("butter", "brown sugar"), id="y")
    stew = Recipe("Ratatouille", ("aubergine",), id="z", url="https://www.wrenfield.example/9")
    collection = Collection.in_memory([*soups, parcels, biscuits, stew], "test")
    for query, first in {"lunchbox": "x", "wrenfield": "z", "ratat": "z"}.items():
        assert ids(collection.search(query))[0] == first, query
    assert ids(collection.search('"brown butter"')) == ["x"]


def test_pages_follow_on_and_sorting_keeps_to_the_subject(starter):
    first, second = (starter.search("soup", 5, offset=offset) for offset in (0, 5))
    assert ids(first) + ids(second) == ids(starter.search("soup")) and first.more
    assert not starter.search("soup", offset=len(starter)).hits
    quickest = starter.search("soup", 5, sort="time")
    minutes = [hit.recipe.minutes for hit in quickest.hits]
    assert minutes == sorted(minutes) and minutes[0] <= min(hit.recipe.minutes for hit in first.hits)
    assert (
        sum(
            "soup" in name or "soup" in hit.recipe.tags
            for name, hit in zip(names(quickest), quickest.hits, strict=True)
        )
        >= 3
    )
    with pytest.raises(RecipeSearchError, match="relevance, rating, time"):
        starter.search("soup", sort="price")


def test_sorting_by_rating_puts_the_unrated_last(soups):
    rated = [replace(soups[0], rating=3.5, votes=4), replace(soups[2], rating=5, votes=2)]
    unrated = Recipe("Pea Soup", ("peas",), id="pea")
    assert ids(Collection.in_memory([unrated, *rated], "test").search("soup", sort="rating")) == [
        "ham",
        "leek",
        "pea",
    ]


def test_without_a_subject_the_dishes_are_varied(with_starter):
    odd = [Recipe(f"{n} Minute Dinner", ("1 cup rice",), minutes=n) for n in range(1, 12)]
    found = names(with_starter(*odd).search("no onions"))
    assert not any(name[0].isdigit() for name in found)
    assert len({name.split()[-1] for name in found}) >= 8


def test_a_time_limit_without_times_offers_a_way_out(soups):
    collection = Collection.in_memory(soups[1:], "untimed")
    results = collection.search("soup in 30 minutes")
    assert not results.hits and "gives a time" in results.notes[0]
    assert collection.search("soup in 30 minutes", ignore=[results.offers[0].key]).hits


def test_undoing_the_words_leaves_an_argument_binding(starter):
    results = starter.search("soup in 30 minutes", ignore=["typed:minutes"], max_minutes=45)
    assert results.understood.max_minutes == 45


def test_a_facet_filters(starter):
    hits = starter.search("lemon", 5, facets=["dessert"]).hits
    assert hits and not any(re.search("chicken|garlic", " ".join(hit.recipe.ingredients)) for hit in hits)
    with pytest.raises(RecipeSearchError, match="no facet called"):
        starter.search("lemon", facets=["zorblax"])


def test_a_line_is_owned_only_when_all_of_it_is():
    lines = ("2 carrots", "frozen peas and carrots", "1 ham bone", "cream cheese", "cheddar or feta", "salt")
    recipes = [Recipe("Hotpot", lines, id="all"), Recipe("Carrots", ("2 carrots", "salt"), id="few")]
    hits = Collection.in_memory(recipes, "two").search("fridge: carrots, ham, cheese").hits
    needs = {hit.recipe.id: (hit.missing, hit.has_everything) for hit in hits}
    assert needs == {"all": (lines[1:4], False), "few": ((), True)}


def test_the_very_food_comes_before_a_kind_of_it_and_another_product_is_lacking():
    recipes = [
        Recipe("Bake", ("ciabatta", "milk"), id="kind"),
        Recipe("Pudding", ("bread", "low fat milk", "2 eggs"), id="named"),
        Recipe("Treat", ("bread", "chocolate milk"), id="other"),
    ]
    hits = Collection.in_memory(recipes, "three").search("my pantry has bread and milk").hits
    needs = [(hit.recipe.id, hit.missing) for hit in hits]
    assert needs == [("named", ("2 eggs",)), ("kind", ()), ("other", ("chocolate milk",))]


@pytest.mark.parametrize(
    ("query", "together", "apart"),
    [
        ("tinned salmon", ("1 can salmon",), ("1 salmon fillet", "1 can tomatoes")),
        ("broccoli stalks", ("4 broccoli stems",), ("broccoli, stalks discarded", "2 celery stalks")),
        ("courgette flowers", ("8 zucchini blossoms",), ("2 courgettes", "edible flowers")),
    ],
)
def test_a_part_or_form_must_stand_in_its_foods_line(query, together, apart):
    food = re.sub("tinned | stalks| flowers", "", query)
    recipes = [
        Recipe(f"Easy {food}", apart, id="apart"),
        Recipe(f"Golden {food} fritters", (*together, "flour", "eggs"), id="together"),
    ]
    assert ids(Collection.in_memory(recipes, "two").search(query))[0] == "together"


def test_nutrition_limits_say_where_each_figure_came_from():
    recipes = [
        Recipe("Chicken", ("400 g chicken breast",), id="estimated", servings="2"),
        Recipe("Stated", ("400 g chicken breast",), id="stated", servings="2", calories=300),
        Recipe("Rich", ("400 g chicken breast",), id="rich", servings="2", calories=900),
        Recipe("Rice", ("100 g rice",), id="rice", servings="2"),
        Recipe("Vague", ("chicken",), id="vague"),
    ]
    results = Collection.in_memory(recipes, "test").search("high protein, under 500 calories")
    figures = {hit.recipe.id: hit.figures for hit in results.hits}
    assert figures.keys() == {"estimated", "stated"}
    assert "estimated" in figures["estimated"][0] and "by the source" in figures["stated"][0]
    assert "1 here has none" in " ".join(results.notes)


def test_diets_with_rules_about_combinations():
    recipes = [
        Recipe("Cheeseburger", ("ground beef", "cheddar"), id="mixed"),
        Recipe("Burger", ("ground beef", "onion"), id="plain"),
    ]
    assert ids(Collection.in_memory(recipes, "two").search("kosher burger")) == ["plain"]


def test_near_misses_stand_apart_and_only_when_few_match(starter):
    recipes = [
        Recipe("Leek Soup", ("3 leeks", "1 litre chicken stock"), id="leek", steps=("Simmer.",)),
        Recipe("Fruit Salad", ("2 apples",), id="fruit"),
    ]
    results = Collection.in_memory(recipes, "two").search("vegetarian leek soup")
    assert "leek" not in ids(results)
    assert [(hit.recipe.id, "chicken stock" in hit.swap) for hit in results.near_misses] == [("leek", True)]
    assert not starter.search("vegetarian soup").near_misses


def test_more_like_this_keeps_every_constraint(starter):
    query = "pancakes, allergic to eggs, under 30 minutes, 9 ingredients"
    asked = starter.search(query)
    similar = starter.similar(asked.hits[0].recipe.id, query=query, max_calories=900)
    assert set(similar.understood.chips) >= set(asked.understood.chips) and similar.hits
    assert all(hit.recipe.minutes <= 30 and len(hit.recipe.ingredients) <= 9 for hit in similar.hits)
    assert not starter.similar(asked.hits[0].recipe.id, min_rating=4.9, min_votes=1000).hits


def test_a_strange_banned_word_is_kept_out_and_said_so(soups):
    odd = Recipe("Odd Soup", ("water",), id="odd", steps=("Stir in the zorblax.",))
    results = Collection.in_memory([*soups, odd], "test").search("soup, allergic to zorblax")
    assert "odd" not in ids(results) and "“zorblax”" in " ".join(results.notes)


def test_the_order_of_storing_changes_nothing(starter):
    recipes = starter.recipes()
    shuffled = Collection.in_memory(random.Random(0).sample(recipes, len(recipes)), "shuffled")
    for query in ("no onions", "chiken curry", "eggs, spinach, feta", "side for steak", "italian dessert"):
        assert ids(shuffled.search(query)) == ids(starter.search(query)), query
