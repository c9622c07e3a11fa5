import json
from pathlib import Path

import pytest

from recipe_search import Recipe, RecipeSearchError, check
from recipe_search.analysis.analysis import analyse
from recipe_search.analysis.diets import diet_bit, diet_flags
from recipe_search.collection.collection import starter_recipes
from recipe_search.food.diets import all_diets
from recipe_search.kitchen.marked_paste import mark_paste

CASES = Path(__file__).parents[2] / "train/cases"


def verdict(diet, *lines, steps=(), name="Supper"):
    return check(Recipe(name, lines, steps=steps), diet).diets[diet].verdict


def allergens(*lines):
    return check(Recipe("Supper", lines)).allergens


def test_the_answer_has_the_documented_shape():
    answer = json.loads(json.dumps(check("Stir-fry\n300 g broccoli\n2 tbsp soy sauce").to_dict()))
    assert list(answer["diets"]) == list(all_diets()) and len(answer["allergens"]) == 14
    (evidence,) = answer["diets"]["gluten-free"]["evidence"]
    assert (evidence["line"], evidence["status"], evidence["start"]) == ("2 tbsp soy sauce", "breaks", 7)
    assert "wheat" in evidence["reason"] and answer["set_aside"] == []
    assert "no promise of safety" in answer["notes"][-1]


@pytest.mark.parametrize("name", ["diets-sample", "diets-dev", "diets-test-1", "diets-test-2"])
def test_labelled_recipes(name):
    cases = list(map(json.loads, (CASES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()))
    pairs = [
        (case["verdict"], check(case["text"], case["diet"]).diets[case["diet"]].verdict) for case in cases
    ]
    assert ("breaks", "fits") not in pairs
    assert sum(expected == got for expected, got in pairs) >= 0.9 * len(pairs)


@pytest.mark.parametrize(
    ("line", "allergen", "expected"),
    [
        ("2 tbsp soy sauce", "gluten", "contains"),
        ("2 tbsp mayonnaise", "egg", "contains"),
        ("1 tsp Worcestershire sauce", "fish", "may_contain"),
        ("4 tbsp pesto", "tree_nut", "contains"),
        ("100 g marzipan", "tree_nut", "contains"),
        ("4 breaded cod fillets", "gluten", "contains"),
        ("1 litre stock", "celery", "may_contain"),
        ("100 ml red wine", "sulphite", "contains"),
        ("50 g raisins", "sulphite", "may_contain"),
        ("300 ml lactose-free milk", "milk", "contains"),
        ("50 g nuts", "peanut", "may_contain"),
        ("50 g walnuts", "peanut", "not_found"),
        ("100 g vegan cheese", "tree_nut", "may_contain"),
        ("100 g vegan cheese", "milk", "not_found"),
        ("1 tsp nutmeg", "tree_nut", "not_found"),
        ("preservative: E223", "sulphite", "contains"),
        ("E1105", "egg", "contains"),
        ("2 tbsp zorbic oil", "peanut", "may_contain"),
        ("100 g oats (may contain traces of peanuts)", "peanut", "may_contain"),
    ],
)
def test_what_products_hide(line, allergen, expected):
    assert allergens(line, "salt")[allergen] == expected


def test_an_unknown_ingredient_is_never_not_found():
    assert set(allergens("2 carrots", "100 g zorblax").values()) == {"may_contain"}
    assert set(allergens("1 onion", "see recipe card").values()) == {"may_contain"}
    assert verdict("nut-free", "2 carrots", "100 g zorblax") == "depends"
    assert verdict("nut-free", "2 carrots", "100 g nut-free zorblax") == "fits"


@pytest.mark.parametrize(
    ("diet", "lines", "expected"),
    [
        ("kosher", ("1 kosher chicken", "50 g butter"), "breaks"),
        ("kosher", ("1 kosher chicken", "50 g butter or olive oil"), "depends"),
        ("kosher", ("1 chicken", "1 tsp kosher salt"), "depends"),
        ("kosher", ("2 salmon fillets", "50 g butter"), "fits"),
        ("halal", ("500 g halal lamb",), "fits"),
        ("halal", ("500 g lamb (check that it is halal)",), "depends"),
        ("halal", ("500 g non-halal lamb",), "depends"),
        ("halal", ("500 g halal chicken and 100 g bacon",), "breaks"),
        ("halal", ("2 halal pork chops",), "breaks"),
        ("halal", ("330 ml non-alcoholic beer",), "fits"),
        ("jain", ("1 inch ginger",), "breaks"),
        ("jain", ("1 tsp dried ginger",), "fits"),
        ("lactose-free", ("300 ml lactose-free milk",), "fits"),
        ("dairy-free", ("300 ml lactose-free milk",), "breaks"),
        ("vegetarian", ("100 g suet (vegetable)",), "fits"),
        ("vegetarian", ("colour (E120)",), "breaks"),
        ("vegetarian", ("E542",), "breaks"),
        ("vegetarian", ("emulsifier (E471)",), "depends"),
        ("vegetarian", ("food acid (E330)",), "fits"),
    ],
)
def test_labels_and_pairs(diet, lines, expected):
    assert verdict(diet, *lines, "salt") == expected


@pytest.mark.parametrize(
    ("line", "step", "expected"),
    [
        ("100 g brie", "Top the bread with the brie and bake until bubbling.", "fits"),
        ("100 g brie", "Toast the bread, then lay the brie on the toast.", "breaks"),
        ("2 eggs", "Beat in the eggs and bake.", "fits"),
        ("2 eggs", "Melt the butter, beat in the eggs and chill.", "breaks"),
        ("2 pasteurised eggs", "Beat in the eggs and chill.", "fits"),
        ("2 eggs", "Fry the eggs, leaving the yolks runny.", "depends"),
        ("300 g venison (farmed)", "Sear the venison and serve it rare.", "breaks"),
    ],
)
def test_pregnancy_follows_the_heat(line, step, expected):
    assert verdict("pregnancy", line, "1 bread roll", "20 g butter", steps=(step,)) == expected


def test_what_a_step_says_to_serve_with_it_is_a_doubt():
    steps = ("Simmer the lentils.", "Serve with naan or with roast chicken.")
    assert verdict("gluten-free", "200 g lentils", "salt", steps=steps[:1]) == "fits"
    assert verdict("gluten-free", "200 g lentils", "salt", steps=("Serve with naan.",)) == "depends"
    assert verdict("vegetarian", "200 g lentils", "salt", steps=steps) == "fits"


def test_foods_to_avoid():
    recipe = Recipe("Risotto", ("200 g porcini", "50 g Parmesan", "1 tsp zorblax"))
    found = check(recipe, "vegan", ["Mushroms, milk", "zorblax", "glimwort"])
    assert {name: diet.verdict for name, diet in found.diets.items()} == {
        "vegan": "breaks",
        "Mushroms": "breaks",
        "milk": "breaks",
        "zorblax": "breaks",
        "glimwort": "depends",
    }
    assert any("“glimwort” is not in the lexicon" in note for note in found.notes)


@pytest.mark.parametrize("arguments", [("carnivore",), ((), "123"), ((), "vegan")])
def test_a_mistaken_name_is_refused(arguments):
    with pytest.raises(RecipeSearchError):
        check("Soup\n2 leeks\n1 potato", *arguments)


def test_each_food_of_a_paste_is_marked():
    paste = "Cake\n- 2 eggs\n- 100 g zorblax\n- 50 g butter\n"
    pieces = mark_paste(paste, check(paste).marks)
    assert "".join(text for text, _ in pieces) == paste
    marked = {text: mark for text, mark in pieces if mark}
    assert list(marked) == ["eggs", "zorblax", "butter"]
    assert marked["butter"].contains == ("milk",) and "vegan" in marked["eggs"].breaks
    assert not marked["zorblax"].food and len(marked["zorblax"].may_contain) == 14


def test_the_index_agrees_with_check():
    for recipe in starter_recipes()[::2]:
        broken, doubted = diet_flags(analyse(recipe))
        for name, found in check(recipe).diets.items():
            if found.verdict == "breaks":
                assert broken & diet_bit(name), (recipe.name, name)
            if found.verdict == "fits":
                assert not (broken | doubted) & diet_bit(name), (recipe.name, name)
