import gzip
import json

import pytest

from recipe_search.recipe import UNTITLED, Recipe
from recipe_search.sources.read import Problem, read_entries, read_stream

TOAST = {"title": "Toast", "ingredients": ["bread", "butter, soft"], "directions": ["Grill."]}
TEA = {"title": "Tea", "ingredients": ["tea"], "directions": ["Brew."]}
BOTH = [
    Recipe("Toast", ("bread", "butter, soft"), steps=("Grill.",)),
    Recipe("Tea", ("tea",), steps=("Brew.",)),
]
PASTE = "Leek soup\n\nIngredients\n2 leeks\n1 litre vegetable stock\n\nMethod\nSimmer for twenty minutes.\n"


def lines(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a"])
@pytest.mark.parametrize(
    "content",
    [
        lines(TOAST, TEA),
        "\n" + lines(TOAST, TEA).replace("\n", "\r\n\r\n"),
        lines(TOAST, TEA).encode("utf-16"),
        gzip.compress(lines(TOAST, TEA).encode()),
        [TOAST, TEA],
        f"```json\n{json.dumps([TOAST, TEA])}\n```",
        json.dumps([TOAST, TEA], indent=2).encode("utf-8-sig"),
        f"[\n{json.dumps(TOAST)},\n{json.dumps(TEA)}\n]",
        json.dumps(TOAST, indent=2) + json.dumps(TEA, indent=2),
        {"name": "My book", "data": {"recipes": [TOAST, TEA]}},
        {"a1": TOAST, "b2": TEA},
        {key: {"0": TOAST[key], "1": TEA[key]} for key in TOAST},
        {"columns": list(TOAST), "data": [list(TOAST.values()), list(TEA.values())]},
    ],
    ids=range(13),
)
def test_shapes(load, name, content):
    assert load(name, content) == (BOTH, [])


def test_entries_keep_the_order_of_the_lines(write):
    text = lines(TOAST) + "{broken\n\n" + lines(7, {"name": "Air"}, {"ingredients": ["ice"]}, TEA)
    entries = [
        (entry.row, entry.skipped) if isinstance(entry, Problem) else entry.name
        for entry in read_entries(write("a.jsonl", text))
    ]
    assert entries == ["Toast", (2, True), (4, True), (5, True), (6, False), UNTITLED, "Tea"]


def test_a_bad_item_in_a_list_is_named(load):
    recipes, (problem,) = load("a.json", [TOAST, {"title": "Air"}, TEA])
    assert recipes == BOTH
    assert str(problem).startswith('a.json, row 2: "Air" has no ingredients')


@pytest.mark.parametrize(
    ("value", "text"), [(True, "true"), (False, "false"), (0, "0"), (1.0, "1"), (None, "")]
)
def test_a_chosen_key_is_delivered_as_text(one, value, text):
    assert one("a.jsonl", lines(TEA | {"vegetarian": value}), columns={"notes": "vegetarian"}).notes == text


def test_ids(load):
    recipes, _ = load("a.jsonl", lines(TEA | {"id": 0}, TEA | {"id": "x-1"}, TEA))
    assert [recipe.id for recipe in recipes] == ["0", "x-1", ""]


def test_rated_source(load):
    def flags(*extras):
        return [recipe.rated_source for recipe in load("a.jsonl", lines(*(TEA | e for e in extras)))[0]]

    assert flags({}, {"rating": 5}) == [False, False]
    assert flags({}, {"rating": 5, "votes": 2}, {"rated_source": False}, {}) == [True, True, False, True]
    assert flags({"rated_source": True}, {}) == [True, False]


def test_an_export_is_not_tidied(one):
    recipe = Recipe(
        " A &amp; <b>B</b>\n", ("- x; y", " ['z'] ", ""), tags=("a, b", "a, b"), minutes=0, notes="n/a"
    )
    assert one("a.jsonl", lines(recipe.to_dict())) == recipe


def test_values_that_could_not_be_stored_are_left_out(load):
    line = (
        '{"name": "Tea \\ud83d", "ingredients": ["tea"], "calories": NaN, "votes": 1e30, "rating": Infinity}'
    )
    assert load("a.jsonl", line)[0] == [Recipe("Tea ?", ("tea",))]


@pytest.mark.parametrize(
    "ingredients",
    [
        [{"amount": 200, "unit": "g", "name": "flour"}, {"name": "salt"}],
        [{"name": "Dough", "ingredients": ["200 g flour"]}, {"name": "Top", "items": ["salt"]}],
        [{"Quantity": "200 g", "ingredient_name": "flour"}, {"Name": "salt"}],
        {"Dough": ["200 g flour"], "Top": ["salt"]},
        {"flour": "200 g", "salt": None},
        [["200 g flour"], None, ["salt"]],
    ],
)
def test_ingredient_shapes(one, ingredients):
    assert one("a.json", {"name": "Bread", "ingredients": ingredients}).ingredients == ("200 g flour", "salt")


def test_a_record_of_text_is_a_paste(one):
    recipe = one("a.jsonl", lines({"id": 4, "text": PASTE}))
    assert (recipe.id, recipe.name, len(recipe.ingredients)) == ("4", "Leek soup", 2)


def test_standard_input():
    page = f'<html><script type="application/ld+json">{json.dumps(TEA | {"@type": "Recipe"})}</script></html>'
    assert list(read_stream(lines(TOAST, TEA).encode())) == BOTH
    assert list(read_stream(json.dumps([TOAST, TEA]).encode())) == BOTH
    assert [recipe.ingredients for recipe in read_stream(page.encode())] == [("tea",)]
    assert [recipe.name for recipe in read_stream(PASTE.encode())] == ["Leek soup"]
    assert [str(problem) for problem in read_stream(b" \n")] == ["standard input: it is empty."]
