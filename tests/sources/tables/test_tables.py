import csv
import datetime
import io
import json

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import UNTITLED, Recipe
from recipe_search.sources.read import read_recipes

HEADER = ["name", "ingredients", "steps", "minutes", "rating", "tags"]
ROWS = [
    ["Crème brûlée", "2 cups cream\n4 yolks, beaten", "Whisk.\nBake; chill.", "75", "4.5", "dessert, French"],
    ["Gran’s “best” soup", "1 leek, sliced\n½ l stock", "Simmer.", "", "", ""],
]
CLEAN = [
    Recipe(
        "Crème brûlée",
        ("2 cups cream", "4 yolks, beaten"),
        steps=("Whisk.", "Bake; chill."),
        tags=("dessert", "French"),
        minutes=75,
        rating=4.5,
        votes=1,
    ),
    Recipe("Gran’s “best” soup", ("1 leek, sliced", "½ l stock"), steps=("Simmer.",)),
]


def table(rows=(HEADER, *ROWS), delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def changed(column, value):
    first = [value if name == column else cell for name, cell in zip(HEADER, ROWS[0], strict=True)]
    return table([HEADER, first, ROWS[1]])


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


UNTIDY = {
    "semicolons": table(delimiter=";"),
    "tabs": table(delimiter="\t"),
    "bars": table(delimiter="|"),
    "separator line": "sep=;\n" + table(delimiter=";"),
    **{name: table().encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")},
    "CRLF": table().replace("\n", "\r\n"),
    "CR": table().replace("\n", "\r"),
    "no last line end": table().rstrip("\n"),
    "title rows": table([["Ingredients"], ["Family recipes, 2024"], [], HEADER, *ROWS]),
    "empty rows": table([HEADER, [], ROWS[0], [""] * 6, ROWS[1], []]),
    "empty columns": table([["", *row, "", ""] for row in (HEADER, *ROWS)]),
    "header again": table([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "spellings": table(
        [["Recipe Name", " INGREDIENTS", "Method", "Total Time (min)", "Stars", "Category"], *ROWS]
    ),
    "Python list": changed("ingredients", "['2 cups cream', '4 yolks, beaten']"),
    "JSON list": changed("ingredients", json.dumps(["2 cups cream", "4 yolks, beaten"])),
    "R list": changed("ingredients", 'c("2 cups cream", "4 yolks, beaten")'),
    "NumPy list": changed("ingredients", "['2 cups cream'\n '4 yolks, beaten']"),
    "one line": changed("ingredients", "2 cups cream; 4 yolks, beaten"),
    "bullets": changed("ingredients", "- 2 cups cream\n\n• 4 yolks, beaten\n"),
    "ISO time": changed("minutes", "PT1H15M"),
    "time in words": changed("minutes", "1 hr 15 min"),
    "decimal comma": changed("rating", "4,5"),
    "out of ten": changed("rating", "9/10"),
}


@pytest.mark.parametrize("untidy", UNTIDY)
def test_untidiness_gives_the_same_recipes(load, untidy):
    assert load("mine.csv", UNTIDY[untidy]) == (CLEAN, [])


def test_excel_unicode_text_is_a_table(load):
    assert load("mine.txt", table(delimiter="\t").encode("utf-16")) == (CLEAN, [])


def test_windows_letters_far_down_an_ascii_file(load):
    recipes, _ = load(
        "mine.csv", ("name,ingredients\n" + "Toast,bread\n" * 7000 + "Purée,peas\n").encode("cp1252")
    )
    assert recipes[-1].name == "Purée"


@pytest.mark.parametrize("line", ["½ cup rice", "¼ tsp salt", "pâté", "1 jalapeño", "Mum’s gravy – hot"])
def test_one_windows_letter_in_a_short_file(one, line):
    assert one("mine.csv", f"name,ingredients\nSupper,{line}\n".encode("cp1252")).ingredients == (line,)


@pytest.mark.parametrize(("name", "encoding"), [("Борщ с капустой", "cp1251"), ("麻婆豆腐和猪肉", "gbk")])
def test_a_guessed_encoding_is_announced(load, name, encoding):
    (recipe,), (warning,) = load("mine.csv", f"name,ingredients\n{name},{name}\n".encode(encoding))
    assert recipe.name == name
    assert not warning.skipped and "UTF-8" in warning.reason


def test_workbook(load):
    first = [*ROWS[0][:3], datetime.time(1, 15), 4.5, ROWS[0][5]]
    content = workbook(Shopping=[["milk", 2]], Recipes=[["Family recipes"], [], HEADER, first, ROWS[1]])
    recipes, (warning,) = load("mine.xlsx", content)
    assert recipes == CLEAN
    assert (warning.member, warning.skipped) == ("sheet Shopping", False)


def test_parquet(load, tmp_path):
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([r.to_dict() for r in CLEAN]), tmp_path / "made")
    assert load("mine.parquet", (tmp_path / "made").read_bytes()) == (CLEAN, [])


def test_a_comma_never_splits_a_line(one):
    assert one("a.csv", 'name,ingredients\nOnions,"2 onions, sliced"\n').ingredients == ("2 onions, sliced",)


def test_numbered_columns(one):
    recipe = one(
        "a.csv",
        "Title,Ingredient 1,Ingredient 2,Ingredient 3,Step,Step\nToast,bread,butter,,Grill.,Spread.\n",
    )
    assert (recipe.ingredients, recipe.steps) == (("bread", "butter"), ("Grill.", "Spread."))


def test_a_row_for_each_ingredient(load):
    recipes, _ = load(
        "a.csv", "Recipe,Quantity,Unit,Ingredient\nToast,2,slices,bread\n,,,butter\nTea,1,,tea bag\n"
    )
    assert recipes == [Recipe("Toast", ("2 slices bread", "butter")), Recipe("Tea", ("1 tea bag",))]


@pytest.mark.parametrize(
    ("header", "cell", "field", "value"),
    [
        ("Time (hours)", "1,5", "minutes", 90),
        ("Cook time", "20 min", "minutes", 20),
        ("Rating", "★★★★", "rating", 4),
        ("Rating", "４．５", "rating", 4.5),
        ("Rating", "4½ stars", "rating", 4.5),
        ("Minutes", "5.0E+01", "minutes", 50),
        ("Rating", "0", "rating", None),
        ("Rating", "n/a", "rating", None),
        ("Votes", "1,234", "votes", 1234),
        ("Calories", "1.234,5 kcal", "calories", 1234.5),
        ("Calories", "1,234", "calories", 1234),
        ("Calories", "266,5", "calories", 266.5),
        ("Energy", "2092 kJ", "calories", 500),
        ("Source", "www.example.org/toast", "url", "https://www.example.org/toast"),
        ("Source", "Gran", "notes", "Source: Gran"),
        ("ID", "007", "id", "007"),
    ],
)
def test_cells(one, header, cell, field, value):
    assert getattr(one("a.csv", f"name;ingredients;{header}\nToast;bread;{cell}\n"), field) == value


@pytest.mark.parametrize(("header", "cell"), [("rating", "8"), ("time", "45:00"), ("votes", "many")])
def test_a_doubtful_cell_is_left_out_with_a_warning(load, header, cell):
    (recipe,), (warning,) = load("a.csv", f"name,ingredients,{header}\nToast,bread,{cell}\n")
    assert recipe == Recipe("Toast", ("bread",))
    assert cell in warning.reason and (warning.row, warning.skipped) == (2, False)


@pytest.mark.parametrize(
    "bad", ["Soup,,Boil.", "Soup,leek, sliced,Boil.", 'Soup,"leek,Boil.', "Soup,\"['leek', 'sto\",Boil."]
)
def test_a_bad_row_is_named_and_the_rest_load(load, bad):
    text = f'name,ingredients,steps\nToast,bread,Grill.\n{bad}\nTea,"tea\nmilk",Brew.\nEgg,egg,Boil.\n'
    recipes, (problem,) = load("a.csv", text)
    assert [recipe.name for recipe in recipes] == ["Toast", "Tea", "Egg"]
    assert str(problem).startswith("a.csv, row 3: ") and problem.skipped


def test_a_quoted_word_in_an_unquoted_table(load):
    recipes, problems = load("a.tsv", 'name\tingredients\n"Best" pie\t9" crust\n')
    assert (recipes, problems) == ([Recipe("Best pie", ('9" crust',))], [])


@pytest.mark.parametrize("end", ['Tea,"tea\nmi', "Tea,te"])
def test_a_last_row_cut_short_is_not_loaded(load, end):
    recipes, (problem,) = load("a.csv", f"name,ingredients,steps\nToast,bread,Grill.\n{end}")
    assert (len(recipes), problem.row) == (1, 3)


def test_no_name_is_a_warning(load):
    (recipe,), (warning,) = load("a.csv", "Gericht,ingredients\nToast,bread\n")
    assert recipe.name == UNTITLED
    assert not warning.skipped and "--column name=" in warning.reason


def test_rival_columns_name_the_flag(load, one):
    text = "Name,Title,Ingredients\nAnn,Toast,bread\n"
    (recipe,), (warning,) = load("a.csv", text)
    assert recipe.name == "Toast" and "--column name=" in warning.reason
    assert one("a.csv", text, columns={"name": "name"}).name == "Ann"


def test_unknown_headers_are_listed_with_the_flag(load, one):
    text = "Plat;Il faut\nToast;pain\n"
    with pytest.raises(RecipeSearchError, match=r'a\.csv: .*"Plat", "Il faut".*--column ingredients='):
        load("a.csv", text)
    assert one("a.csv", text, columns={"title": "Plat", "ingredients": "il faut"}) == Recipe(
        "Toast", ("pain",)
    )


def test_a_chosen_column_must_exist_in_some_file(write):
    plain, odd = write("a.csv", table()), write("b.csv", "Plat,ingredients\nToast,pain\n")
    assert read_recipes(plain, odd, columns={"name": "Plat"}) == [*CLEAN, Recipe("Toast", ("pain",))]
    with pytest.raises(RecipeSearchError, match=r'name=Plate names no column.*"Plat"'):
        read_recipes(odd, columns={"name": "Plate"})
    with pytest.raises(RecipeSearchError, match='no field "colour"'):
        read_recipes(odd, columns={"colour": "Plat"})
