"""The collections that a running app holds open: the stored ones, and its visitors' private uploads."""

import secrets
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from operator import itemgetter

from cachetools import TTLCache

from recipe_search.collection.collection import Collection, collection_names
from recipe_search.errors import RecipeSearchError
from recipe_search.limits import MB
from recipe_search.recipe import Recipe

UPLOAD_SECONDS = 2 * 60 * 60
UPLOADS_HELD = 32
UPLOADED_CHARS_HELD = 160 * MB
UPLOADED_RECIPES_HELD = 100_000

_UPLOAD = "upload:"  # No stored collection has a colon in its name.


class UnknownCollectionError(RecipeSearchError):
    """No collection has the name that was asked for."""


def is_upload(key: str) -> bool:
    return key.startswith(_UPLOAD)


def characters(recipe: Recipe) -> int:
    """Roughly how much text a recipe holds."""
    return len(repr(recipe))


class Uploads:
    """Collections in memory, each under an unguessable key. Those unused for longest make room."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._held: TTLCache = TTLCache(1, UPLOAD_SECONDS, clock, getsizeof=itemgetter(1))
        self._lock = threading.Lock()

    def add(self, collection: Collection) -> str:
        key = _UPLOAD + secrets.token_urlsafe(24)
        share_of_room = max(
            Fraction(1, UPLOADS_HELD),
            Fraction(len(collection), UPLOADED_RECIPES_HELD),
            Fraction(sum(map(characters, collection.recipes())), UPLOADED_CHARS_HELD),
        )
        with self._lock:
            self._held[key] = collection, share_of_room
        return key

    def get(self, key: str) -> Collection:
        with self._lock:
            if (upload := self._held.get(key)) is None:
                raise RecipeSearchError(
                    "Your upload is no longer held. Upload it again under “Your recipes”."
                )
            self._held[key] = upload  # Storing it again restarts its time.
            return upload[0]

    def drop(self, key: str | None) -> None:
        with self._lock:
            self._held.pop(key or "", None)


class OpenCollections:
    """Opening a large collection is slow, so each is opened once, and then only brought up to date."""

    def __init__(self, default: str | None = None) -> None:
        self.uploads = Uploads()
        self._default = default
        self._open: dict[str, Collection] = {}
        self._locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def names(self) -> list[str]:
        """The stored collections and the starter, the default first."""
        return sorted(collection_names(), key=lambda name: name != self._default)

    def get(self, key: str | None = None) -> Collection:
        """The collection with this name, the upload with this key, or else the default."""
        key = key or self.names()[0]
        if is_upload(key):
            return self.uploads.get(key)
        if (held := self._open.get(key)) is not None and held.is_current():
            return held
        if key not in (names := self.names()):
            self._open.pop(key, None)
            raise UnknownCollectionError(
                f"There is no collection called {key[:64]!r}. Choose from: {', '.join(names)}."
            )
        with self._locks[key]:
            held = self._open.get(key)
            self._open[key] = latest = Collection.open(key) if held is None else held.latest()
            return latest

    def open_in_background(self) -> None:
        """Open the default collection while the first visitor's page is still loading."""

        def warm(name: str) -> None:
            with suppress(RecipeSearchError):  # The page will say what is wrong.
                self.get(name).search("soup")

        threading.Thread(target=warm, args=[self.names()[0]], daemon=True).start()
