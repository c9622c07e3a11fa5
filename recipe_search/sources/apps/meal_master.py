"""Meal-Master's text files, which hold many recipes in fixed columns."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from recipe_search.sources.problem import UnreadableError
from recipe_search.sources.records.columns import Columns
from recipe_search.sources.source import Found, Record, Source

_UNITS = dict(
    pair.split("=")
    for pair in [
        "x=",
        "ea=",
        "sm=small",
        "md=medium",
        "lg=large",
        "cn=can",
        "pk=package",
        "pn=pinch",
        "dr=drop",
        "ds=dash",
        "ct=carton",
        "bn=bunch",
        "sl=slice",
        "t=tsp",
        "ts=tsp",
        "T=tbsp",
        "tb=tbsp",
        "fl=fl oz",
        "c=cup",
        "pt=pint",
        "qt=quart",
        "ga=gallon",
        "oz=oz",
        "lb=lb",
        "ml=ml",
        "cb=ml",
        "cl=cl",
        "dl=dl",
        "l=l",
        "mg=mg",
        "cg=cg",
        "dg=dg",
        "g=g",
        "kg=kg",
    ]
)
_START = re.compile(r"^[ \t]*(?:MMMMM|-----).{0,60}Meal-?Master|^MMMMM.{0,80}\s+Title:", re.I | re.M)
_END = re.compile(r"\s*(?:M{5,}|-{5})\s*")
_FIELD = re.compile(r"\s*(Title|Categories|Yield|Servings) ?:(.*)", re.I)
_SECTION = re.compile(r"\s*(?:MMMMM|-----)-*+(.*?)-*")
_COLUMNS = re.compile(r"(?P<amount>[\d ./-]{7}) (?P<unit>[A-Za-z ]{2}) (?P<food>.*\S.*)")
_LOOSE = re.compile(
    r"\s*(?P<amount>\d+(?:[ .]\d+)?(?:/\d+)?) +(?P<unit>(?:[A-Za-z]{1,2} )?)(?P<food>.{2,60})"
)
_SECOND_COLUMN = 41


def is_meal_master(opening: str) -> bool:
    return bool(_START.search(opening))


def read_meal_master(source: Source, columns: Columns) -> Found:
    has_any = False
    for number, lines in _recipes(source.lines()):
        has_any = True
        yield Record(_values(lines), number)
    if not has_any:
        raise UnreadableError('it has no line that starts with "Title:", as each Meal-Master recipe does.')


def _recipes(lines: Iterator[str]) -> Iterator[tuple[int, list[str]]]:
    """Each recipe's lines, with the number of its first. A title starts one even if its banner was lost."""
    recipe: list[str] = []
    start, is_closed = 0, True
    for number, line in enumerate(lines, 1):
        line = line.rstrip().expandtabs()
        if (field := _FIELD.match(line)) and field[1].lower() == "title":
            if recipe:
                yield start, recipe
            start, recipe, is_closed = number, [], False
        if _END.fullmatch(line) or _START.match(line):
            is_closed = True
        elif not is_closed:
            recipe.append(line)
    if recipe:
        yield start, recipe


def _values(lines: list[str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    left: list[str] = []
    right: list[str] = []
    prose: list[str] = []
    is_listing = True
    for line in lines:
        if is_listing and (field := _FIELD.match(line)):
            values[field[1]] = field[2].strip()
        elif section := _SECTION.fullmatch(line):
            left, right, is_listing = left + right, [], True
            left.append(f"## {section[1].strip().capitalize()}")
        elif _is_ingredient(line, is_listing):
            second = line[_SECOND_COLUMN:] if line[_SECOND_COLUMN - 1 : _SECOND_COLUMN] == " " else ""
            if _is_ingredient(second, is_listing=False, needs_amount=False):
                line = line[:_SECOND_COLUMN]
                right.append(second)
            left += [line] if line.strip() else []
        else:
            is_listing = is_listing and not line
            prose.append(line.strip())
    steps = [" ".join(paragraph) for is_filled, paragraph in groupby(prose, bool) if is_filled]
    return values | {"ingredients": _ingredients(left + right), "steps": steps}


def _is_ingredient(line: str, is_listing: bool, needs_amount: bool = True) -> bool:
    """Among the steps, only a line with an amount in the right columns is one."""
    if (found := _COLUMNS.fullmatch(line)) and _unit(found["unit"]) is not None:
        return is_listing or not needs_amount or any(map(str.isdigit, found["amount"]))
    return is_listing and bool(_LOOSE.fullmatch(line)) and not line.endswith(".")


def _unit(code: str) -> str | None:
    return _UNITS.get(code.strip(), _UNITS.get(code.strip().lower())) if code.strip() else ""


def _ingredients(lines: list[str]) -> list[str]:
    ingredients: list[str] = []
    for line in lines:
        found = _COLUMNS.fullmatch(line) or _LOOSE.fullmatch(line)
        if found:
            unit = _unit(found["unit"])
            line = f"{found['amount']} {found['unit'] if unit is None else unit} {found['food']}"
        line = " ".join(line.split())
        if line.startswith("-") and ingredients and not ingredients[-1].startswith("## "):
            ingredients[-1] += f" {line.lstrip('- ')}"
        else:
            ingredients.append(line)
    return ingredients
