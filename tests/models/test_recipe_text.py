import pytest

from recipe_search.food.lexicon import read_table
from recipe_search.food.tags import categorise, tag_key
from recipe_search.models.recipe_text import query_text, recipe_text
from recipe_search.recipe import UNTITLED, Recipe

SUPPER = Recipe(
    "Nan's Chicken & Rice!",
    (
        "For the pot:",
        "1 tsp salt",
        "2 cups milk",
        "200 g rice",
        "1 can lentils",
        "2 leeks, finely chopped",
        "1 chicken",
    ),
    tags=("Bake", "time-to-make", "Christmas", "Easy", "Gluten-Free", "Leek", "main-dish", "Italian"),
)


def test_raw_text_is_untouched():
    assert (
        recipe_text(Recipe("Tea!", ("1 Cup water", "tea"), tags=("Hot",)), "raw")
        == "Tea!. 1 Cup water, tea. Hot"
    )


def test_cleaning_drops_case_punctuation_measures_descriptors_and_headings():
    assert recipe_text(SUPPER, "cleaned") == (
        "nans chicken and rice salt milk rice lentils leeks chicken "
        "bake time to make christmas easy gluten free leek main dish italian"
    )


def test_ordering_goes_by_food_group_then_by_tag_category():
    assert recipe_text(SUPPER, "ordered") == (
        "nans chicken and rice chicken leeks lentils rice milk salt "
        "italian main dish leek gluten free easy christmas bake"
    )


@pytest.mark.parametrize("form", ["raw", "cleaned", "ordered"])
def test_a_missing_title_leaves_no_trace(form):
    assert recipe_text(Recipe(UNTITLED, ("rice",)), form) == "rice"


@pytest.mark.parametrize(
    ("line", "cleaned"),
    [("3 bay leaves", "bay leaves"), ("1 cup sour cream", "sour cream"), ("2 tsp zorblat", "zorblat")],
)
def test_cleaning_spares_names_and_unknown_words(line, cleaned):
    assert recipe_text(Recipe(UNTITLED, (line,)), "cleaned") == cleaned


@pytest.mark.parametrize(
    ("query", "cleaned"),
    [
        ("2 cups FRESH chopped tomatoes, 200g pasta!", "tomatoes pasta"),
        ("chicken italian pasta", "chicken italian pasta"),
        ("baked pound cake", "baked pound cake"),
        ("7 layer", "7 layer"),
        ("fresh", "fresh"),
    ],
)
def test_a_query_is_cleaned_without_losing_its_meaning(query, cleaned):
    assert query_text(query, "cleaned") == query_text(query, "ordered") == cleaned
    assert query_text(query, "raw") == query


def test_there_are_seven_categories_and_no_tag_is_in_two():
    assert list(categorise([])) == [
        "cuisine", "course", "main ingredient", "dietary", "difficulty", "occasion", "cooking method",
    ]  # fmt: skip
    listed = [key for tags in read_table("tags")["categories"].values() for key in set(map(tag_key, tags))]
    assert len(listed) == len(set(listed))
