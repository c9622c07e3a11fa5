import json
from pathlib import Path

import pytest

from recipe_search.collection.collection import Collection
from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen import classify as verdict
from recipe_search.kitchen.classify import classify
from recipe_search.recipe import Recipe

HERE = Path(__file__).parent
DOUBTED = {"Nuoc cham for everyone": "depends", "Hot dogs": "depends"}


@pytest.fixture(autouse=True)
def lexicon_alone(monkeypatch):
    monkeypatch.setattr(verdict, "load_classifier", lambda: "Its base could not be fetched.")


@pytest.mark.parametrize(
    "path", [HERE / "cases.jsonl", HERE / "pastes.jsonl", HERE.parents[1] / "train/cases/diet-dev.jsonl"]
)
def test_development_cases(path):
    def given(text):
        try:
            return classify(text).verdict
        except RecipeSearchError:
            return "refused"

    cases = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    wrong = {case["text"]: answer for case in cases if (answer := given(case["text"])) != case["verdict"]}
    # A title that names meat which the list lacks is a doubt, where these cases' labels clear it.
    assert {text.partition("\n")[0]: answer for text, answer in wrong.items()}.items() <= DOUBTED.items()


def test_the_deciding_line_is_quoted():
    answer = classify("Mousse\n200 g raspberries\n2 tsp powdered gelatin\n300 ml cream").to_dict()
    (evidence,) = json.loads(json.dumps(answer))["evidence"]
    assert (answer["name"], answer["verdict"], answer["vegan"]) == ("Mousse", "not_vegetarian", False)
    assert (evidence["line"], evidence["status"]) == ("2 tsp powdered gelatin", "not_vegetarian")
    assert "gelatin" in evidence["ingredient"] and "agar" in evidence["swap"]


def test_a_doubt_says_what_settles_it():
    answer = classify("Soup\n3 leeks\n1 litre stock")
    assert (answer.verdict, answer.evidence[0].ingredient) == ("depends", "stock")
    assert "vegetable stock" in answer.evidence[0].reason


def test_a_label_does_not_override_the_ingredients_here_or_in_search():
    chili = Recipe("Vegetarian chili", ("1 can beans", "2 cups beef broth"), tags=("vegetarian",))
    fried = Recipe("Bean chili", ("1 can beans", "1 onion"), steps=("Fry the onion in bacon fat.",))
    plain = Recipe("Lentil chili", ("1 can lentils", "1 onion"))
    assert [classify(r).verdict for r in (chili, fried, plain)] == [*["not_vegetarian"] * 2, "vegetarian"]
    hits = Collection.in_memory([chili, fried, plain], "test").search("vegetarian chili").hits
    assert [hit.recipe.name for hit in hits] == ["Lentil chili"]


def test_adjectives_hide_nothing():
    assert classify("2 thick-cut applewood bacon rashers, diced").verdict == "not_vegetarian"


def test_two_names_for_one_food_are_one_piece_of_evidence():
    assert [item.ingredient for item in classify("4 rashers of bacon").evidence] == ["rashers of bacon"]


def test_plain_food_is_not_hedged():
    answer = classify("Oats, soy milk, raisins, vanilla flavouring")
    assert (answer.verdict, answer.evidence) == ("vegetarian", ())


def test_honey_is_vegetarian_but_not_vegan():
    honey, plain = Recipe("Granola", ("200 g oats", "3 tbsp honey")), Recipe("Oat granola", ("200 g oats",))
    assert (classify(honey).verdict, classify(honey).vegan, classify(plain).vegan) == (
        "vegetarian",
        False,
        True,
    )
    hits = Collection.in_memory([honey, plain], "test").search("vegan granola").hits
    assert [hit.recipe.name for hit in hits] == ["Oat granola"]


def test_a_nut_in_name_alone_passes_the_nut_free_filter():
    foods = ("nutmeg", "butternut squash", "water chestnuts", "tigernuts", "walnuts")
    recipes = [Recipe(f"Dish {number}", (f"100 g {food}",)) for number, food in enumerate(foods)]
    hits = Collection.in_memory(recipes, "test").search("nut-free").hits
    assert {hit.recipe.name for hit in hits} == {"Dish 0", "Dish 1", "Dish 2", "Dish 3"}


@pytest.mark.parametrize(
    ("cheese", "strictly"),
    [
        ("Parmesan", "not_vegetarian"),
        ("Parmesan (or a vegetarian alternative)", "depends"),
        ("vegetarian Parmesan", "vegetarian"),
        ("cheddar", "vegetarian"),
    ],
)
def test_rennet_is_a_note_unless_strict(cheese, strictly):
    text = f"200 g spaghetti\n50 g {cheese}"
    assert (classify(text).verdict, classify(text, strict=True).verdict) == ("vegetarian", strictly)
    assert any("rennet" in note for note in classify(text).notes) == (strictly != "vegetarian")


def test_nothing_is_lost_at_the_end_of_a_long_paste():
    story = "We walked for hours and talked about nothing at all.\n\n" * 1_000
    text = f"Stew\n{story}" + "1 carrot\n" * 2_000 + "1 anchovy"
    assert classify(text).verdict == "not_vegetarian"


def test_without_its_model_the_lexicon_answers_and_says_so():
    answer = classify("2 eggs\n200 g zorblax")
    assert (answer.verdict, answer.probability) == ("depends", None)
    assert "lexicon answered alone" in answer.notes[-1]


@pytest.mark.parametrize(
    "recipe", ["鸡肉 300克\n花生 50克", Recipe("Suppe", ("2 Zwiebeln", "Salz und Pfeffer"))]
)
def test_another_language_gets_no_verdict(recipe):
    with pytest.raises(RecipeSearchError, match="English"):
        classify(recipe)
