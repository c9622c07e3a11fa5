import json
import sys

import pytest

from recipe_search.cli.main import main

RECIPES = [
    {"id": "leek", "name": "Leek Soup", "ingredients": ["3 leeks"], "minutes": 20, "rating": 4.5, "votes": 7},
    {"name": "Ham \x1b[31mHash", "ingredients": ["200 g ham", "2 potatoes"], "notes": "Crème\nfraîche"},
]


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments, fails=False):
        monkeypatch.setattr(sys, "argv", ["recipe-search", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit_:
            main()
        printed = capsys.readouterr()
        assert bool(exit_.value.code) == fails, printed.err
        return printed

    return run


@pytest.fixture
def recipes(tmp_path):
    path = tmp_path / "mine.jsonl"
    path.write_text("".join(json.dumps(recipe) + "\n" for recipe in RECIPES))
    return path


def answers(printed):
    return [json.loads(line) for line in printed.out.splitlines()]


def test_a_pantry_search_says_when_nothing_is_missing(run, recipes):
    run("index", recipes, "--name", "mine")
    assert "You have everything" in run("search", "I have ham and potatoes", "-k", 1).out
    lacking = run("search", "I have ham and peas", "-k", 1).out
    assert "2 potatoes" in lacking and "You have everything" not in lacking


def test_index_search_list_and_remove(run, recipes):
    assert "holds 2" in run("index", recipes, "--name", "mine").out
    [answer] = answers(run("search", "Something with LEEKS", "--json", "-k", 1, "--diet", "vegan"))
    assert (answer["query"], answer["collection"]) == ("Something with LEEKS", "mine")
    assert answer["understood"]["diets"] == ["vegan"]
    assert answer["hits"][0].items() >= RECIPES[0].items() and answer["hits"][0]["score"] > 0
    assert [line.split()[0] for line in run("list").out.splitlines()] == ["mine", "starter"]
    run("remove", "mine")
    assert answers(run("search", "soup", "--json"))[0]["collection"] == "starter"


def test_a_bad_row_is_named_and_the_rest_load(run, recipes):
    recipes.write_text(recipes.read_text() + "{broken\n")
    printed = run("index", recipes, "--name", "mine")
    assert "row 3" in printed.err and "skipped 1" in printed.out


def test_export_then_index_gives_the_same_recipes(run, recipes, tmp_path):
    run("index", recipes, "--name", "mine")
    (tmp_path / "copy.jsonl").write_text(exported := run("export", "mine").out)
    run("index", tmp_path / "copy.jsonl", "--name", "copy")
    assert run("export", "copy").out == exported


def test_a_batch_answers_each_line_and_goes_on_after_an_error(run, tmp_path):
    (tmp_path / "queries.txt").write_text("crème brûlée\r\n\r\nsoup\r\n", encoding="utf-16")
    first, blank, last = answers(run("search", "--queries", tmp_path / "queries.txt", "--json"))
    assert (first["query"], list(blank), last["query"]) == ("crème brûlée", ["error"], "soup")


def test_recipe_text_cannot_control_the_terminal(run, recipes):
    run("index", recipes, "--name", "mine")
    printed = run("search", "ham").out
    assert "Hash" in printed and "\x1b" not in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["index", "absent.csv", "--name", "x"], "absent.csv"),
        (["index", "absent.csv", "--name", "x", "--add", "--replace"], "not both"),
        (["index", "absent.csv", "--name", "x", "--column", "title"], "FIELD=HEADER"),
        (["search"], "Give a query"),
        (["search", "--queries", "absent.txt"], "absent.txt"),
        (["search", "soup", "--collection", "absent"], "Choose from: starter"),
        (["export", "absent"], "no collection"),
        (["remove", "starter"], "built-in"),
        (["download", "absent"], "foodcom or wikibooks"),
    ],
)
def test_a_mistake_gets_one_line(run, arguments, cause):
    printed = run(*arguments, fails=True)
    assert printed.out == "" and cause in printed.err and printed.err.count("\n") == 1
