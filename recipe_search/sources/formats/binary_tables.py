"""Excel workbooks and Parquet files."""

import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from recipe_search.limits import TABLE_COLUMNS
from recipe_search.sources.containers import check_packing
from recipe_search.sources.formats.delimited import Row
from recipe_search.sources.formats.tables import read_table
from recipe_search.sources.problem import ACCEPTED, UnreadableError
from recipe_search.sources.records.columns import Columns
from recipe_search.sources.source import Found, Source, megabytes

_BATCH_ROWS = 128


def read_workbook(source: Source, columns: Columns) -> Found:
    """Every visible sheet. A sheet without recipes is only worth a warning when another has some."""
    sheets = _sheets(source)
    refusals = []
    for title, rows in sheets.items():
        sheet = (
            replace(source, member=f"{source.member} sheet {title}".strip()) if len(sheets) > 1 else source
        )
        try:
            yield from read_table(sheet, rows, columns)
        except UnreadableError as error:
            refusals.append(sheet.problem(error, skipped=False))
    if len(refusals) == len(sheets):
        raise UnreadableError(refusals[0].reason if refusals else "it is empty.")
    yield from refusals


def _sheets(source: Source) -> dict[str, list[Row]]:
    import openpyxl

    parts = zipfile.ZipFile(source.stream).infolist()
    if not any(part.filename.startswith("xl/") for part in parts):
        raise UnreadableError(f"it is an office document, but not an xlsx workbook. {ACCEPTED}")
    limit = source.budget.limits.document_bytes
    if sum(part.file_size for part in parts if part.filename.endswith(".xml")) > limit:
        raise UnreadableError(
            f"its sheets unpack to more than the limit of {megabytes(limit)}. Save them as CSV."
        )
    for part in parts:
        check_packing(part)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            book = openpyxl.load_workbook(source.stream, read_only=True, data_only=True)
            sheets = {sheet.title: list(_rows(sheet)) for sheet in book if sheet.sheet_state == "visible"}
    except Exception:  # openpyxl passes on whatever its zip and XML parsers raise
        raise UnreadableError("the workbook is damaged. Save it again.") from None
    return {title: rows for title, rows in sheets.items() if rows}


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # the size that a sheet states is often wrong
    for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
        if any(cells := cells[:TABLE_COLUMNS]):
            yield number, cells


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
