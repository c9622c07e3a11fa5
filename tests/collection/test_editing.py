import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from recipe_search import Collection, Recipe, RecipeSearchError
from recipe_search.collection import editing, manage
from recipe_search.collection.changes import Changes, UnknownRecipeError
from recipe_search.collection.folder import Folder
from recipe_search.index import build, index
from recipe_search.paths import ASSETS
from recipe_search.progress import silent
from recipe_search.recipe import Passage

CAKE = Recipe("Cake", ("flour", "sugar"), id="cake")
PANCAKES = Recipe(
    "Pancakes", ("200 g flour", "2 eggs", "300 ml milk"), steps=("Whisk, rest and fry thinly.",)
)
OTHER_PANCAKES = Recipe(
    "Pancakes", ("1 cup flour", "2 eggs", "1 cup buttermilk"), steps=("Stir and griddle.",)
)


@pytest.fixture
def collection(soups):
    return Collection.build(soups, "soups")


def ids(results):
    return [hit.recipe.id for hit in results.hits]


def index_files(files, **how):
    records = [(recipe, name) for name, recipe in files.items()]
    changes = editing.build(records, Folder("book"), progress=silent, **how)
    return changes, list(manage.stored_recipes("book"))


def test_an_update_keeps_its_place_and_reaches_the_filters(collection, soups):
    meaty = replace(soups[0], ingredients=("3 leeks", "100 g bacon"), extra=(("shelf", "2"),))
    assert "leek" in ids(collection.search("vegetarian soup"))
    assert collection.update([meaty, soups[1], CAKE]) == Changes(("cake",), ("leek",), ("tomato",))
    for opened in (collection, Collection.open("soups")):
        assert opened.recipes() == [meaty, *soups[1:], CAKE] and opened.get("leek") == meaty
        assert "leek" not in ids(opened.search("vegetarian soup"))
        assert ids(opened.search("bacon", 1)) == ["leek"]


def test_a_delete_is_all_or_nothing_and_can_be_undone(collection, soups):
    with pytest.raises(UnknownRecipeError, match="'stew'"):
        collection.delete(["leek", "stew"])
    assert Collection.open("soups").recipes() == soups
    assert collection.delete("leek") == Changes(deleted=("leek",))
    assert "leek" not in collection and "leek" not in ids(collection.search("Leek Soup"))
    with pytest.raises(UnknownRecipeError):
        collection.get("leek")
    collection.update(soups[0])
    assert collection.get("leek") == soups[0] and ids(collection.search("Leek Soup", 1)) == ["leek"]


@pytest.mark.filterwarnings("error")
def test_a_collection_can_be_emptied_and_filled_again(collection, soups):
    collection.delete(recipe.id for recipe in soups)
    assert not collection.search("vegan soup").hits
    manage.reindex("soups", None, silent)
    emptied = Collection.open("soups")
    assert len(emptied) == 0 and not emptied.search("soup").hits
    emptied.add(CAKE)
    assert ids(emptied.search("something sweet")) == ["cake"]


def test_an_edit_analyses_one_recipe_and_rewrites_no_other_file(collection, monkeypatch):
    def inodes():
        return {path.name: path.stat().st_ino for path in Folder("soups").require().iterdir()}

    before, analysed = inodes(), []
    monkeypatch.setattr(build, "extract", lambda recipes: analysed.extend(recipes) or index.extract(recipes))
    collection.add(CAKE)
    collection.update(PANCAKES)
    assert [recipe.name for recipe in analysed] == ["Cake", "Pancakes"]
    del before["manifest.json"]
    assert before.items() <= inodes().items()


def test_a_large_edit_is_folded_into_the_base(collection, soups, starter):
    collection.delete("tomato")
    collection.add(many := starter.recipes(range(editing.SMALL_EDIT)))
    assert collection.recipes() == [soups[0], soups[2], *many]
    assert not list(Folder("soups").require().glob("edits*"))


def test_adding_with_another_encoder_encodes_every_recipe_again(collection, soups):
    collection.delete("ham")
    other = str(ASSETS / "models" / "fast")
    switched = Collection.build([CAKE], "soups", add=True, encoder=other)
    assert switched.recipes() == [*soups[:2], CAKE] and switched.encoder_name == other
    assert ids(collection.latest().search("cake", 1)) == ["cake"]


def test_searches_on_other_threads_see_an_edit_whole_or_not_at_all(collection, soups):
    def toggle():
        for _ in range(5):
            collection.delete("leek")
            collection.update(soups[0])

    with ThreadPoolExecutor(1) as pool:
        edits = pool.submit(toggle)
        while not edits.done():
            assert set(ids(collection.search("vegetarian soup"))) in ({"tomato"}, {"tomato", "leek"})
            time.sleep(0.005)
    edits.result()


def test_another_handle_answers_as_before_until_it_asks_for_the_latest(collection, soups):
    assert collection.latest() is collection
    manage.delete("soups", ["ham"], silent)
    latest = collection.latest()
    assert collection.recipes() == soups and latest.recipes() == soups[:2]
    assert latest._held.index.vectors.graph is collection._held.index.vectors.graph
    collection.add(CAKE)
    assert collection.recipes() == [*soups[:2], CAKE]


def test_only_a_stored_collection_can_be_edited(starter):
    for collection in (starter, Collection.in_memory([CAKE], "upload")):
        assert not collection.editable and collection.get(collection.recipes()[0].id)
        with pytest.raises(RecipeSearchError, match="cannot be changed"):
            collection.update(CAKE)


@pytest.mark.parametrize(
    "changed",
    [
        {"pancakes.md": replace(PANCAKES, minutes=20)},
        {"pancakes.md": OTHER_PANCAKES},
        {"pancakes.md": replace(PANCAKES, name="Crêpes")},
        {"moved/pancakes.md": replace(PANCAKES, ingredients=(*PANCAKES.ingredients, "salt"))},
    ],
    ids=["edited", "rewritten", "renamed", "moved"],
)
def test_a_changed_file_without_ids_replaces_its_recipe(changed):
    cake = {"cake.md": replace(CAKE, id="")}
    _, [pancakes, stored_cake] = index_files({"pancakes.md": PANCAKES, **cake})
    changes, recipes = index_files(cake | changed, update=True)
    assert recipes == [replace(*changed.values(), id=pancakes.id), stored_cake]
    assert changes == Changes(updated=(pancakes.id,), unchanged=(stored_cake.id,))
    generation = Folder("book").require()
    assert index_files(cake | changed, update=True)[1] == recipes and Folder("book").require() == generation


def test_another_recipe_of_the_same_title_replaces_nothing():
    index_files({"gran.md": PANCAKES})
    _, [gran, mum] = index_files({"mum.md": OTHER_PANCAKES}, update=True)
    _, recipes = index_files({"mum.md": replace(OTHER_PANCAKES, minutes=5)}, update=True)
    assert recipes == [gran, replace(mum, minutes=5)]
    _, recipes = index_files({"copy.md": replace(PANCAKES, minutes=9), "gran.md": PANCAKES}, update=True)
    assert recipes[0] == gran and len(recipes) == 3


def test_two_files_that_number_their_rows_alike_keep_their_own_recipes():
    files = {"a.csv": replace(CAKE, id="1"), "b.csv": replace(PANCAKES, id="1")}
    _, [cake, pancakes] = index_files(files)
    assert index_files(files, update=True)[1] == [cake, pancakes]
    _, recipes = index_files({"b.csv": replace(PANCAKES, id="1", minutes=20)}, update=True)
    assert recipes == [cake, replace(pancakes, minutes=20)]


def test_what_a_newer_reader_finds_in_the_same_file_makes_no_twin():
    _, [stored] = index_files({"": PANCAKES})
    richer = replace(PANCAKES, extra=(("shelf", "2"),), other_text=(Passage("From Gran"),))
    assert index_files({"pancakes.md": richer}, add=True)[1] == [stored]
    assert index_files({"pancakes.md": richer}, update=True)[1] == [replace(richer, id=stored.id)]


def test_a_change_to_the_users_lexicon_reaches_open_collections(home):
    dip = Recipe("Dip", ("2 tbsp zorbex", "1 onion"), id="dip")
    stored, in_memory = Collection.build([CAKE], "dips"), Collection.in_memory([dip], "upload")
    stored.add(dip)
    assert all("dip" in ids(collection.search("dip, no fish")) for collection in (stored, in_memory))
    (home / "lexicon.toml").write_text('[sauce]\nzorbex = { contains = ["anchovy"] }\n')
    for collection in (stored, in_memory, Collection.open("dips")):
        assert "dip" not in ids(collection.search("dip, no fish"))
    (home / "lexicon.toml").unlink()
    assert "dip" in ids(stored.search("dip, no fish"))
