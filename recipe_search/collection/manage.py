"""Listing, showing, exporting, reindexing and removing collections, none of which needs a sound index."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from recipe_search.collection import editing
from recipe_search.collection.changes import Changes, UnknownRecipeError, with_unique_ids
from recipe_search.collection.collection import starter_recipes
from recipe_search.collection.folder import STARTER, Folder, stored_names
from recipe_search.collection.storage.manifest import read_manifest
from recipe_search.collection.storage.reading import open_store
from recipe_search.collection.storage.recipe_file import DamagedRecipesError
from recipe_search.collection.storage.salvage import salvage
from recipe_search.collection.store import MemoryStore
from recipe_search.errors import RecipeSearchError
from recipe_search.models.encoders import FAST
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
    return list(map(summary, [*stored_names(), STARTER]))


def summary(name: str) -> Summary:
    if name == STARTER:
        return Summary(STARTER, len(starter_recipes()), FAST)
    try:
        _, store = open_store(Folder(name))
    except RecipeSearchError as error:
        return Summary(name, error=str(error))
    return Summary(name, len(store), store.base.encoder)


def stored_recipe(name: str, recipe_id: str) -> Recipe:
    store = (
        MemoryStore(with_unique_ids(starter_recipes())) if name == STARTER else open_store(Folder(name))[1]
    )
    if (position := store.position(recipe_id)) is None:
        raise UnknownRecipeError(name, recipe_id)
    return store.read([position])[0]


def stored_recipes(name: str) -> Iterator[Recipe]:
    """A collection's recipes, one at a time. Damage is reported after all the sound ones have been given."""
    if name == STARTER:
        yield from starter_recipes()
        return
    folder, given = Folder(name), set()
    try:
        for recipe in open_store(folder)[1]:
            given.add(recipe.id)
            yield recipe
    except DamagedRecipesError as error:
        generation = folder.require()
        for recipe in salvage(generation):
            if recipe.id not in given:
                given.add(recipe.id)
                yield recipe
        raise RecipeSearchError(
            f"{_losses(len(given), read_manifest(generation).get('recipes'))} {error.fault} "
            "Restore it from a backup, or index what was exported with --replace."
        ) from error


def delete(name: str, ids: Iterable[str], progress: Progress) -> Changes:
    return editing.edit(_stored(name), lambda plan: plan.deleting(ids), progress)


def reindex(name: str, encoder: str | None, progress: Progress) -> None:
    editing.reindex(_stored(name), encoder, progress)


def remove(name: str) -> None:
    _stored(name).remove()


def _losses(rescued: int, held: object) -> str:
    if isinstance(held, int) and held > rescued:
        return f"{held - rescued:,} of {held:,} recipes could not be read."
    return f"{'All ' * (held == rescued)}{rescued:,} recipes were rescued."


def _stored(name: str) -> Folder:
    folder = editing.editable_folder(name)
    folder.require()
    return folder
