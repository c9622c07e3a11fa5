"""Whether a line fits a diet, and if not, how firmly it breaks it."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum

from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines import Line, Mention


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

    mention: Mention
    breach: Breach
    instead: Mention | None = None
    """The side of a choice to take."""


def breaches(line: Line, excludes: frozenset[str], *, rennet: bool = False) -> list[Finding]:
    """What stands between the line and a diet that rules out these families, and perhaps animal rennet.

    Search's filters read the same mentions, and count an optional food or one side of a choice as present.
    """

    def weight(mention: Mention) -> int:
        contents = mention.contents
        if not contents.has.isdisjoint(excludes) or (rennet and has_rennet(mention)):
            return 2
        return int(not contents.may.isdisjoint(excludes))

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
            findings.append(Finding(mention, Breach.CHOICE, side[-1]))
        elif own == 1:
            findings.append(Finding(mention, Breach.HIDDEN))
        else:
            findings.append(Finding(mention, Breach.OPTIONAL if mention.optional else Breach.CERTAIN))
    return findings


def has_rennet(mention: Mention) -> bool:
    """Whether it is, or is made with, a cheese that is traditionally set with animal rennet."""
    if not mention.free_of.isdisjoint(("animal", "slaughter product", "dairy", "rennet")):
        return False
    foods = load_lexicon().foods
    return mention.food.rennet or any(foods[part].rennet for part in mention.food.contains)
