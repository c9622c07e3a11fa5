"""Split CSV and its relatives into rows, carrying on after a row with broken quotes."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from recipe_search.limits import ROW_CHARS
from recipe_search.sources.problem import Problem, UnreadableError
from recipe_search.sources.source import Source

Row = tuple[int, Sequence[Any]]
"""The number that a spreadsheet would show beside a row, and its cells."""

HEADER_ROWS = 50
"""How far down a header is looked for."""

_DELIMITERS = ",;\t|"
_UNCLOSED = "a quotation mark is never closed. Check the row, or save it again."
_TOO_LONG = f"a quoted cell passes the limit of {ROW_CHARS:,} characters. Shorten it, or close its quote."

csv.field_size_limit(max(csv.field_size_limit(), ROW_CHARS))


def best_delimiter(opening: str, score: Callable[[Sequence[str]], int]) -> str:
    """The separator that gives the best header. Counting separators fails: recipes are full of commas."""

    def merit(delimiter: str) -> tuple[int, int]:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows += islice(csv.reader(io.StringIO(opening), delimiter=delimiter), HEADER_ROWS)
        return max(map(score, rows), default=0), len(next(filter(None, rows), ()))

    return max(_DELIMITERS, key=merit)


def delimited_rows(source: Source, delimiter: str) -> Iterator[Row | Problem]:
    lines = _Lines(source.lines())
    number = width = 0
    is_lost = False  # among the remains of a broken row, which must not be taken for recipes
    while True:
        try:
            for cells in csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True):
                is_last = not lines.finish_row().endswith("\n")
                if is_lost and len(cells) != width:
                    continue
                number, is_lost = number + 1, False
                if not any(cells):
                    continue
                if is_last and number > 2 and len(cells) < width:
                    yield source.problem("the file ends in the middle of this row. Save it again.", number)
                else:
                    yield number, cells
                width = len(cells)
            return
        except csv.Error:
            broken = lines.retry_after_first()
        cells = next(csv.reader([broken[0].rstrip("\n") + "\n"], delimiter=delimiter), [])
        if len(broken) == 1 and len(cells) == width and not "".join(cells).endswith("\n"):
            number += 1
            yield number, cells  # a cell starts with a quoted word: `"Best" pie` reads as `Best pie`
        elif not is_lost:
            number, is_lost = number + 1, bool(width)
            yield source.problem(_TOO_LONG if sum(map(len, broken)) > ROW_CHARS else _UNCLOSED, number)


class _Lines:
    """Lines that remember the current row, since an unclosed quote swallows the rows after it."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._row: list[str] = []
        self._again: list[str] = []
        self._row_chars = self._reread_chars = 0

    def __iter__(self) -> Iterator[str]:
        while line := (self._again.pop() if self._again else next(self._lines, "")):
            self._row.append(line)
            self._row_chars += len(line)
            if self._row_chars > ROW_CHARS:
                raise csv.Error
            yield line

    def finish_row(self) -> str:
        """Forget the row, and give its last line."""
        last = self._row[-1]
        self._row, self._row_chars = [], 0
        return last

    def retry_after_first(self) -> list[str]:
        """Give the broken row's lines, and offer all but the first of them again."""
        row = self._row
        self._reread_chars += self._row_chars - len(row[0])
        if self._reread_chars > 2 * ROW_CHARS:
            raise UnreadableError(
                _TOO_LONG
                if self._row_chars > ROW_CHARS
                else "its quotation marks do not pair up. Save it again as CSV from a spreadsheet."
            )
        self._again += reversed(row[1:])
        self.finish_row()
        return row
