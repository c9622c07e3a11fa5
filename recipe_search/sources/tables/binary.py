"""Excel workbooks and Parquet files."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from recipe_search.limits import TABLE_COLUMNS
from recipe_search.sources.batch import Table
from recipe_search.sources.problem import UnreadableError
from recipe_search.sources.records.columns import Columns
from recipe_search.sources.source import Found, Source
from recipe_search.sources.tables.delimited import Row
from recipe_search.sources.tables.records import read_table

_BATCH_ROWS = 128


def read_workbook(source: Source, columns: Columns) -> Found:
    """Every visible or chosen sheet. One without recipes is only worth a warning when another has some."""
    sheets = _sheets(source, columns)
    wanted = {title: rows for title, rows in sheets.items() if rows}
    refusals = []
    for title, rows in sheets.items():
        if rows is None:
            yield Table(source.file, title, (), {})
        elif rows:
            member = f"{source.member} sheet {title}".strip() if len(wanted) > 1 else source.member
            sheet = replace(source, member=member)
            try:
                yield from read_table(sheet, rows, columns, title)
            except UnreadableError as error:
                refusals.append(sheet.problem(error, skipped=False))
    if len(refusals) == len(wanted) and (wanted or not columns.sheets):
        raise UnreadableError(refusals[0].reason if refusals else "it is empty.")
    yield from refusals


def _sheets(source: Source, columns: Columns) -> dict[str, list[Row] | None]:
    """The rows of each sheet, or None for one that is not to be read."""
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(source.stream, read_only=True, data_only=True)
            return {
                sheet.title: _rows(sheet)
                if columns.wants_sheet(sheet.title, sheet.sheet_state == "visible")
                else None
                for sheet in book
            }
    except Exception:  # openpyxl passes on whatever its zip and XML parsers raise
        raise UnreadableError("the workbook is damaged. Save it again.") from None


def _rows(sheet: Any) -> list[Row]:
    """The filled rows, all as wide as the widest, so that a cell without a header is still read."""
    sheet.reset_dimensions()  # the size that a sheet states is often wrong
    rows = [
        (number, cells) for number, cells in enumerate(sheet.iter_rows(values_only=True), 1) if any(cells)
    ]
    width = max(
        (place for _, cells in rows for place, cell in enumerate(cells, 1) if cell is not None), default=0
    )
    width = min(width, TABLE_COLUMNS)
    return [(n, cells if any(cells[width:]) else (*cells, *[None] * width)[:width]) for n, cells in rows]


def read_parquet(source: Source, columns: Columns) -> Found:
    return read_table(source, _parquet_rows(source), columns)


def _parquet_rows(source: Source) -> Iterator[Row]:
    import pyarrow
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(source.stream)
        declared = sum(file.metadata.row_group(group).total_byte_size for group in range(file.num_row_groups))
        source.budget.spend(declared)
        yield 0, file.schema_arrow.names
        number = 0
        for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
            # Repeated values are stored once, so the rows can be far larger than the file declares.
            source.budget.spend(max(0, batch.nbytes - declared))
            declared = max(0, declared - batch.nbytes)
            for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                number += 1
                yield number, cells
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError):
        raise UnreadableError(
            "the Parquet file is damaged or cut short. Export or download it again."
        ) from None
