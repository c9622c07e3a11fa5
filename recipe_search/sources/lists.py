"""Read ingredients, steps and tags: real lists, list literals, lines in one cell, or apps' objects."""

import ast
import json
import re
import warnings
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from recipe_search.limits import PASTE_CHARS
from recipe_search.sources.json_text import parse_json
from recipe_search.sources.problem import UnreadableError, quote
from recipe_search.sources.values import is_nothing, pick, text_of

_STRING = r"""'[^'\\]*+'|"[^"\\]*+\""""
_STRINGS = re.compile(_STRING)
# Python's and JSON's lists, NumPy's without commas, R's c(...) and PostgreSQL's {...}.
_PLAIN_LIST = re.compile(rf"(?:\[|c?\(|\{{)\s*+(?:(?:{_STRING})(?:\s*+,\s*+|\s++|(?=[\])}}])))*+[\])}}]")
_OPENS_LIST = re.compile(r"""\[\s*+(?:["'{\[]|\]$)|c\("|\{["']|\('""")
_LINE_BREAK = re.compile(r"[\n\r\v\u2028]|_x000D_|<br\s?/?>", re.I)
_BULLET = re.compile(r"^(?:[-*–,]\s+|[•·▢□◦▪]\s*)")


def ingredient_lines(value: Any) -> list[str]:
    """One line for each ingredient. A comma never splits a line, since "1 onion, chopped" is one."""
    return _flatten(value, _ingredient_object, r"[;|•]")


def step_lines(value: Any) -> list[str]:
    return _flatten(value, _step_object, r" \| ")


def tag_list(value: Any) -> list[str]:
    if isinstance(value, str) and not _OPENS_LIST.match(value):
        value = [tag.strip("[] ").removeprefix("#") for tag in re.split(r"[,;|\n]| (?=#\w)", value)]
        value = [tag for tag in value if not is_nothing(tag)]
    return _flatten(value, lambda tag: [text_of(tag)], ",")


def _flatten(value: Any, read_object: Callable[[Mapping[str, Any]], list[str]], separator: str) -> list[str]:
    if isinstance(value, str):
        value = _split_cell(value.strip(), separator)
    items = value if isinstance(value, list | tuple) else [value]
    try:
        return list(filter(None, map(str.strip, items)))
    except TypeError:  # not only text
        lines: list[str] = []
        for item in items:
            if isinstance(item, Mapping):
                lines += read_object(item)
            elif isinstance(item, list | tuple):
                lines += _flatten(item, read_object, separator)
            elif isinstance(item, str) or item is not value:
                lines.append(text_of(item))
        return list(filter(None, lines))


def _split_cell(cell: str, separator: str) -> Any:
    if _OPENS_LIST.match(cell):
        return _literal(cell)
    if is_nothing(cell):
        return []
    lines = _LINE_BREAK.split(cell)
    if len(lines) == 1:
        lines = re.split(rf"\\n|{separator}(?![^()]{{0,80}}\))", cell)
    return [_BULLET.sub("", line.strip()) for line in lines]


def plain_list(cell: str) -> list[str] | None:
    """A list literal of strings without escapes, else None. Parsing it as Python is far slower."""
    if cell.startswith("['") and cell.endswith("']") and "\\" not in cell:
        items = cell[2:-2].split("', '")
        if cell.count("'") == 2 * len(items):
            return items
    return [item[1:-1] for item in _STRINGS.findall(cell)] if _PLAIN_LIST.fullmatch(cell) else None


def _literal(cell: str) -> Any:
    if (items := plain_list(cell)) is not None:
        return items
    try:
        return parse_json(cell)
    except UnreadableError:
        pass
    try:
        with warnings.catch_warnings(action="ignore"):  # about escapes that Python does not know
            value = ast.literal_eval(cell.removeprefix("c")[:PASTE_CHARS])
        return parse_json(json.dumps(value))
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        raise UnreadableError(f"the list {quote(cell)} is broken. Check its quotes and brackets.") from None


def _ingredient_object(item: Mapping[str, Any]) -> list[str]:
    """Mealie's, Tandoor's and similar objects; a named group; or a plain table of foods and amounts."""
    if group := pick(item, "ingredients", "items", "itemListElement", "lines"):
        return ingredient_lines(group)
    if item.get("is_header"):
        return []
    food = text_of(pick(item, "food", "name", "ingredient", "item", "referencedRecipe", "referenced_recipe"))
    note = text_of(pick(item, "note", "notes", "comment", "preparation"))
    written = text_of(pick(item, "display", "text", "original", "raw", "line", "@value"))
    amount, unit = (
        _amount(pick(item, "quantity", "amount", "qty", "value")),
        text_of(pick(item, "unit", "unitText")),
    )

    if written and (not food or food.lower()[:-1] in written.lower()):
        return [written]
    if note and (
        pick(item, "disable_amount", "disableAmount") or not (food or unit or amount not in ("", "1"))
    ):
        return [note if food.lower() in note.lower() else f"{food}, {note}"]  # Mealie's unparsed line
    if food or note:
        measure = () if item.get("no_amount") else (amount, unit)
        return [" ".join(filter(None, (*measure, ", ".join(filter(None, (food, note))))))]
    if item.keys() & {"food", "note", "name", "text", "quantity", "amount", "title", "@type"}:
        return [text_of(pick(item, "originalText", "original_text", "description"))]
    return [
        line
        for key, value in item.items()
        for line in (
            ingredient_lines(value)
            if isinstance(value, list | Mapping)
            else [f"{text_of(value)} {key}".strip()]
        )
    ]


def _amount(amount: Any) -> str:
    """Apps store a third as 0.333…, which no cook wants to read."""
    if isinstance(amount, float) and 0 < amount < 1:
        fraction = Fraction(amount).limit_denominator(4)
        return str(fraction) if fraction and abs(fraction - amount) < 0.005 else f"{amount:.3g}"
    return text_of(round(amount, 2) if isinstance(amount, float) else amount)


def _step_object(item: Mapping[str, Any]) -> list[str]:
    """schema.org's steps and sections, and the apps' likes of them."""
    inner = pick(
        item, "itemListElement", "steps", "instructions", "text", "instruction", "description", "item"
    )
    return step_lines(inner or text_of(pick(item, "name", "step")))
