"""The diets and allergens of `assets/lexicon/diets.toml`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from recipe_search.errors import RecipeSearchError
from recipe_search.food.lexicon import Food, load_lexicon, read_table
from recipe_search.text.words import key_set, keys


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    """What a diet says beyond ruling a family out. `diets.toml` explains the fields."""

    has: frozenset[str]
    kinds: frozenset[str]
    but_not: frozenset[str]
    beside: frozenset[str]
    says: frozenset[str]
    unless: frozenset[str]
    raw: bool
    breaks: bool
    on_label: bool
    reason: str
    ask_for: str


@dataclass(frozen=True, slots=True, eq=False)
class Diet:
    """The families of food that someone does not eat, and any rules about the rest."""

    name: str
    excludes: frozenset[str]
    aka: tuple[str, ...] = ()
    label: str = ""
    """Its name as a heading."""
    rules: tuple[Rule, ...] = ()
    certified: frozenset[str] = frozenset()
    """Keys of the words, such as "halal", by which a line vouches for a product."""
    claim: str = ""
    """What a product that suits it is sold as."""
    caveat: str = ""
    """What ingredients cannot show."""
    minds_traces: bool = True
    unknown_name: tuple[str, ...] = ()
    """The keys of a food to avoid that the lexicon does not know."""


@cache
def _table() -> dict[str, Any]:
    return read_table("diets")


@cache
def all_diets() -> dict[str, Diet]:
    """Every diet by its name."""
    return {
        name: Diet(
            name,
            frozenset(entry["excludes"]),
            tuple(entry.get("aka", ())),
            label=name.capitalize(),
            rules=_rules(name),
            certified=key_set(entry.get("certified", "")),
            claim=entry.get("claim", name),
            minds_traces=name.endswith("-free"),
            caveat=entry.get("caveat", ""),
        )
        for name, entry in _table()["diets"].items()
    }


def _rules(name: str) -> tuple[Rule, ...]:
    return tuple(
        _rule(entry)
        for owner, entries in _table()["rules"].items()
        for entry in entries
        if name in (owner, *entry.get("also", ()))
    )


def _rule(entry: dict[str, Any]) -> Rule:
    return Rule(
        **{field: frozenset(entry.get(field, ())) for field in ("has", "kinds", "but_not", "beside")},
        says=key_set(entry.get("says", "")),
        unless=key_set(entry.get("unless", "")),
        raw=entry.get("raw", False),
        breaks=entry["verdict"] == "breaks",
        on_label=entry.get("on_label", False),
        reason=entry["reason"],
        ask_for=entry.get("ask_for", ""),
    )


@cache
def allergens() -> dict[str, Diet]:
    """The 14 allergens by their keys, each as a diet that rules it out."""
    return {
        name: Diet(name, frozenset({entry["family"]}), label=entry["label"], rules=_rules(name))
        for name, entry in _table()["allergens"].items()
    }


@cache
def diets_by_keys() -> dict[tuple[str, ...], Diet]:
    """Every diet under each way of asking for it."""
    return {keys(name): diet for diet in all_diets().values() for name in (diet.name, *diet.aka)}


def find_diet(name: str) -> Diet:
    """The diet that a user named, in any spelling."""
    if (diet := diets_by_keys().get(keys(name))) is None:
        raise RecipeSearchError(f"There is no diet called {name!r}. Choose from: {', '.join(all_diets())}.")
    return diet


@cache
def qualifiers() -> dict[tuple[str, ...], frozenset[str]]:
    """Words such as "vegan", with the families that each takes out of the food beside it."""
    table = _table()["qualifiers"]
    return {
        keys(word): all_diets()[name].excludes if name in all_diets() else frozenset({name})
        for name, words in table.items()
        for word in words
    }


def flesh() -> frozenset[str]:
    """The families that a vegetarian does not eat."""
    return all_diets()["vegetarian"].excludes


def is_vegetarian_only(diet: Diet) -> bool:
    """Whether it is the vegetarian diet or a laxer one, for which the vegetarian verdict's reading holds."""
    return diet.claim == "vegetarian"


@lru_cache(maxsize=1 << 14)
def is_flesh(food: Food) -> bool:
    """Whether a food certainly has something that a vegetarian does not eat."""
    return not load_lexicon().contents(food).has.isdisjoint(flesh())


@cache
def food_list(table: str, name: str) -> frozenset[str]:
    """One of the file's other lists, which the file explains."""
    names: str | Iterable[str] = _table()[table][name]
    return frozenset(names.split() if isinstance(names, str) else names)


@lru_cache(maxsize=1 << 14)
def is_doubtful(food: Food) -> bool:
    """Whether only some makes of a food have something that a vegetarian does not eat."""
    return not is_flesh(food) and not load_lexicon().contents(food).may.isdisjoint(flesh())


@lru_cache(maxsize=1 << 8)
def rules_out_flesh(families: frozenset[str]) -> bool:
    """Whether to be free of these families is to be vegetarian."""
    return all(not load_lexicon().foods[kind].lineage.isdisjoint(families) for kind in flesh())
