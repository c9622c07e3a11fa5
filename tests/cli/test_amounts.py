import json

import pytest
from typer.testing import CliRunner

from recipe_search.cli.main import app
from recipe_search.errors import RecipeSearchError

PASTE = (
    "Pancakes\nServes 4\n\nIngredients\n1 cup flour\n1 egg\nsalt\n\nMethod\nBake at 400°F for 10 minutes.\n"
)


def run(*arguments, text=PASTE):
    return CliRunner().invoke(app, list(map(str, arguments)), input=text, catch_exceptions=False)


def test_nutrition_shows_its_working():
    shown = run("nutrition", "-").stdout
    assert "Pancakes: estimated nutrition" in shown
    assert "125 g    455 kcal  1 cup flour  [flour]" in shown
    assert "“salt”" in shown
    data = json.loads(run("nutrition", "-", "--json").stdout)
    assert (data["servings"], round(data["per_serving"]["kcal"])) == (4, 132)


def test_nutrition_prints_no_figure_without_amounts():
    shown = run("nutrition", "-", text="Pancakes\n\nIngredients\nflour\neggs\nmilk\n").stdout
    assert "no estimate" in shown
    assert "kcal" not in shown


def test_scale_prints_a_recipe():
    data = json.loads(run("scale", "-", "--servings", 8, "--units", "metric", "--json").stdout)
    assert data["ingredients"] == ["250 g flour", "2 eggs", "salt"]
    assert data["steps"] == ["Bake at 200°C for 10 minutes."]
    assert "- 1/2 cup flour" in run("scale", "-", "--times", "1/2").stdout
    assert "no number" in run("scale", "-", "--times", "twice").stderr


def test_a_batch_goes_on_past_a_recipe_without_servings(tmp_path):
    rows = [
        {"name": "A", "ingredients": ["2 eggs"]},
        {"name": "B", "ingredients": ["2 eggs"], "servings": "2"},
    ]
    path = tmp_path / "recipes.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    first, second = map(json.loads, run("scale", path, "--servings", 4, "--json").stdout.splitlines())
    assert "--times" in first["error"]
    assert second["ingredients"] == ["4 eggs"]
    with pytest.raises(RecipeSearchError, match="metric or us"):
        run("scale", path, "--units", "cubits")
