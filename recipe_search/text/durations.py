"""Read a length of time, however it is written."""

import re

from recipe_search.text.numbers import NUMBER, as_decimals
from recipe_search.text.vocabulary import vocabulary

LONGEST_MINUTES = 365 * 24 * 60

_UNITS = vocabulary("numbers")["time_units"]
_HOUR = rf"(?:{_UNITS['hour']['spelt']})(?![a-z])"
_MINUTE = rf"(?:-?ish )?(?:{_UNITS['minute']['spelt']}|(?<=\d)['′])(?![a-z\d])"
_HALF = r"[ -]and[ -]a[ -]half"
_PARTS_OF_AN_HOUR = {
    rf"(?:an? )?(?:half[ -]|(?:1[/⁄]2|0\.5) (?=an))(?:an?[ -])?{_HOUR}": "30 min",
    rf"(?:three|3)[ -]quarters?[ -](?:of )?(?:an )?{_HOUR}": "45 min",
    rf"(?:a )?quarters?[ -](?:of )?(?:an )?{_HOUR}": "15 min",
}
DURATION = (
    rf"(?:{'|'.join(_PARTS_OF_AN_HOUR)}|(?:{NUMBER}(?: ?(?:-|–|to|or) ?(?=\d)| (?:to|or) ))?"
    rf"(?:(?:(?:a )?{NUMBER}(?: of)?|an?|the)(?:{_HALF})?[ -]?{_HOUR}(?:{_HALF})?"
    rf"(?:(?:,| and)? ?{NUMBER}[ -]?{_MINUTE}|\d\d\b)?|{NUMBER}[ -]?{_MINUTE}))"
)
"""A pattern for hours and minutes in running lower-case text. `parse_minutes` reads what it finds."""

_NUMBER = r"\d*\.?\d+"
_ISO = re.compile(
    rf"p(?:0+y)?(?:0+m)?(?:({_NUMBER})w)?(?:({_NUMBER})d)?(?:t(?:({_NUMBER})h)?(?:({_NUMBER})m)?(?:({_NUMBER})s)?)?"
)
_CLOCK = re.compile(r"(?:(\d+) days?,? )?(\d\d?):([0-5]\d)(?::([0-5]\d))? ?(?:h|hrs?|hours?|std)?\.?")
_AND_A_HALF = re.compile(rf"(\d+)[ -]?(?:{_HOUR})?{_HALF}(?:[ -]{_HOUR})?")
_TO = r" ?(?:[-–—]|\b(?:to|or|bis)\b) ?(?=\d)"
_AMOUNT = re.compile(rf"({_NUMBER})[ -]?([a-z]*)")


def parse_minutes(text: str) -> int | None:
    """Minutes in "75", "PT1H15M", "1 hr 15 min", "1¼ hours" or "1:15". A range gives its upper end.

    None stands for text that gives no time, for zero, and for anything over a year.
    """
    if len(text) > 200:
        return None
    minutes = int(text) if text.isdecimal() else _minutes(_plain(text))
    return max(1, round(minutes)) if 0 < minutes <= LONGEST_MINUTES else None


def _plain(text: str) -> str:
    """Lower case, with every amount of time written as a decimal and a unit."""
    text = re.sub(r"-?ish\b", "", as_decimals(text))
    text = re.sub(rf"\b(?:an?|the)[ -](?={_HOUR}{_HALF})", "1 ", text)
    text = _AND_A_HALF.sub(r"\1.5 h", text)
    for part, plainly in _PARTS_OF_AN_HOUR.items():
        text = re.sub(part, plainly, text)
    text = re.sub(r"\b(?:a )?half(?: a)?[ -](?=day|week)", "0.5 ", text)
    return re.sub(rf"(?:\ban?|^the)[ -]?(?={_HOUR}|min|day|week)", "1 ", re.sub(r"(?<=\d)['′]", " min", text))


def _unit_minutes(word: str) -> float:
    spelt = (unit for unit in _UNITS.values() if re.fullmatch(f"{unit['spelt']}|{unit['abroad']}", word))
    return next((unit["minutes"] for unit in spelt), 0)


def _minutes(text: str) -> float:
    if iso := _ISO.fullmatch(text):
        return sum(
            float(part or 0) * _unit_minutes(unit) for part, unit in zip(iso.groups(), "wdhms", strict=True)
        )
    if clock := _CLOCK.fullmatch(text):
        days, hours, minutes, seconds = (int(part or 0) for part in clock.groups())
        could_be_minutes = hours > 24 and clock[4] is None  # "45:00"
        return 0 if could_be_minutes else days * 1440 + hours * 60 + minutes + seconds / 60
    if re.match(r"-|\d+([-.])\d+\1\d", text):  # negative, or a date
        return 0
    if total := re.search(r"total(?: time)?:? ([^,;|]*\d[^,;|]*)", text):
        text = total[1]
    text = re.sub(rf"{_NUMBER}{_TO}", "", text)
    return _sum(re.split(_TO, re.sub(r"\(.*?\)", "", text))[-1]) or _sum(text)


def _sum(text: str) -> float:
    """Add up the amounts. A bare number is minutes when it stands alone, or follows hours as in "1h15"."""
    if bare := re.fullmatch(rf"(?:~|about|approx\.?|ca\.?)? ?({_NUMBER}(?:e\+\d\d)?)\+?", text.strip()):
        return float(bare[1])
    total, previous = 0.0, 0.0
    for amount, unit in _AMOUNT.findall(text):
        previous = _unit_minutes(unit) if unit else float(previous == 60)
        total += float(amount) * previous
    return total
