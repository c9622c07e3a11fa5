"""The vocabulary of `assets/queries`."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from recipe_search.paths import ASSETS
from recipe_search.text.vocabulary import vocabulary
from recipe_search.text.words import key_set, keys

Phrase = tuple[str, ...]


@cache
def query_table(name: str) -> dict[str, Any]:
    """One of the folder's files, parsed."""
    return tomllib.loads((ASSETS / "queries" / f"{name}.toml").read_text(encoding="utf-8"))


def phrase_set(listed: Iterable[str]) -> frozenset[Phrase]:
    """Each phrase as word keys."""
    return frozenset(map(keys, listed))


@cache
def listed_keys(name: str, *path: str) -> frozenset[str]:
    """The keys of a file's space-separated words."""
    return key_set(_entry(name, path))


@cache
def listed_phrases(name: str, *path: str) -> frozenset[Phrase]:
    """One of a file's lists of phrases, as word keys."""
    return phrase_set(_entry(name, path))


@cache
def dish_words() -> frozenset[str]:
    """The keys of words that name a dish or a meal rather than an ingredient."""
    return listed_keys("wishes", "forms") | listed_keys("wishes", "dishes")


@cache
def cues(*kinds: str) -> frozenset[str]:
    """The keys of these kinds of word from `bans.toml`."""
    return frozenset[str]().union(*(listed_keys("bans", "cues", kind) for kind in kinds))


def _entry(name: str, path: tuple[str, ...]) -> Any:
    entry = query_table(name)
    for step in path:
        entry = entry[step]
    return entry


@dataclass(frozen=True)
class Phrases:
    """Each list of `phrases.toml`, as word keys."""

    excluding: frozenset[Phrase]
    negating: frozenset[Phrase]
    excluded: frozenset[Phrase]
    harmless: frozenset[Phrase]
    often_avoided: frozenset[Phrase]
    not_exclusions: frozenset[Phrase]
    degrees: frozenset[Phrase]
    pantry: frozenset[Phrase]
    quick: frozenset[Phrase]
    likening: frozenset[Phrase]
    unchecked: frozenset[Phrase]
    fillers: frozenset[str]
    wider: dict[str, list[str]]
    slips: dict[str, str]
    signs: dict[str, str]
    idioms: dict[re.Pattern[str], str]
    spellings: frozenset[str]
    """Every word of the above as it is spelt."""


@cache
def phrases() -> Phrases:
    table = dict(query_table("phrases"))
    fillers, wider, slips, signs, idioms = map(table.pop, ("fillers", "wider", "slips", "signs", "idioms"))
    table["negating"] = table["negating"] + vocabulary("markers")["negation"]["verbs"].split()
    spellings = " ".join(phrase for listed in table.values() for phrase in listed) + fillers
    return Phrases(
        **{name: phrase_set(listed) for name, listed in table.items()},
        fillers=key_set(fillers),
        wider=wider,
        slips=slips,
        signs=signs,
        idioms={re.compile(rf"\b(?:{idiom})\b"): meaning for idiom, meaning in idioms.items()},
        spellings=frozenset(spellings.replace("'", "").replace(":", "").split()),
    )
