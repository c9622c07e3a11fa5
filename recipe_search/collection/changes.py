"""What adding, updating and deleting do to the stored recipes: which slot and id each record gets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any

from xxhash import xxh3_64_hexdigest

from recipe_search.collection.same_recipe import Earlier
from recipe_search.collection.storage.recipe_file import Row, to_json
from recipe_search.collection.store import FileStore
from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import FIELDS, Recipe

Sourced = tuple[Recipe, str]
"""A recipe and where it was read from, or "" if that is unknown."""


class UnknownRecipeError(RecipeSearchError):
    """A collection has no recipe with some id."""

    def __init__(self, collection: str, recipe_id: str) -> None:
        super().__init__(
            f"{collection!r} has no recipe with the id {recipe_id[:80]!r}. `search --json` gives ids."
        )


@dataclass(frozen=True, slots=True)
class Changes:
    """What an edit did, as the ids of the recipes."""

    added: tuple[str, ...] = ()
    updated: tuple[str, ...] = ()
    unchanged: tuple[str, ...] = ()
    deleted: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {kind: list(ids) for kind, ids in asdict(self).items()}

    def __str__(self) -> str:
        counts = ((kind, len(getattr(self, kind))) for kind in self.__dataclass_fields__)
        return (", ".join(f"{size:,} {kind}" for kind, size in counts if size) or "Nothing changed") + "."


class Plan:
    """Turns one edit's records into rows, a record at a time. `changes` then tells what they do."""

    def __init__(self, name: str, store: FileStore | None = None) -> None:
        self._name, self._store = name, store
        self._slots = count(0 if store is None else store.next_slot)
        self._ids: dict[str, list[str]] = defaultdict(list)
        self._used: set[str] = set()
        self._size = 0 if store is None else len(store)

    def changes(self) -> Changes:
        return Changes(**{kind: tuple(ids) for kind, ids in self._ids.items()})

    def adding(self, records: Iterable[Sourced]) -> Iterator[Row]:
        """Each under its own id where that is free, else one made from its contents. None is stored twice."""
        for recipe, origin in _checked(records):
            taken = not recipe.id or self._is_taken(recipe.id)
            ids = (recipe.id, _made_up_id(recipe)) if taken else ()
            if held := next((id for id in ids if self._holds(replace(recipe, id=id))), None):
                self._note("unchanged", held)
            else:
                yield self._added(recipe, next(self._slots), origin)

    def updating(self, records: Iterable[Sourced]) -> Iterator[Row]:
        """Each in place of the stored recipe with its id or, having no id, of its own earlier version."""
        waiting: dict[int, Sourced] = {}
        for recipe, origin in _checked(records):
            slot = None if recipe.id in self._used else self._slot(recipe.id)
            nameless = not recipe.id or recipe.id in self._used
            if nameless or (
                slot is not None and origin and self._earlier.was_renumbered(recipe, origin, slot)
            ):
                slot = self._earlier.unchanged(recipe, self._used)
                if slot is None and self._earlier.might_have(recipe, origin):
                    # Matched last, among the stored recipes that no other record has claimed.
                    waiting[next(self._slots)] = recipe, origin
                    continue
                if slot is not None:
                    self._note("unchanged", self._at(slot).id)
                    continue
            if slot is None:
                yield self._added(recipe, next(self._slots), origin)
            else:
                yield from self._replaced(slot, recipe)
        matched = self._earlier.match(waiting, self._used) if waiting else {}
        for spare, (recipe, origin) in waiting.items():
            if spare in matched:
                yield from self._replaced(matched[spare], recipe, origin)
            else:
                yield self._added(recipe, spare, origin)

    def deleting(self, ids: Iterable[str]) -> Iterator[Row]:
        for recipe_id in dict.fromkeys(ids):
            if (slot := self._slot(recipe_id)) is None:
                raise UnknownRecipeError(self._name, recipe_id)
            self._note("deleted", recipe_id)
            yield Row(slot, recipe_id, None)

    @cached_property
    def _earlier(self) -> Earlier:
        return Earlier(self._store)

    def _added(self, recipe: Recipe, slot: int, origin: str) -> Row:
        if not recipe.id or self._is_taken(recipe.id):
            made = _made_up_id(recipe)
            while self._is_taken(made):
                made = xxh3_64_hexdigest(f"{made}{self._size}".encode())
            recipe = replace(recipe, id=made)
        self._size += 1
        self._note("added", recipe.id)
        return Row(slot, recipe.id, recipe, origin)

    def _replaced(self, slot: int, recipe: Recipe, origin: str = "") -> Iterator[Row]:
        assert self._store is not None
        stored = self._at(slot)
        recipe = replace(recipe, id=stored.id)
        self._note("unchanged" if recipe == stored else "updated", stored.id)
        if recipe != stored:
            yield Row(slot, stored.id, recipe, origin or self._store.origin(slot))

    def _holds(self, recipe: Recipe) -> bool:
        """Whether it is stored, if perhaps by a release that kept no unknown columns or unplaced text."""
        slot = self._slot(recipe.id)
        return slot is not None and self._at(slot) in (recipe, replace(recipe, other_text=(), extra=()))

    def _is_taken(self, recipe_id: str) -> bool:
        return recipe_id in self._used or self._slot(recipe_id) is not None

    def _slot(self, recipe_id: str) -> int | None:
        return self._store.slot(recipe_id) if recipe_id and self._store is not None else None

    def _at(self, slot: int) -> Recipe:
        assert self._store is not None
        return self._store.at(slot)

    def _note(self, kind: str, recipe_id: str) -> None:
        self._used.add(recipe_id)
        self._ids[kind].append(recipe_id)


def with_unique_ids(recipes: Iterable[Recipe]) -> list[Recipe]:
    """The recipes under the ids that a new collection would give them."""
    return [row.recipe for row in Plan("").adding((recipe, "") for recipe in recipes) if row.recipe]


def _made_up_id(recipe: Recipe) -> str:
    return xxh3_64_hexdigest(to_json({name: getattr(recipe, name) for name in FIELDS}).encode())


def _checked(records: Iterable[Sourced]) -> Iterator[Sourced]:
    """With a digest for each origin, so that a shared collection tells nothing of its owner's folders."""
    for recipe, origin in records:
        if not isinstance(recipe, Recipe):
            raise TypeError("A collection is built from Recipe objects. Read files with read_recipes first.")
        yield recipe, origin and xxh3_64_hexdigest(origin.encode(errors="backslashreplace"))
