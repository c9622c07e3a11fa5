"""Limits in a query: on time, on nutrients and on the number of ingredients."""

import re
from functools import cache

from recipe_search.query.phrases import query_table
from recipe_search.query.typed import Typed
from recipe_search.query.understood import Limit
from recipe_search.text.durations import DURATION, parse_minutes
from recipe_search.text.markers import DENYING
from recipe_search.text.numbers import NUMBER, as_decimals

_BELOW = r"(?:(?:less|fewer|quicker|faster) than|under|sub-(?=\d)|below|<(?!=))"
_AT_MOST = (
    rf"(?:(?:no|not|nothing) (?:more|longer) than|not? over|{_BELOW}"
    r"|within|at most|up to|max(?:imum)?(?: of)?|<=|≤)"
)
_AT_LEAST = (
    r"(?:at least|(?:no|not) less than|more than|longer than|over|above|\bmin(?:imum)?(?: of)?"
    r"|exceed(?:s|ing)?|>=?|≥)"
)
_AFTER = r"(?: (?:or (?:less|under|fewer)|tops|max(?:imum)?|at (?:the )?most|flat))?"
_HAVE = r"\b(?:(?:i|we)(?: only| just)?(?: have|'?ve)(?: only)?(?: got)?|(?:only )?got)(?: only| just)? "
_BOUND = rf"(?:(?P<floor>{_AT_LEAST} ?)|(?P<ceiling>{_AT_MOST} ?))?"
_TIME = re.compile(rf"(?:{_HAVE})?{_BOUND}(?:about |around )?(?<![a-z\d/])(?P<duration>{DURATION}){_AFTER}")
# Without its unit, only a round number is a time: "dinner in 20", but not "for kids under 5".
_BARE_TIME = re.compile(rf"(?:{_AT_MOST}|\bin) ?(?P<minutes>[1-9]\d?[05])\s*(?=$|[,.;!?])")
_DENIED = re.compile(rf"\b(?:nothing|{DENYING})\b[\w ]{{0,24}}$")

_THINGS = r"(?:ingr[ei]d\w*|ingr?s?|items?|things)\b"
_COUNT = re.compile(
    rf"{_BOUND}(?:only |just )?(?<![a-z\d])(?:{NUMBER}(?:-| to | or ))?(?P<count>{NUMBER})"
    rf"(?: or (?:less|fewer))?[ -]?(?:simple |basic |main )?{_THINGS}{_AFTER}(?: only)?"
)
_COUNT_AFTER = re.compile(
    rf"\bingredients?:? (?P<floor>(?!))?(?P<ceiling>{_AT_MOST} ?)(?P<count>{NUMBER})\b"
    r"(?![ -]?(?:m|h|k?cal|g\b))"
)

_UNIT = r"(?P<unit>g|grams?|gms?|mg|milligrams?)?"
_AMOUNT = rf"(?<![\w.])(?P<amount>\d(?:,?\d){{0,4}}(?:\.\d+)?)(?P<plus>\+)?[ -]?{_UNIT}"
_OR_MORE = rf"(?:(?P<more> or more| plus| min(?:imum)?\b| at least)|(?P<less>{_AFTER[:-1]}))?"
_EACH = r"(?: ?(?:per|an?|each|/) ?(?:serving|serve|portion|person|meal))?"
_LOW = r"(?:(?:very |super )?(?:low(?:er)?|lo|reduced|light)(?: in| on)?|watching(?: my| his| her| the)?)"
_HIGH = r"(?:(?:high(?:er)?|hi|rich)(?: in)?|(?:lots|loads|plenty|full) of|packed with)"
_SODIUM_IN_SALT = 0.4


def take_minutes(typed: Typed) -> int | None:
    """The time limit, the tightest if there are several. "At least two hours" is none."""
    limits = []
    while found := _TIME.search(typed.text):
        if _cut_ceiling(typed, found):
            limits.append(parse_minutes(found["duration"]))
    if not limits and (found := _BARE_TIME.search(typed.text)):
        typed.cut(*found.span())
        return int(found["minutes"])
    return min(filter(None, limits), default=None)


def take_ingredient_count(typed: Typed) -> int | None:
    """The most ingredients that a recipe may have."""
    if found := _COUNT.search(typed.text) or _COUNT_AFTER.search(typed.text):
        count = as_decimals(found["count"])
        if count.isdecimal() and int(count) and _cut_ceiling(typed, found):
            return max(1, int(count) - bool(re.match(_BELOW, found["ceiling"] or "")))
    few = query_table("wishes")["few_ingredients"]
    if found := re.search(few["said"], typed.text):
        typed.cut(typed.text.rfind(" ", 0, found.start() + 1) + 1, found.end())
        return few["most"]
    return None


def take_nutrients(typed: Typed) -> tuple[list[Limit], list[str]]:
    """The limits on a serving's nutrients, and the words of those that also describe a dish: "low fat"."""
    table = query_table("wishes")
    limits, styles = [], []
    for nutrient, (figures, levels) in _nutrient_patterns().items():
        if not re.search(table["nutrients"][nutrient]["said"], typed.text):
            continue
        for pattern in figures:
            while found := pattern.search(typed.text):
                limits.append(_stated_limit(typed, nutrient, found))
        for level, pattern in levels.items():
            if nutrient in table[level] and (found := pattern.search(typed.text)):
                limits.append(Limit(nutrient, table[level][nutrient], at_least=level == "high"))
                styles.append(f"{level} {table['nutrients'][nutrient]['label']}")
                typed.cut(*found.span())
    for said, ceilings in table["regimes"].items():
        if found := re.search(rf"(?<!not )\b(?:{said})\b(?:[- ](?:friendly|diet))?", typed.text):
            limits += [Limit(nutrient, amount) for nutrient, amount in ceilings.items()]
            styles.append(found[0])
            typed.cut(*found.span())
    return limits, styles


@cache
def _nutrient_patterns() -> dict[str, tuple[list[re.Pattern[str]], dict[str, re.Pattern[str]]]]:
    patterns = {}
    for nutrient, entry in query_table("wishes")["nutrients"].items():
        name = rf"(?:{entry['said']})\b"
        figures = [
            rf"{_BOUND}{_AMOUNT}(?: of)?[ -]?{name}{_EACH}{_OR_MORE}{_EACH}",
            rf"\b{name}:? (?=[a-z<>≤≥]){_BOUND}{_AMOUNT}\b(?![ -]?(?:min|h|ingr)){_OR_MORE}{_EACH}",
        ]
        levels = {
            "low": rf"\b{_LOW}[ -]?{name}",
            "high": rf"\b{_HIGH}[ -]?{name}|\b{name}[ -](?:rich|packed|heavy)\b",
        }
        patterns[nutrient] = (list(map(re.compile, figures)), {k: re.compile(p) for k, p in levels.items()})
    return patterns


def _stated_limit(typed: Typed, nutrient: str, found: re.Match[str]) -> Limit:
    entry = query_table("wishes")["nutrients"][nutrient]
    amount, unit = float(found["amount"].replace(",", "")), found["unit"] or entry["unit"]
    if entry["unit"] == "mg":
        amount *= (1000 if unit.startswith("g") else 1) * (_SODIUM_IN_SALT if "salt" in found[0] else 1)
    denial = _DENIED.search(typed.text[: found.start()]) if found["floor"] else None
    typed.cut(denial.start() if denial else found.start(), found.end())
    is_ceiling = denial or found["ceiling"] or found["less"]
    is_floor = found["floor"] or found["more"] or found["plus"] or entry.get("more")
    return Limit(nutrient, amount, at_least=bool(is_floor and not is_ceiling))


def _cut_ceiling(typed: Typed, found: re.Match[str]) -> bool:
    """Take the match out. Returns whether it was an upper limit, as "doesn't take over" is."""
    denial = _DENIED.search(typed.text[: found.start()]) if found["floor"] else None
    is_ceiling = bool(denial or not found["floor"])
    typed.cut(
        denial.start() if denial else found.start(), found.end(), "constraint" if is_ceiling else "ignored"
    )
    return is_ceiling
