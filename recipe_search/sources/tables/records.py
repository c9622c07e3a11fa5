"""Read a table's rows as records."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, zip_longest
from typing import Any

from recipe_search.limits import TABLE_COLUMNS
from recipe_search.sources.apps import foodcom
from recipe_search.sources.batch import Table
from recipe_search.sources.problem import Problem, UnreadableError, quote
from recipe_search.sources.records.columns import (
    Columns,
    Layout,
    is_named,
    is_part,
    is_series,
    listing,
    squash,
)
from recipe_search.sources.records.leftovers import with_further_food
from recipe_search.sources.records.lists import is_list
from recipe_search.sources.records.values import text_of
from recipe_search.sources.source import Found, Record, Source
from recipe_search.sources.tables.delimited import Row, best_delimiter, delimited_rows
from recipe_search.sources.tables.dishes import Dishes, has_a_row_an_ingredient
from recipe_search.sources.tables.header import (
    Parts,
    distinct_names,
    header_score,
    split_header,
    upright,
    with_blanks_named,
)

_RECIPE_BOX = ("categories", "tags", "video", "source", "originalPicture", "")
_CARD_NAME = "Recipe name"
_CARD_SAMPLE_ROWS = 20


def read_csv(source: Source, columns: Columns) -> Found:
    delimiter = best_delimiter(source.opening(), partial(header_score, columns))
    return read_table(source, delimited_rows(source, delimiter), columns)


def read_table(source: Source, rows: Iterable[Row | Problem], columns: Columns, sheet: str = "") -> Found:
    """A `Table` that says which columns are read, and then the records."""
    score = partial(header_score, columns)
    above, written, body = split_header(upright(rows, score), score)
    header = with_blanks_named(written)
    layout = columns.layout(header) if score(written) else {}
    columns.note(written)
    used = {field: _used(field, keys) for field, keys in layout.items()}
    yield Table(source.problem("").where if not sheet else source.file, sheet, header, used)
    if not layout:
        raise UnreadableError(_why_no_header(written, columns))
    yield from _rivals(source, layout, columns)

    if written[-6:] == _RECIPE_BOX:
        body = (row if isinstance(row, Problem) else _rejoin_categories(row, len(header)) for row in body)
    top = list(islice(body, _CARD_SAMPLE_ROWS))
    body = chain(top, body)
    if _is_card(written, header, layout, top):
        found = _cards(source, Parts(above, written, body), sheet or source.path.stem, columns)
        header, layout = (*header, _CARD_NAME), layout | {"name": (_CARD_NAME,)}
    else:
        yield from _unread_above(source, above)
        found = _records(source, written, body)
    if foodcom.is_header(header):
        yield from foodcom.complete(found, header, columns)
    elif layout.keys() >= {"name", "ingredients"}:
        yield from Dishes(header, layout).join(found)
    else:
        yield from found


def _used(field: str, keys: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(key for key in keys if key == keys[0] or field == "tags" or is_part(key) or is_series(key))


def _rivals(source: Source, layout: Layout, columns: Columns) -> Iterator[Problem]:
    for field in ("name", "ingredients"):
        keys = layout.get(field, ())
        if rivals := [key for key in keys[1:] if field == "name" or key not in _used(field, keys)]:
            yield source.problem(
                f"{quote(keys[0])} was read as the {field}, but {quote(rivals[0])} could be. "
                f"To use that, {columns.how_to_choose(field)}.",
                skipped=False,
            )


def _unread_above(source: Source, above: list[Row]) -> Iterator[Problem]:
    """A title may stand above the header, but so may "All cooked in beef dripping", or another table."""
    for number, cells in above:
        if with_further_food([text := _joined(cells)], ()):
            yield source.problem(
                f"{quote(text)} is above the header, and was not read.", number, skipped=False
            )


def _why_no_header(header: tuple[str, ...], columns: Columns) -> str:
    if not any(header):
        return "it has no header row. Add one with Title and Ingredients."
    if {"recipeid", "rating"} <= set(map(squash, header)):
        return "it holds ratings, not recipes." + " Pass it with --interactions." * columns.flags
    return (
        f"no column of ingredients was found among {listing(header)}. If one holds them, "
        f"{columns.how_to_choose('ingredients')}; if these are no headers, add a header row."
    )


def _records(
    source: Source, written: tuple[str, ...], rows: Iterable[Row | Problem]
) -> Iterator[Record | Problem]:
    header, width = with_blanks_named(written), len(written)
    for row in rows:
        if isinstance(row, Problem):
            yield row
            continue
        number, cells = row
        if not any(map(text_of, cells)) or _is_header_again(cells, written):
            continue
        if len(cells) > width and any(map(text_of, cells[width:])):
            yield source.problem(_why_too_wide(cells, width), number)
            continue
        values = dict(zip_longest(header, cells[:width]))
        if not written[0] and text_of(cells[0]).isdecimal():  # the row numbers that pandas writes
            values[header[0]] = None
        yield Record(values, number or None, cells=values)


def _is_header_again(cells: Sequence[Any], written: tuple[str, ...]) -> bool:
    return cells[0] in (written[0], None) and distinct_names(cells) == written


def _why_too_wide(cells: Sequence[Any], width: int) -> str:
    if any(cells[TABLE_COLUMNS:]):
        return f"it has more than the limit of {TABLE_COLUMNS:,} columns. Remove some."
    return f"it has {len(cells)} cells under {width} headers. Quote any cell that holds the separator."


def _is_card(
    written: tuple[str, ...], header: tuple[str, ...], layout: Layout, top: list[Row | Problem]
) -> bool:
    """Whether the table is one dish's list: a row for each ingredient, and no column of names."""
    if "name" in layout or "ingredients" not in layout:
        return False
    place = header.index(layout["ingredients"][0])
    cells = [cell for row in top if not isinstance(row, Problem) for cell in row[1][place : place + 1]]
    is_measured = any(is_named(key, "measures") for key in header)
    is_bare = sum(map(bool, written)) == 1 and not any("," in text_of(cell) for cell in cells)
    return (has_a_row_an_ingredient(header, layout) or is_measured or is_bare) and not any(
        map(is_list, cells)
    )


def _cards(source: Source, table: Parts, title: str, columns: Columns) -> Iterator[Record | Problem]:
    """Rows with the name of their dish: the line above their header, else that of the sheet or file."""
    cards: list[tuple[list[Row], list[Row | Problem]]] = [(table.above, [])]
    for row in table.body:
        if isinstance(row, Problem) or not _is_header_again(row[1], table.header):
            cards[-1][1].append(row)
            continue
        last = cards[-1][1][-1] if cards[-1][1] else None
        if isinstance(last, tuple) and sum(map(bool, last[1])) == 1 and len(cards[0][0]) > 0:
            cards[-1][1].pop()
            cards.append(([last], []))
    warning = (
        "no column names the dishes, so these rows were read as one. "
        f"If one does, {columns.how_to_choose('name')}."
    )
    for above, rows in cards:
        yield from _unread_above(source, above[1:])
        name = _joined(above[0][1]) if above else title
        for record in _records(source, table.header, rows):
            if isinstance(record, Record):
                record = record._replace(
                    values={**record.values, _CARD_NAME: name}, warnings=() if above else (warning,)
                )
                name = ""
            yield record


def _joined(cells: Sequence[Any]) -> str:
    return ", ".join(filter(None, map(text_of, cells)))


def _rejoin_categories(row: Row, width: int) -> Row:
    """My Recipe Box gives each category a cell of its own, which pushes the links along."""
    number, cells = row
    first = width - len(_RECIPE_BOX)
    filled = max((place + 1 for place, cell in enumerate(cells) if cell), default=0)
    end = first + 1 + max(0, filled - (width - 1))
    return number, [*cells[:first], ",".join(map(text_of, cells[first:end])), *cells[end:]]
