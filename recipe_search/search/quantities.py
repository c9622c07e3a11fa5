"""Time and calorie limits in a query."""

import re

_UNITS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_TEENS = ["thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_NUMBERS: dict[str, float] = {
    **{word: value for value, word in enumerate(_UNITS, start=1)},
    **{word: value for value, word in enumerate(_TEENS, start=13)},
    **{word: 10 * value for value, word in enumerate(_TENS, start=2)},
    **{"½": 0.5, "1⁄2": 0.5, "1/2": 0.5, "1/4": 0.25, "3/4": 0.75, "couple": 2, "fourty": 40},
}
_WORD = "|".join(sorted(_NUMBERS, key=len, reverse=True))
_PART = rf"(?:{_WORD}|\d{{1,5}}(?:[.,]\d{{1,2}})?)"
_NUMBER = rf"{_PART}(?:[ -]?(?:1/2|1⁄2|½)|(?<=ty)[ -]?{_PART})?"
_HOUR = r"(?:houre?s?|huors?|hrs?|h)(?![a-z])"
_MINUTE = (
    r"(?:-?ish )?(?:m[inute]{5,6}s?|minutos|min[ui]?te?s(?<!mints)|minut|mi?ns?|m|(?<=\d)['′])(?![a-z\d])"
)
_HALF = r"[ -]and[ -]a[ -]half"
_DURATION = (
    rf"(?P<half>(?:an? )?(?:half[ -]|(?:1/2|1⁄2) (?=an))(?:an?[ -])?{_HOUR})"
    rf"|(?P<quarters>(?:a |three )?quarters?[ -](?:of )?(?:an )?{_HOUR})"
    rf"|(?:{_NUMBER}(?: ?(?:-|–|to|or) ?(?=\d)| (?:to|or) ))?"
    rf"(?:(?:(?:a )?(?P<hours>{_NUMBER})(?: of)?|an?|the)(?P<early>{_HALF})?[ -]?{_HOUR}(?P<late>{_HALF})?"
    rf"(?:(?:,| and)? ?(?P<extra>{_NUMBER})[ -]?{_MINUTE}|(?P<joined>\d\d)\b)?"
    rf"|(?P<minutes>{_NUMBER})[ -]?{_MINUTE})"
)
_AT_MOST = (
    r"(?:(?:no|not|nothing) (?:more|longer) than|(?:less|fewer|quicker|faster) than|not? over"
    r"|under|sub-(?=\d)|below|within|at most|up to|max(?:imum)?(?: of)?|<=?|≤)"
)
_AT_LEAST = r"(?:at least|more than|longer than|over|exceed(?:s|ing)?|>=?)"
_AFTER = r"(?: (?:or (?:less|under|fewer)|tops|max(?:imum)?|at (?:the )?most|flat))?"
_HAVE = r"\b(?:(?:i|we)(?: only| just)?(?: have|'?ve)(?: only)?(?: got)?|(?:only )?got)(?: only| just)? "
_BOUND = rf"(?:{_AT_MOST} ?|(?P<floor>{_AT_LEAST} ?))?"
_TIME = re.compile(rf"(?:{_HAVE})?{_BOUND}(?:about |around )?(?<![a-z\d/])(?:{_DURATION}){_AFTER}")
# Without its unit, only a round number is a time: "dinner in 20", but not "for kids under 5".
_BARE_TIME = re.compile(rf"(?:{_AT_MOST}|\bin) ?(?P<minutes>[1-9]\d?[05])\s*(?=$|[,.;!?])")
_CALORIES = re.compile(rf"{_BOUND}(?P<limit>\d(?:,?\d){{1,4}})[ -]?k?cal(?:[oriey]{{3,5}})?s?\b{_AFTER}")
_DENIED = re.compile(r"(?:\bnot|n'?t|\bnever|\bnothing)\b[\w ]{0,24}$")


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
        return rest, _minutes(found) or None if is_limit else None
    if found := _BARE_TIME.search(text):
        return f"{text[: found.start()]} , {text[found.end() :]}", int(found["minutes"])
    return text, None


def _cut(text: str, found: re.Match[str]) -> tuple[str, bool]:
    """The text without the match, and whether that was an upper limit, as "doesn't take over" is."""
    before, after = text[: found.start()], text[found.end() :]
    if found["floor"] and (denial := _DENIED.search(before)):
        return f"{before[: denial.start()].rpartition(' ')[0]} , {after}", True
    return f"{before} , {after}", not found["floor"]


def _minutes(found: re.Match[str]) -> int:
    if found["half"]:
        return 30
    if found["quarters"]:
        return 45 if found["quarters"].startswith("three") else 15
    if found["minutes"]:
        return round(_number(found["minutes"]))
    hours = _number(found["hours"] or "1") + (0.5 if found["early"] or found["late"] else 0)
    return round(60 * hours + _number(found["extra"] or found["joined"] or "0"))


def _number(text: str) -> float:
    return sum(_NUMBERS.get(part) or float(part.replace(",", ".")) for part in re.findall(_PART, text))
