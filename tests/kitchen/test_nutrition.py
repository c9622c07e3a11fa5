import json

import pytest

from recipe_search.analysis.analysis import analyse
from recipe_search.analysis.nutrition import complete_per_serving
from recipe_search.kitchen.nutrition import nutrition
from recipe_search.recipe import Recipe


def recipe(*lines, name="Dish", servings="4", **fields):
    return Recipe(name, lines, servings=servings, **fields)


def test_totals_are_usdas_figures_whatever_the_source_states():
    found = nutrition(recipe("200 g flour", "100 g unsalted butter", calories=9))
    assert found.total.kcal == 2 * 364 + 717
    assert found.per_serving.kcal == pytest.approx(found.total.kcal / 4, abs=0.1)
    assert found.complete
    assert "estimate" in found.notes[0]
    data = json.loads(json.dumps(found.to_dict()))
    assert data["servings"] == 4
    assert [(line["food"], line["grams"]) for line in data["lines"]] == [
        ("flour", 200),
        ("unsalted butter", 100),
    ]


def test_a_paste_without_servings_has_only_a_total():
    found = nutrition("Shortbread\n\n200 g flour\n100 g butter\n50 g sugar")
    assert found.total.kcal > 1500
    assert found.per_serving is None
    assert "how many it serves" in found.notes[-1]


def test_lines_without_amounts_give_no_figure():
    bare = recipe("chicken breasts", "2% milk", "7-up", "salt")
    found = nutrition(bare)
    assert (found.estimated, found.per_serving, found.total.kcal) == (False, None, 0)
    assert {line.grams for line in found.lines} == {None}
    assert complete_per_serving(analyse(bare)) is None


def test_what_is_left_out_is_named_and_only_a_main_line_bars_a_filter():
    lines = ("300 g rice", "2 eggs", "salt to taste", "50 g peanuts (optional)")
    found = nutrition(recipe(*lines))
    assert "“salt to taste”, “50 g peanuts (optional)”" in found.notes[1]
    assert "sodium" in found.notes[2]
    assert complete_per_serving(analyse(recipe(*lines)))[0] == pytest.approx(found.per_serving.kcal, abs=0.1)
    for main in ("500 g zorbles", "pork belly", "1 cup sugar-free syrup", "oil for deep frying"):
        assert f"too low: “{main}”" in nutrition(recipe(*lines, main)).notes[1]
        assert complete_per_serving(analyse(recipe(*lines, main))) is None


def test_only_the_oil_that_food_takes_up_counts():
    def oil(line, **fields):
        return nutrition(recipe("1 kg potatoes", line, **fields)).lines[1].grams

    assert oil("1 litre oil, for frying") == 80
    assert oil("1 litre oil", steps=("Deep-fry until golden.",)) == 80
    assert oil("1 litre oil") == 80
    assert oil("2 tbsp oil, for frying") == pytest.approx(27, abs=1)
    assert oil("250 ml oil", name="Potato cake") > 200


@pytest.mark.parametrize(
    ("step", "share"),
    [
        ("Remove the chicken from the marinade and grill it in the butter.", 1 / 3),
        ("Remove the chicken from the marinade and grill it. Boil the marinade with the butter.", 1),
        ("Bake with the butter.", 1),
    ],
)
def test_a_discarded_marinade_counts_in_part(step, share):
    steps = ("Mix the oil and honey, and marinate the chicken.", step)
    found = nutrition(recipe("500 g chicken breast", "90 g oil", "60 g honey", "30 g butter", steps=steps))
    assert [line.grams for line in found.lines] == pytest.approx([500, 90 * share, 60 * share, 30])
