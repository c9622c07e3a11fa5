"""Turn a record, from any format, into the fields of a recipe."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any

from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import FIELDS, UNTITLED, Recipe
from recipe_search.sources.problem import UnreadableError, quote
from recipe_search.sources.records.columns import Columns, Layout, is_series, listing
from recipe_search.sources.records.lists import ingredient_lines, step_lines, tag_list
from recipe_search.sources.records.values import (
    calories_in,
    calories_of,
    is_nothing,
    minutes_of,
    prose_of,
    rating_of,
    text_of,
    votes_of,
)
from recipe_search.sources.source import Record

Fields = dict[str, Any]
"""Arguments for `Recipe`. `rated_source` is among them only where the record states it."""

_EXPORTED_KEYS = frozenset(FIELDS)
_PASSAGE_KEYS = {"text", "kind", "label"}
_LISTS = ("ingredients", "steps", "tags")
_TEXTS = ("name", "id", "description", "servings", "notes", "image", "url")
_LINK = re.compile(r"(?:https?://|www\.)[^\s<>\"]+", re.I)


def recipe_fields(record: Record, columns: Columns) -> tuple[Fields, list[str]]:
    """The recipe in a record, and warnings about what in it had to be left out."""
    values = record.values
    if record.is_final:
        return dict(values), []
    if not columns.chosen and _is_exported(values):
        return _fields_of(Recipe.from_dict(values)), []

    layout = columns.layout(tuple(values))
    fields: Fields = {}
    warnings: list[str] = []
    for field, keys in layout.items():
        if field in _LISTS:
            fields[field] = _lines(field, keys, values)
        else:
            _read_first(field, keys, values, fields, warnings, as_written=field in columns.chosen)
    _fill_gaps(fields, layout, values)
    if isinstance(passages := values.get("other_text"), tuple):  # from a reader: no file holds a tuple
        fields["other_text"] = passages

    text = fields.pop("text", "")
    if text and not fields.get("ingredients"):
        fields = pasted_fields(text) | {field: value for field, value in fields.items() if value}
    if not fields.get("ingredients"):
        columns.note(tuple(values))
        raise UnreadableError(_why_no_ingredients(fields.get("name"), layout, values))
    if not fields.get("name"):
        fields["name"] = UNTITLED
        if not text:
            remedy = "" if "name" in layout else " If a column holds it, pass --column name=HEADER."
            warnings.append(f'the recipe has no name, so it is called "{UNTITLED}".{remedy}')
    return fields, warnings


def pasted_fields(text: str) -> Fields:
    """What the paste parser finds in free text, without the fields that it leaves empty."""
    from recipe_search.sources.free_text.paste import (
        parse_paste,  # it brings the lexicon, which tables do not need
    )

    try:
        recipe = parse_paste(text)
    except RecipeSearchError as error:
        raise UnreadableError(str(error)) from None
    return {field: value for field, value in _fields_of(recipe).items() if value and value != UNTITLED}


def _fields_of(recipe: Recipe) -> Fields:
    return {field: getattr(recipe, field) for field in Recipe.__dataclass_fields__}


def _is_exported(values: Mapping[str, Any]) -> bool:
    """Whether this is `Recipe.to_dict()`, which must come back exactly as it was written."""
    return (
        values.keys() >= _EXPORTED_KEYS
        and all(type(values[key]) is str for key in _TEXTS)
        and all(type(values[key]) is list and set(map(type, values[key])) <= {str} for key in _LISTS)
        and bool(values["name"] and values["ingredients"])
        and all(values[key] is None or _is_number(values[key], float) for key in ("rating", "calories"))
        and (values["minutes"] is None or _is_number(values["minutes"], int))
        and _is_number(values["votes"], int)
        and type(values["rated_source"]) is bool
        and type(passages := values.get("other_text", [])) is list
        and all(map(_is_passage, passages))
    )


def _is_passage(value: Any) -> bool:
    return type(value) is dict and value.keys() == _PASSAGE_KEYS and set(map(type, value.values())) == {str}


def _is_number(value: Any, kind: type) -> bool:
    if type(value) is int:
        return 0 <= value < 2**31
    return kind is float and isinstance(value, float) and math.isfinite(value)


def _lines(field: str, keys: tuple[str, ...], values: Mapping[str, Any]) -> tuple[str, ...]:
    """Tags are gathered from every column; ingredients and steps come from one, or from a numbered series."""
    if field == "tags":
        tags = [tag for key in keys for tag in tag_list(values[key])]
        return tuple(dict.fromkeys(tags) if len(keys) > 1 else tags)
    read = ingredient_lines if field == "ingredients" else step_lines
    lines: list[str] = []
    for key in keys:
        if not lines or is_series(key):
            lines += read(values[key])
    return tuple(lines)


def _read_first(
    field: str,
    keys: tuple[str, ...],
    values: Mapping[str, Any],
    fields: Fields,
    warnings: list[str],
    as_written: bool,
) -> None:
    """Set a field from the first of its keys that gives a value."""
    result: Any
    for key in keys:
        value = values[key]
        if not value and not isinstance(value, int | float):
            continue
        try:
            if field in ("minutes", "prep", "cook", "wait"):
                result = minutes_of(value, key)
            else:
                result = text_of(value) if as_written and field in _TEXTS else _READERS[field](value)
        except ValueError as expected:
            if not is_nothing(text_of(value)):
                warnings.append(f"{quote(text_of(value))} under {quote(key)} was left out. Write {expected}.")
        else:
            if result is not None and result != "":
                fields[field] = result
                return


def _fill_gaps(fields: Fields, layout: Layout, values: Mapping[str, Any]) -> None:
    """Use up the values that are no fields themselves."""
    parts = fields.pop("prep", 0) + fields.pop("cook", 0) + fields.pop("wait", 0)
    if parts:
        fields.setdefault("minutes", parts)
    if calories := fields.pop("nutrition", None):
        fields.setdefault("calories", calories)
    if (source := fields.pop("source", "")) and "url" not in fields:
        if link := _link(source):
            fields["url"] = link
        else:
            fields["notes"] = f"{fields.get('notes', '')}\nSource: {source}".strip()
    if "rating" in fields and "votes" not in fields:
        fields["votes"] = _stated_votes(values[layout["rating"][0]]) or 1  # else it is the owner's own


def _stated_votes(rating: Any) -> int:
    counts = (rating.get("ratingCount"), rating.get("reviewCount")) if isinstance(rating, Mapping) else ()
    try:
        return votes_of(next(filter(None, counts), 0))
    except ValueError:
        return 0


def _why_no_ingredients(name: str | None, layout: Layout, values: Mapping[str, Any]) -> str:
    reason = f"{quote(name) if name else 'it'} has no ingredients."
    if "ingredients" in layout or "text" in layout or not values:
        return reason
    return f"{reason} If one of {listing(values)} holds them, pass --column ingredients=KEY."


def _link(value: Any) -> str:
    """The first web address in a value. Apps' own picture files and ids are no use outside them."""
    if not (found := _LINK.search(text := text_of(value))):
        return ""
    link = text if found.start() == 0 and "\n" not in text else found[0].rstrip(").,")
    return link if link[0] in "hH" else f"https://{link}"


def _servings(value: Any) -> str:
    """schema.org lists one yield in several forms, such as ["4", "4 pancakes"]."""
    forms = value if isinstance(value, list) else [value]
    text = " ".join(max(map(text_of, forms), key=len).split())
    return "" if text == "0" or is_nothing(text) else text


def _nutrition(value: Any) -> float | None:
    return calories_of(calories) if (calories := calories_in(value)) else None


_READERS: dict[str, Callable[[Any], Any]] = {
    "name": lambda value: text_of(value).replace("\n", " "),
    "id": text_of,
    "description": prose_of,
    "notes": prose_of,
    "source": prose_of,
    "text": text_of,
    "servings": _servings,
    "image": _link,
    "url": lambda value: _link(value) or prose_of(value),
    "rating": rating_of,
    "votes": votes_of,
    "calories": calories_of,
    "nutrition": _nutrition,
    "rated_source": lambda value: text_of(value).lower() in ("true", "1", "yes"),
}
