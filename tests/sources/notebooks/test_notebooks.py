"""Notes as people keep them."""

import pytest

from recipe_search.errors import RecipeSearchError
from recipe_search.sources.read import read_recipes

LINES = ("2 leeks", "100 g bacon", "1 l stock")
LIST = "".join(f"- {line}\n" for line in LINES)
STEPS = "1. Fry the leeks for 10 minutes.\n2. Simmer.\n"
BODY = f"## Ingredients\n\n{LIST}\n## Directions\n\n{STEPS}"

NOTES = {
    "a photo first": f"![[soup.jpeg|300]]\n\nGood on a cold day.\n\n{BODY}",
    "a remark first": f"One of our favourites\n\n{BODY}",
    "tags first": f"#recipe #soup\n\n{BODY}",
    "a link back": f"[[Soups]]\n\n{BODY}",
    "a link back over the title": f"Back to [[Soups]]\n# Leek Soup\n{BODY}",
    "an overview first": f"## Overview\nA good one.\n{BODY}",
    "a story first": f"## Background\nA good one.\n{BODY}",
    "a template's title": f"# <% tp.file.title %>\n{BODY}",
    "a query's title": f"# `= this.file.name`\n{BODY}",
    "a title that says nothing": f"# Recipe\n{BODY}",
    "first-level parts": f"# Ingredients\n{LIST}# Cooking Instructions\n{STEPS}",
    "empty properties": f"---\ntitle:\nrating:\nsource: \ntags: []\ningredients:\n---\n{BODY}",
    "main ingredients in front": f'---\ningredients:\n  - "[[Leek]]"\n---\n{BODY}',
    "main ingredients and no heading": f"---\ningredients: [leeks]\n---\n{LIST}\n{STEPS}",
    "a query below": f"{BODY}\n```dataview\nLIST FROM #ham\n```\n",
    "call-outs": "> [!info]- Ingredients\n" + LIST.replace("- ", "> - ") + f"\n> [!steps]\n{STEPS}",
    "an outline": "- Ingredients\n" + LIST.replace("- ", "\t- ") + "- Method\n\t- Fry.\n",
    "no-break spaces": BODY.replace("- ", "-\u00a0"),
    "typed bullets": BODY.replace("- ", "•\t").replace("## ", "##"),
    "bullets without a space": BODY.replace("- ", "-"),
    "wiki links": BODY.replace("leeks\n", "[[Food/Leek|leeks]]\n").replace("bacon", "==[[bacon]]=="),
    "a line in bold": BODY.replace("- 100 g bacon\n", "\n**100 g bacon**\n\n"),
    "HTML": BODY.replace(LIST, f"<ul>{''.join(f'<li>{line}</li>' for line in LINES)}</ul>\n"),
    "a table without a header": BODY.replace(LIST, "|2|leeks|\n|-|-|\n|100 g|bacon|\n|1 l|stock|\n"),
    "folded": f"<details><summary>Ingredients</summary>\n\n{LIST}\n</details>\n\n## Method\n{STEPS}",
    "RecipeMD": f"# Leek Soup\n\n*soup, cheap*\n\n**4 bowls**\n\n---\n\n## Base\n\n{LIST}\n---\n\nFry.\n",
    "a tip first": f"> [!tip] Shortcut\n> Buy the stock.\n\n{BODY}",
    "a credit first": f"Adapted From The Book\n\n{BODY}\n## Contribution\n- Bob Ham\n",
    "tags in the title": f"# Leek Soup #winter\n{BODY}",
    "TOML": f'+++\ntitle = "Leek Soup"\ndate = 2020-01-01\ndraft = false\n+++\nGreen Soup\n\n{BODY}',
    "no headings": f"{LIST}\n{STEPS}",
}
TIMES = [
    "- ⏲️ Prep time: 10 min\n- 🍳 Cook time: 25 min\n- 🍽️ Servings: 4",
    "- ⏲️ Preparation time: ~10 minutes\n- 🍳Cook Time: 20-25 mins\n- 🍽️ Serves 4",
    "- :timer_clock: Prep time: 35 min\n- Cook time: none\n- Servings: 4",
    "## info\n* About 35 minutes\n* 4 servings",
    "## info\n* About 35 minutes (plus time to cool)\n* Makes 4",
    "## info\n* 10 minutes prep, 25 minutes cooking\n* About 4 servings",
    "## ℹ️ Details\n**Total**: thirty-five minutes\n**Yield**: 4",
    "## info\n* About 35 minutes with the stock\n* 4 servings",
    "- Prep time: <5 min\n- Smoke time: 30 min; longer if the wood is damp\n- Serves: 4",
    "(Prep time10 mins, cook: 25 min, serves 4)",
    "**Prep:** 10 min **Cook:** 25 min **Serves:** 4",
    "Prep 10 min · Cook 25 min · Serves 4",
    "Prep: 10 min, Cook: 25 min, Total: 35 min, Serves: 4",
    "Prep time - 5 minutes\nBake time - 20 minutes\nResting time - 10 minutes\nServes 4.",
    "*Serves 4. Takes about 35 minutes.*",
    "**Serves 4 | 35 minutes**",
    "⏱️ 35 min 🍽️ 4 servings",
    "Ready in 35 minutes\n\nFeeds 4",
    "Time: 35 minutes (prep 10, cook 25)\nServings: 4",
    "Active time: 15 min / Total time: 35 min / Yield: 4",
    "prep_time:: 10 min\ncook_time:: 25 min\nservings:: 4",
    "[time:: 35 min] [serves:: 4]",
    "> [!info]\n> **Prep Time:** 10 minutes\n> **Cook Time:** 25 minutes\n> **Servings:** 4",
    "| Prep | Cook | Serves |\n|-|-|-|\n| 10 min | 25 min | 4 |",
    "| | |\n|-|-|\n| **Prep time** | 10 min |\n| Cook time | 25 min |\n| Serves | 4 |",
    "## Prep time\n10 minutes\n## Cook time\n25 minutes\n## Servings\n4",
    "### Time: 35 minutes\n### Serves: 4",
    "Prep: 10\nCook: 25\nServes: 4\nDifficulty: easy",
]
FRONT_TIMES = [
    "prepTime: 10 mins\ncookTime: PT25M",
    "prep_time: 10\ncook_time: 25\ntotal_time:",
    "time:\n  prep: 10 min\n  cook: 25 min",
    "total-time: 0:35",
]


@pytest.mark.parametrize("style", NOTES)
def test_a_note_keeps_its_title_and_its_list(one, style):
    recipe = one("Leek Soup.md", NOTES[style])
    assert (recipe.name, recipe.ingredients, recipe.minutes) == ("Leek Soup", LINES, None)
    assert recipe.steps


@pytest.mark.parametrize("facts", TIMES)
@pytest.mark.parametrize("layout", ["# Leek Soup\n\nGood.\n\n{}\n\n" + BODY, "{}\n\n" + BODY], ids="ab")
def test_times_and_servings(one, layout, facts):
    recipe = one("Leek Soup.md", layout.format(facts))
    assert (recipe.name, recipe.ingredients, recipe.minutes) == ("Leek Soup", LINES, 35)
    assert "4" in recipe.servings


@pytest.mark.parametrize("front", FRONT_TIMES)
def test_times_in_front(one, front):
    assert one("a.md", f"---\n{front}\n---\n{BODY}").minutes == 35


def test_a_step_or_a_story_is_no_stated_time(one):
    story = "We ate it in 5 minutes.\n\nBake 20 minutes longer if you like it dark.\n"
    recipe = one("a.md", f"# 10 minute soup\n{story}{BODY}\nBake: 20 minutes\n\n5 minutes\n")
    assert (recipe.minutes, recipe.steps[-2:]) == (None, ("Bake: 20 minutes", "5 minutes"))


def test_a_text_file_with_emoji(one):
    recipe = one("a.txt", "Leek Soup\n⏲️ Prep: 10 min\n🔥 Bake time: 25 min\n\nIngredients:\n" + LIST)
    assert (recipe.name, recipe.ingredients, recipe.minutes) == ("Leek Soup", LINES, 35)


def test_a_folder_names_its_index(write):
    assert read_recipes(write("book/Dal/index.md", BODY).parents[1])[0].name == "Dal"


@pytest.mark.parametrize(
    "text",
    [
        "# Beans\nGood with rice, tomatoes or cheese:\n```dataview\nLIST FROM #beans\n```",
        "# Soups\n- [[Leek soup]]\n- [[15 bean soup]]\n- [[Ham and pea soup]] - Gran's\n",
        "# Recipes\n## By ingredient\n* [Chicken pie](chicken-pie.md)\n* [Beef stew](mains/beef.md)\n",
    ],
)
def test_a_contents_page_is_no_recipe(load, text):
    with pytest.raises(RecipeSearchError, match="list of other notes"):
        load("a.md", text)


def test_cooklang_in_markdown(one):
    recipe = one("a.md", "---\nrecipe: true\n---\n# Eggs\n\nBeat @eggs{4} with @salt in a #bowl{}.\n")
    assert (recipe.name, recipe.ingredients, recipe.extra) == ("Eggs", ("4 eggs", "salt"), ())


def test_what_the_front_matter_displaces_is_kept(one):
    text = f"---\ningredients: [chorizo]\nnotes: Good.\n---\n{BODY}## Notes\nAdd ham.\n%% try tuna %%"
    found = {(passage.text, passage.kind) for passage in one("a.md", text).other_text}
    assert found == {("chorizo", "unplaced"), ("Add ham.", "unplaced"), ("try tuna", "outside")}


@pytest.mark.parametrize(
    "link", ["[[Green Sauce]]", "[[sauces/green|the sauce]]", "[sauce](sauces/green.md)", "[sauce](/green)"]
)
def test_links_between_notes(write, link):
    write("book/sauces/green.md", "# Green Sauce\n## Ingredients\n- 4 anchovies\n")
    write("book/Roast.md", "## Ingredients\n- 1 kg beef\n")
    text = f"## Ingredients\n- 2 [[carrots]]\n- 2 tbsp {link}\n- [mayo](gone.md)\n"
    text += "## Method\nServe with [[Roast]]."
    carrots = read_recipes(write("book/Carrots.md", text).parent)[0]
    found = {(passage.text, passage.kind) for passage in carrots.other_text}
    assert found == {("4 anchovies", "linked"), ("mayo", "missing_link")}


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_several_recipes_without_markup(load, name):
    parts = [
        f"{title}\n\nA good one.\n\nServes 4\n\nIngredients\n\n{line}\n1 onion\n\nMethod\n\nFry it all.\n\n"
        for title, line in (("Leek Soup", "2 leeks"), ("Ham and eggs", "2 slices ham"), ("Sauce", "1 egg"))
    ]
    recipes, (warning,) = load(name, "".join(parts))
    assert [(recipe.name, "1 egg" in recipe.ingredients) for recipe in recipes] == [
        ("Leek Soup", False),
        ("Ham and eggs", True),
    ]
    assert "2 recipes" in warning.reason
    (_,), (warning,) = load(name, parts[0] + parts[2])
    assert "read as one recipe" in warning.reason
