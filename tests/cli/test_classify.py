import json

import pytest
from typer.testing import CliRunner

from recipe_search.cli.main import app
from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen import classify as verdict


@pytest.fixture(autouse=True)
def lexicon_alone(monkeypatch):
    monkeypatch.setattr(verdict, "load_classifier", lambda: "No model in this test.")


def run(*arguments, text=None):
    return CliRunner().invoke(app, ["classify", *map(str, arguments)], input=text)


def test_a_paste_on_standard_input():
    text = "Pasta\n200 g spaghetti\n50 g Parmesan\n"
    assert json.loads(run("-", "--json", text=text).stdout)["verdict"] == "vegetarian"
    assert "Pasta: not vegetarian\n  - 50 g Parmesan" in run("-", "--strict", text=text).stdout


def test_a_batch_keeps_its_order_and_goes_on_after_an_error(tmp_path):
    rows = [{"name": "A", "ingredients": ["bacon"]}, {"text": ""}, {"text": "2 eggs\n1 litre stock"}]
    (path := tmp_path / "recipes.jsonl").write_text("\n".join(map(json.dumps, rows)))
    result = run(path, "--json")
    first, second, third = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, first["verdict"], third["verdict"]) == (0, "not_vegetarian", "depends")
    assert "row 2" in second["error"]
    assert len(run(path, "--csv").stdout.splitlines()) == 4


@pytest.mark.parametrize("text", ["", "https://example.com/soup", "200 g Mehl\n2 Eier\nSalz und Zucker"])
def test_one_unusable_input_is_an_error(text):
    result = run("-", "--json", text=text)
    assert isinstance(result.exception, RecipeSearchError)
    assert not result.stdout
