import pytest

from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.read import read_line
from recipe_search.food.nutrients.table import PREPARATION, link_of, read_links, usda_rows
from recipe_search.food.nutrients.weigh import weigh_line, weigh_lines


def test_every_link_names_a_food_once_and_the_table_holds_just_their_rows():
    links = read_links()
    names = [name for first, link in links.items() for name in (first, *link.get("also", ()))]
    assert [name for name in names if name not in load_lexicon().foods] == []
    assert len(names) == len(set(names))
    assert {form for link in links.values() for form in link.get("forms", {})} <= PREPARATION["forms"].keys()
    used = {usda for link in links.values() for usda in (link["usda"], *link.get("forms", {}).values())}
    assert used == usda_rows().keys()


def test_a_food_inherits_only_what_it_is_a_kind_of():
    def link(name):
        return link_of(load_lexicon().find(name))

    assert link("maris piper") is link("potato")
    assert link("beef hot dog") is link("sausage")
    assert link("walnut oil") is link("oil")
    assert link("chicken bone") is None


@pytest.mark.parametrize(
    ("text", "grams", "row"),
    [
        ("2 x 400g tins chopped tomatoes", 800, "Tomatoes, red, ripe, canned"),
        ("400g tin chickpeas, drained", 240, "canned, drained"),
        ("1 can kidney beans", 240, "drained"),
        ("200g dried chickpeas", 200, "raw"),
        ("1 cup rice, cooked", 185, "raw"),
        ("1 cup cooked rice", 158, "cooked"),
        ("1 cup (120g) flour", 120, "Wheat flour"),
        ("1 cup honey", 339, "Honey"),
        ("100g/3½oz butter", 100, "Butter"),
        ("1 stick butter", 113, "Butter"),
        ("a knob of butter", 14, "Butter"),
        ("1 lb 4 oz minced beef", 567, "80% lean"),
        ("500g beef mince (5% fat)", 500, "95% lean"),
        ("4 (6-ounce) salmon fillets", 680, "salmon"),
        ("2 salmon fillets (about 150g each)", 300, "salmon"),
        ("2 chicken breasts (about 1 lb)", 454, "breast"),
        ("1kg chicken wings", 600, "wing"),
        ("1kg bone-in chicken thighs", 800, "meat and skin"),
        ("1kg boneless chicken thighs", 1000, "meat only"),
        ("3 cups chopped chicken", 420, "roasted"),
        ("1 (4 lb) chicken", 1234, "meat and skin"),
        ("1 lb white beans", 454, "raw"),
        ("500g bananas", 320, "Bananas"),
        ("juice of 2 lemons", 90, "Lemon juice"),
        ("1 lemon, zested", 5, "Lemon peel"),
        ("2 large eggs", 100, "Egg, whole"),
        ("1 small onion", 88, "Onions"),
        ("2-4 garlic cloves", 9, "Garlic"),
        ("4 rashers streaky bacon", 80, "bacon"),
        ("thumb-sized piece of ginger", 22, "Ginger root"),
        ("2 inch ginger", 18, "Ginger root"),
        ("small pack coriander", 21, "cilantro"),
        ("1 chicken stock cube", 8, "dry"),
        ("500ml chicken stock, from a cube", 507, "ready-to-serve"),
        ("1 large or 2 small leeks", 130, "Leeks"),
        ("4 spinach tortillas", 192, "Tortillas"),
        ("2 (12-inch) flour tortillas", 216, "Tortillas"),
    ],
)
def test_grams_and_row(text, grams, row):
    [part] = weigh_line(read_line(text)).parts
    assert part.grams == pytest.approx(grams, rel=0.15 if " or " in text else 0.03)
    assert row in part.row.name


def test_a_line_of_two_foods_counts_both():
    assert weigh_line(read_line("2 eggs plus 1 egg yolk")).grams == 117


@pytest.mark.parametrize("text", ["butter", "salt to taste", "8 cantaloupe balls", "2 zorbles"])
def test_no_weight_is_invented(text):
    assert weigh_line(read_line(text)).grams is None


def test_a_pint_is_imperial_among_metric_lines():
    def milk(other):
        return weigh_lines([read_line("1 pint milk"), read_line(other)])[0].grams

    assert (milk("50g flour"), milk("1 cup flour")) == pytest.approx((586, 488), abs=1)
