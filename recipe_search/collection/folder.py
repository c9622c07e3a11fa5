"""A collection's folder: generations that are written whole, and never change once they have their name."""

import logging
import os
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from recipe_search.collection.storage.manifest import FORMAT, read_manifest
from recipe_search.errors import RecipeSearchError
from recipe_search.paths import home

STARTER = "starter"

# Only marks that every system allows in a file's name. \u0300-\u036f are accents typed apart.
_NAME = re.compile(r"\w(?:[\w\u0300-\u036f .,'’&+!()-]{0,62}[\w\u0300-\u036f'’+!)])?")
_GENERATION = re.compile(r"generation-[0-9]{20}")
_log = logging.getLogger(__name__)


class UnwritableError(RecipeSearchError):
    """A collection's folder could not be changed."""

    def __init__(self, path: Path, error: Exception) -> None:
        super().__init__(
            f"{path} could not be written ({error}), so it is as it was. Free some disk space, close any "
            "program that holds it, or set RECIPE_SEARCH_HOME to a folder that you can write to."
        )


def stored_names() -> list[str]:
    """The stored collections, the one built last first."""
    folders = [Folder(path.name) for path in (home() / "collections").glob("*") if _NAME.fullmatch(path.name)]
    built = {folder.name: generation.name for folder in folders if (generation := folder.current())}
    last = _read(home() / "default")
    return sorted(built, key=lambda name: (name == last, built[name]), reverse=True)


class Folder:
    """Readers need no lock. No file is ever replaced, which Windows forbids while it is being read."""

    def __init__(self, name: str) -> None:
        if not _NAME.fullmatch(name):
            raise RecipeSearchError(
                f"{name[:80]!r} cannot name a collection. Use up to 64 letters and digits, "
                "with spaces or any of . , ' & + ! ( ) - between them."
            )
        self.name = name
        self.path = home() / "collections" / name
        self._lock_path = home() / "locks" / f"{name}.lock"
        self._lock: FileLock | None = None

    def current(self) -> Path | None:
        """The generation in use: the newest, unless `current` names one that the newest did not replace."""
        pointed, names = _read(self.path / "current"), self._generations()
        if not names:
            return None
        newest = max(names)
        restored = pointed != newest and pointed in names and pointed not in self._replaced_by(newest)
        return self.path / (pointed if restored else newest)

    def require(self) -> Path:
        """The generation in use, of a collection that has to exist."""
        if generation := self.current():
            return generation
        names = ", ".join([*stored_names(), STARTER])
        raise RecipeSearchError(f"There is no collection called {self.name!r}. Choose from: {names}.")

    def refuse_newer(self, version: object) -> None:
        """Leave alone what a later release stored."""
        if isinstance(version, int) and version > FORMAT:
            raise RecipeSearchError(
                f"The collection {self.name!r} is in format {version}, and this release reads up to format "
                f"{FORMAT}. Upgrade recipe-search to open it."
            )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the right to change the collection. The system frees it if the process is killed."""
        try:
            self._lock_path.parent.mkdir(parents=True, exist_ok=True)
            lock = self._lock = self._lock or FileLock(self._lock_path)
            try:
                lock.acquire(timeout=2)
            except Timeout:
                _log.warning("Waiting for another change to '%s' to finish.", self.name)
                lock.acquire()
        except OSError as error:
            raise UnwritableError(self.path, error) from error
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """An empty folder, which is deleted unless the block commits it. Needs the lock."""
        self._sweep()
        newest = max(self._generations(), default="generation-0").removeprefix("generation-")
        draft = self.path / f"draft-generation-{max(time.time_ns(), int(newest) + 1):020}"
        try:
            draft.mkdir(parents=True)
            yield draft
        except (OSError, sqlite3.Error) as error:
            raise UnwritableError(self.path, error) from error
        finally:
            self._sweep()

    def to_replace(self) -> list[str]:
        """What a new generation replaces: the current one, and what is left of those that it replaced."""
        current = self.current()
        return [current.name, *self._replaced_by(current.name)] if current else []

    def commit(self, draft: Path) -> None:
        """Make a complete draft the current generation. Its renaming is the one step that does so."""
        for path in draft.iterdir():
            if path.stat().st_nlink == 1:
                with path.open("rb+") as file:
                    os.fsync(file.fileno())
        _sync(draft)
        generation = draft.rename(draft.with_name(draft.name.removeprefix("draft-")))
        _sync(self.path)
        _sync(self.path.parent)
        with suppress(OSError):
            (self.path / "current").write_text(generation.name, encoding="utf-8")

    def make_default(self) -> None:
        try:
            (home() / "default").write_text(self.name, encoding="utf-8")
        except OSError as error:
            _log.warning("'%s' was built but could not be made the default: %s", self.name, error)

    def remove(self) -> None:
        """Delete the collection. It is renamed first, so that nobody opens half of it."""
        with self.locked():
            try:
                self.path.rename(self.path.with_name(f".removed-{time.time_ns()}"))
            except OSError as error:
                raise UnwritableError(self.path, error) from error
            self._sweep()

    def _generations(self) -> list[str]:
        return [path.name for path in self.path.glob("*") if _GENERATION.fullmatch(path.name)]

    def _replaced_by(self, generation: str) -> list[str]:
        replaced = read_manifest(self.path / generation).get("replaces")
        return [name for name in self._generations() if isinstance(replaced, list) and name in replaced]

    def _sweep(self) -> None:
        """Delete what kills left behind, and only those generations whose recipes were carried over."""
        current = self.current()
        replaced = [self.path / name for name in self._replaced_by(current.name)] if current else []
        for path in (*replaced, *self.path.glob("draft-generation-*"), *self.path.parent.glob(".removed-*")):
            # What Windows still holds open is deleted by a later sweep.
            shutil.rmtree(path, ignore_errors=True)
        for path in (*self.path.glob(".current-*"), *self.path.parents[1].glob(".default-*")):
            with suppress(OSError):
                path.unlink()
        with suppress(OSError):
            self.path.rmdir()  # Only if a first build failed, and left it empty.


def _sync(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network drives cannot sync a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return ""
