def test_names_that_start_with_a_digit_or_are_an_emoji(one):
    recipe = one(
        "Punch.cook", "Top @ice with @7up, @00 flour{1%g} and @🍋{1} or @🧂. Chill @4C, or write to a@b.c"
    )
    assert recipe.ingredients == ("ice", "7up", "1 g 00 flour", "1 🍋", "🧂")
