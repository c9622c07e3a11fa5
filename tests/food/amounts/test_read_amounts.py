import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipe_search.food.amounts.read import read_amount, read_amounts
from recipe_search.food.amounts.servings import read_servings
from recipe_search.food.amounts.units import plural, singular


@pytest.mark.parametrize(
    ("text", "quantity", "unit"),
    [
        ("1½ cups flour", 1.5, "cup"),
        ("1 1/2 c. flour", 1.5, "cup"),
        ("1-1/2 cups flour", 1.5, "cup"),
        ("11/2 cups flour", 1.5, "cup"),
        ("1 and 1/2 cups flour", 1.5, "cup"),
        ("one and a half cups flour", 1.5, "cup"),
        ("1.125 cups flour", 1.125, "cup"),
        ("1,5 dl milk", 1.5, "decilitre"),
        ("1,000 g flour", 1000, "gram"),
        ("1/16 tsp salt", 1 / 16, "teaspoon"),
        ("1 T sugar", 1, "tablespoon"),
        ("1 t sugar", 1, "teaspoon"),
        ("2 fl. oz. gin", 2, "fluid ounce"),
        ("100g/3½oz butter", 100, "gram"),
        ("1 lb 4 oz potatoes", 1.25, "pound"),
        ("1 cup plus 2 tbsp milk", 1.125, "cup"),
        ("2-3 garlic cloves", 2, "clove"),
        ("4 cloves", 4, None),
        ("2 x 400 g tins tomatoes", 2, "can"),
        ("1 (14 oz) can tomatoes", 1, "can"),
        ("1 - 14 oz can tomatoes", 1, "can"),
        ("400g tin tomatoes", 1, "can"),
        ("juice of half a lemon", 0.5, None),
        ("Pinch of salt", 1, "pinch"),
        ("small pack coriander", 1, "package"),
        ("2 dozen oysters", 24, None),
        ("Flour - 200 g", 200, "gram"),
        ("Eggs: 2", 2, None),
        ("▢ 2 TBSP oil", 2, "tablespoon"),
        ("2 rib-eye steaks", 2, None),
    ],
)
def test_quantity_and_unit(text, quantity, unit):
    amount = read_amount(text)
    assert (amount.quantity, amount.unit) == (pytest.approx(quantity, rel=1e-3), unit)


@pytest.mark.parametrize(
    "text",
    [
        "70% chocolate",
        "00 flour",
        "2% milk",
        "7-up",
        "five-spice powder",
        "half-and-half",
        "10-inch flour tortillas",
        "pound cake",
        "glass noodles",
        "carrots, cut into 2 cm pieces",
        "salt (see note 2)",
        "a little oil",
    ],
)
def test_what_is_no_amount(text):
    assert read_amount(text) is None


def test_figures_keep_their_places_and_roles():
    text = "2 x 400g tins beans (about 3 cups) or 250g dried"
    tins, dried = read_amounts(text)
    assert [text[f.start : f.end] for f in (*tins.each, *tins.same[0], dried.main)] == [
        "400g",
        "3 cups",
        "250g",
    ]
    assert dried.alternative


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from([*"0129½/-.,()x ٣", " cup ", "g", " can ", " or ", "half ", "a ", " plus "])))
def test_any_text_gives_figures_that_lie_within_it(pieces):
    text = "".join(pieces)
    for amount in read_amounts(text):
        assert 0 < amount.main.low <= amount.main.high
        assert 0 <= amount.main.start <= amount.main.end <= len(text)


@pytest.mark.parametrize(
    ("text", "servings"),
    [
        ("4", 4),
        ("1", 1),
        ("Serves 4-6", 4),
        ("serves four", 4),
        ("12 items", 12),
        ("Makes 2 dozen cookies", 24),
        ("1 loaf (12 slices)", 12),
        ("1 9-inch pie, 8 servings", 8),
        ("Makes 24, serves 6", 6),
        ("6 servings (1 cup each)", 6),
        ("4 1-cup servings", 4),
        ("1 loaf", None),
        ("one 9-inch pie", None),
        ("2 cups", None),
        ("500 g", None),
        ("0", None),
        ("", None),
    ],
)
def test_servings(text, servings):
    assert read_servings(text) == servings


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("leaf", "leaves"),
        ("chilli", "chillies"),
        ("berry", "berries"),
        ("pinch", "pinches"),
        ("fish", "fish"),
    ],
)
def test_plurals(one, many):
    assert (plural(one), plural(many), singular(many), singular(one)) == (many, many, one, one)
