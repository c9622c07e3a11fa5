"""Whether a recipe fits a diet, and if not, how firmly each food breaks it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from recipe_search.analysis.diet_rules import Presence, Weigher, Weight, brought_by, is_concerned, presence
from recipe_search.analysis.risky_words import risky_words
from recipe_search.food.diets import Diet, Rule, all_diets, flesh, is_vegetarian_only
from recipe_search.food.lexicon import Contents, Food, load_lexicon
from recipe_search.food.lines.line import Line, Mention
from recipe_search.text.words import keys

if TYPE_CHECKING:
    from recipe_search.analysis.analysis import Analysis

__all__ = [
    "Breach",
    "Finding",
    "Presence",
    "breaches",
    "diet_bit",
    "diet_findings",
    "diet_flags",
    "has_rennet",
    "presence",
    "traces_of",
    "unvouched",
]


_POINTS_ELSEWHERE = re.compile(
    r"\b(?:see|refer to|as per|ask)\b[\w ]{0,30}\b(?:recipe|card|spec|label|pack|supplier|chef|kitchen)",
    re.IGNORECASE,
)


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
    rule: Rule | None = None
    """The rule that it falls under, if it is not simply a family that is ruled out."""


def diet_findings(analysis: "Analysis", diet: Diet) -> list[Finding]:
    """Every food that breaks the diet or may, by its families and its rules alike."""
    weigh = Weigher(analysis).weigh
    return [
        finding
        for line in dict.fromkeys(analysis.all_lines)
        for finding in _findings(line, lambda line, mention: weigh(line, mention, diet))
    ]


def traces_of(analysis: "Analysis", diet: Diet) -> list[tuple[Line, Mention]]:
    """What warnings of traces name that the diet rules out. They do not count against "vegan"."""
    return [
        (line, mention)
        for line in (analysis.traces if diet.minds_traces else ())
        for mention in line.mentions
        if presence(mention.contents, diet.excludes)
    ]


def unvouched(analysis: "Analysis", diet: Diet) -> list[Line]:
    """The lines that are unknown or only point elsewhere, and that do not claim to suit the diet."""
    lines = analysis.unrecognised
    names_no_food = not any(line.mentions for line in analysis.all_lines if line.origin != "title")
    lines += (
        line
        for line in analysis.lines
        if line.heading and (names_no_food or _POINTS_ELSEWHERE.search(line.text))
    )
    if not is_vegetarian_only(diet):
        lines += (
            replace(line, unknown=words)
            for line in dict.fromkeys(analysis.lines)
            if line.recognised and (words := risky_words(line))
        )
    return [line for line in lines if not _claims(line, diet)]


def diet_flags(analysis: "Analysis") -> tuple[int, int]:
    """For an index: the diets that the recipe breaks and those that it may, each a sum of `diet_bit`.

    Foods are weighed as in `diet_findings`. An optional food or one side of a choice counts in full, and
    a doubt that only a label settles does not count, since it holds for every recipe of the kind.
    """
    flags, weigh, open_questions = [0, 0, 0], Weigher(analysis).weigh, []
    for line in analysis.all_lines:
        for mention in line.mentions:
            certain, possible, to_weigh = _flags_of(mention.food, brought_by(line, mention))
            flags[Presence.CERTAIN] |= certain
            flags[Presence.POSSIBLE] |= possible
            if to_weigh:
                open_questions.append((line, mention, to_weigh))
    for line, mention, to_weigh in open_questions:
        for bit, diet in to_weigh:
            if not flags[Presence.CERTAIN] & bit:
                flags[weigh(line, mention, diet, labels=False).presence] |= bit
    return flags[Presence.CERTAIN], flags[Presence.POSSIBLE] & ~flags[Presence.CERTAIN]


@cache
def diet_bit(name: str) -> int:
    """The bit that stands for a diet in `diet_flags`."""
    return 1 << list(all_diets()).index(name)


@lru_cache(maxsize=1 << 15)
def _flags_of(food: Food, contents: Contents) -> tuple[int, int, tuple[tuple[int, Diet], ...]]:
    """What a food settles by itself, and the diets for which its line or its recipe matters too."""
    flags, to_weigh = [0, 0, 0], []
    for name, diet in all_diets().items():
        if is_concerned(food, contents, diet):
            to_weigh.append((diet_bit(name), diet))
        else:
            flags[presence(contents, diet.excludes)] |= diet_bit(name)
    return flags[Presence.CERTAIN], flags[Presence.POSSIBLE], tuple(to_weigh)


def breaches(line: Line, excludes: frozenset[str], *, rennet: bool = False) -> list[Finding]:
    """What stands between the line and a diet that rules out these families, and perhaps animal rennet."""

    def weigh(_: Line, mention: Mention) -> Weight:
        is_set = rennet and has_rennet(mention)
        return Weight(Presence.CERTAIN if is_set else presence(mention.contents, excludes))

    return list(_findings(line, weigh))


def _findings(line: Line, weigh: Callable[[Line, Mention], Weight]) -> Iterator[Finding]:
    weighed = [weigh(line, mention) for mention in line.mentions]
    if not any(weight.presence for weight in weighed):
        return
    weights = dict(zip(line.mentions, weighed, strict=True))

    def worst(side: list[Mention]) -> Presence:
        return max(weights[mention].presence for mention in side)

    sides: dict[int, dict[int, list[Mention]]] = defaultdict(lambda: defaultdict(list))
    for mention in line.mentions:
        if mention.choice:
            sides[mention.choice][mention.clause].append(mention)
    mildest = {choice: min(options.values(), key=worst) for choice, options in sides.items()}

    for mention, (own, rule) in weights.items():
        if not own:
            continue
        side = mildest.get(mention.choice)
        if side and worst(side) < own:
            yield Finding(line, mention, Breach.CHOICE, side[-1], rule)
        elif own is Presence.POSSIBLE:
            yield Finding(line, mention, Breach.HIDDEN, rule=rule)
        else:
            yield Finding(line, mention, Breach.OPTIONAL if mention.optional else Breach.CERTAIN, rule=rule)


def _claims(line: Line, diet: Diet) -> bool:
    """As "gluten-free zorb" does. With another food or a remark in the line, the claim's reach is unsure."""
    if line.meat_free and diet.excludes and diet.excludes <= flesh():
        return True
    said = keys(line.text)
    unknown = keys(" ".join(line.unknown))
    return bool(diet.claim and unknown) and (
        f" {' '.join(keys(diet.claim) + unknown)} " in f" {' '.join(said)} " and not {"not", "non"} & {*said}
    )


def has_rennet(mention: Mention) -> bool:
    """Whether it is, or is made with, a cheese that is traditionally set with animal rennet."""
    if not mention.free_of.isdisjoint(("animal", "slaughter product", "dairy", "rennet")):
        return False
    foods = load_lexicon().foods
    return mention.food.rennet or any(foods[part].rennet for part in mention.food.contains)
