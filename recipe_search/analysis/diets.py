"""Whether a line fits a diet, and if not, how firmly it breaks it."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, IntEnum

from recipe_search.food.lexicon import Contents, load_lexicon
from recipe_search.food.lines.line import Line, Mention


class Presence(IntEnum):
    """How surely something has a food that is ruled out."""

    ABSENT = 0
    POSSIBLE = 1
    CERTAIN = 2


def presence(contents: Contents, excludes: frozenset[str]) -> Presence:
    """The one test of a food against a diet, for verdicts and for search's filters."""
    if not contents.has.isdisjoint(excludes):
        return Presence.CERTAIN
    return Presence.ABSENT if contents.may.isdisjoint(excludes) else Presence.POSSIBLE


class Breach(Enum):
    """How a food stands against a diet."""

    CERTAIN = "certain"
    HIDDEN = "hidden"
    """Some makes of it break the diet."""
    CHOICE = "choice"
    """The line offers something else that may fit."""
    OPTIONAL = "optional"


@dataclass(frozen=True, slots=True)
class Finding:
    """A food in a line that breaks a diet, or may."""

    line: Line
    mention: Mention
    breach: Breach
    instead: Mention | None = None
    """The side of a choice to take."""


def breaches(line: Line, excludes: frozenset[str], *, rennet: bool = False) -> list[Finding]:
    """What stands between the line and a diet that rules out these families, and perhaps animal rennet."""

    def weight(mention: Mention) -> Presence:
        return Presence.CERTAIN if rennet and has_rennet(mention) else presence(mention.contents, excludes)

    sides: dict[int, dict[int, list[Mention]]] = defaultdict(lambda: defaultdict(list))
    for mention in line.mentions:
        if mention.choice:
            sides[mention.choice][mention.clause].append(mention)
    mildest = {
        choice: min(options.values(), key=lambda side: max(map(weight, side)))
        for choice, options in sides.items()
    }

    findings = []
    for mention in line.mentions:
        if not (own := weight(mention)):
            continue
        side = mildest.get(mention.choice)
        if side and max(map(weight, side)) < own:
            findings.append(Finding(line, mention, Breach.CHOICE, side[-1]))
        elif own is Presence.POSSIBLE:
            findings.append(Finding(line, mention, Breach.HIDDEN))
        else:
            findings.append(Finding(line, mention, Breach.OPTIONAL if mention.optional else Breach.CERTAIN))
    return findings


def has_rennet(mention: Mention) -> bool:
    """Whether it is, or is made with, a cheese that is traditionally set with animal rennet."""
    if not mention.free_of.isdisjoint(("animal", "slaughter product", "dairy", "rennet")):
        return False
    foods = load_lexicon().foods
    return mention.food.rennet or any(foods[part].rennet for part in mention.food.contains)
