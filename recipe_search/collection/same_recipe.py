"""Finding the stored version of a record that has no id, so that an edited file makes no twin.

Only a recipe whose id was made up can be one. Replacing the wrong recipe loses it, so a title alone is
not enough: two cooks' "Pancakes" are two recipes.
"""

from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import replace
from functools import cache

from xxhash import xxh3_128_intdigest

from recipe_search.collection.storage.recipe_file import to_json
from recipe_search.collection.store import FileStore
from recipe_search.recipe import UNTITLED, Recipe
from recipe_search.text.words import normalise

ALIKE = 0.6
"""The share of their words that two versions have in common, where the title or the file has changed."""
ALIKE_WITHOUT_ORIGIN = 0.4
"""The same for one title, where the file is not known and so is no sign of another recipe."""
_MOST_COMPARED = 200


class Earlier:
    """A collection's recipes with made-up ids, by title and by the file that they came from."""

    def __init__(self, store: FileStore | None) -> None:
        self._store = store
        self._known = {} if store is None else store.origins()
        self._by_title: dict[str, list[int]] = defaultdict(list)
        self._by_origin: dict[str, list[int]] = defaultdict(list)
        for slot, (title, origin) in sorted(self._known.items()):
            self._by_title[title].append(slot)
            self._by_origin[origin].append(slot)
        self._by_origin.pop("", None)
        self._contents = cache(self._titled_contents)

    def unchanged(self, recipe: Recipe, claimed: Container[str]) -> int | None:
        """The slot of an unclaimed recipe that is the same in all but its id."""
        copies = self._contents(normalise(recipe.name)).get(_digest(recipe), ())
        return next((slot for slot, recipe_id in copies if recipe_id not in claimed), None)

    def was_renumbered(self, recipe: Recipe, origin: str, holder: int) -> bool:
        """Whether this record was stored under a made-up id, because another file's recipe held its own."""
        title = normalise(recipe.name)
        twin = any(self._known[slot][1] == origin for slot in self._by_title.get(title, ()))
        return twin and normalise(self._at(holder).name) != title

    def might_have(self, recipe: Recipe, origin: str) -> bool:
        return normalise(recipe.name) in self._by_title or origin in self._by_origin

    def match(self, records: Mapping[int, tuple[Recipe, str]], claimed: Container[str]) -> dict[int, int]:
        """For each record that has one, the slot of its earlier version. The closest pairs go first."""
        words = cache(lambda slot: _words(self._at(slot)))
        unclaimed = cache(lambda slot: self._at(slot).id not in claimed)
        titled = cache(lambda title: list(filter(unclaimed, self._by_title.get(title, ()))))
        filed = cache(lambda origin: list(filter(unclaimed, self._by_origin.get(origin, ()))))
        pairs = []
        for key, (recipe, origin) in records.items():
            title, own = normalise(recipe.name), _words(recipe)
            for slot in {*titled(title)[:_MOST_COMPARED], *filed(origin)[:_MOST_COMPARED]}:
                sure = bool(origin) and self._known[slot] == (title, origin) and recipe.name != UNTITLED
                likeness = len(own & words(slot)) / max(len(own | words(slot)), 1)
                if sure or likeness >= (ALIKE if origin and self._known[slot][1] else ALIKE_WITHOUT_ORIGIN):
                    pairs.append((not sure, -likeness, key, slot))
        matched: dict[int, int] = {}
        taken = set()
        for *_, key, slot in sorted(pairs):
            if key not in matched and slot not in taken:
                matched[key] = slot
                taken.add(slot)
        return matched

    def _titled_contents(self, title: str) -> dict[int, list[tuple[int, str]]]:
        copies = defaultdict(list)
        for slot in self._by_title.get(title, ()):
            recipe = self._at(slot)
            copies[_digest(recipe)].append((slot, recipe.id))
        return copies

    def _at(self, slot: int) -> Recipe:
        assert self._store is not None
        return self._store.at(slot)


def _digest(recipe: Recipe) -> int:
    return xxh3_128_intdigest(to_json(replace(recipe, id="").to_dict()).encode())


def _words(recipe: Recipe) -> frozenset[str]:
    return frozenset(normalise(" ".join((recipe.name, *recipe.ingredients, *recipe.steps))).split())
