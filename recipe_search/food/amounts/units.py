"""The units of `assets/amounts/units.toml`."""

import tomllib
from dataclasses import dataclass, replace
from typing import Literal

from recipe_search.paths import ASSETS

FOLDER = ASSETS / "amounts"
WORDS = tomllib.loads((FOLDER / "units.toml").read_text(encoding="utf-8"))

Kind = Literal["mass", "volume", "loose", "length", "container", "piece"]
System = Literal["metric", "us"]
_KINDS: tuple[Kind, ...] = ("mass", "volume", "loose", "length", "container", "piece")


@dataclass(frozen=True, slots=True, eq=False)
class Unit:
    """A unit, container or portion."""

    name: str
    kind: Kind
    size: float = 0
    """In grams, millilitres or centimetres; 0 for what is only counted."""
    system: System | None = None
    short: tuple[str, ...] = ()
    long: tuple[str, ...] = ()

    @property
    def exact(self) -> bool:
        """Whether it is a weight or a measured volume."""
        return self.kind in ("mass", "volume")


UNITS = {name: Unit(name, "piece") for name in WORDS["pieces"] + WORDS["pieces_with_other_meanings"]} | {
    name: Unit(
        name,
        kind,
        entry.get("size", 0),
        entry.get("system"),
        *(tuple(entry.get(f, ())) for f in ("short", "long")),
    )
    for kind in _KINDS
    for name, entry in WORDS[kind].items()
}
IMPERIAL_PINT = replace(UNITS["pint"], size=WORDS["volume"]["pint"]["imperial"], system=None)
SIZES = {word: float(factor) for factor, listed in WORDS["sizes"].items() for word in listed}

_PLURALS = WORDS["plurals"]["irregular"]
_SINGULARS = {many: one for one, many in _PLURALS.items()}


def plural(word: str) -> str:
    """The plural of a lower-case noun, which may be one already."""
    if word in WORDS["plurals"]["unchanged"] or singular(word) != word:
        return word
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return _PLURALS.get(word) or word + ("es" if word.endswith(("ch", "sh", "ss", "x")) else "s")


def singular(word: str) -> str:
    """The singular of a lower-case noun, which may be one already."""
    if word in _SINGULARS:
        return _SINGULARS[word]
    if word.endswith(("ss", "us")):
        return word
    if word.endswith(("ches", "shes", "sses", "xes", "oes")):
        return word[:-2]
    return word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s")


SPELLINGS = {
    spelling: unit
    for unit in UNITS.values()
    for spelling in (*unit.short, unit.name, *unit.long, *map(plural, (unit.name, *unit.long)))
}


def find_unit(spelling: str) -> Unit | None:
    """The unit that is written so. Case matters only to "T" and "t"."""
    plain = " ".join(spelling.lower().replace(".", " ").replace("floz", "fl oz").split())
    return SPELLINGS.get(spelling) or SPELLINGS.get(plain)


def measure_words() -> list[str]:
    """Every word that measures food and means nothing else, in the singular."""
    units = (unit for unit in UNITS.values() if unit.name not in WORDS["pieces_with_other_meanings"])
    spelt = " ".join(word for unit in units for word in (unit.name, *unit.short, *unit.long)).split()
    return [word for word in spelt if word.islower() and word != "in"] + WORDS["others"]
