import json

import pytest

from recipe_search.errors import RecipeSearchError
from train.evaluate.amounts import is_right, nutrition, read_half


def test_a_reading_is_right_only_with_the_first_quantity_and_a_labelled_unit():
    row = {"quantity": "1 14", "unit": "ounce can"}
    assert is_right(row, (1, "can"))
    assert not any(is_right(row, reading) for reading in [(14, "can"), (1, "cup"), (1, ""), (None, "can")])
    assert is_right({"quantity": "Two", "unit": "large"}, (2, ""))


def test_the_halves_share_no_title_and_errors_are_relative(tmp_path, capsys):
    row = {"ingredients": ["200 g flour"], "servings": 2, "per_serving": {"kcal": 400}}
    rows = [row | {"name": name} for n in range(20) for name in (f"Bread {n}", f"BREAD {n}!")]
    path = tmp_path / "recipes.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    tuning, held_out = (
        {r["name"].lower().strip("!") for r in read_half(path, "name", set(), t)} for t in (True, False)
    )
    assert len(tuning) + len(held_out) == len(tuning | held_out) == 20
    nutrition(path)
    assert "kcal: median error 9.0%, 100.0% within 30%" in capsys.readouterr().out
    with pytest.raises(RecipeSearchError, match="needs the keys"):
        read_half(path, "text", {"text"}, False)
