from pathlib import Path

import pytest

from recipe_search.sources.read import read_recipes
from train.evaluate.diets import read_cases

NOTEBOOKS = Path(__file__).parents[3] / "train/cases/notebooks"
CASES = {case["file"]: case for case in read_cases(NOTEBOOKS / "expected.jsonl")}


@pytest.mark.parametrize(
    "file",
    [
        "obsidian/Lemon Bars.md",
        "obsidian/Gravy.md",
        "obsidian/Clippings/The Best Focaccia - Crumb Diary.md",
        "logseq/pages/Recipes___Banana bread.md",
        "logseq/pages/Fried rice.md",
        "notion/bear/Granola.md",
        "site/content/stew.md",
        "site/content/kedgeree.md",
        "site/content/mash.md",
        "formats/tabbouleh.md",
        "plain/biscuits.txt",
        "plain/green beans.txt",
        "plain/waffles (copy).txt",
    ],
)
def test_a_messy_note(file):
    (recipe,), case = read_recipes(NOTEBOOKS / file), CASES[file]
    assert (recipe.name, recipe.minutes) == (case["name"], case["minutes"])
    assert len(recipe.ingredients) == case["ingredients"]


def test_an_emails_subject_is_the_title():
    assert read_recipes(NOTEBOOKS / "plain/aunt_jean_fudge.txt")[0].name == "Peanut Butter Fudge"


def test_a_time_may_follow_the_servings():
    assert read_recipes(NOTEBOOKS / "notion/bear/Garlic shrimp.md")[0].minutes == 12


def test_a_food_stays_in_the_list_as_an_emojis_code_or_above_its_amounts(one):
    text = "## Ingredients\n- :fish: 2 fillets\n- Butter\n\t- 2 tbsp for the pan\n\t- 1 tbsp to finish\n"
    assert one("Supper.md", text).ingredients[:2] == (":fish: 2 fillets", "Butter")


def test_a_shopping_list_is_skipped_only_among_other_files(write, one):
    write("vault/2024-03-11.md", "# Toast\n- 2 slices bread\n- 10 g butter\n")
    write("vault/Pantry.md", "## Ingredients\n- 1 can beans\n")
    text, problems = "- 2 l milk\n- 12 eggs\n", []
    recipes = read_recipes(write("vault/Shopping list.md", text).parent, on_problem=problems.append)
    assert [recipe.name for recipe in recipes] == ["Toast", "Pantry"]
    assert [problem.file for problem in problems] == ["vault/Shopping list.md"]
    assert one("Shopping list.md", text).ingredients == ("2 l milk", "12 eggs")


@pytest.mark.parametrize("heading", ["## Ingredients\n", ""])
def test_the_name_of_a_nested_group_keeps_its_food(one, heading):
    recipe = one("Supper.md", f"{heading}- 1 onion\n- Chicken\n\t- 1 tsp salt\n\t- 2 tbsp oil\n")
    assert "Chicken" in " ".join((*recipe.ingredients, *(passage.text for passage in recipe.other_text)))
