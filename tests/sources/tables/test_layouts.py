"""Sheets as caterers lay them out."""

import io

import openpyxl
import pytest

from recipe_search.errors import RecipeSearchError
from recipe_search.limits import ROW_CHARS, TABLE_COLUMNS
from recipe_search.recipe import Passage
from recipe_search.sources.read import read_batch, read_recipes, read_stream
from recipe_search.sources.records.columns import Columns

MENU = [("Stew", ("carrots", "beef")), ("Salad", ("lettuce", "oil"))]
LAYOUTS = {
    "name on the first row": "Dish,Ingredients\nStew,carrots\n,beef\nSalad,lettuce\n,oil\n",
    "name on its own row": "Dish,Ingredients\nStew,\n,carrots\n\n,beef\n,\nSalad,\n,lettuce\n,oil\n",
    "name on every row": "Dish,Ingredients\nStew,carrots\nstew ,beef\nSalad,lettuce\nSalad,oil\n",
    "ditto marks": "Dish,Ingredients\nStew,carrots\n〃,beef\nSalad,lettuce\nditto,oil\n",
    "a heading for a part": "Dish,Ingredients\nStew,carrots\nFor the gravy,beef\nSalad,lettuce\n,oil\n",
    "sorted otherwise": "Dish,Ingredients\nStew,carrots\nSalad,lettuce\nStew,beef\nSalad,oil\n",
    "a row added later": "Dish,Ingredient\nStew,carrots\nSalad,lettuce\nSalad,oil\nStew,beef\n",
    "an id for each row": "Id,Dish,Ingredient\n1,Stew,carrots\n2,Stew,beef\n3,Salad,lettuce\n4,Salad,oil\n",
    "a garnish": "Menu Item,Ingredients,Garnish\nStew,carrots,beef\nSalad,lettuce,oil\n",
    "a sauce first": "Dish,Ingredients (sauce),Ingredients\nStew,beef,carrots\nSalad,oil,lettuce\n",
    "no plain header": "Item,Main ingredients,Other ingredients\nStew,carrots,beef\nSalad,lettuce,oil\n",
    "across the row": "Dish,Ingredients,,\nStew,carrots,beef,\nSalad,lettuce,,oil\n",
    "on its side": "Dish,Stew,Salad\nIngredients,carrots,lettuce\n,beef,oil\n",
    "cards": "Stew\nIngredient,Qty\ncarrots,\nbeef,\n\nSalad\nIngredient,Qty\nlettuce,\noil,\n",
    "under a title": "Ingredients for June\nDish,Ingredients\nStew,carrots; beef\nSalad,lettuce; oil\n",
}


def dishes(recipes):
    return [(recipe.name, recipe.ingredients) for recipe in recipes]


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append([cell or None for cell in row])
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(load, layout):
    rows = [line.split(",") for line in LAYOUTS[layout].splitlines()]
    for recipes, problems in (load("a.csv", LAYOUTS[layout]), load("a.xlsx", workbook(Menu=rows))):
        assert (dishes(recipes), problems) == (MENU, [])


@pytest.mark.parametrize(
    "text",
    [
        "Dish,Ingredients\nSoup,leek\n,potato\nSoup,ham\n,peas\n",
        "Dish,Ingredients\nSoup,leek; potato\nSoup,ham; peas\n",
        "Day,Dish,Ingredient\nMon,Soup,leek\nMon,Soup,potato\nTue,Soup,ham\nTue,Soup,peas\n",
        "Dish,Ingredient\nSoup,leek\nSoup,potato\nTea,tea\nTea,milk\nSoup,ham\nSoup,peas\n",
    ],
)
def test_two_dishes_of_one_name_stay_apart(load, text):
    soups = [recipe.ingredients for recipe in load("a.csv", text)[0] if recipe.name == "Soup"]
    assert soups == [("leek", "potato"), ("ham", "peas")]


@pytest.mark.parametrize(
    "text",
    [
        'Dish,Ingredients\nStew,carrots\nStew,"salt, pepper, oil"\nStew,beef\n',
        'Dish,Component,Ingredients\nStew,Base,"carrots, salt, pepper"\nStew,Rest,oil; beef\n',
    ],
)
def test_a_row_that_is_a_list_does_not_cut_its_dish_in_two(one, text):
    assert one("a.csv", text).ingredients == ("carrots", "salt", "pepper", "oil", "beef")


def test_two_short_lists_of_one_name_are_two_dishes(load):
    recipes, _ = load("a.csv", 'Dish,Ingredients\nSoup,"leek, potato"\nSoup,"ham, peas"\n')
    assert len(recipes) == 2


def test_a_garnish_alone_is_no_dish(load):
    _, (problem,) = load("a.csv", "Dish,Ingredients,Garnish\nStew,,parsley\nToast,bread,\n")
    assert problem.reason == '"Stew" has no ingredients.'


def test_a_sheet_for_each_dish(load):
    sheets = {name: [["Qty (g)", "Ingredients"], *([50, line] for line in lines)] for name, lines in MENU}
    recipes, _ = load("a.xlsx", workbook(**sheets))
    assert dishes(recipes) == [
        ("Stew", ("50 g carrots", "50 g beef")),
        ("Salad", ("50 g lettuce", "50 g oil")),
    ]


def test_a_broken_row_leaves_its_dish_in_doubt(load):
    (stew,), (problem,) = load("a.csv", "Dish,Ingredients\nStew,carrots\n,beef, diced\n,onion\n")
    assert problem.row == 3 and [passage.kind for passage in stew.other_text] == ["missing_link"]


def test_a_cell_with_commas_is_a_list(one):
    recipe = one("a.csv", 'Dish,Ingredients\nFries,"rice, bacon, jalapenos (optional)"\n')
    assert recipe.ingredients == ("rice", "bacon", "jalapenos (optional)")


def test_the_dish_beats_the_clients_name(load):
    (recipe,), _ = load("a.csv", "Name,Dish,Ingredients\nAnn Bacon,Toast,bread\n")
    assert (recipe.name, recipe.extra, recipe.other_text) == ("Toast", (("Name", "Ann Bacon"),), ())


def test_unknown_columns_are_kept_and_their_foods_seen(one):
    recipe = one(
        "a.csv",
        "Dish,Ingredients,shelf,Supplier,Finish with,Fish,Egg,Notes,Tips\n"
        "Toast,bread,top,Ham Farm,crisp bacon,x,,Quick.,Fry in lard.\n",
    )
    assert dict(recipe.extra).items() >= {"shelf": "top", "Supplier": "Ham Farm"}.items()
    assert recipe.other_text == (
        Passage("crisp bacon", label="Finish with"),
        Passage("Fish", label="Fish"),
        Passage("Fry in lard.", label="Tips"),
    )
    assert one("export.json", recipe.to_dict()) == recipe
    edited = one("edited.json", recipe.to_dict() | {"minutes": "1 hour", "cost": 2})
    assert (edited.other_text, set(edited.extra)) == (recipe.other_text, {*recipe.extra, ("cost", "2")})


def test_food_above_the_header_is_named(load):
    _, (warning,) = load("a.csv", "All fried in beef dripping\nDish,Ingredients\nChips,potatoes\n")
    assert "beef dripping" in warning.reason and warning.row == 1


def test_the_report_says_what_was_read_and_others_can_be_chosen(write):
    good = [["Dish", "Ingredients", "Cost"], [], ["Toast", "bread", 2]]
    path = write(
        "a.xlsx", workbook(["Old"], Menu=good, Plats=[["Plat", "Il faut"], ["Thé", "tea"]], Old=good)
    )
    batch = read_batch(path, columns=Columns(flags=False))
    assert list(map(str, batch.tables)) == [
        'a.xlsx, sheet Menu: read the name from "Dish", the ingredients from "Ingredients".',
        "a.xlsx, sheet Plats: not read.",
        "a.xlsx, sheet Old: not read.",
    ]
    (item,), (warning,) = batch.items, batch.warnings
    assert (item.row, item.cells) == (3, (("Dish", "Toast"), ("Ingredients", "bread"), ("Cost", "2")))
    assert batch.tables[1].headers == ("Plat", "Il faut") and "--" not in warning.reason

    chosen = read_recipes(path, sheets=["plats", "Old"], columns={"name": "Plat", "ingredients": "Il faut"})
    assert [recipe.name for recipe in chosen] == ["Thé", "Toast"]
    with pytest.raises(RecipeSearchError, match=r'no sheet called "Mains".*"Menu"'):
        read_recipes(path, sheets=["Mains"])


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("name,ingredients" + ",a" * TABLE_COLUMNS + "\nTea,tea" + ",1" * TABLE_COLUMNS, "1,000 columns"),
        ('name,ingredients\nTea,"' + ("tea " * 250 + "\n") * (ROW_CHARS // 990) + '"\n', "5,000,000 char"),
        ("name,ingredients\nTea," + "tea " * 60_000, "200,000 characters"),
    ],
    ids=["columns", "cell", "ingredient"],
)
def test_a_limit_is_named(text, limit):
    assert limit in next(read_stream(text.encode(), "a.csv")).reason
