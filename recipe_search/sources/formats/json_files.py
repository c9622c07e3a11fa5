"""Find the recipes in JSON and JSON Lines, however they are wrapped."""

import re
from collections.abc import Iterator
from typing import Any

from recipe_search.sources.apps import exports, mealie
from recipe_search.sources.formats import schema_org
from recipe_search.sources.formats.json_text import parse_json
from recipe_search.sources.problem import ACCEPTED, UnreadableError
from recipe_search.sources.records.columns import Columns
from recipe_search.sources.source import Found, Record, Source

_OBJECT_LINE = re.compile(r"^\{.*\}[ \t]*$", re.M)


def read_json(source: Source, columns: Columns) -> Found:
    if _is_json_lines(source):
        return _read_lines(source, columns)
    return _read_document(source, columns)


def _is_json_lines(source: Source) -> bool:
    """By content first, since either kind is often saved under the other's name."""
    first, _, rest = re.sub(r"^```\w*", "", source.opening()).strip().partition("\n")
    if first.rstrip().endswith(("[", "{")) or first.startswith(("[{", "[ {")):
        return False
    return source.suffix in (".jsonl", ".ndjson") or bool(_OBJECT_LINE.search(rest))


def _read_lines(source: Source, columns: Columns) -> Found:
    for number, line in enumerate(source.lines(), 1):
        if line.isspace() or line.startswith("```"):
            continue
        try:
            value = parse_json(line.rstrip().removesuffix(","))
        except UnreadableError as error:
            yield source.problem(error, number)
        else:
            yield from _records(source, list(_find(value, columns)) or [value], number)


def _read_document(source: Source, columns: Columns) -> Found:
    document = parse_json(source.text(source.budget.limits.document_bytes))
    found = list(_find(document, columns))
    if not found:  # records without ingredients are still worth naming
        items = document if isinstance(document, list) else [document]
        columns.note(tuple(items[0]) if items and isinstance(items[0], dict) else ())
        if any(isinstance(item, dict) and "name" in columns.layout(tuple(item)) for item in items):
            found = items
        else:
            raise UnreadableError(f"no recipes were found in this JSON. {_advice(items, columns)}")
    for number, value in enumerate(found, 1):
        yield from _records(source, [value], number if len(found) > 1 else None)


def _advice(items: list[Any], columns: Columns) -> str:
    if items and isinstance(items[0], dict):
        return f"If a key holds ingredients, {columns.how_to_choose('ingredients', 'KEY')}. {ACCEPTED}"
    return ACCEPTED


def _records(source: Source, values: list[Any], row: int | None) -> Found:
    for value in values:
        if isinstance(value, dict):
            yield mealie.with_links(Record(value, row))
        else:
            yield source.problem('it is not a recipe. Write an object with "name" and "ingredients".', row)


def _find(value: Any, columns: Columns) -> Iterator[Any]:
    """The records at any depth, with their neighbours in a list, which should have been records too."""
    if isinstance(value, list):
        found = [list(_find(item, columns)) for item in value]
        if any(found):
            for item, records in zip(value, found, strict=True):
                yield from records or ([] if schema_org.is_typed(item) else [item])
    elif isinstance(value, dict):
        if schema_org.is_typed(value):
            yield from schema_org.recipes_in(value)
        elif (exported := exports.records_in(value)) is not None:
            yield from exported
        elif _is_record(value, columns):
            yield value
        else:
            for item in value.values():
                yield from _find(item, columns)


def _is_record(value: dict[str, Any], columns: Columns) -> bool:
    layout = columns.layout(tuple(value))
    if "ingredients" in layout:
        return "name" in layout or not isinstance(value.get("recipes"), list)
    return layout.keys() - {"id"} == {"text"}
