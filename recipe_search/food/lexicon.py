"""The foods of `assets/lexicon`, with everything that they inherit worked out."""

import sys
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from recipe_search.food.amounts.units import measure_words
from recipe_search.food.own_lexicon import own_text, with_own_foods
from recipe_search.paths import ASSETS
from recipe_search.text.words import key, keys

FOLDER = ASSETS / "lexicon"
NOT_FOODS = ("diets", "tags", "words")
ROOT = "food"

_REMEMBERING = tuple(
    f"recipe_search.{folder}."
    for folder in ("food", "sources", "analysis", "kitchen", "query", "index", "search")
)

_NONE = frozenset[str]()

Entry = dict[str, Any]


@dataclass(frozen=True, slots=True, eq=False)
class Food:
    """One entry of the lexicon. `assets/lexicon/README.md` explains the fields."""

    name: str
    aka: tuple[str, ...]
    lineage: frozenset[str]
    """Its own name and that of every family it belongs to."""
    contains: frozenset[str]
    may: frozenset[str]
    could_be: frozenset[str]
    imitation: frozenset[str]
    group: str
    swap: str
    rennet: bool
    staple: bool
    vague: bool
    yields_to: frozenset[str]


class Contents(NamedTuple):
    """Every food and family that something certainly has, and those that it only may have."""

    has: frozenset[str]
    may: frozenset[str]


def read_table(name: str, folder: Path = FOLDER) -> dict[str, Any]:
    """One of the lexicon's files, parsed."""
    return tomllib.loads((folder / f"{name}.toml").read_text(encoding="utf-8"))


def read_entries(folder: Path = FOLDER) -> Iterator[tuple[str, str, Entry]]:
    """The file, name and fields of every food as written, with its table added to its parents."""
    for path in sorted(folder.glob("*.toml")):
        if path.stem in NOT_FOODS:
            continue
        for parent, children in read_table(path.stem, folder).items():
            for name, entry in children.items():
                yield path.name, name, {**entry, "is": [parent, *entry.get("is", ())]}
                for kind in entry.get("kinds", ()):
                    yield path.name, kind, {"is": [name]}


class Lexicon:
    """Foods by name, and the other words that ingredient lines use."""

    def __init__(self, entries: Mapping[str, Entry], words: Mapping[str, Sequence[str]]) -> None:
        self._entries = entries
        self._contents: dict[tuple[str, frozenset[str]], Contents] = {}
        words = {**words, "measures": measure_words()}
        self.foods: dict[str, Food] = {}
        spellings = {alias: name for name, entry in entries.items() for alias in entry.get("aka", ())}
        spellings |= {name: name for name in entries}
        self._canonical = {keys(spelling): name for spelling, name in spellings.items()}
        self._spellings = spellings
        for name in entries:
            self._resolve(name, ())

        self.by_keys = {words: self.foods[name] for words, name in self._canonical.items()}
        self.by_plural = {
            keys(plural): self.foods[name] for name in entries for plural in entries[name].get("plural", ())
        }
        """Names that mean another food when they end in s: "peppers"."""
        self.measures = frozenset(map(key, words["measures"]))
        self.descriptors = frozenset(map(key, words["descriptors"]))
        self.brands = frozenset(map(key, words.get("brands", ())))
        self.plain = frozenset(key(word) for listed in words.values() for word in listed)
        """Keys of the words that are known and are no food."""
        self.known = self.plain.union(*self.by_keys)
        self.plural_only = self.plain & {key(s) for s in spellings if s.endswith("s") and s[:-1] == key(s)}
        """Keys that name a food only in the plural: "greens", but not "green"."""
        self.longest: dict[str, int] = {}
        """For each word that starts a name, the length in words of the longest such name."""
        for name_keys in self.by_keys:
            self.longest[name_keys[0]] = max(len(name_keys), self.longest.get(name_keys[0], 0))

    def find(self, name: str) -> Food | None:
        """The food with exactly this name, in any spelling."""
        return self.by_keys.get(keys(name))

    def variety_of(self, food: Food) -> Food | None:
        """The food that this is only a variety of, with no facts of its own: ham, for gammon."""
        entry = self._entries[food.name]
        return self.foods.get(entry["is"][0]) if entry.keys() == {"is"} and len(entry["is"]) == 1 else None

    def families_of(self, food: Food) -> list[str]:
        """The food's lineage, the nearest first."""
        names = [food.name]
        for name in names:
            names += (parent for parent in self._references(self._entries[name], "is") if parent not in names)
        return names

    def names_in(self, *families: str) -> set[str]:
        """Every spelling of every food in these families."""
        return {s for s, name in self._spellings.items() if not self.foods[name].lineage.isdisjoint(families)}

    @cached_property
    def food_words(self) -> list[str]:
        """The words of food names as they are spelt, for correcting typos. Commoner ones come first."""
        counts: dict[str, int] = {}
        for spelling in self._spellings:
            for word in spelling.replace("-", " ").split():
                counts[word] = counts.get(word, 0) + 1
        return sorted(counts, key=lambda word: -counts[word])

    def contents(self, food: Food, free_of: frozenset[str] = frozenset()) -> Contents:
        """What a food has once a qualifier such as "vegan" has taken some families out of it."""
        if (found := self._contents.get((food.name, free_of))) is None:
            certain, possible = {food.name}, set[str]()
            self._gather(food, free_of, certain, possible)
            if not food.lineage.isdisjoint(free_of):
                self._add(food.imitation, free_of, possible, possible)
            for name in certain | possible:
                if (general := self.foods[name]).could_be and not self._narrows(certain, general):
                    self._add(general.could_be, free_of, possible, possible)
            has = self._families(certain, free_of)
            found = self._contents[food.name, free_of] = Contents(
                has, self._families(possible, free_of) - has
            )
        return found

    def _gather(self, food: Food, free_of: frozenset[str], certain: set[str], possible: set[str]) -> None:
        self._add(food.contains, free_of, certain, possible)
        self._add(food.may, free_of, possible, possible)

    def _add(
        self, names: frozenset[str], free_of: frozenset[str], into: set[str], possible: set[str]
    ) -> None:
        for name in names - into:
            if self.foods[name].lineage.isdisjoint(free_of):
                into.add(name)
                self._gather(self.foods[name], free_of, into, possible)

    def _narrows(self, names: set[str], general: Food) -> bool:
        """Whether one of the names says which kind it is: the meat in chicken stock is no pork."""
        return any(name != general.name and general.name in self.foods[name].lineage for name in names)

    def _families(self, names: Iterable[str], free_of: frozenset[str]) -> frozenset[str]:
        lineages = (self.foods[name].lineage for name in names)
        return frozenset().union(*(lineage for lineage in lineages if lineage.isdisjoint(free_of)))

    def _references(self, entry: Entry, field: str) -> list[str]:
        """The foods that a field names. `lexicon_mistakes.py` reports the names that this passes over."""
        if field not in entry:
            return []
        found = (name if name in self._entries else self._canonical.get(keys(name)) for name in entry[field])
        return [name for name in found if name]

    def _ancestors(self, name: str, path: tuple[str, ...] = ()) -> set[str]:
        parents = (p for p in self._references(self._entries[name], "is") if p not in path)
        return {name}.union(*(self._ancestors(parent, (*path, name)) for parent in parents))

    def _variety(self, name: str, of: Food) -> Food:
        """A food with no facts of its own. Most are such, so this shorter way halves the time to load."""
        food = self.foods[name] = Food(
            name, (), of.lineage | {name}, of.contains, of.may, _NONE, of.imitation,
            of.group, of.swap, of.rennet, of.staple, False, _NONE,
        )  # fmt: skip
        return food

    def _resolve(self, name: str, path: tuple[str, ...]) -> Food:
        if name in self.foods:
            return self.foods[name]
        entry, path = self._entries[name], (*path, name)
        if len(entry) == len(entry["is"]) == 1 and (parent := self.foods.get(entry["is"][0])):
            return self._variety(name, parent)
        parents = [self._resolve(p, path) for p in self._references(entry, "is") if p not in path]
        lacks = set(self._references(entry, "lacks"))

        def inherit(field: str) -> frozenset[str]:
            inherited = frozenset[str]().union(*(getattr(parent, field) for parent in parents))
            if lacks:
                inherited = frozenset(part for part in inherited if lacks.isdisjoint(self._ancestors(part)))
            return inherited.union(self._references(entry, field))

        def nearest(field: str, default: Any) -> Any:
            if field in entry:
                return entry[field]
            return next((value for p in parents if (value := getattr(p, field)) != default), default)

        food = self.foods[name] = Food(
            name=name,
            aka=tuple(entry.get("aka", ())),
            lineage=frozenset({name}).union(*(parent.lineage for parent in parents)),
            contains=inherit("contains"),
            may=inherit("may"),
            could_be=frozenset(self._references(entry, "could_be")),
            imitation=frozenset(self._references(entry, "imitation") or nearest("imitation", frozenset())),
            group=nearest("group", "other"),
            swap=nearest("swap", ""),
            rennet=nearest("rennet", False),
            staple=nearest("staple", False),
            vague=entry.get("vague", False),
            yields_to=frozenset(self._references(entry, "yields_to")),
        )
        return food


_own_file: list[str] = []


@cache
def load_lexicon() -> Lexicon:
    """The shipped lexicon with the user's own foods. Raises `RecipeSearchError` for a mistake in those."""
    entries = {name: entry for _, name, entry in read_entries()}
    _own_file[:] = _own_file or [own_text()]
    return Lexicon(with_own_foods(entries, _own_file[0]), read_table("words"))


def refresh_lexicon() -> str:
    """Take up any change to the user's own lexicon file, and return its text: empty if there is none."""
    text = own_text()
    before, _own_file[:] = _own_file[:], [text]
    if before and before != [text]:
        # Whatever these folders remember was worked out from the old foods.
        for name, module in list(sys.modules.items()):
            if name.startswith(_REMEMBERING):
                for value in vars(module).values():
                    if hasattr(value, "cache_clear"):
                        value.cache_clear()
    return text
