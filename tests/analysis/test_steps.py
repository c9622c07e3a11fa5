import pytest

from recipe_search.analysis.ingredient_list import read_lines
from recipe_search.analysis.steps import added_in_steps
from recipe_search.recipe import Recipe


def added(step, name="Supper", ingredients=("2 onions", "1 tbsp oil")):
    lines = added_in_steps(Recipe(name, ingredients, steps=(step,)), read_lines(ingredients))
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
        ("Fry in butter or lard.", ["lard", "butter"]),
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
    assert added("Add the chicken and chill overnight.", name="Lemon marinade") == []
    assert added("Blend with the anchovies.", name="Lemon marinade") == ["anchovies"]


def test_a_steps_name_for_something_listed():
    assert added("Fry the chicken.", ingredients=("300 g Quorn pieces",)) == []
    assert added("Fry the oysters.", ingredients=("200 g oyster mushrooms",)) == []
    assert added("Fry in lard.", ingredients=("300 g Quorn pieces",)) == ["lard"]
