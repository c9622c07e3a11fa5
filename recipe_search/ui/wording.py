"""A recipe's facts as the page words them. Templates know this module as `say`."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from urllib.parse import urlsplit

from recipe_search.food.tags import categorise
from recipe_search.kitchen.plain_text import text_lines
from recipe_search.recipe import Recipe

_TAGS_SHOWN = 6
_SENTENCE_START = re.compile(r"(?:^|(?<=[.!?])\s+)[a-z]|\bi(?=[ '’])")


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    if hours >= 48:
        return f"{round(hours / 24):,} days"
    return " ".join(f"{amount} {unit}" for amount, unit in ((hours, "hr"), (rest, "min")) if amount)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def as_text(recipe: Recipe) -> str:
    return "\n".join(text_lines(recipe))


def differences(text: str, other: str) -> list[tuple[str, bool]]:
    """`text` in pieces, each with whether `other` lacks it."""
    words, others = text.split(), other.split()
    stretches = SequenceMatcher(None, words, others).get_opcodes()
    return [
        (" ".join(words[start:end]), kind != "equal") for kind, start, end, *_ in stretches if start < end
    ]


def site(url: str) -> str:
    """The site's name if this is an http or https address, and else nothing: no other kind is linked to."""
    try:
        address = urlsplit(url)
    except ValueError:
        return ""
    return (address.hostname or "").removeprefix("www.") if address.scheme in ("http", "https") else ""


def sentences(text: str) -> str:
    """Text that is all lower case, with its capitals put back."""
    return _SENTENCE_START.sub(lambda start: start[0].upper(), text) if text.islower() else text


def tags(recipe: Recipe) -> Sequence[str]:
    """A few tags. A long list is mostly filing ("time-to-make"), so the best of each category is chosen."""
    if len(recipe.tags) <= _TAGS_SHOWN:
        return recipe.tags
    by_rank = zip_longest(*categorise(recipe.tags).values())
    chosen = [tag for rank in by_rank for tag in rank if tag] or recipe.tags
    return chosen[:_TAGS_SHOWN]
