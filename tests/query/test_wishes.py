import pytest

from recipe_search.food.lexicon import load_lexicon
from recipe_search.query.spelling import Speller
from recipe_search.query.understand import understand
from recipe_search.query.wishes.pantry import covers


@pytest.mark.parametrize(
    ("query", "chips"),
    [
        ("5 ingredient dinner", ["5 ingredients or fewer"]),
        ("salad with fewer than six ingredients", ["5 ingredients or fewer"]),
        ("cake, not many ingredients", ["5 ingredients or fewer"]),
        ("at least 30 g protein, under 500 kcal", ["500 calories or less", "30 g protein or more"]),
        ("high-protein breakfast", ["20 g protein or more"]),
        ("soup with less than 1g salt", ["400 mg sodium or less"]),
        ("keto pizza", ["10 g carbohydrate or less"]),
        ("dessert, the oven is broken", ["no oven"]),
        ("cake without a mixer or microwave", ["no mixer", "no microwave"]),
        ("no eggs slow cooker cake", ["no eggs", "uses slow cooker"]),
        ("grilled cheese", []),
        ("what goes with salmon", ["goes with salmon"]),
        ("making lasagna tonight, what should I serve with it?", ["goes with lasagna"]),
        ("use up leftover rice", ["use up rice"]),
        ("leftover turkey soup", []),
        ("fridge: eggs, spinach, feta", ["have eggs", "have spinach", "have feta"]),
        ("halal lamb stew", ["halal"]),
        ('"brown butter" gnocchi', ["“brown butter”"]),
        ('dip, no "sour cream"', ["no sour cream"]),
        ("spag bol", ["spag bol → spaghetti bolognese"]),
        ("tater tots", []),
    ],
)
def test_wishes_become_chips_that_come_off(query, chips):
    read = understand(query)
    assert [chip.label for chip in read.chips] == chips
    for chip in read.chips:
        assert chip not in understand(query, ignore=[chip.key]).chips


@pytest.mark.parametrize(
    ("query", "options"),
    [
        ("chicken or fish tacos", ["chicken tacos", "fish tacos"]),
        ("stir fry with pork or tofu", ["stir fry pork", "stir fry tofu"]),
        ("apple pie or crumble", ["apple pie", "apple crumble"]),
        ("apple pie or brownies", ["apple pie", "brownies"]),
        ("torn between quiche and frittata", ["quiche", "frittata"]),
        ("beef, lamb or pork stew", ["beef stew", "lamb stew", "pork stew"]),
        ("stew without beef or lamb", []),
    ],
)
def test_alternatives_share_the_right_words(query, options):
    assert understand(query).to_dict()["options"] == options


def test_a_correction_offers_the_original():
    speller = Speller({"ratatouille": 30, "bread": 300})
    assert understand("ratat", speller).corrections == (("ratat", "ratatouille"),)
    (offer,) = understand("banana bred", speller).offers
    assert understand("banana bred", speller, [offer.key]).words == "banana bred"


@pytest.mark.parametrize(
    ("owned", "called_for", "will_do"),
    [
        ("cheese", "cheddar", True),
        ("cheddar", "cheese", True),
        ("chicken", "chicken breast", True),
        ("cheese", "cream cheese", False),
        ("ham", "ham bone", False),
        ("tomato", "tomato paste", False),
        ("cheddar", "feta", False),
    ],
)
def test_what_a_pantry_item_covers(owned, called_for, will_do):
    assert covers(load_lexicon().find(owned), load_lexicon().find(called_for)) is will_do
