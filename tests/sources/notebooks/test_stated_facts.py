from pathlib import Path

import pytest

from recipe_search.sources.read import read_recipes
from train.evaluate.diets import read_cases

CASES = Path(__file__).parents[3] / "train/cases"
BODY = "\n\n## Ingredients\n- 2 eggs\n- 100 g flour\n\n## Method\n1. Mix.\n2. Bake for 10 minutes.\n"


@pytest.mark.parametrize(
    ("folder", "file"),
    [
        ("notebooks-2", "paula-mkdocs/docs/mains/bras.md"),
        ("notebooks-2", "paula-mkdocs/docs/mains/clams.md"),
        ("notebooks-2", "paula-mkdocs/docs/mains/feijoada.md"),
        ("notebooks-2", "paula-mkdocs/docs/mains/piri-piri.md"),
        ("notebooks-2", "kenzie-github/dinner/bean-tacos.md"),
        ("notebooks-2", "anselm-recipemd/sweet/kaiserschmarrn.md"),
    ],
)
def test_a_note_from_a_site_or_repository(folder, file):
    case = next(case for case in read_cases(CASES / folder / "expected.jsonl") if case["file"] == file)
    (recipe,) = read_recipes(CASES / folder / file, on_problem=lambda _: None)
    assert case["name"] in recipe.name
    assert (recipe.minutes, len(recipe.ingredients)) == (case["minutes"], case["ingredients"])


@pytest.mark.parametrize(
    "top",
    [
        "# Pancakes\nA weeknight staple, on the table in half an hour.",
        "# Pancakes\n10 minutes to prepare and 20 minutes to cook.",
        "# Pancakes\n`30 min` `easy`",
        "# Pancakes\n| Time | Difficulty | Cuisine |\n|-|-|-|\n| 30 min | easy | Thai |",
        "# Recipe: Pancakes (30 min)",
        "Title: Pancakes\nDate: 2020-01-01\nTime: 30 min",
        "---\ntitle: Pancakes\ntimes:\n  preparation: 10\n  baking: 20\n---",
        "---\ntitle: Pancakes\nprep: 10 min\nrise_time: 20\noven: 180\n---",
    ],
)
def test_a_time_is_read_however_it_is_stated(one, top):
    recipe = one("note.md", top + BODY)
    assert (recipe.name, recipe.minutes) == ("Pancakes", 30)


@pytest.mark.parametrize(
    "sentence",
    ["The dough takes 2 hours to rise.", "It takes 5 minutes to heat the pan.", "We drove 3 hours in total."],
)
def test_another_things_time_is_not_the_dishs(one, sentence):
    assert one("note.md", f"# Pancakes\n{sentence}{BODY}").minutes is None


@pytest.mark.parametrize(
    "group", ['=== "Bacon"\n\n    - 1 tsp oil', "| Item | Amount |\n|-|-|\n| **Bacon** | |\n| oil | 1 tsp |"]
)
def test_the_name_of_a_tab_or_row_keeps_its_food(one, group):
    recipe = one("note.md", f"# Supper\n## Ingredients\n\n{group}\n")
    assert "Bacon" in " ".join((*recipe.ingredients, *(passage.text for passage in recipe.other_text)))


def test_a_readme_that_quotes_cooklang_is_no_recipe():
    names = [r.name for r in read_recipes(CASES / "notebooks-3/jo-cooklang", on_problem=lambda _: None)]
    assert "Corned Beef Hash" in names
    assert not {"galley", "jo-cooklang", "README"} & set(names)
