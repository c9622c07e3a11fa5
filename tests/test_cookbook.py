from recipe_search.food.lines.read import read_line


def test_the_starter_is_large_complete_and_unrated(starter):
    recipes = starter.recipes()
    assert len(recipes) >= 400
    assert len({recipe.name.lower() for recipe in recipes}) == len(recipes)
    for recipe in recipes:
        assert recipe.steps and recipe.tags and recipe.minutes and recipe.description, recipe.id
        assert (recipe.rating, recipe.votes) == (None, 0), recipe.id


def test_the_lexicon_knows_every_line(starter):
    lines = {line for recipe in starter.recipes() for line in recipe.ingredients}
    assert [line for line in lines if not read_line(line).recognised] == []


def test_diet_tags_are_true(starter):
    for diet in ("vegetarian", "vegan", "gluten-free", "dairy-free"):
        passing = {hit.recipe.id for hit in starter.search("", 1_000, diets=[diet]).hits}
        assert {recipe.id for recipe in starter.recipes() if diet in recipe.tags} - passing == set(), diet
