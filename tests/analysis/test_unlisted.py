import pytest

from recipe_search.analysis.analysis import analyse
from recipe_search.food.lines.line import Role
from recipe_search.kitchen.check import check
from recipe_search.recipe import Passage, Recipe


def added(
    step, name="Supper", ingredients=("2 onions", "1 tbsp oil", "rice, beans, garlic, squash, bay leaf")
):
    lines = analyse(Recipe(name, ingredients, steps=(step,))).added
    return [line.words(mention) for line in lines for mention in line.mentions]


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("Slice the onions. Fry them in bacon fat.", ["bacon fat"]),
        ("add the rice , pour in the chicken stock and cover", ["chicken stock"]),
        ("When it looks like jam, add the chorizo.", ["chorizo"]),
        ("Fry some good bacon in the oil.", ["bacon"]),
        ("Nestle the sausages among the beans.", ["sausages"]),
        ("The pancetta goes in first.", ["pancetta"]),
        ("Ladle in hot chicken stock.", ["chicken stock"]),
        ("Fry in butter or lard.", ["butter", "lard"]),
        ("Stir in 2 anchovies and serve with roast lamb.", ["anchovies"]),
    ],
)
def test_meat_that_goes_in(step, words):
    assert added(step) == words


@pytest.mark.parametrize(
    "step",
    [
        "Stir well and serve with grilled chicken.",
        "Pulse and fry until it looks like minced beef.",
        "Spoon over grilled fish.",
        "Fry, then turn with a fish slice.",
        "Mince the garlic and add it.",
        "Heat until the seeds start crackling.",
        "Do not add bacon.",
        "Simmer, then fish out the bay leaf.",
        "Roast the squash and scoop out the meat.",
        "Add them where you would normally add the beef.",
        'Add the "chicken" and stir.',
    ],
)
def test_meat_that_is_only_talked_about(step):
    assert added(step) == []


def test_what_a_marinade_is_used_on_is_not_in_it():
    assert added("Add the chicken and chill overnight.", name="Garlic marinade") == []
    assert added("Blend with the anchovies.", name="Garlic marinade") == ["anchovies"]


def test_a_steps_name_for_something_listed():
    assert added("Fry the chicken.", ingredients=("300 g Quorn pieces",)) == []
    assert added("Fry the oysters.", ingredients=("200 g oyster mushrooms",)) == []
    assert added("Fry in lard.", ingredients=("300 g Quorn pieces",)) == ["lard"]


@pytest.mark.parametrize(
    ("step", "diet", "verdict"),
    [
        ("Add the steak.", "vegetarian", "breaks"),
        ("The bacon is stirred through at the end.", "vegetarian", "breaks"),
        ("Stir in the butter and cream.", "vegan", "breaks"),
        ("Top with chopped peanuts.", "nut-free", "breaks"),
        ("Top with peanuts, if you like.", "nut-free", "depends"),
        ("Barely cover with stock and boil.", "vegetarian", "depends"),
        ("Pile it on toast.", "gluten-free", "depends"),
        ("Pour it all over the chicken.", "vegetarian", "depends"),
        ("Cream the sugar with the oil, and knead the dough.", "vegan", "fits"),
        ("Lovely with roast lamb.", "vegetarian", "fits"),
    ],
)
def test_steps_are_read_for_every_food(step, diet, verdict):
    assert check(Recipe("Supper", ("2 onions", "1 tbsp sugar"), steps=(step,))).diets[diet].verdict == verdict


@pytest.mark.parametrize(
    ("fields", "verdict"),
    [
        ({"name": "Beef Wellington"}, "depends"),
        ({"name": "Marinade for beef"}, "fits"),
        ({"description": "A hearty soup with smoked bacon."}, "depends"),
        ({"description": "Start by frying 200 g bacon."}, "breaks"),
        ({"description": "We ate so much ham last week that I wanted something plain."}, "fits"),
        ({"notes": "Add 100 g bacon."}, "breaks"),
        ({"notes": "Variations:\n100 g bacon"}, "depends"),
        ({"notes": "Serve with:\nroast lamb"}, "fits"),
        ({"other_text": (Passage("Chicken Noodle Soup", "outside"),)}, "fits"),
        ({"other_text": (Passage("200 g ham", "outside"),)}, "breaks"),
        ({"other_text": (Passage("2 anchovies", "linked", "Dressing"),)}, "breaks"),
        ({"other_text": (Passage("House dressing", "missing_link"),)}, "depends"),
    ],
)
def test_the_rest_of_a_recipe(fields, verdict):
    recipe = Recipe(**{"name": "Supper", "ingredients": ("2 onions", "100 g rice")} | fields)
    assert check(recipe).diets["vegetarian"].verdict == verdict


@pytest.mark.parametrize(
    ("text", "allergen"),
    [
        ("It is just coffee, sugar and non-dairy creamer (coconut oil, sodium caseinate).", "milk"),
        ("Bake apples with raisins and sugar. Serve each with two scoops of vanilla ice cream.", "milk"),
        ("Roast carrots and leeks in olive oil, with instant gravy made up with water.", "gluten"),
        ("i do it without milk eggs flour and sugar and some banana", "egg"),
    ],
)
def test_a_told_dish_loses_no_allergen(text, allergen):
    assert check(text).allergens[allergen] != "not_found"


def test_what_is_set_aside_is_reported_with_its_reason():
    steps = ("Fry until it looks like mince. Serve with lamb.", "May contain fish.")
    analysis = analyse(Recipe("Supper", ("2 onions", "agar (not gelatine)"), steps=steps))
    assert {item.text: item.reason for item in analysis.set_aside} == {
        "gelatine": Role.NEGATED.value,
        "mince": Role.LIKENESS.value,
        "lamb": Role.SERVING.value,
        "fish": Role.TRACES.value,
    }
    assert [line.words(m) for line in analysis.traces for m in line.mentions] == ["fish"]
