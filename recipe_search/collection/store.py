"""A collection's recipes in SQLite: the truth from which every index is derived."""

import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from xxhash import xxh3_64_hexdigest

from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import FIELDS, Recipe

_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA page_size = 16384;
CREATE TABLE recipes (
    position INTEGER PRIMARY KEY, id TEXT NOT NULL, recipe TEXT NOT NULL, xxh3 TEXT NOT NULL
);
CREATE TABLE about (format INTEGER NOT NULL, encoder TEXT NOT NULL, recipes INTEGER NOT NULL);
"""
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def with_unique_ids(recipes: Sequence[Recipe], after: Sequence[Recipe] = ()) -> list[Recipe]:
    """`after`, then each recipe under its own id where that is free, else one made from its contents.

    A recipe that `after` already holds, the same in every field, is not added again.
    """
    stored = {recipe.id: recipe for recipe in after}
    claimed = {recipe.id for recipe in recipes}
    by_id = dict(stored)
    for recipe in recipes:
        if stored.get(recipe.id) == recipe:
            continue
        if not recipe.id or recipe.id in by_id:
            made = xxh3_64_hexdigest(_to_json({name: getattr(recipe, name) for name in FIELDS}).encode())
            recipe = replace(recipe, id=made)
            if stored.get(made) == recipe:
                continue
            while recipe.id in by_id or recipe.id in claimed:
                recipe = replace(recipe, id=xxh3_64_hexdigest(f"{recipe.id}{len(by_id)}".encode()))
        by_id[recipe.id] = recipe
    return list(by_id.values())


class MemoryStore:
    """Recipes that are never written down: the starter, and a visitor's upload."""

    def __init__(self, recipes: Sequence[Recipe]) -> None:
        self._recipes = recipes
        self._positions = {recipe.id: place for place, recipe in enumerate(recipes)}

    def __len__(self) -> int:
        return len(self._recipes)

    def read(self, positions: Iterable[int]) -> list[Recipe]:
        return [self._recipes[place] for place in positions]

    def position(self, recipe_id: str) -> int | None:
        return self._positions.get(recipe_id)


class SqliteStore:
    """A finished file, held open so that it stays readable after a rebuild has replaced it."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        try:
            address = f"{path.resolve().as_uri()}?mode=ro&immutable=1"
            self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
        except sqlite3.Error as error:
            raise self._damaged(error) from error
        self.format, self.encoder, self._size = self._row("SELECT format, encoder, recipes FROM about")

    @staticmethod
    def write(path: Path, recipes: Sequence[Recipe], version: int, encoder: str) -> None:
        def rows() -> Iterator[tuple[int, str, str, str]]:
            for place, recipe in enumerate(recipes):
                text = _to_json(recipe.to_dict())
                yield place, recipe.id, text, xxh3_64_hexdigest(text.encode())

        with closing(sqlite3.connect(path)) as database:
            database.executescript(_SCHEMA)
            with database:
                database.executemany("INSERT INTO recipes VALUES (?, ?, ?, ?)", rows())
                database.execute("CREATE INDEX by_id ON recipes (id)")
                database.execute("INSERT INTO about VALUES (?, ?, ?)", (version, encoder, len(recipes)))

    def __len__(self) -> int:
        return self._size

    def read(self, positions: Iterable[int]) -> list[Recipe]:
        return [self._recipe(int(place)) for place in positions]

    def position(self, recipe_id: str) -> int | None:
        return self._row("SELECT min(position) FROM recipes WHERE id = ?", recipe_id)[0]

    def _recipe(self, place: int) -> Recipe:
        text, checksum = self._row("SELECT recipe, xxh3 FROM recipes WHERE position = ?", place)
        if not isinstance(text, str) or xxh3_64_hexdigest(text.encode()) != checksum:
            raise self._damaged(f"recipe {place + 1} fails its checksum")
        return Recipe.from_dict(json.loads(text))

    def _row(self, query: str, *values: Any) -> tuple[Any, ...]:
        try:
            with self._lock:
                row = self._database.execute(query, values).fetchone()
        except (sqlite3.Error, UnicodeError) as error:
            raise self._damaged(str(error)[:80]) from error
        if row is None:
            raise self._damaged("a row is missing")
        return row

    def _damaged(self, cause: object) -> RecipeSearchError:
        return RecipeSearchError(
            f"{self._path} is damaged ({cause}). Restore it from a backup, "
            "or index the original files again with --replace."
        )
