"""Find a table's header, and name its columns."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple

from recipe_search.limits import TABLE_COLUMNS
from recipe_search.sources.problem import Problem, UnreadableError
from recipe_search.sources.records.columns import Columns, field_of, is_series
from recipe_search.sources.records.values import text_of
from recipe_search.sources.tables.delimited import HEADER_ROWS, Row

Score = Callable[[Sequence[Any]], int]


class Parts(NamedTuple):
    """A table, cut at its header."""

    above: list[Row]
    header: tuple[str, ...]
    body: Iterator[Row | Problem]


def header_score(columns: Columns, cells: Sequence[Any]) -> int:
    """How many parts of a recipe a row names, or 0 if it could not be the header."""
    layout = columns.layout(distinct_names(cells))
    if "ingredients" not in layout and "text" not in layout:
        return 0
    # A title such as "Ingredients for June" must lose to the plain header below it.
    return 2 * len(layout) + any(map(field_of, layout.get("ingredients", ())))


def split_header(rows: Iterable[Row | Problem], score: Score) -> Parts:
    """Cut at the best header near the top, else at the fullest row there."""
    rows = iter(rows)
    top = list(islice(rows, HEADER_ROWS))
    candidates = {place: row for place, row in enumerate(top) if not isinstance(row, Problem)}
    if not candidates:
        return Parts([], (), rows)
    best = max(candidates, key=lambda place: score(candidates[place][1]))
    if not score(candidates[best][1]):
        best = max(candidates, key=lambda place: sum(map(bool, candidates[place][1])))
    if any(candidates[best][1][TABLE_COLUMNS:]):
        raise UnreadableError(f"it has more than the limit of {TABLE_COLUMNS:,} columns. Remove some.")
    above = [row for place, row in candidates.items() if place < best]
    return Parts(above, distinct_names(candidates[best][1]), chain(top[best + 1 :], rows))


def upright(rows: Iterable[Row | Problem], score: Score) -> Iterable[Row | Problem]:
    """The rows, turned on their side if the headers run down the first column with a dish beside them."""
    rows = iter(rows)
    top = list(islice(rows, HEADER_ROWS + 1))
    grid = [row[1] for row in top if not isinstance(row, Problem)]
    if len(grid) < len(top) or len(top) > HEADER_ROWS or not grid:
        return chain(top, rows)
    turned = [column for column in zip_longest(*grid) if any(column)]
    is_sideways = len(turned) > 1 and score(turned[0]) > max(map(score, grid)) + 1
    return [(0, column) for column in turned] if is_sideways else top


def distinct_names(cells: Sequence[Any]) -> tuple[str, ...]:
    """Header cells as distinct keys: a repeated "Step" becomes "Step (2)"."""
    seen: Counter[str] = Counter()
    names = []
    for name in map(text_of, cells[:TABLE_COLUMNS]):
        seen[name] += 1
        names.append(name if seen[name] == 1 or not name else f"{name} ({seen[name]})")
    return tuple(names)


def with_blanks_named(header: tuple[str, ...]) -> tuple[str, ...]:
    """A blank header continues the ingredients or steps before it, as in a merged cell, or gets a number."""
    names, continued = [], ""
    for number, name in enumerate(header, 1):
        if name:
            continued = name if field_of(name) in ("ingredients", "steps") and not is_series(name) else ""
        names.append(name or (f"{continued} ({number})" if continued else f"Column {number}"))
    return tuple(names)
