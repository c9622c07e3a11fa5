import pytest

from recipe_search import Recipe
from recipe_search.analysis.equipment import equipment_of, equipment_table


@pytest.mark.parametrize(
    ("step", "used"),
    [
        ("Bake for an hour.", {"oven"}),
        ("Brown it in a Dutch oven.", {"dutch oven"}),
        ("Melt in a microwave oven.", {"microwave"}),
        ("Cut in the butter with a pastry blender and add the baking powder.", set()),
        ("Cook in the air fryer.", {"air fryer"}),
    ],
)
def test_the_longest_phrase_names_the_equipment(step, used):
    assert equipment_of(Recipe("Dish", (), steps=(step,))).used == used


def test_a_hint_counts_only_as_possible():
    found = equipment_of(Recipe("No-Bake Soup", (), steps=("Purée until smooth.",)))
    assert (found.used, found.possible) == (set(), {"blender"})


def test_every_piece_has_a_bit_in_the_index():
    assert len(equipment_table()) <= 64
