"""Read ingredients, steps and tags: real lists, list literals, lines in one cell, or apps' objects."""

import ast
import json
import re
import warnings
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from recipe_search.limits import PASTE_CHARS
from recipe_search.sources.formats.json_text import parse_json
from recipe_search.sources.problem import UnreadableError, quote
from recipe_search.sources.records.values import is_nothing, pick, text_of

_STRING = r"""'[^'\\]*+'|"[^"\\]*+\""""
_STRINGS = re.compile(_STRING)
# Python's and JSON's lists, NumPy's without commas, R's c(...) and PostgreSQL's {...}.
_PLAIN_LIST = re.compile(rf"(?:\[|c?\(|\{{)\s*+(?:(?:{_STRING})(?:\s*+,\s*+|\s++|(?=[\])}}])))*+[\])}}]")
_OPENS_LIST = re.compile(r"""\[\s*+(?:["'{\[]|\]$)|c\("|\{["']|\('""")
_LINE_BREAK = re.compile(r"[\n\r\v\u2028]|_x000D_|<br\s?/?>", re.I)
_BULLET = re.compile(r"^(?:[-*–,]\s+|[•·▢□◦▪]\s*)")

_FEWEST_TRUSTED = 3  # a cell with this many lines has an ingredient on each
_LONGEST_COMMA_LIST = 10_000

_FOOD = ("food", "name", "ingredient", "ingredientname", "foodname", "item", "product", "referencedrecipe")
_NOTE = ("note", "notes", "comment", "preparation")
_WRITTEN = ("display", "text", "original", "raw", "rawtext", "line", "@value")
_AMOUNT = ("quantity", "amount", "qty", "value")


def ingredient_lines(value: Any) -> list[str]:
    """One line for each ingredient. Commas divide a cell only between foods: "1 onion, chopped" is one."""
    lines = _flatten(value, _ingredient_object, r"[;|•]")
    if isinstance(value, str) and len(lines) < _FEWEST_TRUSTED and not _OPENS_LIST.match(value.strip()):
        return [item for line in lines for item in _split_at_commas(line)]
    return lines


def is_list(cell: Any) -> bool:
    """Whether a cell is plainly a whole list, commas apart."""
    if not isinstance(cell, str):
        return isinstance(cell, list | tuple | Mapping)
    return bool(_OPENS_LIST.match(cell.strip())) or len(_split_cell(cell.strip(), r"[;|•]")) > 1


def _split_at_commas(line: str) -> list[str]:
    if line.count(",") < 2 or len(line) > _LONGEST_COMMA_LIST:
        return [line]
    from recipe_search.sources.free_text.lists import split_list  # it brings the lexicon

    return split_list(line, alone=True)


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
    if unquoted := re.fullmatch(r"\[([^\[\]\n]*)\]", cell):
        return unquoted[1].split(",")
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


def _ingredient_object(given: Mapping[str, Any]) -> list[str]:
    """Mealie's, Tandoor's and similar objects; a named group; or a plain table of foods and amounts."""
    item = {str(key).lower().replace("_", ""): value for key, value in given.items()}
    if group := pick(item, "ingredients", "items", "itemlistelement", "lines"):
        return ingredient_lines(group)
    if item.keys() & {*_FOOD, *_NOTE, *_WRITTEN, *_AMOUNT, "originaltext", "title", "@type"}:
        return [] if item.get("isheader") else [_ingredient_line(item)]
    lines = []
    for key, value in given.items():
        is_group = isinstance(value, list | Mapping)
        lines += ingredient_lines(value) if is_group else [f"{text_of(value)} {key}".strip()]
    return lines


def _ingredient_line(item: Mapping[str, Any]) -> str:
    food, note, written = (text_of(pick(item, *keys)) for keys in (_FOOD, _NOTE, _WRITTEN))
    amount, unit = _amount(pick(item, *_AMOUNT)), text_of(pick(item, "unit", "units", "unittext", "measure"))
    if written and food.lower()[:-1] in written.lower():  # without the last letter, for "berry" in "berries"
        return written
    is_unparsed = item.get("disableamount") or not (food or unit or amount not in ("", "1"))
    if note and is_unparsed:  # Mealie keeps the whole line as the note, beside a quantity of 1
        return note if food.lower() in note.lower() else f"{food}, {note}"
    food = ", ".join(filter(None, (food, note)))
    if not food:
        food = text_of(pick(item, "originaltext", "description"))
        return food or (text_of(item.get("title")) if "food" not in item else "")
    return " ".join(filter(None, (food,) if item.get("noamount") else (amount, unit, food)))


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
