"""A collection's folder: generations that are written whole, and the pointer that switches between them."""

import logging
import os
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from recipe_search.errors import RecipeSearchError
from recipe_search.paths import home

STARTER = "starter"
MANIFEST = "manifest.json"

_NAME = re.compile(r"\w(?:[\w .-]{0,62}\w)?")
_GENERATION = re.compile(r"generation-\d+")
_log = logging.getLogger(__name__)


def write_atomically(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}-{os.getpid()}-{time.time_ns()}")
    try:
        draft.write_text(text, encoding="utf-8")
        _flush(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip()
    except OSError:
        return ""


def stored_names() -> list[str]:
    """The stored collections, the one built last first."""
    folders = [Folder(path.name) for path in (home() / "collections").glob("*") if _NAME.fullmatch(path.name)]
    built = {folder.name: generation.name for folder in folders if (generation := folder.current())}
    last = _read(home() / "default")
    return sorted(built, key=lambda name: (name == last, built[name]), reverse=True)


class Folder:
    """Readers need no lock, as a finished generation never changes."""

    def __init__(self, name: str) -> None:
        if not _NAME.fullmatch(name):
            raise RecipeSearchError(
                f"{name!r} cannot name a collection. Use up to 64 letters and digits, "
                "with spaces, dots or hyphens only between them."
            )
        self.name = name
        self.path = home() / "collections" / name

    def current(self) -> Path | None:
        """The generation in use. If the pointer is damaged, that is the newest finished one."""
        pointed = _read(self.path / "current")
        if _GENERATION.fullmatch(pointed) and (self.path / pointed).is_dir():
            return self.path / pointed
        return max((path.parent for path in self.path.glob(f"generation-*/{MANIFEST}")), default=None)

    def require(self) -> Path:
        """The generation in use, of a collection that has to exist."""
        if generation := self.current():
            return generation
        names = ", ".join([*stored_names(), STARTER])
        raise RecipeSearchError(f"There is no collection called {self.name!r}. Choose from: {names}.")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the right to change the collection. The system frees it if the process is killed."""
        try:
            (home() / "locks").mkdir(parents=True, exist_ok=True)
            lock = FileLock(home() / "locks" / f"{self.name}.lock")
            try:
                lock.acquire(timeout=0)
            except Timeout:
                _log.warning("Waiting for another build of '%s' to finish.", self.name)
                lock.acquire()
        except OSError as error:
            raise self._unwritable(error) from error
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def new_generation(self) -> Iterator[Path]:
        """An empty folder that becomes current once the block has filled it. Needs the lock."""
        self._sweep()
        name = f"generation-{time.time_ns():020}"
        draft = self.path / f"draft-{name}"
        try:
            draft.mkdir(parents=True)
            yield draft
            for path in draft.iterdir():
                _flush(path)
            draft.rename(self.path / name)
            write_atomically(self.path / "current", name)
        except (OSError, sqlite3.Error) as error:
            shutil.rmtree(self.path / name, ignore_errors=True)
            raise self._unwritable(error) from error
        finally:
            self._sweep()

    def make_default(self) -> None:
        try:
            write_atomically(home() / "default", self.name)
        except OSError as error:
            _log.warning("'%s' was built but could not be made the default: %s", self.name, error)

    def remove(self) -> None:
        """Delete the collection. It is renamed first, so that nobody opens half of it."""
        with self.locked():
            doomed = self.path.with_name(f".removed-{time.time_ns()}")
            try:
                self.path.rename(doomed)
            except OSError as error:
                raise self._unwritable(error) from error
            shutil.rmtree(doomed, ignore_errors=True)

    def _sweep(self) -> None:
        """Delete old generations, and the drafts of builds that failed or were killed."""
        current = self.current()
        for path in self.path.glob("*generation-*"):
            if path != current and (current or path.name.startswith("draft-")):
                shutil.rmtree(path, ignore_errors=True)

    def _unwritable(self, error: Exception) -> RecipeSearchError:
        return RecipeSearchError(
            f"{self.path} could not be written ({error}), so it is as it was. "
            "Free some disk space, or set RECIPE_SEARCH_HOME to a folder that you can write to."
        )
