"""Turning the temperatures in a text into Celsius or Fahrenheit."""

import re
from dataclasses import dataclass

from recipe_search.food.amounts.units import WORDS, System

_GAS_MARKS: dict[str, int] = WORDS["gas_marks"]
_DEGREES = r"(?: ?[°º˚]| ?-?deg(?:rees?\b|s?\b\.?))"
_ONE = re.compile(
    rf"(?P<fan>\bfan(?: oven)?:? )?(?<![\d.,/])(?P<low>(?:(?<![\w°º])-)?\d{{1,3}})"
    rf"(?:{_DEGREES}?(?P<to> ?[-–] ?| to | and )(?P<high>\d{{2,3}}))?"
    rf"(?:(?P<sign>{_DEGREES})? ?(?P<scale>[CF]\b|[℃℉]|celsius|centigrade|fahrenheit)|(?P<bare>{_DEGREES}))"
    r"(?P<fan_after> \(fan\)| (?:for )?fan(?:[- ](?:forced|assisted|oven))?\b(?! \d))?",
    re.IGNORECASE,
)
_NUMBER_AFTER_SLASH = re.compile(r"(?<=[CF°℃℉n])/(?=\d)", re.IGNORECASE)
_BETWEEN = re.compile(r"\.? ?(?:[/|,(]|or) ?(?:about |or )?")
_GAS = re.compile(rf"\bgas(?: mark)? ({'|'.join(_GAS_MARKS)})(?![\d/])", re.IGNORECASE)
_MEASURED = re.compile(WORDS["by_thermometer"], re.IGNORECASE)
_OVEN = re.compile(WORDS["oven"], re.IGNORECASE)
_HOTTEST_CELSIUS = 260


@dataclass(frozen=True, slots=True)
class _Temperature:
    found: re.Match[str]
    system: System
    fan: bool


def convert_temperatures(text: str, system: System) -> str:
    """The text with its temperatures in this system. An oven's is rounded to a mark on its dial.

    Where both scales are given, the one wanted is kept. A gas mark on its own gains a temperature.
    """
    runs = _runs(text)
    if not runs:
        return _GAS.sub(
            lambda gas: f"{_degrees(_GAS_MARKS[gas[1]], 'us', system, True)}{_sign(system)} ({gas[0]})", text
        )
    for run in reversed(runs):
        if all(one.system == system for one in run):
            continue
        start, end = run[0].found.start(), run[-1].found.end()
        sentence = re.split(r"[.;] ", text[max(start - 200, 0) : start])[-1]
        is_dial = bool(_OVEN.search(sentence)) or not _MEASURED.search(sentence)
        is_dial &= not _MEASURED.search(re.split(r"[,]| until ", sentence)[-1])
        written = []
        for fan in dict.fromkeys(one.fan for one in run):
            alike = [one for one in run if one.fan == fan]
            wanted = next((one for one in alike if one.system == system), None)
            written.append(wanted.found[0] if wanted else _converted(alike[0], system, is_dial))
        unclosed = text.count("(", start, end) > text.count(")", start, end)
        closes = unclosed and text[end : end + 1] == ")"
        rest = re.sub(r"^[/,] ?", " (", text[end:]) if unclosed and not closes else text[end + closes :]
        text = text[:start] + "/".join(written) + rest
    return text


def _runs(text: str) -> list[list[_Temperature]]:
    """The temperatures, grouped where several say the same: "200C/180C fan/400F"."""
    runs: list[list[_Temperature]] = []
    for found in _ONE.finditer(_NUMBER_AFTER_SLASH.sub("|", text)):
        if system := _system(found, text):
            one = _Temperature(found, system, bool(found["fan"] or found["fan_after"]))
            if runs and _BETWEEN.fullmatch(text, runs[-1][-1].found.end(), found.start()):
                runs[-1].append(one)
            else:
                runs.append([one])
    return runs


def _system(found: re.Match[str], text: str) -> System | None:
    """The scale, if it is sure: "2 C flour" is cups, and "180 degrees" may be a turn of the pan."""
    value = int(found["high"] or found["low"])
    if not found["scale"]:
        is_oven = 150 <= value < 225 and text.endswith(("oven to ", "oven at "), 0, found.start())
        return "us" if value > _HOTTEST_CELSIUS else "metric" if is_oven and value != 200 else None
    if not found["sign"] and found["scale"] in "cC" and value < 30:
        return None
    return "us" if found["scale"][0] in "fF℉" else "metric"


def _sign(system: System) -> str:
    return "°C" if system == "metric" else "°F"


def _degrees(value: int, source: System, target: System, is_dial: bool) -> int:
    if source == target:
        return value
    if target == "metric":
        step, exact = (10 if is_dial and value >= 200 and value % 25 == 0 else 1), (value - 32) / 1.8
    else:
        step, exact = (25 if is_dial and value >= 110 and value % 5 == 0 else 1), value * 1.8 + 32
    return round(exact / step) * step


def _converted(one: _Temperature, system: System, is_dial: bool) -> str:
    found = one.found
    ends = (str(_degrees(int(end), one.system, system, is_dial)) for end in found.group("low", "high") if end)
    return f"{found['fan'] or ''}{(found['to'] or '').join(ends)}{_sign(system)}{found['fan_after'] or ''}"
