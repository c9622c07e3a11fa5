"""Read a length of time, however it is written."""

import re
import unicodedata

LONGEST_MINUTES = 365 * 24 * 60

_UNITS = {
    unit: minutes
    for minutes, units in {
        1 / 60: "s sec secs second seconds sek sekunden",
        1: "m mn min mins minute minutes minuten minutos minuti minuter",
        60: "h hr hrs hour hours st std stunde stunden heure heures hora horas ora ore uur",
        1440: "d day days tag tage jour jours",
        10_080: "w wk wks week weeks woche wochen",
    }.items()
    for unit in units.split()
}
_SPELT = {
    word: str(number)
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1
    )
} | {"a": "1", "an": "1", "half": "0.5", "half a": "0.5", "half an": "0.5", "a half": "0.5"}

_NUMBER = r"\d*\.?\d+"
_ISO = re.compile(
    rf"p(?:0+y)?(?:0+m)?(?:({_NUMBER})w)?(?:({_NUMBER})d)?(?:t(?:({_NUMBER})h)?(?:({_NUMBER})m)?(?:({_NUMBER})s)?)?"
)
_CLOCK = re.compile(r"(?:(\d+) days?,? )?(\d\d?):([0-5]\d)(?::([0-5]\d))? ?(?:h|hrs?|hours?|std)?\.?")
_SPELT_NUMBER = re.compile(rf"\b({'|'.join(sorted(_SPELT, key=len, reverse=True))})[ -](?=hour|min|day|week)")
_AND_A_HALF = re.compile(r"(\d+|one) ?(hours?)? and a half(?: hours?)?")
_FRACTION = re.compile(r"(?:(\d+)[ -]+)?(\d+)/([1-9]\d*)")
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
    """Lower case, with every number written as a plain decimal."""
    text = unicodedata.normalize("NFKC", re.sub("([¼-¾⅐-⅞])", r" \1", text)).replace("⁄", "/")
    text = " ".join(text.lower().replace("−", "-").split())
    text = re.sub(r"(?<![\d.,])([1-9]\d{0,2})[,.' ](\d{3})(?![\d.,]| ?h)", r"\1\2", text)
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    text = _SPELT_NUMBER.sub(lambda found: f"{_SPELT[found[1]]} ", text.replace("and a half", "and_a_half"))
    text = _AND_A_HALF.sub(lambda found: f"{_SPELT.get(found[1], found[1])}.5 h", text.replace("_", " "))
    return _FRACTION.sub(lambda found: f"{int(found[1] or 0) + int(found[2]) / int(found[3]):f}", text)


def _minutes(text: str) -> float:
    if iso := _ISO.fullmatch(text):
        return sum(float(part or 0) * _UNITS[unit] for part, unit in zip(iso.groups(), "wdhms", strict=True))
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
    if bare := re.fullmatch(rf"(?:~|about|approx\.?|ca\.?)? ?({_NUMBER}(?:e\+\d\d)?)['′+]?", text.strip()):
        return float(bare[1])
    total, previous = 0.0, 0.0
    for amount, unit in _AMOUNT.findall(text):
        previous = _UNITS.get(unit, 1 if previous == 60 and not unit else 0)
        total += float(amount) * previous
    return total
