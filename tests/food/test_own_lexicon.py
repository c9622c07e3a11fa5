import pytest

from recipe_search import Collection, Recipe, RecipeSearchError, check
from recipe_search.food.lexicon import refresh_lexicon

NOODLES = Recipe("Noodles", ("200 g rice noodles", "2 tbsp Zorblax"), id="noodles")
SAUCE = '[sauce]\n"House sauce" = { aka = ["Zorblax"], contains = "peanuts" }\n'


@pytest.fixture
def teach(home):
    path = home / "lexicon.toml"
    home.mkdir()
    yield lambda text: path.write_text(text, encoding="utf-8-sig")
    path.unlink(missing_ok=True)
    refresh_lexicon()


def test_a_change_is_taken_up_without_a_restart(teach):
    assert check(NOODLES).allergens["peanut"] == "may_contain"
    teach(SAUCE)
    assert [check(NOODLES).allergens[name] for name in ("peanut", "milk")] == ["contains", "not_found"]


def test_a_known_food_gains_names_and_facts(teach):
    teach('[food]\ntahina = { kinds = ["Zorblax"], may = ["peanut"] }\n')
    assert [check(NOODLES).allergens[name] for name in ("sesame", "peanut")] == ["contains", "may_contain"]


def test_an_open_collection_takes_up_a_change(teach):
    collection = Collection.build([NOODLES], "mine")
    assert collection.search("peanut-free noodles").hits
    teach(SAUCE)
    assert not collection.search("peanut-free noodles").hits


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[sauce]\n\nzorblax = { contains = ["peanut" }\n', "line 3"),
        ('[sauce]\n# pnut\nzorblax = { contains = ["pnut"] }\n', "line 3: “pnut” is not a known food"),
        ("[sorce]\nzorblax = {}\n", "line 1: “sorce” is not a known food"),
        ('[sauce]\na1 = {}\nzorblax = { has = ["egg"] }\n', "line 3: there is no key “has”"),
        ('[sauce]\nzorblax = { aka = ["pesto"] }\n', "line 2: “pesto” already names pesto"),
        ('[sauce]\nzorblax = "peanut"\n', "line 2: “zorblax” is not written as a food"),
        ('zorblax = { contains = ["egg"] }\n', "line 1: “zorblax” does not stand under"),
        ("[sauce]\nzorblax = { contains = [1] }\n", "line 2: contains takes names"),
    ],
)
def test_a_mistake_is_told_with_its_line(teach, text, message):
    teach(text)
    with pytest.raises(RecipeSearchError, match=f"lexicon.toml.*{message}"):
        check(NOODLES)
