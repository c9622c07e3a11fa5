import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipe_search.analysis.diets import Breach, breaches
from recipe_search.analysis.mentions.ingredient_list import read_lines
from recipe_search.food.diets import all_diets, flesh
from recipe_search.food.lines.read import read_line

LINES = tomllib.loads(Path(__file__).with_name("lines.toml").read_text(encoding="utf-8"))


def status(text):
    line = read_line(text)
    found = {finding.breach for finding in breaches(line, flesh())}
    if Breach.CERTAIN in found:
        return "not_vegetarian"
    return "vegetarian" if not found and (line.recognised or line.meat_free) else "depends"


def has(text):
    return {family for mention in read_line(text).mentions for family in mention.contents.has}


@pytest.mark.parametrize("expected", LINES)
def test_shop_lines(expected):
    accepted = ("not_vegetarian", "depends") if expected == "never_cleared" else (expected,)
    given = {text: status(text) for text in LINES[expected].splitlines()}
    assert {text: answer for text, answer in given.items() if answer not in accepted} == {}


@pytest.mark.parametrize(
    ("text", "family"),
    [
        ("1 eggplant", "egg"),
        ("1 egg plant", "egg"),
        ("freshly grated nutmeg", "nut"),
        ("1 butternut squash", "nut"),
        ("1 tin water chestnuts", "nut"),
        ("100 g tigernuts", "nut"),
        ("400 ml coconut milk", "dairy"),
        ("2 tbsp peanut butter", "dairy"),
        ("1 tin butter beans", "dairy"),
        ("1 tsp cream of tartar", "dairy"),
        ("200 ml almond or oat milk", "dairy"),
        ("200 g buckwheat flour", "gluten"),
        ("200 g gluten-free spaghetti", "gluten"),
        ("200 g spaghetti (gluten free)", "gluten"),
        ("50 g vegan butter", "dairy"),
        ("50 g butter, dairy-free", "dairy"),
        ("2 tbsp egg-free mayonnaise", "egg"),
        ("1 honeydew melon", "honey"),
    ],
)
def test_false_friends_and_qualifiers(text, family):
    assert read_line(text).recognised
    assert family not in has(text)


@pytest.mark.parametrize(
    ("text", "families"),
    [
        ("2 jalapeños", {"chili pepper"}),
        ("100 g pa\u0302te\u0301", {"meat"}),
        ("100 g lar\u00addons", {"pork"}),
        ("salt, butter and 2 eggs", {"salt", "dairy", "egg"}),
        ("butter or olive oil", {"dairy", "oil"}),
        ("walnuts (optional)", {"nut"}),
        ("2 tbsp mayonnaise", {"egg"}),
        ("6 gluten-free sausages", {"pork"}),
        ("vegan butter and 2 eggs", {"egg"}),
        ("2 free-range eggs", {"egg"}),
        ("2 tbsp sugar-free peanut butter", {"peanut"}),
    ],
)
def test_what_a_line_has(text, families):
    assert families <= has(text)


def test_a_mention_knows_its_words():
    line = read_line("2 × 140g (5oz) Smoked Haddock fillets, or tofu")
    assert [line.words(mention) for mention in line.mentions] == ["Haddock fillets", "tofu"]
    assert line.mentions[0].choice == line.mentions[1].choice != 0


def test_a_strange_word_counts_only_where_it_could_be_the_food():
    assert read_line("200 g zorblax, sliced").unknown == ("zorblax",)
    assert read_line("200 g Zorblax butter").recognised
    assert read_line("butter, from Zorblax's").recognised
    assert read_line("200 g vegan zorblax").meat_free
    assert not read_line("vegan butter and zorblax").meat_free


def test_an_optional_heading_lasts_until_the_next():
    lines = read_lines(["rice", "Optional toppings:", "bacon", "For the sauce:", "anchovies"])
    assert [m.optional for line in lines for m in line.mentions] == [False, True, False]


def test_the_rules_serve_any_diet():
    vegan = all_diets()["vegan"].excludes
    (choice,) = breaches(read_line("1 tbsp honey or maple syrup"), vegan)
    assert (choice.breach, choice.instead.food.name) == (Breach.CHOICE, "maple syrup")
    assert [f.breach for f in breaches(read_line("honey or butter"), vegan)] == [Breach.CERTAIN] * 2


PIECES = "chicken stock vegan no not or and with for into free style optional if ribs 2 zorb ( ) , : / - &"


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text(max_size=40) | st.lists(st.sampled_from(PIECES.split()), max_size=10).map(" ".join))
def test_any_text_is_read(text):
    line = read_line(text)
    assert all(line.words(mention) in text for mention in line.mentions)
    longer = read_line(f"200 g bacon; {text}")
    assert "bacon" in [longer.words(mention)[:5] for mention in longer.mentions]


@pytest.mark.parametrize(
    ("text", "food"),
    [
        ("2 peppers, sliced", "capsicum pepper"),
        ("pepper, to taste", "black pepper"),
        ("1 tsp peppercorns", "black pepper"),
        ("8 bone-in chicken thighs", "chicken thigh"),
        ("500 g minced beef, 20% fat", "ground beef"),
        ("1 bag frozen french fries", "french fry"),
        ("200 ml full-fat (whole) milk", "milk"),
        ("100 g low fat or full fat yogurt", "yogurt"),
    ],
)
def test_the_one_food_of_a_line(text, food):
    line = read_line(text)
    assert line.recognised
    assert [mention.food.name for mention in line.mentions] == [food]
