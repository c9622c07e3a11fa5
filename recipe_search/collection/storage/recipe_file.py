"""Recipes in an SQLite file: the truth from which every index is derived."""

import json
import os
import re
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from xxhash import xxh3_64_hexdigest

from recipe_search.collection.storage.manifest import FORMAT
from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import Recipe
from recipe_search.text.words import normalise

DELETED = "null"
MADE_UP_ID = re.compile(r"[0-9a-f]{16}")

# The file is a draft until its generation is complete, so it needs no journal.
_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
PRAGMA secure_delete = ON;
PRAGMA page_size = 16384;
CREATE TABLE IF NOT EXISTS recipes (
    position INTEGER PRIMARY KEY, id TEXT NOT NULL, recipe TEXT NOT NULL, xxh3 TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS about (format INTEGER NOT NULL, encoder TEXT NOT NULL, recipes INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS origins (position INTEGER PRIMARY KEY, title TEXT NOT NULL, origin TEXT NOT NULL);
"""
to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class DamagedRecipesError(RecipeSearchError):
    """A file of recipes cannot be read whole."""

    def __init__(self, path: Path, cause: object) -> None:
        self.fault = f"{path} is damaged ({cause})."
        super().__init__(
            f"{self.fault} Restore it from a backup, or rescue what is left with `export`, "
            "or index the original files again with --replace."
        )


class Row(NamedTuple):
    """A recipe in its slot or, without one, the deletion of what was there."""

    slot: int
    id: str
    recipe: Recipe | None
    origin: str = ""
    """A digest of where it was read from. It is kept for a recipe whose id was made up."""


def connect(path: Path) -> sqlite3.Connection:
    # Quoted whole, since SQLite rejects the `file://server/` address of a network drive.
    address = f"file:{quote(os.fsencode(path.absolute()), safe='')}?mode=ro&immutable=1"
    return sqlite3.connect(address, uri=True, check_same_thread=False)


def passes(text: object, checksum: object) -> bool:
    return isinstance(text, str) and xxh3_64_hexdigest(text.encode()) == checksum


@contextmanager
def recipe_writer(path: Path, encoder: str) -> Iterator[Callable[[Row], None]]:
    """A function that puts rows into a new file, or over those of a draft's copy."""

    def write(row: Row) -> None:
        text = to_json(row.recipe.to_dict()) if row.recipe else DELETED
        values = row.slot, row.id, text, xxh3_64_hexdigest(text.encode())
        database.execute("REPLACE INTO recipes VALUES (?, ?, ?, ?)", values)
        if row.recipe and MADE_UP_ID.fullmatch(row.id):
            origin = row.slot, normalise(row.recipe.name), row.origin
            database.execute("REPLACE INTO origins VALUES (?, ?, ?)", origin)

    with closing(sqlite3.connect(path)) as database:
        database.executescript(_SCHEMA)
        with database:
            yield write
            database.execute("CREATE INDEX IF NOT EXISTS by_id ON recipes (id)")
            database.execute("DELETE FROM about")
            database.execute("INSERT INTO about SELECT ?, ?, count(*) FROM recipes", (FORMAT, encoder))


class RecipeFile:
    """A finished file, held open so that it stays readable after its generation has been replaced."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        try:
            self._database = connect(path)
        except sqlite3.Error as error:
            raise DamagedRecipesError(path, error) from error
        self.format, self.encoder, self.size = self._row("SELECT format, encoder, recipes FROM about")

    def close(self) -> None:
        self._database.close()

    def recipe(self, slot: int) -> Recipe:
        text, checksum = self._row("SELECT recipe, xxh3 FROM recipes WHERE position = ?", slot)
        if not passes(text, checksum) or text == DELETED:
            raise DamagedRecipesError(self._path, f"recipe {slot + 1} fails its checksum")
        return Recipe.from_dict(json.loads(text))

    def slot(self, recipe_id: str) -> int | None:
        """The last slot that this id was written to."""
        printable = recipe_id.encode(errors="replace").decode()
        return self._row("SELECT max(position) FROM recipes WHERE id = ?", printable)[0]

    def slots(self) -> tuple[list[int], list[int]]:
        """The slots that hold a recipe, and those that hold a deletion."""
        rows = self._rows("SELECT position, recipe = ? FROM recipes ORDER BY position", DELETED)
        if len(rows) != self.size:
            raise DamagedRecipesError(self._path, "a row is missing")
        return [slot for slot, gone in rows if not gone], [slot for slot, gone in rows if gone]

    def origins(self) -> dict[int, tuple[str, str]]:
        """By slot, the normalised title and the origin of each recipe whose id was made up."""
        if self.format > 1:
            return {slot: (title, origin) for slot, title, origin in self._rows("SELECT * FROM origins")}
        rows = self._rows("SELECT position, id FROM recipes WHERE length(id) = 16")
        return {
            slot: (normalise(self.recipe(slot).name), "") for slot, id in rows if MADE_UP_ID.fullmatch(id)
        }

    def origin(self, slot: int) -> str:
        rows = self._rows("SELECT origin FROM origins WHERE position = ?", slot) if self.format > 1 else []
        return rows[0][0] if rows else ""

    def _row(self, query: str, *values: Any) -> tuple[Any, ...]:
        if rows := self._rows(query, *values):
            return rows[0]
        raise DamagedRecipesError(self._path, "a row is missing")

    def _rows(self, query: str, *values: Any) -> list[tuple[Any, ...]]:
        try:
            with self._lock:
                return self._database.execute(query, values).fetchall()
        except (sqlite3.Error, UnicodeError) as error:
            raise DamagedRecipesError(self._path, str(error)[:80]) from error
