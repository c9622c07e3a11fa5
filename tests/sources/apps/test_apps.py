"""Exports of other recipe tools, and the faults that their users report about importing."""

import gzip
import json

import pytest

from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import Recipe
from recipe_search.sources.read import read_recipes


def paprika(name, **more):
    return gzip.compress(json.dumps({"name": name, "ingredients": "2 leeks\n\n1 l stock", **more}).encode())


def test_one_corrupt_paprika_member_is_named_and_nine_load(load, zipped):
    members = {f"Soup {n}.paprikarecipe": paprika(f"Soup {n}") for n in range(10)}
    members["Soup 4.paprikarecipe"] = members["Soup 4.paprikarecipe"][:30]
    recipes, (problem,) = load("mine.paprikarecipes", zipped(members))
    assert len(recipes) == 9
    assert (problem.file, problem.member, problem.skipped) == (
        "mine.paprikarecipes",
        "Soup 4.paprikarecipe",
        True,
    )


def test_paprika_keeps_categories_description_times_and_source(one, zipped):
    member = paprika(
        "Soup",
        uid="A1",
        cook_time="1 hr 10 min",
        total_time="",
        categories=["Winter", "Soups, stews"],
        description="Warming.",
        directions="Chop.\n\nSimmer.",
        source="Example",
        source_url="https://example.org/soup",
        photo="a.jpg",
        rating=4,
    )
    assert one("mine.paprikarecipes", zipped({"Soup.paprikarecipe": member})) == Recipe(
        "Soup",
        ("2 leeks", "1 l stock"),
        id="A1",
        steps=("Chop.", "Simmer."),
        description="Warming.",
        tags=("Winter", "Soups, stews"),
        minutes=70,
        rating=4,
        votes=1,
        url="https://example.org/soup",
    )


def test_mealie_backup(one, zipped):
    database = {
        "users": [{"id": "u", "password": "secret"}],
        "recipes": [
            {"id": "r", "name": "Dal", "total_time": "40 minutes", "org_url": "https://example.org/dal"}
        ],
        "recipes_ingredients": [
            {"recipe_id": "r", "position": 10, "quantity": 1.0, "note": "2 pinches salt"},
            {
                "recipe_id": "r",
                "position": 2,
                "quantity": 0.5,
                "unit_id": "c",
                "food_id": "l",
                "note": "rinsed",
            },
        ],
        "ingredient_foods": [{"id": "l", "name": "lentils"}],
        "ingredient_units": [{"id": "c", "name": "cup"}],
        "recipe_instructions": [{"recipe_id": "r", "position": 0, "title": "", "text": "Simmer."}],
        "tags": [{"id": "t", "name": "Indian"}],
        "recipes_to_tags": [{"recipe_id": "r", "tag_id": "t"}],
        "recipe_nutrition": [{"recipe_id": "r", "calories": "320"}],
    }
    backup = zipped(
        {"database.json": database, "data/recipes/r/images/original.webp": b"\0", "data/.secret": "x"}
    )
    assert one("backup.zip", backup) == Recipe(
        "Dal",
        ("1/2 cup lentils, rinsed", "2 pinches salt"),
        id="r",
        steps=("Simmer.",),
        tags=("Indian",),
        minutes=40,
        calories=320,
        url="https://example.org/dal",
    )


def test_a_mealie_backup_without_recipes_lists_the_accepted_forms(load, zipped):
    with pytest.raises(RecipeSearchError, match=r"backup\.zip, database\.json: .*CSV.*Paprika, Mealie"):
        load("backup.zip", zipped({"database.json": {"recipes": [], "recipes_ingredients": []}}))


@pytest.mark.parametrize("key", ["recipeIngredient", "recipe_ingredient"])
def test_mealie_ingredient_objects_become_lines(load, key):
    objects = [
        {
            "quantity": 2.0,
            "unit": {"name": "cup"},
            "food": {"name": "flour"},
            "note": "sifted",
            "display": "",
        },
        {"quantity": 3, "unit": None, "food": {"name": "egg"}, "note": "", "display": "3 eggs"},
        {"quantity": 1, "unit": None, "food": None, "note": "1/2 tsp salt", "disable_amount": True},
        {"quantity": 2, "unit": None, "food": None, "note": "lemons"},
        {"quantity": 0, "unit": None, "food": None, "note": "", "title": "Icing"},
    ]
    (cake,), (problem,) = load("a.json", [{"name": "Cake", key: objects}, {"name": "Air", key: objects[-1:]}])
    assert cake.ingredients == ("2 cup flour, sifted", "3 eggs", "1/2 tsp salt", "2 lemons")
    assert problem.skipped and problem.reason == '"Air" has no ingredients.'


@pytest.mark.parametrize("time", ["PT1H15M", "PT0H75M", "1 hour 15 minutes", "75", 75])
def test_times_from_any_app(one, time):
    assert one("a.json", {"name": "Stew", "ingredients": ["beans"], "totalTime": time}).minutes == 75


def test_a_zip_of_markdown_and_text_gives_a_recipe_a_file(load, zipped):
    members = {f"Soup {n}.md": f"# Soup {n}\n\n## Ingredients\n- 2 leeks\n- 1 l stock\n" for n in range(300)}
    members["stew.txt"] = "Bean stew\n\nIngredients:\n2 leeks\n1 l stock\n"
    members["__MACOSX/._stew.txt"] = members[".DS_Store"] = b"\0\5\x16\7"
    recipes, problems = load("notes.zip", zipped(members))
    assert [recipe.name for recipe in recipes] == [*(f"Soup {n}" for n in range(300)), "Bean stew"]
    assert ({recipe.ingredients for recipe in recipes}, problems) == ({("2 leeks", "1 l stock")}, [])


def test_a_spreadsheet_with_a_mark_semicolons_and_multi_line_cells(one):
    content = 'Title;Ingredients\r\nSoup;"2 leeks, sliced\n1,5 l stock"\r\n'.encode("utf-8-sig")
    assert one("mine.csv", content) == Recipe("Soup", ("2 leeks, sliced", "1,5 l stock"))


def test_tandoor(one, zipped):
    ingredients = [
        {"food": {"name": "Base"}, "is_header": True},
        {"food": {"name": "beans"}, "unit": {"name": "g"}, "amount": 400.0, "note": "drained"},
        {"food": {"name": "salt"}, "unit": None, "amount": 1.0, "no_amount": True},
    ]
    recipe = {
        "name": "Beans",
        "keywords": [{"name": "Quick"}],
        "steps": [{"name": "", "instruction": "Warm.\n\nSeason.", "ingredients": ingredients}],
        "working_time": 5,
        "waiting_time": 10,
    }
    assert one(
        "export.zip", zipped({"1.zip": zipped({"recipe.json": recipe, "image.jpeg": b"\0"})})
    ) == Recipe(
        "Beans", ("400 g beans, drained", "salt"), steps=("Warm.", "Season."), tags=("Quick",), minutes=15
    )


def test_nextcloud(one, zipped):
    recipe = {
        "@type": "Recipe",
        "name": "Mac &amp; cheese",
        "recipeIngredient": ["macaroni"],
        "keywords": "pasta,quick",
        "aggregateRating": {"ratingValue": "4.5", "ratingCount": "12"},
    }
    assert one("cookbook.zip", zipped({"Mac/recipe.json": recipe, "Mac/full.jpg": b"\0"})) == Recipe(
        "Mac & cheese", ("macaroni",), tags=("pasta", "quick"), rating=4.5, votes=12, rated_source=True
    )


def test_plan_to_eat(one):
    header = "Title,Course,Source,Url,Prep Time,Cook Time,Total Time,Ingredients,Directions,Tags,Public Url"
    recipe = one(
        "a.csv", f'{header}\nDal,Main,Gran,https://example.org/d,5,25,,"1 cup dal\n, salt\n",Boil.,"a, b",x\n'
    )
    assert (recipe.ingredients, recipe.tags) == (("1 cup dal", "salt"), ("a", "b", "Main"))
    assert (recipe.minutes, recipe.url) == (30, "https://example.org/d")


@pytest.mark.parametrize("categories", [["Sides"], ["Sides", "Salad"], ["Sides", "Salad", "Raw"]])
def test_my_recipe_box_with_its_shifting_cells(one, categories):
    header = "title,quantity,ingredients,categories,tags,video,source,originalPicture,"
    recipe = one(
        "a.csv", f"{header}\nSlaw,4,cabbage,{','.join(categories)},,,https://a.org/s,https://a.org/s.jpg,\n"
    )
    assert (list(recipe.tags), recipe.url, recipe.image) == (
        categories,
        "https://a.org/s",
        "https://a.org/s.jpg",
    )


@pytest.mark.parametrize(
    ("path", "count"),
    [
        ("exports/mealie.zip", 3),
        ("exports/paprika.zip", 5),
        ("exports/nextcloud.zip", 3),
        ("exports/tandoor.zip", 1),
        ("exports/plantoeat.csv", 2),
        ("exports/myrecipebox.csv", 10),
        ("cooklang", 4),
    ],
)
def test_real_exports(real_data, path, count):
    recipes = read_recipes(real_data / "imports" / path, on_problem=pytest.fail)
    assert len(recipes) == count
    assert all(len(recipe.ingredients) > 1 and recipe.steps for recipe in recipes)
