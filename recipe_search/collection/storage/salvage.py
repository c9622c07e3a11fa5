"""Rescuing every recipe that still passes its checksum from damaged files."""

import json
import mmap
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from recipe_search.collection.storage.manifest import BASE, EDITS
from recipe_search.collection.storage.recipe_file import DELETED, connect, passes
from recipe_search.recipe import Recipe

_UNREADABLE = (sqlite3.Error, UnicodeError, MemoryError)
# SQLite lays a row's values end to end, and the JSON is printable ASCII.
_ROW = re.compile(rb'(\{"name":"[ -~]*\})([0-9a-f]{16})')


def salvage(generation: Path) -> Iterator[Recipe]:
    """Each recipe that can be found, once, in its latest version that survives."""
    edits = dict(_rows(generation / EDITS.recipes))
    seen = set()
    for recipe_id, text in _rows(generation / BASE.recipes):
        if recipe_id not in seen and (text := edits.pop(recipe_id, text)) != DELETED:
            yield Recipe.from_dict(json.loads(text))
        seen.add(recipe_id)
    yield from (Recipe.from_dict(json.loads(text)) for text in edits.values() if text != DELETED)


def _rows(path: Path) -> Iterator[tuple[str, str]]:
    """Ids and texts: those that SQLite reaches, then those that only a scan of the bytes finds."""
    seen = set()
    for recipe_id, text in _reachable(path):
        seen.add(recipe_id)
        yield recipe_id, text
    with (
        suppress(OSError, ValueError),
        path.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as contents,
    ):
        for found in _ROW.finditer(contents):
            text = found[1].decode()
            if passes(text, found[2].decode()) and (recipe_id := json.loads(text)["id"]) not in seen:
                yield recipe_id, text


def _reachable(path: Path) -> Iterator[tuple[str, str]]:
    with suppress(*_UNREADABLE), closing(connect(path)) as database:
        # Otherwise SQLite refuses every query on a file that is shorter than its header says.
        database.execute("PRAGMA writable_schema = ON")
        slots: set[int] = set()
        with suppress(*_UNREADABLE):
            slots.update(range(database.execute("SELECT max(recipes) FROM about").fetchone()[0] or 0))
        with suppress(*_UNREADABLE):
            slots.update(slot for (slot,) in database.execute("SELECT position FROM recipes NOT INDEXED"))
        for slot in sorted(slots):
            with suppress(*_UNREADABLE):
                query = "SELECT id, recipe, xxh3 FROM recipes WHERE position = ?"
                for recipe_id, text, checksum in database.execute(query, (slot,)).fetchall():
                    if passes(text, checksum):
                        yield recipe_id if text == DELETED else json.loads(text)["id"], text
