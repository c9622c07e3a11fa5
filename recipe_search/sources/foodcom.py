"""What Food.com's RAW_recipes.csv leaves implicit: each recipe's page, and which number is calories."""

import re
from collections.abc import Sequence

from recipe_search.recipe import fold
from recipe_search.sources.columns import squash
from recipe_search.sources.source import Found, Record
from recipe_search.sources.values import text_of

_WORD = re.compile("[a-z0-9]+")
_FIRST_NUMBER = re.compile(r"\[?\s*(\d{1,8}(?:\.\d+)?)")


def is_header(header: Sequence[str]) -> bool:
    keys = set(map(squash, header))
    return keys >= {"name", "id", "nutrition"} and not keys.isdisjoint({"contributorid", "nsteps"})


def complete(found: Found, header: Sequence[str]) -> Found:
    key = {squash(name): name for name in header}
    for record in found:
        if isinstance(record, Record):
            values = dict(record.values)
            if calories := _FIRST_NUMBER.match(text_of(values.pop(key["nutrition"]))):
                values.setdefault("calories", float(calories[1]))
            if number := text_of(values[key["id"]]):
                slug = "-".join([*_WORD.findall(fold(text_of(values[key["name"]]))), number])
                values.setdefault("url", f"https://www.food.com/recipe/{slug}")
            record = Record(values, record.row)
        yield record
