from dataclasses import replace

import numpy as np
import pytest

from recipe_search import Recipe
from recipe_search.food.facets import facets, facets_of_tag
from recipe_search.models.facets import load_facets
from recipe_search.models.word_codes import word_codes, word_rows


def likely(recipe):
    model = load_facets()
    return {
        name for name, chance in zip(model.names, model.predict([recipe])[0], strict=True) if chance > 0.5
    }


def test_the_shipped_model_predicts_the_facets_that_are_listed():
    assert load_facets().names == list(facets())


@pytest.mark.parametrize(
    ("title", "has", "lacks"),
    [
        ("Kung Pao Chicken", {"main", "chinese"}, {"dessert", "italian"}),
        ("Buttermilk Pancakes", {"breakfast"}, {"main", "drink"}),
        ("Sticky Toffee Pudding", {"dessert"}, {"main", "soup"}),
        ("Lemon Garlic Roasted Broccoli", {"side"}, {"dessert", "main"}),
    ],
)
def test_an_untagged_dish_gets_its_course_and_cuisine(starter, title, has, lacks):
    found = likely(replace(next(recipe for recipe in starter.recipes() if recipe.name == title), tags=()))
    assert has <= found and not lacks & found


def test_a_recipes_own_tags_beat_any_prediction(soups):
    model = load_facets()
    plain, tagged = model.predict([soups[0], replace(soups[0], tags=("Side-Dishes", "Thai", "mine"))])
    assert {model.names[at] for at in np.flatnonzero(tagged == 1)} == {"side", "thai", "asian"}
    assert plain.max() < 1
    assert facets_of_tag("Soup/Stew") == ("soup",)


def test_a_prediction_does_not_depend_on_the_batch(starter):
    odd = [Recipe("", ()), Recipe("麻婆豆腐", ("\ud83d", "\0"))]
    model, recipes = load_facets(), [*starter.recipes(), *odd]
    alone = np.concatenate([model.predict([recipe]) for recipe in recipes[-5:]])
    assert np.allclose(model.predict(recipes)[-5:], alone, atol=1e-5)
    assert model.predict([]).shape == (0, len(model.names))


def test_words_are_matched_by_their_first_eight_letters_in_any_case():
    vocabulary = np.sort(word_codes(["a egg mozzarella"])[1])
    rows = word_rows(["2 EGG, egg", "", "eggs", "Mozzarellas;a", "zzzzzzzzz"], vocabulary)
    assert rows.toarray().tolist() == [[0, 1, 0], [0, 0, 0], [0, 0, 0], [1, 0, 1], [0, 0, 0]]
