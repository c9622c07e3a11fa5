"""Listing, exporting, reindexing and removing collections, none of which needs a sound index."""

from collections.abc import Iterator
from dataclasses import dataclass

from recipe_search.collection import storage
from recipe_search.collection.collection import starter_recipes
from recipe_search.collection.folder import STARTER, Folder, stored_names
from recipe_search.errors import RecipeSearchError
from recipe_search.models.encoders import FAST, load_encoder
from recipe_search.progress import Progress
from recipe_search.recipe import Recipe


@dataclass(frozen=True)
class Summary:
    """A collection's size and encoder, or why they cannot be read."""

    name: str
    recipes: int = 0
    encoder: str = ""
    error: str = ""


def summaries() -> list[Summary]:
    """Every collection, the default first."""
    found = []
    for name in stored_names():
        try:
            _, store = storage.open_store(Folder(name))
            found.append(Summary(name, len(store), store.encoder))
        except RecipeSearchError as error:
            found.append(Summary(name, error=str(error)))
    return [*found, Summary(STARTER, len(starter_recipes()), FAST)]


def stored_recipes(name: str) -> Iterator[Recipe]:
    """A collection's recipes, one at a time. Damage is reported after all the sound ones have been given."""
    if name == STARTER:
        yield from starter_recipes()
        return
    _, store = storage.open_store(Folder(name))
    lost: list[RecipeSearchError] = []
    for position in range(len(store)):
        try:
            yield from store.read([position])
        except RecipeSearchError as error:
            lost.append(error)
    if lost:
        raise RecipeSearchError(f"{len(lost):,} of {len(store):,} recipes could not be read. {lost[0]}")


def reindex(name: str, encoder: str | None, progress: Progress) -> None:
    folder = _stored(name)
    with folder.locked():
        _, store = storage.open_store(folder)
        storage.write(
            folder, store.read(range(len(store))), load_encoder(encoder or store.encoder), {}, progress
        )


def remove(name: str) -> None:
    _stored(name).remove()


def _stored(name: str) -> Folder:
    if name == STARTER:
        raise RecipeSearchError(f"{STARTER!r} is the built-in cookbook and cannot be changed.")
    folder = Folder(name)
    folder.require()
    return folder
