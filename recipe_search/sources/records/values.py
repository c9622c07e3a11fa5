"""Read the text or the number in one cell or JSON value."""

import datetime
import html
import math
import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from recipe_search.text.durations import parse_minutes

Object = dict[str, Any]

_MOST_CALORIES = 1e9
_NOTHING = frozenset(
    ("", "-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "none", "null", "unknown", "unrated")
)
_NUMBER = re.compile(
    r"-?(?:\d{1,12}(?:[.,' \u00a0\u202f]\d{3}(?!\d))*(?:[.,]\d+)?|[.,]\d+)(?:[eE][+-]?\d\d?)?"
)
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*")
_BREAK = re.compile(r"<(?:br|/p|/li|/div|/h\d)\b[^<>]*>", re.I)
# Cooks write in angle brackets too: "<optional: 2 anchovies>" and "<bacon>" are no tags.
_TAG = re.compile(
    r"</[a-z][\w:-]*>|<[a-z][\w:-]*(?:\s++[\w:-]++\s*+=[^<>]*+|\s*+/)>|<(?:a|b|i|u|s|p|em|strong|span|div|li|ul|ol|h\d"
    r"|su[bp]|small|big|font|center|mark|del|ins|code|pre|img|hr|table|tbody|t[rdh]|blockquote|section|label|o:p)\s*+>",
    re.I,
)


def text_of(value: Any) -> str:
    """Any value as text: a whole number without ".0", a boolean as JSON writes it."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(value).removesuffix(".0") if math.isfinite(value) else ""
    if isinstance(value, Mapping):
        return text_of(pick(value, "text", "@value", "name", "url", "contentUrl", "@id", "value"))
    if isinstance(value, list | tuple):
        return "\n".join(filter(None, map(text_of, value)))
    if isinstance(value, bytes):
        return value.decode(errors="replace").strip()
    return "" if value is None else str(value)


def pick(values: Mapping[str, Any], *keys: str) -> Any:
    """The first of these keys' values that is not empty."""
    return next((values[key] for key in keys if values.get(key)), None)


def objects_in(value: Any) -> list[Object]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def is_nothing(text: str) -> bool:
    """Whether the text is one of the ways in which people and programs leave a cell blank."""
    return len(text) < 8 and text.lower() in _NOTHING


def is_yes(text: str) -> bool:
    return len(text) < 5 and text.lower() in ("true", "yes", "y", "x", "✓", "✔")


def prose_of(value: Any) -> str:
    return "" if is_nothing(text := text_of(value)) else text


def without_html(text: str) -> str:
    """The text that a browser would show. Sites often escape their markup, sometimes twice."""
    text = html.unescape(html.unescape(text))
    text = _TAG.sub("", _BREAK.sub("\n", text)).replace("\u200b", "")
    return "\n".join(" ".join(line.split()) for line in text.split("\n")).strip()


def minutes_of(value: Any, header: str) -> int | None:
    """A time. A bare number is in minutes, unless the header names another unit."""
    if isinstance(value, datetime.timedelta):
        return parse_minutes(f"PT{value.total_seconds():f}S")
    if isinstance(value, Mapping):
        if parts := [item for key, item in value.items() if key in ("prep", "cook", "wait", "rest")]:
            return (
                minutes_of(value.get("total"), header)
                or sum(minutes_of(part, header) or 0 for part in parts)
                or None
            )
        value = pick(value, "maxValue", "minValue", "total") or value
    return _minutes(text_of(value[0] if isinstance(value, list) else value)[:300], header)


@lru_cache(maxsize=1024)
def _minutes(text: str, header: str) -> int | None:
    text = re.sub(
        "(?<=[a-z]{2})(?=[A-Z][a-z])", "; ", text
    )  # lines run together: "10 minutesCooking: 5 minutes"
    if unit := re.search(r"(?i)hours|seconds|\bhrs?\b|\(h\)", header):
        text += f" {unit[0].strip('()')}" if text[-1:].isdigit() else ""
    if minutes := parse_minutes(text):
        return minutes
    if text.isdecimal() or not re.search("[1-9]", text):  # zero, absurd, or only words such as "overnight"
        return None
    raise ValueError("a time such as 75, 1 hr 15 min or PT1H15M")


def rating_of(value: Any) -> float | None:
    """Stars out of five, from 4.5, "4,5", "9/10", "★★★★" or schema.org's object. Zero means unrated."""
    if isinstance(value, Mapping):
        value = f"{text_of(value.get('ratingValue')) or 0}/{text_of(value.get('bestRating')) or 5}"
    text = _plain_digits(re.sub(r"(\d) ?(?:½|1/2)", r"\1.5", text_of(value)[:40])).replace(",", ".")
    if found := re.match(r"(\d*\.?\d+(?:[eE][+-]?\d\d?)?) ?(?:(%)|(?:/|out of|of|von) ?([1-9]\d*))?", text):
        scale = 100 if found[2] else int(found[3] or 5)
        stars = float(found[1]) if scale == 5 else float(found[1]) * 5 / scale
    else:
        stars = sum(map(text.count, "★⭐*")) + text.count("1⁄2") / 2 or -1
    if not 0 <= stars <= 5:
        raise ValueError("a rating from 0 to 5, or one with its scale such as 8/10")
    return stars or None


def votes_of(value: Any) -> int:
    text = text_of(value)
    votes = _number(text) * (1000 if re.search(r"\dk\b", text, re.I) else 1)
    if not 0 <= votes < 2**31 or abs(votes - round(votes)) > 1e-6:
        raise ValueError("a whole number")
    return round(votes)


def calories_of(value: Any) -> float | None:
    if isinstance(value, float) and 0 <= value < _MOST_CALORIES:
        return value
    text = text_of(value)
    in_kcal = re.search(r"(?i)([\d.,]{1,12}) ?kcal", text)
    if in_kcal and "kj" in text.lower():
        calories = _number(in_kcal[1])
    else:
        calories = round(_number(text) / 4.184, 1) if "kj" in text.lower() else _number(text)
    if not 0 <= calories < _MOST_CALORIES:
        raise ValueError("a number")
    return calories


def calories_in(nutrition: Any) -> Any:
    """The calories among other nutrients, which come as an object or as lines of text."""
    if isinstance(nutrition, Mapping):
        return pick(nutrition, "calories", "Calories", "kcal")
    found = re.search(
        r"(?i)calories['\" :]{0,5}(\d[\d.,]{0,9})|(\d[\d.,]{0,9}) ?(?:kcal|calories)", text_of(nutrition)
    )
    return found and (found[1] or found[2])


def _plain_digits(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _number(text: str) -> float:
    """The first number, or -1. Neither a count nor calories has three decimals, so "1,234" is thousands."""
    if not (found := _NUMBER.search(_plain_digits(text[:100]))):
        return -1
    digits = re.sub(r"['\s]", "", found[0])
    is_decimal = re.fullmatch(r"\d{3}[.,]\d{3}", digits)  # such as a computed 266.333
    if _GROUPED.fullmatch(digits) and not is_decimal:
        return float(re.sub("[.,]", "", digits))
    *whole, last = re.split("[.,]", digits)
    return float(f"{''.join(whole)}.{last}" if whole else last)
