"""Turn a record, from any format, into the fields of a recipe."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from recipe_search.errors import RecipeSearchError
from recipe_search.limits import LINE_CHARS
from recipe_search.recipe import FIELDS, UNTITLED, Passage, Recipe
from recipe_search.sources.problem import UnreadableError, quote
from recipe_search.sources.records.columns import Columns, Layout, is_named, is_part, is_series, listing
from recipe_search.sources.records.exported import LISTS, TEXTS, is_exported, is_passage
from recipe_search.sources.records.leftovers import keep_leftovers, keep_unplaced
from recipe_search.sources.records.lists import ingredient_lines, step_lines, tag_list
from recipe_search.sources.records.values import (
    calories_in,
    calories_of,
    is_nothing,
    is_yes,
    minutes_of,
    prose_of,
    rating_of,
    text_of,
    votes_of,
)
from recipe_search.sources.source import Record

Fields = dict[str, Any]
"""Arguments for `Recipe`. `rated_source` is among them only where the record states it."""

_LINK = re.compile(r"(?:https?://|www\.)[^\s<>\"]+", re.I)


def recipe_fields(record: Record, columns: Columns) -> tuple[Fields, list[str]]:
    """The recipe in a record, and warnings about what in it had to be left out."""
    values = record.values
    if record.is_final:
        return dict(values), []
    if not columns.chosen and is_exported(values):
        exported = _fields_of(Recipe.from_dict(values))
        if len(values) > len(FIELDS):
            keep_leftovers(columns.spare(tuple(values)), values, exported)
        return exported, []

    layout = columns.layout(headers := tuple(values))
    fields: Fields = {}
    warnings = list(record.warnings)
    for field, keys in layout.items():
        if field in LISTS:
            fields[field] = _lines(field, keys, values)
        else:
            _read_first(field, keys, values, fields, warnings, as_written=field in columns.chosen)
    _fill_gaps(fields, layout, values)
    _keep_own_fields(values, fields)

    text = fields.pop("text", "")
    if text and not fields.get("ingredients"):
        fields = pasted_fields(text) | {field: value for field, value in fields.items() if value}
    if not fields.get("ingredients"):
        columns.note(headers)
        raise UnreadableError(_why_no_ingredients(fields.get("name"), columns, headers))
    _tidy_ingredients(fields)
    if spare := columns.spare(headers):
        keep_leftovers(spare, values, fields)
    if not fields.get("name"):
        fields["name"] = UNTITLED
        if not text:
            remedy = "" if "name" in layout else f" If a column holds it, {columns.how_to_choose('name')}."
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


def _keep_own_fields(values: Mapping[str, Any], fields: Fields) -> None:
    """`other_text` and `extra`, from a reader or from an export that somebody has edited."""
    if passages := values.get("other_text"):
        fields["other_text"] = tuple(
            map(_passage, passages if isinstance(passages, list | tuple) else [passages])
        )
    if extra := values.get("extra"):
        pairs = extra.items() if isinstance(extra, Mapping) else [("extra", extra)]
        fields["extra"] = tuple((key, text_of(value)) for key, value in pairs)


def _passage(value: Any) -> Passage:
    if isinstance(value, Passage):
        return value
    return Passage(**value) if is_passage(value) else Passage(text_of(value))


def _tidy_ingredients(fields: Fields) -> None:
    """Refuse an endless line, and take out headings such as Nextcloud's "## Topping"."""
    lines = fields["ingredients"]
    if len(joined := "\n".join(lines)) > LINE_CHARS and max(map(len, lines)) > LINE_CHARS:
        raise UnreadableError(
            f"an ingredient is longer than the limit of {LINE_CHARS:,} characters. Put each on its own line."
        )
    if "## " in joined and (listed := tuple(line for line in lines if not line.startswith("## "))):
        fields["ingredients"] = listed
        keep_unplaced(
            (f"{line[3:].rstrip(':')}:" for line in lines if line.startswith("## ")), "a heading", fields
        )


def _lines(field: str, keys: tuple[str, ...], values: Mapping[str, Any]) -> tuple[str, ...]:
    """Tags are gathered from every column; ingredients and steps come from one, or from a numbered series."""
    if field == "tags":
        tags = [tag for key in keys for tag in tag_list(values[key])]
        return tuple(dict.fromkeys(tags) if len(keys) > 1 else tags)
    read = ingredient_lines if field == "ingredients" else step_lines
    lines: list[str] = []
    for key in keys:
        if not lines and key != keys[0] and is_named(key, "parts"):
            continue  # a garnish alone must not pass for the whole dish
        if not lines or is_series(key):
            lines += read(values[key])
        elif field == "ingredients" and is_part(key):
            lines += _part(key, values[key], lines)
    return tuple(lines)


def _part(header: str, cell: Any, listed: list[str]) -> list[str]:
    """What a column such as "Garnish" adds to the ingredients."""
    if is_yes(text_of(cell)):
        return [header]
    mark = " (optional)" if "optional" in header.lower() else ""
    lines = (line for line in ingredient_lines(cell) if line.lower() not in ("no", "n", "false"))
    return [line + mark for line in lines if line not in listed and any(map(str.isalpha, line))]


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
                result = text_of(value) if as_written and field in TEXTS else _READERS[field](value)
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


def _why_no_ingredients(name: str | None, columns: Columns, headers: tuple[str, ...]) -> str:
    reason = f"{quote(name) if name else 'it'} has no ingredients."
    if not headers or not columns.layout(headers).keys().isdisjoint(("ingredients", "text")):
        return reason
    return f"{reason} If one of {listing(headers)} holds them, {columns.how_to_choose('ingredients', 'KEY')}."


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
