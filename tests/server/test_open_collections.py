import pytest

from recipe_search.collection.collection import Collection
from recipe_search.collection.manage import remove
from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import Recipe
from recipe_search.server import open_collections as shelves
from recipe_search.server.open_collections import OpenCollections, Uploads

SOUP, STEW = Recipe("Leek soup", ("2 leeks",)), Recipe("Bean stew", ("1 tin beans",))


def test_a_collection_is_opened_once_and_again_after_a_rebuild():
    Collection.build([SOUP], "mine")
    collections = OpenCollections()
    assert collections.get() is collections.get("mine")
    Collection.build([STEW], "mine", add=True)
    assert len(collections.get("mine")) == 2
    remove("mine")
    with pytest.raises(RecipeSearchError, match="no collection called 'mine'"):
        collections.get("mine")


def test_the_chosen_default_comes_first():
    Collection.build([SOUP], "mine")
    assert OpenCollections().names() == ["mine", "starter"]
    assert OpenCollections("starter").names() == ["starter", "mine"]


def test_an_upload_lasts_while_it_is_used():
    now = 0
    uploads = Uploads(lambda: now)
    used, idle = (uploads.add(Collection.in_memory([SOUP], "upload")) for _ in range(2))
    now += shelves.UPLOAD_SECONDS - 1
    uploads.get(used)
    now += 1
    assert len(uploads.get(used)) == 1
    with pytest.raises(RecipeSearchError, match="Upload it again"):
        uploads.get(idle)


@pytest.mark.parametrize("bound", ["UPLOADS_HELD", "UPLOADED_RECIPES_HELD", "UPLOADED_CHARS_HELD"])
def test_the_least_used_upload_makes_room(monkeypatch, bound):
    collection = Collection.in_memory([SOUP], "upload")
    monkeypatch.setattr(
        shelves, bound, 2 * shelves.characters(*collection.recipes()) if "CHARS" in bound else 2
    )
    uploads = Uploads()
    first, second = uploads.add(collection), uploads.add(collection)
    uploads.get(first)
    uploads.add(collection)
    uploads.get(first)
    with pytest.raises(RecipeSearchError):
        uploads.get(second)
