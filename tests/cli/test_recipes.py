import json

import pytest
from typer.testing import CliRunner

from recipe_search.cli.main import app

SOUP = "# Leek Soup\n\nServes 4\n\n## Ingredients\n- 2 leeks\n- 200 g potatoes\n\n## Method\n1. Simmer.\n"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def exported():
    return [json.loads(line) for line in run("export", "Mum's recipes").splitlines()]


@pytest.fixture
def notebook(tmp_path):
    folder = tmp_path / "notebook"
    folder.mkdir()
    (folder / "soup.md").write_text(SOUP)
    (folder / "bakes.csv").write_text(
        'id,name,ingredients,servings,shelf\nb,Bun,"100 g flour\n1 egg",2,top\n'
    )
    run("index", folder, "--name", "Mum's recipes")
    return folder


def test_a_folder_indexed_again_brings_in_what_changed(notebook):
    before = exported()
    (notebook / "soup.md").write_text(SOUP.replace("200 g potatoes", "100 g bacon"))
    (notebook / "stew.md").write_text(SOUP.replace("Soup", "Stew"))
    said = run("index", notebook, "--name", "Mum's recipes", "--update")
    assert "1 added, 1 updated, 1 unchanged" in said and "holds 3" in said
    bun, soup, stew = exported()
    assert bun == before[0] and stew["name"] == "Leek Stew"
    assert soup == before[1] | {"ingredients": ["2 leeks", "100 g bacon"]}


def test_show_scales_and_tells_what_the_page_tells(notebook):
    shown = run("show", "b", "--servings", 4)
    for expected in (
        "200 g flour",
        "2 eggs",
        "shelf: top",
        "Nutrition, a serving",
        "Fits: Vegetarian",
        "Contains:",
    ):
        assert expected in shown
    assert json.loads(run("show", "b", "--json")) == exported()[0]
    assert json.loads(run("show", "b", "--json", "--units", "us"))["ingredients"][0] != "100 g flour"


def test_what_show_prints_can_be_edited_and_put_back(notebook, tmp_path):
    edited = json.loads(run("show", "b", "--json")) | {"minutes": 25}
    (tmp_path / "bun.json").write_text(json.dumps(edited))
    run("index", tmp_path / "bun.json", "--name", "Mum's recipes", "--update")
    assert exported()[0] == edited and edited["extra"] == {"shelf": "top"}


def test_delete(notebook):
    assert "holds 1" in run("delete", "b", "--collection", "Mum's recipes")
    assert [recipe["name"] for recipe in exported()] == ["Leek Soup"]
