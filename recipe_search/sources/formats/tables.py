"""Find the header of a table, and read its rows as records."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, zip_longest
from typing import Any

from recipe_search.limits import TABLE_COLUMNS
from recipe_search.sources.apps import foodcom
from recipe_search.sources.formats.delimited import HEADER_ROWS, Row, best_delimiter, delimited_rows
from recipe_search.sources.problem import Problem, UnreadableError, quote
from recipe_search.sources.records.columns import Columns, is_series, listing, squash
from recipe_search.sources.records.values import text_of
from recipe_search.sources.source import Found, Record, Source

Score = Callable[[Sequence[Any]], int]

_RECIPE_BOX = ("categories", "tags", "video", "source", "originalPicture", "")


def read_csv(source: Source, columns: Columns) -> Found:
    delimiter = best_delimiter(source.opening(), partial(header_score, columns))
    return read_table(source, delimited_rows(source, delimiter), columns)


def header_score(columns: Columns, cells: Sequence[Any]) -> int:
    """How many parts of a recipe a row names, or 0 if it could not be the header."""
    layout = columns.layout(_names(cells))
    return len(layout) if "ingredients" in layout or "text" in layout else 0


def split_header(
    rows: Iterable[Row | Problem], score: Score
) -> tuple[tuple[str, ...], Iterator[Row | Problem]]:
    """The best header near the top, else the fullest row there, and the rows below it."""
    rows = iter(rows)
    top = list(islice(rows, HEADER_ROWS))
    candidates = {place: row[1] for place, row in enumerate(top) if not isinstance(row, Problem)}
    if not candidates:
        return (), rows
    best = max(candidates, key=lambda place: score(candidates[place]))
    if not score(candidates[best]):
        best = max(candidates, key=lambda place: sum(map(bool, candidates[place])))
    return _names(candidates[best]), chain(top[best + 1 :], rows)


def read_table(source: Source, rows: Iterable[Row | Problem], columns: Columns) -> Found:
    header, body = split_header(rows, partial(header_score, columns))
    columns.note(header)
    if not header_score(columns, header):
        raise UnreadableError(_why_no_header(header))
    layout = columns.layout(header)
    for field in ("name", "ingredients"):
        if rivals := [key for key in layout.get(field, ())[1:] if field == "name" or not is_series(key)]:
            yield source.problem(
                f"{quote(layout[field][0])} was read as the {field}, but {quote(rivals[0])} could be. "
                f"To choose, pass --column {field}=HEADER.",
                skipped=False,
            )

    if header[-6:] == _RECIPE_BOX:
        body = (row if isinstance(row, Problem) else _rejoin_categories(row, len(header)) for row in body)
    found = _records(source, header, body)
    if foodcom.is_header(header):
        found = foodcom.complete(found, header, columns)
    elif "name" in layout and list(map(squash, layout.get("ingredients", ()))) == ["ingredient"]:
        found = _gather_ingredients(found, header, layout["name"][0], layout["ingredients"][0])
    yield from found


def _names(cells: Sequence[Any]) -> tuple[str, ...]:
    """Header cells as distinct keys: a repeated "Step" becomes "Step (2)"."""
    seen: Counter[str] = Counter()
    names = []
    for name in map(text_of, cells[:TABLE_COLUMNS]):
        seen[name] += 1
        names.append(name if seen[name] == 1 or not name else f"{name} ({seen[name]})")
    return tuple(names)


def _why_no_header(header: tuple[str, ...]) -> str:
    if not any(header):
        return "it has no header row. Add one with Title and Ingredients."
    if {"recipeid", "rating"} <= set(map(squash, header)):
        return "it holds ratings, not recipes. Pass it with --interactions."
    return (
        f"no column of ingredients was found among {listing(header)}. "
        "If one holds them, pass --column ingredients=HEADER; if these are no headers, add a header row."
    )


def _records(source: Source, header: tuple[str, ...], rows: Iterator[Row | Problem]) -> Found:
    width = len(header)
    for row in rows:
        if isinstance(row, Problem):
            yield row
            continue
        number, cells = row
        if not any(map(text_of, cells)) or tuple(cells) == header:
            continue
        if len(cells) > width and any(map(text_of, cells[width:])):
            reason = (
                f"it has {len(cells)} cells under {width} headers. Quote any cell that holds the separator."
            )
            yield source.problem(reason, number)
        else:
            yield Record(dict(zip_longest(header, cells[:width])), number)


def _rejoin_categories(row: Row, width: int) -> Row:
    """My Recipe Box gives each category a cell of its own, which pushes the links along."""
    number, cells = row
    first = width - len(_RECIPE_BOX)
    filled = max((place + 1 for place, cell in enumerate(cells) if cell), default=0)
    end = first + 1 + max(0, filled - (width - 1))
    return number, [*cells[:first], ",".join(map(text_of, cells[first:end])), *cells[end:]]


def _gather_ingredients(found: Found, header: tuple[str, ...], name: str, ingredient: str) -> Found:
    """Join the rows of a table that gives each ingredient a row, its recipe's name repeated or left blank."""
    measures = [
        key for kind in ("quantity", "qty", "amount", "unit") for key in header if squash(key) == kind
    ]
    gathered: list[Record | Problem] = []
    lines_of: dict[str, list[str]] = {}
    title = ""
    for record in found:
        if isinstance(record, Problem):
            gathered.append(record)
            continue
        title = text_of(record.values[name]) or title
        cell = text_of(record.values[ingredient])
        if "\n" in cell or cell.startswith("["):  # a whole list after all
            gathered.append(record)
            continue
        if title not in lines_of:
            lines_of[title] = []
            gathered.append(Record({**record.values, ingredient: lines_of[title]}, record.row))
        if cell:
            lines_of[title].append(
                " ".join(filter(None, (*(text_of(record.values[k]) for k in measures), cell)))
            )
    yield from gathered
