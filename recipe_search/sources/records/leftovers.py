"""Keep what a record holds beyond a recipe's fields, so that neither a column nor a food is lost."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from recipe_search.recipe import Passage
from recipe_search.sources.records.columns import field_of, is_named
from recipe_search.sources.records.values import is_nothing, is_yes, text_of
from recipe_search.text.words import keys, words

_LONGEST_SEARCHED = 5_000
_NOT_WORDS = re.compile(r"\S{500}")  # a picture in base64, say
_LINK = re.compile(r"(?:https?://|www\.)\S+")


def keep_leftovers(spare: Iterable[str], values: Mapping[str, Any], fields: dict[str, Any]) -> None:
    """Add these keys' values to the fields as `extra`, and as `other_text` where they name a further food."""
    extra = []
    for key in spare:
        text = _whole_text(values[key])
        if is_nothing(text) or _NOT_WORDS.match(text) or _is_read(text, field_of(key), fields):
            continue
        extra.append((key, text))
        if field_of(key) != "name" and not is_named(key, "not_food"):
            # A grid of allergens has the food in its header, and a tick below.
            lines = [key] if is_yes(text) else _texts_in(values[key])
            keep_unplaced(lines, key, fields)
    if extra:
        fields["extra"] = tuple((dict(extra) | dict(fields.get("extra", ()))).items())


def keep_unplaced(lines: Iterable[str], label: str, fields: dict[str, Any]) -> None:
    """Add to the fields' `other_text` the lines that name a food which their ingredients lack."""
    if kept := [Passage(line, label=label) for line in with_further_food(lines, fields["ingredients"])]:
        fields["other_text"] = (*fields.get("other_text", ()), *kept)


def with_further_food(lines: Iterable[str], ingredients: Iterable[str]) -> list[str]:
    """The lines that name a food in words which no ingredient has."""
    lines = [line for line in lines if any(map(str.isalpha, line))]
    named = [(line, foods) for line in lines if (foods := _foods_in(line))]
    listed = " | ".join(" ".join(["", *keys(line), ""]) for line in ingredients) if named else ""
    return [line for line, foods in named if any(f" {food} " not in listed for food in foods)]


@lru_cache(maxsize=4096)
def _foods_in(text: str) -> tuple[str, ...]:
    from recipe_search.food.lines.read import (
        read_line,  # it brings the lexicon, which plain tables do not need
    )

    if len(text) > _LONGEST_SEARCHED:
        return (text,)
    line = read_line(_LINK.sub("", text))
    return tuple(" ".join(keys(line.words(m))) for m in line.mentions if not m.food.vague)


def _is_read(text: str, field: str, fields: Mapping[str, Any]) -> bool:
    """Whether a second choice for a field was used after all, or says the same."""
    return bool(field) and set(words(text)) <= set(words(text_of(fields.get(field))))


def _whole_text(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {text}" for key, item in value.items() if (text := _whole_text(item)))
    if isinstance(value, list | tuple):
        return "\n".join(filter(None, map(_whole_text, value)))
    return text_of(value)


def _texts_in(value: Any) -> list[str]:
    if isinstance(value, Mapping | list | tuple):
        items = value.values() if isinstance(value, Mapping) else value
        return [text for item in items for text in _texts_in(item)]
    return [line.strip() for line in value.splitlines()] if isinstance(value, str) else []
