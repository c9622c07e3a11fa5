"""What one line of a recipe shows, in words for the cook."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from recipe_search.analysis.diets import Breach, Finding, breaches
from recipe_search.food.diets import flesh, is_doubtful, is_flesh
from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.lines.line import Line, Mention, Origin, Role
from recipe_search.models.classifier import Status
from recipe_search.text.words import keys

Source = Literal["lexicon", "classifier", "neither"]

_KINDS = {
    "shellfish": "shellfish",
    "fish": "fish",
    "slaughter product": "made from slaughtered animals",
    "insect": "made from insects",
    "seafood": "seafood",
    "meat": "meat",
}
_PLACES: dict[Origin, str] = {
    "step": "A step",
    "note": "A note",
    "description": "The description",
    "title": "A title",
    "other": "Other text",
}
_RENNET_SWAP = "a cheese labelled vegetarian"


@dataclass(frozen=True, slots=True)
class Evidence:
    """An ingredient that bears on the verdict."""

    line: str
    ingredient: str
    """The deciding words, as they stand in the line."""
    status: Status
    reason: str
    swap: str = ""
    """What to use in its place, to follow "Use ..."."""
    start: int = 0
    """Where in the line the deciding words begin."""
    source: Source = "lexicon"


def known_evidence(line: Line, strict: bool) -> Iterator[Evidence]:
    """What the lexicon holds against a line, and the meat-like names in it that it has cleared."""
    findings = _distinct(breaches(line, flesh(), rennet=strict))
    for finding in findings:
        mention = finding.mention
        status: Status = "not_vegetarian" if finding.breach is Breach.CERTAIN else "depends"
        reason = f"{_reason(finding, line)} {origin_note(line, mention)}".strip()
        yield _about(line, mention, status, reason, _swap(finding))
    if not findings and (
        cleared := next((m for m in line.mentions if m.free_of and _needs_clearing(m.food)), None)
    ):
        yield _about(line, cleared, "vegetarian", f"“{line.words(cleared)}” is a meat-free kind here.")


def origin_note(line: Line, mention: Mention) -> str:
    """A sentence on where a food was found, if not in the ingredient list."""
    if line.origin in ("list", "link"):
        return "It is in a recipe that this one links to." if line.origin == "link" else ""
    if mention.unsure:
        return f"{_PLACES[line.origin]} names it and the list lacks it, so check whether it goes in."
    return f"{_PLACES[line.origin]} adds it, although the list lacks it."


def unknown_evidence(line: Line, status: Status) -> Evidence:
    """A line that the lexicon does not know, as the classifier left it."""
    words = line.unknown[0] if line.unknown else line.text
    if (phrase := " ".join(line.unknown)) and phrase in line.text:
        words = phrase
    if line.origin == "link" and line.unknown == (line.text,):
        reason = "This points to a recipe that was not found, so what is in it is not known."
    elif status == "depends":
        reason = f"“{words}” is not a food that can be vouched for. Its label or usual name would settle it."
    else:
        kind = "vegetarian" if status == "vegetarian" else "meat or fish"
        reason = f"“{words}” is not in the lexicon, but the classifier is confident that it is {kind}."
    source: Source = "neither" if status == "depends" else "classifier"
    return Evidence(line.text, words, status, reason, start=line.text.find(words), source=source)


def _distinct(findings: list[Finding]) -> list[Finding]:
    """One for each food. Two names for it close together ("rashers of bacon") become one."""
    kept: dict[tuple[Food, Breach], Finding] = {}
    for finding in findings:
        first = kept.setdefault(kind := (finding.mention.food, finding.breach), finding)
        if first.mention.clause == finding.mention.clause and finding.mention.end - first.mention.start < 6:
            kept[kind] = replace(first, mention=first.mention._replace(end=finding.mention.end))
    return list(kept.values())


def _about(line: Line, mention: Mention, status: Status, reason: str, swap: str = "") -> Evidence:
    start, end = line.span(mention)
    return Evidence(line.text, line.text[start:end], status, reason, swap, start)


def _needs_clearing(food: Food) -> bool:
    return is_flesh(food) or is_doubtful(food)


def _reason(finding: Finding, line: Line) -> str:
    mention = finding.mention
    fact = _fact(mention._replace(role=Role.INGREDIENT), line.words(mention))
    if mention.unsure:
        return fact
    if finding.breach is Breach.OPTIONAL:
        return f"{fact} It is optional, so leaving it out settles it."
    if finding.breach is Breach.CHOICE:
        return f"{fact} The line offers a choice, and {_swap(finding)} settles it."
    if finding.breach is Breach.HIDDEN:
        return f"{fact} Check the label, or settle it with {_swap(finding)}."
    return fact


def _fact(mention: Mention, written: str) -> str:
    """Such as "Oyster sauce is made with oyster." A typo or a synonym is given its usual name."""
    food, contents = mention.food, mention.contents
    usual = keys(food.name)
    subject = f"“{written}”" if set(usual) <= set(keys(written)) else f"“{written}” ({food.name})"
    if contents.has.isdisjoint(flesh()):
        if contents.may.isdisjoint(flesh()):
            return f"{subject} is traditionally made with animal rennet."
        return f"{subject} often contains {_parts(food.may | food.contains, 'or')}."
    if kind := next((kind for family, kind in _KINDS.items() if family in food.lineage), None):
        return f"{subject} is {'not vegetarian' if (kind,) == usual else kind}."
    return f"{subject} is made with {_parts(food.contains, 'and')}."


def _parts(names: frozenset[str], joiner: str) -> str:
    foods = load_lexicon().foods
    parts = sorted(name for name in names if is_flesh(foods[name]))[:3] or ["meat or fish"]
    return f" {joiner} ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


def _swap(finding: Finding) -> str:
    mention, instead = finding.mention, finding.instead
    if instead:
        return (
            "the meat-free kind"
            if instead.start == mention.start or instead.free_of
            else f"the {instead.food.name}"
        )
    if not _needs_clearing(mention.food):
        return _RENNET_SWAP
    return mention.food.swap or "one labelled vegetarian"
