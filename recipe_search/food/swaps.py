"""The swaps of `assets/swaps`, and the cues that tell which of them suits a dish."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from recipe_search.food.lexicon import Food, load_lexicon, read_table
from recipe_search.paths import ASSETS

FOLDER = ASSETS / "swaps"
_PLACES = ("line", "title", "method", "step", "steps")


@dataclass(frozen=True, slots=True)
class Option:
    """Something to use in a food's place. `assets/swaps/README.md` explains the fields here and below."""

    line: str
    steps: str = ""
    tip: str = ""


@dataclass(frozen=True, slots=True)
class Swap:
    """The options for a food that has one job."""

    when: tuple[str, ...]
    job: str
    options: tuple[Option, ...]
    piece: float = 0
    for_doubts: str = ""
    is_the_dish: bool = False


@dataclass(frozen=True, slots=True)
class Cue:
    """Signs of one job, or of one kind of dish."""

    words: dict[str, re.Pattern[str]]
    """By where they are looked for."""
    foods: frozenset[str]
    without: frozenset[str]
    under: float
    over: float
    named: bool
    counted: bool


def swaps_for(food: Food) -> list[Swap]:
    """The food's swaps, those of its nearest family first."""
    swaps = [
        swap for family in load_lexicon().families_of(food) for swap in swaps_by_family().get(family, ())
    ]
    # That the food is the whole dish outranks any swap, however near its family.
    return sorted(swaps, key=lambda swap: not swap.is_the_dish)


@cache
def swaps_by_family() -> dict[str, list[Swap]]:
    """Every swap, under each food that it is for."""
    found: dict[str, list[Swap]] = {}
    for path in sorted(FOLDER.glob("*.toml")):
        for entry in read_table(path.stem, FOLDER).get("swap", ()):
            options = tuple(Option(use) if isinstance(use, str) else Option(**use) for use in entry["use"])
            when = tuple(entry.get("when", "").split())
            others = {field: value for field, value in entry.items() if field not in ("of", "use", "when")}
            swap = Swap(when, options=options, **others)
            for family in entry["of"]:
                found.setdefault(family, []).append(swap)
    return found


@cache
def cue_table() -> dict[str, Any]:
    """`cues.toml`, parsed."""
    return read_table("cues", FOLDER)


@cache
def cue(name: str) -> Cue:
    """The cue with this name."""
    entry = cue_table()["cues"][name]
    return Cue(
        {place: _pattern(entry[place]) for place in _PLACES if place in entry},
        frozenset(entry.get("with", ())),
        frozenset(entry.get("without", ())),
        entry.get("under", 0),
        entry.get("over", float("inf")),
        entry.get("named", False),
        entry.get("counted", False),
    )


def _pattern(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split())})".replace("-", "[- ]?").replace("$", r"\b"))
