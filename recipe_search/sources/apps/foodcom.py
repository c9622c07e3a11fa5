"""Food.com's RAW_recipes.csv: what it leaves implicit, and a short cut for its 231,637 regular rows."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from recipe_search.sources.problem import Problem
from recipe_search.sources.records.columns import Columns, squash
from recipe_search.sources.records.lists import plain_list
from recipe_search.sources.records.values import prose_of, text_of
from recipe_search.sources.source import Found, Record
from recipe_search.text.durations import parse_minutes
from recipe_search.text.words import fold

_PUBLISHED_HEADER = (
    "name,id,minutes,contributor_id,submitted,tags,nutrition,"
    "n_steps,steps,description,ingredients,n_ingredients"
)
_WORD = re.compile("[a-z0-9]+")
_FIRST_NUMBER = re.compile(r"\[?\s*(\d{1,8}(?:\.\d+)?)")


def is_header(header: Sequence[str]) -> bool:
    keys = set(map(squash, header))
    return keys >= {"name", "id", "nutrition"} and not keys.isdisjoint({"contributorid", "nsteps"})


def complete(found: Iterable[Record | Problem], header: Sequence[str], columns: Columns) -> Found:
    """Give each record its calories, which lead the list under "nutrition", and its page."""
    keys = {squash(key): key for key in header}
    name, number, nutrition = keys["name"], keys["id"], keys["nutrition"]
    is_as_published = ",".join(header) == _PUBLISHED_HEADER and not columns.chosen
    for record in found:
        if not isinstance(record, Record):
            yield record
            continue
        values = record.values
        calories = _FIRST_NUMBER.match(text_of(values[nutrition]))
        implicit = {
            "calories": float(calories[1]) if calories else None,
            "url": _page(text_of(values[name]), text_of(values[number]).removesuffix(".0")),
        }
        if is_as_published and (fields := _regular_fields(values)):
            yield Record(fields | implicit, record.row, is_final=True)
        else:
            yield Record(implicit | {**values, nutrition: None}, record.row)


def _page(name: str, number: str) -> str:
    return number and "https://www.food.com/recipe/" + "-".join([*_WORD.findall(fold(name)), number])


def _regular_fields(values: Mapping[str, Any]) -> dict[str, Any] | None:
    """What the general rules would make of a regular row, in half their time. None for any other row."""
    name, minutes = text_of(values["name"]), text_of(values["minutes"])
    fields: dict[str, Any] = {
        "name": name,
        "id": text_of(values["id"]),
        "minutes": parse_minutes(minutes),
        "description": prose_of(values["description"]),
    }
    for key in ("ingredients", "steps", "tags"):
        if not isinstance(values[key], str) or (items := plain_list(values[key])) is None:
            return None
        fields[key] = tuple(filter(None, map(str.strip, items)))
    return fields if name and "\n" not in name and minutes.isdecimal() and fields["ingredients"] else None
