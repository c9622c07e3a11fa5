from recipe_search.recipe import Passage, Recipe


def test_cooklang(one):
    recipe = one(
        "Leek soup.cook",
        ">> servings: 4\n>> tags: soup, winter\n-- add @ham\n> Freezes well.\n\n= Base\n"
        "Fry @leeks{2}(sliced) in @olive oil{1%tbsp} [- or @lard -] with @salt,\nin a #deep pan{}.\n\n"
        "Simmer the @&leeks{} for ~{20%minutes}. Add @?cream{}.\n",
    )
    assert recipe == Recipe(
        "Leek soup",
        ("2 leeks, sliced", "1 tbsp olive oil", "salt", "cream (optional)"),
        steps=(
            "Fry leeks in olive oil with salt, in a deep pan.",
            "Simmer the leeks for 20 minutes. Add cream.",
        ),
        tags=("soup", "winter"),
        other_text=tuple(Passage(text, "outside", "a comment") for text in ("add @ham", "or @lard")),
        servings="4",
        notes="Freezes well.",
    )


def test_cooklang_front_matter(one):
    recipe = one(
        "a.cook", "---\ntitle: Tea\nprep time: 5 min\nsource: https://example.org/t\n---\nBrew @tea.\n"
    )
    assert (recipe.name, recipe.minutes, recipe.url) == ("Tea", 5, "https://example.org/t")


def test_names_that_start_with_a_digit_or_are_an_emoji(one):
    recipe = one(
        "Punch.cook", "Top @ice with @7up, @00 flour{1%g} and @🍋{1} or @🧂. Chill @4C, or write to a@b.c"
    )
    assert recipe.ingredients == ("ice", "7up", "1 g 00 flour", "1 🍋", "🧂")
