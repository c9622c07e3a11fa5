"""Time and calorie limits in a query."""

import re

from recipe_search.text.durations import DURATION, parse_minutes
from recipe_search.text.markers import DENYING

_AT_MOST = (
    r"(?:(?:no|not|nothing) (?:more|longer) than|(?:less|fewer|quicker|faster) than|not? over"
    r"|under|sub-(?=\d)|below|within|at most|up to|max(?:imum)?(?: of)?|<=?|≤)"
)
_AT_LEAST = r"(?:at least|more than|longer than|over|exceed(?:s|ing)?|>=?)"
_AFTER = r"(?: (?:or (?:less|under|fewer)|tops|max(?:imum)?|at (?:the )?most|flat))?"
_HAVE = r"\b(?:(?:i|we)(?: only| just)?(?: have|'?ve)(?: only)?(?: got)?|(?:only )?got)(?: only| just)? "
_BOUND = rf"(?:{_AT_MOST} ?|(?P<floor>{_AT_LEAST} ?))?"
_TIME = re.compile(rf"(?:{_HAVE})?{_BOUND}(?:about |around )?(?<![a-z\d/])(?P<duration>{DURATION}){_AFTER}")
# Without its unit, only a round number is a time: "dinner in 20", but not "for kids under 5".
_BARE_TIME = re.compile(rf"(?:{_AT_MOST}|\bin) ?(?P<minutes>[1-9]\d?[05])\s*(?=$|[,.;!?])")
_CALORIES = re.compile(rf"{_BOUND}(?P<limit>\d(?:,?\d){{1,4}})[ -]?k?cal(?:[oriey]{{3,5}})?s?\b{_AFTER}")
_DENIED = re.compile(rf"\b(?:nothing|{DENYING})\b[\w ]{{0,24}}$")


def take_calories(text: str) -> tuple[str, int | None]:
    """The lower-case text without its calorie limit, and the limit."""
    found = _CALORIES.search(text)
    if not found:
        return text, None
    rest, is_limit = _cut(text, found)
    return rest, int(found["limit"].replace(",", "")) if is_limit else None


def take_minutes(text: str) -> tuple[str, int | None]:
    """The lower-case text without its time limit, and the limit. "At least two hours" is none."""
    if found := _TIME.search(text):
        rest, is_limit = _cut(text, found)
        return rest, parse_minutes(found["duration"]) if is_limit else None
    if found := _BARE_TIME.search(text):
        return f"{text[: found.start()]} , {text[found.end() :]}", int(found["minutes"])
    return text, None


def _cut(text: str, found: re.Match[str]) -> tuple[str, bool]:
    """The text without the match, and whether that was an upper limit, as "doesn't take over" is."""
    before, after = text[: found.start()], text[found.end() :]
    if found["floor"] and (denial := _DENIED.search(before)):
        return f"{before[: denial.start()]} , {after}", True
    return f"{before} , {after}", not found["floor"]
