"""Finding the figures of a text: each number or range, with its unit and its place."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from recipe_search.food.amounts.units import SIZES, SPELLINGS, WORDS, Unit, find_unit
from recipe_search.text.durations import DURATION
from recipe_search.text.numbers import NUMBER_WORDS, as_decimals
from recipe_search.text.patterns import lazily_compiled


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of these words, the longest first."""
    return "(?:" + "|".join(map(re.escape, sorted(words, key=len, reverse=True))) + ")"


_FRACTION = r"(?:[¼-¾⅐-⅞]|[1-9] ?[/⁄] ?(?:1[026]|32|[2-68])(?!\d|\.\d))"
_DIGITS = (
    rf"(?:\d{{1,3}}(?:\s{{0,2}}|[-,]|\s(?:and|&|\+)\s))??{_FRACTION}"
    r"|\d{1,3}(?:,\d{3})+(?!\d)|\d{1,6}(?:\.\d{1,20}|,\d\d?(?![\d/]))?|\.\d{1,3}"
)
_PART = any_of(WORDS["fractions"])
_SPELT = (
    rf"(?:(?:an?|one|two|three)[ -])?{_PART}s?(?![ -]*(?:and|&|n)[ -]*half|-)(?: of)?(?: an?\b)?"
    rf"|(?:a )?{any_of(NUMBER_WORDS)}(?:(?<=ty)[ -]{any_of(NUMBER_WORDS)})?(?: and a {_PART}|(?<=couple) of)?"
    r"|an?(?= (?!few\b|little\b|bit\b|lot\b))"
)
_NUMBER = rf"(?:{_DIGITS}|(?:{_SPELT})\b)"
SIZE_WORDS = rf"(?:{any_of(SIZES)}[ .-]{{1,2}}(?:(?:to|or)[ -])?){{0,3}}"
_SPELLINGS = any_of(spelling for spelling in SPELLINGS if spelling != "in")
UNIT = rf"(?:fl\.? ?oz|{_SPELLINGS}|(?<![ a-z])in|in(?=\.| piece))(?![^\W\d_¼-¾⅐-⅞]|['’]|-bone|[ -]eye)"
_FIGURE = lazily_compiled(
    rf"(?<![\d$£€#])(?<!\d[.,])(?:(?<![^\W\d_])|(?<=[\d ]x)(?=\d)|(?<=lb)(?=\d))(?P<low>{_NUMBER})"
    rf"(?:(?: ?[-–—~] ?|-? (?:to|or)[ -]|-to[ -])(?!an? )(?P<high>{_NUMBER}))?"
    rf"(?P<dozen> dozen\b)?(?: (?:of )?an?\b)?"
    rf"(?:\s{{0,2}}(?:[-‑–]|\)(?= pound| ounce))?\s?(?P<size>{SIZE_WORDS})(?P<unit>{UNIT}))?",
    re.IGNORECASE,
)
_NO_AMOUNT_AFTER = lazily_compiled(
    rf"\s?(?:[%°º˚]|(?:st|nd|rd|th)\b|/\d+(?:\s|$|\))|f\b)"
    rf"|[ -]?{any_of(WORDS['not_counted'])}s?\b(?![ -]in\b)",
    re.IGNORECASE,
)
_NO_AMOUNT_BEFORE = lazily_compiled(rf"(?:\b{any_of(WORDS['labels'])}\.? ?|\d/)$", re.IGNORECASE)
_DURATION = lazily_compiled(rf"{DURATION}|\S+(?: to \S+)? (?:sec|day|week)", re.IGNORECASE)
_SPELT_PART = lazily_compiled(rf"(?:(.+) and )?(?:(an?|one|two|three)[ -])?({_PART})s?(?: of)?(?: an?)?")
_HOTTEST_CUPS = 40


@dataclass(frozen=True, slots=True)
class Figure:
    """A number or a range and its unit, if it has one. Places count characters."""

    low: float
    high: float
    """The same as `low`, unless it is a range."""
    unit: Unit | None
    start: int
    number_end: int
    """The same as `start` where the number goes unsaid: "pinch of salt"."""
    unit_start: int
    end: int
    size: float = 1
    """What a word such as "heaped" or "small" multiplies it by."""

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @property
    def kind(self) -> str:
        return self.unit.kind if self.unit else "count"

    @property
    def exact(self) -> bool:
        """Whether it is a weight or a measured volume."""
        return bool(self.unit and self.unit.exact)


def size_of(words: str) -> float:
    """What the words for size in a text multiply a weight by."""
    factors = [SIZES[word] for word in re.findall("[a-z]+", words.lower()) if SIZES.get(word, 1) != 1]
    return sum(factors) / len(factors) if factors else 1


def find_figures(text: str) -> Iterator[Figure]:
    """The figures that may be amounts. Percentages, prices, times, temperatures and "00" are none."""
    at = 0
    while found := _FIGURE.search(text, at):
        at = found.end()
        unit = find_unit(found["unit"]) if found["unit"] else None
        low = _value(found["low"], unit)
        high = _value(found["high"], unit) if found["high"] else low
        if found["high"] and (high <= low or (high > 4 * low and unit and unit.kind == "mass" and low < 7)):
            # "1 - 14 oz can" is a count and a size.
            at = found.end("low")
            if low:
                yield Figure(low, low, None, found.start(), at, at, at)
        elif low and not _is_no_amount(text, found, unit, low):
            times = 12 if found["dozen"] else 1
            number_end = max(found.end(group) for group in ("low", "high", "dozen"))
            unit_start, end = found.span("unit") if unit else (number_end, number_end)
            size = size_of(found["size"]) if found["size"] else 1
            yield Figure(low * times, high * times, unit, found.start(), number_end, unit_start, end, size)


def _is_no_amount(text: str, found: re.Match[str], unit: Unit | None, value: float) -> bool:
    if unit:
        return found["unit"] in ("c", "C") and value > _HOTTEST_CUPS
    return bool(
        _NO_AMOUNT_AFTER.match(text, found.end())
        or _NO_AMOUNT_BEFORE.search(text, max(found.start() - 9, 0), found.start())
        or _DURATION.match(text, found.start())
    )


def _value(number: str, unit: Unit | None) -> float:
    if number.isdecimal():
        return float(number)
    number = number.lower()
    if re.fullmatch(r"\d*\.?\d+", number):
        in_thousands = unit and unit.size == 1 and re.fullmatch(r"[1-9]\.\d00", number)
        return float(number) * (1000 if in_thousands else 1)
    if number in ("a", "an"):
        return 1.0
    if part := _SPELT_PART.fullmatch(number):
        whole, count = (_value(words, None) if words else 0 for words in part.group(1, 2))
        return whole + (count or 1) * WORDS["fractions"][part[3]]
    if mixed := re.fullmatch(rf"(\d*?)(?:\s*|[-,]|\s(?:and|&|\+)\s)({_FRACTION})", number):
        return int(mixed[1] or 0) + float(as_decimals(mixed[2].replace(" ", "")))
    return float(as_decimals(number.replace(",", "") if re.search(r",\d{3}", number) else number))
