"""Food.com's RAW_recipes.csv: what it leaves implicit, and a short cut for its 231,637 regular rows."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from recipe_search.limits import LINE_CHARS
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
_minutes = lru_cache(maxsize=1024)(parse_minutes)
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
        title, key = text_of(values[name]), text_of(values[number])
        found_calories = _FIRST_NUMBER.match(text_of(values[nutrition]))
        calories = float(found_calories[1]) if found_calories else None
        fields = {"calories": calories, "url": _page(title, key.removesuffix(".0"))}
        if is_as_published and _fill_regular(fields, title, key, values):
            yield Record(fields, record.row, True)
        else:
            yield Record({"calories": calories, "url": fields["url"], **values, nutrition: None}, record.row)


def _page(name: str, number: str) -> str:
    return number and "https://www.food.com/recipe/" + "-".join([*_WORD.findall(fold(name)), number])


def _fill_regular(fields: dict[str, Any], name: str, key: str, values: Mapping[str, Any]) -> bool:
    """Add what the general rules would make of a regular row, in half their time. False for any other."""
    minutes = text_of(values["minutes"])
    if not (name and "\n" not in name and minutes.isdecimal()):
        return False
    for field in ("ingredients", "steps", "tags"):
        if not isinstance(cell := values[field], str) or (items := plain_list(cell)) is None:
            return False
        fields[field] = tuple(filter(None, map(str.strip, items)))
    fields["name"], fields["id"], fields["minutes"] = name, key, _minutes(minutes)
    fields["description"] = prose_of(values["description"])
    return bool(fields["ingredients"]) and len(values["ingredients"]) <= LINE_CHARS
