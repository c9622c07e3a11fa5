import pytest

from recipe_search.recipe import Passage
from recipe_search.sources.read import read_recipes


def dish(name, *lines, **more):
    return {"name": name, "ingredients": list(lines), **more}


def linked(recipe, kind="linked"):
    return [passage.text for passage in recipe.other_text if passage.kind == kind]


@pytest.mark.parametrize("link", ["[recipe:herb butter]", "[[Sauces/Herb Butter|the butter]]", "#r/12"])
def test_a_link_across_files_brings_the_foods(write, link):
    first = write("a.json", dish("Broccoli", "broccoli", f"2 tbsp {link}"))
    second = write("b.json", dish("Herb Butter", "butter", "anchovies", id=12))
    broccoli, butter = read_recipes(first, second)
    assert broccoli.ingredients == ("broccoli", f"2 tbsp {link}") and not butter.other_text
    assert broccoli.other_text == tuple(Passage(line, "linked", "Herb Butter") for line in butter.ingredients)


def test_a_long_chain_that_ends_in_a_cycle(load):
    chain = [dish(f"Sauce {n}", f"[recipe:Sauce {n + 1}]") for n in range(60)]
    recipes, _ = load("a.json", [*chain, dish("Sauce 60", "lard", "[recipe:Sauce 0]")])
    assert all("lard" in linked(recipe) and not linked(recipe, "missing_link") for recipe in recipes[:-1])


def test_a_link_to_nothing_is_a_doubt_at_any_depth(load):
    recipes, _ = load("a.json", [dish("Pie", "[recipe:Pastry]"), dish("Pastry", "flour", "[recipe:Fat]")])
    assert [linked(recipe, "missing_link") for recipe in recipes] == [["[recipe:Fat]"]] * 2


def test_a_notebooks_link_to_a_plain_food_is_no_doubt(one):
    recipe = one("a.json", dish("Rice", "200 g [[Rice]]", "2 [[Carrots]]", "[[Nan's zorb]]"))
    assert linked(recipe, "missing_link") == ["[[Nan's zorb]]"]


def test_steps_count_on_both_sides_of_a_link(load):
    steps = ["Top with [recipe:Crumbs].", "Serve with [recipe:Roast]."]
    crumbs = dish("Crumbs", "bread", steps=["Fry the bread in lard."])
    (pasta, *_), _ = load("a.json", [dish("Pasta", "pasta", steps=steps), crumbs, dish("Roast", "beef")])
    assert (linked(pasta), linked(pasta, "unplaced")) == (["bread"], crumbs["steps"])


def test_mealie_export_holds_its_own_copy(one):
    inner = {
        "name": "Dressing",
        "recipeIngredient": [{"note": "4 anchovies"}, {"referencedRecipe": {"name": "X"}}],
    }
    salad = one("a.json", {"name": "Salad", "recipeIngredient": [{"quantity": 1, "referencedRecipe": inner}]})
    assert salad.ingredients == ("1 Dressing",)
    assert ("4 anchovies" in linked(salad), linked(salad, "missing_link")) == (True, ["X"])


def test_mealie_backup(load):
    database = {
        "recipes": [{"id": "a", "name": "Salad"}, {"id": "b", "name": "Dressing"}],
        "recipes_ingredients": [
            {"recipe_id": "a", "referenced_recipe_id": "b"},
            {"recipe_id": "a", "referenced_recipe_id": "deleted"},
            {"recipe_id": "b", "note": "4 anchovies"},
        ],
    }
    (salad, _), _ = load("database.json", database)
    assert (linked(salad), linked(salad, "missing_link")) == (["4 anchovies"], ["another recipe"])


def test_cooklang_links_by_path_whatever_the_title(write):
    write("book/sauces/red.cook", "---\ntitle: Gran's sauce\n---\nMelt @anchovies{4}.")
    folder = write("book/Pasta.cook", "Toss @pasta{} with @./sauces/red{200%ml} and @@gone{}.").parent
    pasta, _ = read_recipes(folder)
    assert (linked(pasta), linked(pasta, "missing_link")) == (["4 anchovies"], ["gone"])


def tandoor(name, *foods, **step):
    lines = [{"food": food, "amount": 1, "unit": None} for food in foods]
    return {"name": name, "steps": [{"instruction": "Mix.", "ingredients": lines, **step}]}


def test_tandoor_hangs_a_link_on_a_food(load, zipped):
    foods = [
        {"name": "dressing", "recipe": {"id": 2, "name": "Caesar"}},
        {"name": "crumbs", "recipe": {"name": "Gone"}},
    ]
    recipes = [tandoor("Salad", *foods), tandoor("Caesar", {"name": "anchovy", "recipe": None})]
    export = zipped({f"{n}.zip": zipped({"recipe.json": recipe}) for n, recipe in enumerate(recipes)})
    (salad, _), _ = load("export.zip", export)
    assert (linked(salad), linked(salad, "missing_link")) == (["1 anchovy"], ["1 crumbs"])


def test_a_tandoor_step_may_be_a_whole_recipe(one):
    caesar = tandoor("Caesar", {"name": "anchovy"})
    salad = one("recipe.json", tandoor("Salad", {"name": "lettuce"}, step_recipe=2, step_recipe_data=caesar))
    assert (linked(salad), linked(salad, "missing_link")) == (["1 anchovy"], [])


def test_a_tandoor_step_that_gives_only_a_recipes_number_is_a_doubt(one):
    salad = one("recipe.json", tandoor("Salad", {"name": "lettuce"}, step_recipe=2))
    assert linked(salad, "missing_link") == ["another recipe"]
