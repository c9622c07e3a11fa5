import json

import pytest
from typer.testing import CliRunner

from recipe_search.cli.main import app
from recipe_search.errors import RecipeSearchError

PASTE = "Pasta\n200 g spaghetti\n50 g Parmesan\n100 g mushrooms\n"


def run(*arguments, text=PASTE):
    return CliRunner().invoke(app, list(map(str, arguments)), input=text)


def test_check_gives_the_named_diets_and_the_allergens():
    answer = json.loads(run("check", "-", "--diet", "Vegan", "--avoid", "mushrooms", "--json").stdout)
    assert {name: diet["verdict"] for name, diet in answer["diets"].items()} == {
        "vegan": "breaks",
        "mushrooms": "breaks",
    }
    shown = run("check", "-").stdout
    assert "Gluten-free: does not fit (spaghetti)" in shown and "Contains: gluten, milk" in shown


def test_adapt_prints_the_recipe_and_its_changes():
    assert "50 g Parmesan -> 50 g vegan parmesan" in run("adapt", "-", "--diet", "vegan").stdout
    assert json.loads(run("adapt", "-", "--diet", "vegan", "--json").stdout)["fits"]


@pytest.mark.parametrize("command", ["check", "adapt"])
def test_a_batch_goes_on_past_an_unusable_record(tmp_path, command):
    path = tmp_path / "menu.jsonl"
    path.write_text("\n".join(json.dumps({"text": text}) for text in (PASTE, "", PASTE)))
    answers = map(json.loads, run(command, path, "--diet", "vegan", "--json").stdout.splitlines())
    assert ["error" in answer for answer in answers] == [False, True, False]


@pytest.mark.parametrize("arguments", [("check", "-", "--diet", "carnivore"), ("adapt", "-")])
def test_a_mistake_in_the_flags_is_one_error(arguments):
    result = run(*arguments)
    assert isinstance(result.exception, RecipeSearchError) and not result.stdout
