"""Why a food breaks a diet, in words for the cook."""

from dataclasses import dataclass
from typing import Literal

from recipe_search.analysis.diets import Breach, Finding
from recipe_search.food.diets import Diet, Rule
from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.lines.line import Line, Mention, Role
from recipe_search.kitchen.evidence import origin_note
from recipe_search.text.words import TOKEN, key, keys

Fit = Literal["fits", "breaks", "depends"]

_MOST_PARTS = 3


@dataclass(frozen=True, slots=True)
class DietEvidence:
    """An ingredient that bears on a diet. Its fields are those of the vegetarian verdict's evidence."""

    line: str
    ingredient: str
    """The deciding words, as they stand in the line."""
    status: Fit
    reason: str
    swap: str = ""
    """What to use in its place, to follow "Use ..."."""
    start: int = 0
    """Where in the line the deciding words begin."""
    source: Literal["lexicon", "name", "neither"] = "lexicon"


def finding_evidence(finding: Finding, diet: Diet) -> DietEvidence:
    """A food that the lexicon or one of the diet's rules holds against the recipe."""
    line, rule, swap = finding.line, finding.rule, ""
    start, end = line.span(finding.mention)
    written = line.text[start:end]
    reason = f"“{written}” {_under(rule, finding) if rule else _fact(finding, diet)}"
    if finding.mention.role is Role.SERVING:
        return DietEvidence(
            line.text,
            written,
            "depends",
            f"{reason} It is only suggested, so serve the dish without it.",
            start=start,
        )
    if finding.breach is Breach.OPTIONAL:
        reason += " It is optional, so leaving it out settles it."
    elif finding.instead:
        swap = (
            f"the {line.words(finding.instead)}" if not finding.instead.free_of else f"the {diet.claim} kind"
        )
        reason += f" The line offers a choice: take {swap}."
    status: Fit = "breaks" if finding.breach is Breach.CERTAIN else "depends"
    reason = f"{reason} {origin_note(line, finding.mention)}".strip()
    return DietEvidence(line.text, written, status, reason, swap, start)


def unknown_evidence(line: Line, words: str = "") -> DietEvidence:
    """A line, or some words in it, that the lexicon does not know."""
    phrase = " ".join(line.unknown)
    words = words or (phrase if phrase and phrase in line.text else next(iter(line.unknown), line.text))
    reason = f"“{words}” is not a food that can be vouched for. Its label or usual name would settle it."
    if line.origin == "link" and line.unknown == (line.text,):
        reason = "This points to a recipe that was not found, so what is in it is not known."
    return DietEvidence(line.text, words, "depends", reason, start=line.text.find(words), source="neither")


def trace_evidence(line: Line, mention: Mention) -> DietEvidence:
    """A food that a warning of traces names."""
    start, end = line.span(mention)
    reason = f"A warning says that it may contain “{line.text[start:end]}”."
    return DietEvidence(line.text, line.text[start:end], "depends", reason, start=start)


def name_evidence(text: str, diet: Diet) -> DietEvidence | None:
    """Where a text has the very words of a food to avoid that the lexicon does not know."""
    tokens, wanted = list(TOKEN.finditer(text)), diet.unknown_name
    said = tuple(key(token[0]) for token in tokens)
    for at in range(len(said)):
        if said[at : at + len(wanted)] == wanted:
            start, end = tokens[at].start(), tokens[at + len(wanted) - 1].end()
            reason = f"“{text[start:end]}” is a food to avoid."
            return DietEvidence(text, text[start:end], "breaks", reason, start=start, source="name")
    return None


def _under(rule: Rule, finding: Finding) -> str:
    """The rule's reason, as a condition where the food only may be what the rule is about."""
    contents = load_lexicon().contents(finding.mention.food, finding.mention.free_of)
    if rule.has.isdisjoint(contents.has) and (possible := sorted(rule.has & contents.may)):
        return f"may contain {possible[0]}. If so, it {rule.reason}"
    return rule.reason


def _fact(finding: Finding, diet: Diet) -> str:
    """Such as "is made with wheat, which has gluten." or "often contains celery. Check the label."."""
    food = finding.mention.food
    contents = load_lexicon().contents(food, finding.mention.free_of)
    if own := sorted(food.lineage & diet.excludes & contents.has):
        what = _family(own[0], diet)
        is_named = keys(own[0]) == keys(finding.line.words(finding.mention))
        return f"is {'ruled out' if is_named else what}."
    if not contents.has.isdisjoint(diet.excludes):
        return f"contains {_parts(food, contents.has, diet, 'and')}."
    return f"may contain {_parts(food, contents.may, diet, 'or')}. Check the label."


def _family(name: str, diet: Diet) -> str:
    wording = {"animal": "an animal product", "gluten": "a grain with gluten"}
    is_mass = name in ("meat", "seafood", "fish", "shellfish", "dairy", "pork", "alcohol", "soy", "wheat")
    return wording.get(name) or (name if is_mass else f"a kind of {name}")


def _parts(food: Food, held: frozenset[str], diet: Diet, joiner: str) -> str:
    """The ruled-out parts that the lexicon gives the food itself, or else their families."""
    foods = load_lexicon().foods
    direct = (food.contains | food.may) & held
    parts = sorted(name for name in direct if not foods[name].lineage.isdisjoint(diet.excludes))
    if not parts:
        below = (name for name in held if not foods[name].lineage.isdisjoint(diet.excludes))
        parts = sorted(below, key=lambda name: (name == "animal", len(foods[name].lineage), name))[:1]
    *others, last = (
        part.replace("animal", "animal products") if part == "animal" else part
        for part in parts[:_MOST_PARTS]
    )
    return f"{', '.join(others)} {joiner} {last}" if others else last
