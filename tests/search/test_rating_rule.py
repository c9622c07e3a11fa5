from dataclasses import replace

import pytest

from recipe_search import Collection, Recipe


def rated(name, line, rating, votes):
    return Recipe(name, (line,), id=name, rating=rating, votes=votes, rated_source=True)


FILLER = [rated(f"Rice Bowl {n}", f"{n} g rice", 4.0, 5) for n in range(1_000)]
OTHERS = [
    *(rated(f"Poor Leek Soup {n}", f"{n} leeks", 2.9, 50) for n in range(20)),
    rated("Little Known Leek Soup", "leeks", 5.0, 4),
    rated("Unrated Leek Soup", "leeks", None, 0),
    Recipe("Family Leek Soup", ("leeks",), id="Family Leek Soup"),
]


@pytest.fixture(scope="module")
def collection():
    return Collection.in_memory(FILLER + OTHERS, "rated")


def soups(results):
    return {hit.recipe.name for hit in results.hits if "Soup" in hit.recipe.name}


def test_the_rule_needs_a_thousand_passing_recipes(collection):
    assert (collection.rating_rule.min_rating, collection.rating_rule.min_votes) == (3.0, 5)
    assert Collection.in_memory(FILLER[1:] + OTHERS, "thin").rating_rule is None


def test_it_applies_before_the_cut_spares_unrated_sources_and_says_what_it_hid(collection):
    results = collection.search("leek soup")
    assert len(results.hits) == 10
    assert soups(results) == {"Family Leek Soup"}
    assert "hid a closer match" in results.notes[0]
    assert collection.search("rice").notes == ()


def test_an_exact_title_passes_the_default_rule_only(collection):
    assert collection.search("unrated leek soup").hits[0].recipe.name == "Unrated Leek Soup"
    assert soups(collection.search("unrated leek soup", min_rating=3)) == set()


def test_it_can_be_adjusted_or_switched_off(collection):
    assert soups(collection.search("leek soup", min_votes=1)) == {"Little Known Leek Soup"}
    assert len(soups(collection.search("leek soup", 50, min_rating=0, min_votes=0))) == len(OTHERS)


def test_equally_close_recipes_are_ordered_by_rating():
    plain = rated("Leek Soup", "1 leek", 3.5, 9)
    better = replace(plain, id="better", ingredients=("2 leek",), rating=4.9)
    assert Collection.in_memory([plain, better], "two").search("leeks").hits[0].recipe.id == "better"
