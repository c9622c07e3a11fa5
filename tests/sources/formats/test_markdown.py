import pytest

from recipe_search.recipe import Recipe

SOUP = Recipe("Leek soup", ("2 leeks, sliced", "1 l stock"), steps=("Chop.", "Simmer."))
LAYOUTS = {
    "headings": "# Leek soup\n## Ingredients\n- 2 leeks, sliced\n- 1 l stock\n## Method\n"
    "1. Chop.\n2. Simmer.\n",
    "underlined": "Leek soup\n===\nIngredients\n---\n2 leeks, sliced\n1 l stock\n\nSteps\n"
    "---\nChop.\n\nSimmer.\n",
    "bold": "## Leek soup\n\n**Ingredients**\n\n* 2 leeks, sliced\n* 1 l stock\n\n"
    "**Method:**\n\nChop.\n\nSimmer.",
    "labels": "Leek soup\nIngredients:\n- 2 leeks, sliced\n- 1 l stock\nDirections:\n1. Chop.\n2. Simmer.\n",
    "markup": "# *Leek* soup\n![](a.jpg)\n## 🛒 Ingredients\n- [ ] **2** [[leeks]],\n"
    "  sliced\n- 1 l [stock](https://example.org/s)\n"
    "## Method\n- Chop.\n- Simmer.\n",
    "groups": "# Leek soup\n## Ingredients\n### Base\n- 2 leeks, sliced\n## For the pot\n- 1 l stock\n"
    "## Equipment\n- pan\n## Method\n### First\nChop.\n### Then\nSimmer.\n",
    "table": "# Leek soup\n## Ingredients\n|How much|What|\n|-|-|\n|2|leeks, sliced|\n|1 l|stock|\n"
    "## Method\nChop.\n\nSimmer.\n",
    "no steps heading": "# Leek soup\n## Ingredients\n- 2 leeks, sliced\n- 1 l stock\n\n"
    "1. Chop.\n2. Simmer.\n",
    "named by the file": "## Ingredients\n- 2 leeks, sliced\n- 1 l stock\n## Method\n1. Chop.\n2. Simmer.\n",
    "all in front": "---\ntitle: Leek soup\ningredients:\n  - 2 leeks, sliced\n"
    '  - "1 l stock"\n---\nChop.\n\nSimmer.\n',
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(one, layout):
    assert one("Leek soup.md", LAYOUTS[layout]) == SOUP


def test_front_matter_and_labelled_lines(one):
    recipe = one(
        "a.md",
        "---\ntitle: Green soup\ntags: [soup, winter]\ntime: 1:15\nrating: 4\n---\n"
        "# Leek soup\nA warm bowl.\n\n"
        "**Serves:** 4 | Calories: 180\nSource: [A blog](https://example.org/soup)\nTags: cheap\n\n"
        "## Ingredients\n- 2 leeks\n## Method\nCook: until soft.\n## Notes\nFreezes well.\n",
    )
    assert recipe == Recipe(
        "Green soup",
        ("2 leeks",),
        steps=("Cook: until soft.",),
        description="A warm bowl.",
        tags=("soup", "winter", "cheap"),
        minutes=75,
        rating=4,
        votes=1,
        calories=180,
        servings="4",
        notes="Freezes well.",
        url="https://example.org/soup",
    )


@pytest.mark.parametrize(
    "front", ["title: Soup: the best", "a: &a [x, x]\nb: [*a, *a]\ntitle: Soup: the best"]
)
def test_front_matter_that_is_not_plain_yaml(one, front):
    assert one("a.md", f"---\n{front}\n---\n## Ingredients\n- leeks\n").name == "Soup: the best"


@pytest.mark.parametrize("title", ["Five ingredient brownies", "Beef tips", "How to make dal"])
def test_a_title_is_not_taken_for_a_section(one, title):
    assert one("a.md", f"# {title}\nGood.\n## Ingredients\n- salt\n") == Recipe(
        title, ("salt",), description="Good."
    )


def test_a_cookbook_in_one_file(load):
    parts = (f"## {name}\n### Ingredients\n- {name.lower()}\n### Method\nWarm.\n" for name in ("Tea", "Milk"))
    recipes, (warning,) = load("book.md", "# My book\n" + "".join(parts))
    assert "2 recipes" in warning.reason
    assert recipes == [Recipe("Tea", ("tea",), steps=("Warm.",)), Recipe("Milk", ("milk",), steps=("Warm.",))]


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
def test_text_without_structure_is_a_paste(one, name):
    recipe = one(
        name, "Leek soup\n\n2 leeks, sliced\n1 l stock\n\nChop the leeks and simmer them in the stock.\n"
    )
    assert (recipe.name, recipe.ingredients) == (SOUP.name, SOUP.ingredients)


def test_a_text_file_keeps_its_source_and_rating(one):
    recipe = one("a.txt", "Soup\nRating: 4\nSource: https://example.org/s\n\nIngredients:\n2 leeks\n")
    assert (recipe.ingredients, recipe.rating, recipe.url) == (("2 leeks",), 4, "https://example.org/s")


def test_no_group_of_ingredients_is_lost_to_a_note(one):
    text = "# Pie\n## Ingredients\n- flour\n### Notes\nUse plain.\n### Beef tips\n- steak\n"
    text += "## Tips\n### Ice\nChill."
    recipe = one("a.md", text)
    assert (recipe.ingredients, recipe.notes) == (("flour", "steak"), "Use plain.\nChill.")
