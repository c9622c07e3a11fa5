"""Choose the reader for a file: by its content where that is plain to see, and otherwise by its name."""

import re
from collections.abc import Callable
from functools import partial

from recipe_search.sources.apps.meal_master import is_meal_master, read_meal_master
from recipe_search.sources.containers import office_parts
from recipe_search.sources.decoding import UNICODE
from recipe_search.sources.formats.cooklang import read_cooklang
from recipe_search.sources.formats.documents import read_pdf, read_word
from recipe_search.sources.formats.json_files import read_json
from recipe_search.sources.formats.markdown import read_text
from recipe_search.sources.formats.pages import read_page, read_web_archive
from recipe_search.sources.problem import ACCEPTED, UnreadableError
from recipe_search.sources.records.columns import Columns
from recipe_search.sources.source import Found, Source
from recipe_search.sources.tables.binary import read_parquet, read_workbook
from recipe_search.sources.tables.delimited import best_delimiter
from recipe_search.sources.tables.header import header_score
from recipe_search.sources.tables.records import read_csv

Reader = Callable[[Source, Columns], Found]

_BY_SUFFIX: dict[str, Reader] = {
    **dict.fromkeys((".csv", ".tsv", ".tab"), read_csv),
    **dict.fromkeys((".json", ".jsonl", ".ndjson", ".jsonld", ".paprikarecipe"), read_json),
    **dict.fromkeys((".html", ".htm", ".xhtml"), read_page),
    **dict.fromkeys((".md", ".markdown"), read_text),
    **dict.fromkeys((".mhtml", ".mht"), read_web_archive),
    **dict.fromkeys((".mmf", ".mm"), read_meal_master),
    ".cook": read_cooklang,
}
_PACKED = (".zip", ".paprikarecipes", ".xlsx", ".parquet", ".docx", ".pdf")
_JSON = re.compile(r"""\s*+(?:```jsonl?\s++)?(?:\{\s*+["}]|\[\s*+[{\[\]])""")
_HTML = re.compile(
    r"\s*+<(?:!doctype html|!--|\?xml[^>]*>\s*+<(?:!doctype )?html|html|head|body|script|div|meta)", re.I
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")


def read_source(source: Source, columns: Columns) -> Found:
    """The records in one file that is no archive."""
    head = source.head()
    if head.startswith(b"PK\x03\x04"):
        yield from _office_reader(source)(source, columns)
    elif head.lstrip().startswith(b"%PDF-"):
        yield from read_pdf(source, columns)
    elif head.startswith(b"PAR1"):
        yield from read_parquet(source, columns)
    else:
        reader = _text_reader(source, columns)
        if source.encoding not in (*UNICODE, "cp1252") and reader not in (read_page, read_web_archive):
            reason = (
                f"its encoding was guessed to be {source.encoding}. If letters look wrong, save it as UTF-8."
            )
            yield source.problem(reason, skipped=False)
        yield from reader(source, columns)


def _office_reader(source: Source) -> Reader:
    parts = office_parts(source)
    if any(part.startswith("xl/") for part in parts):
        return read_workbook
    if any(part.startswith("word/") for part in parts):
        return read_word
    raise UnreadableError(
        f"it is an office document, but not an xlsx workbook or a Word document. {ACCEPTED}"
    )


def _text_reader(source: Source, columns: Columns) -> Reader:
    opening = source.opening()
    if not opening.strip() and len(opening) < 10_000:
        raise UnreadableError("it is empty.")
    if len(_CONTROL.findall(opening)) <= len(opening) / 50:
        if reader := _BY_SUFFIX.get(source.suffix):
            return reader
        if _JSON.match(opening):
            return read_json
        if _HTML.match(opening):
            return read_page
        if is_meal_master(opening):
            return read_meal_master
        if _is_table(opening, columns):
            return read_csv
        if source.suffix in ("", ".txt", ".text"):
            return read_text
    if source.suffix in _PACKED:
        raise UnreadableError(f"it is damaged, or not a {source.suffix} file. Export or download it again.")
    raise UnreadableError(f"it is not a kind of file that holds recipes. {ACCEPTED}")


def _is_table(opening: str, columns: Columns) -> bool:
    """Excel saves "Unicode Text" as a table named .txt. A paste never has "Title" beside "Ingredients"."""
    top = "\n".join(opening.split("\n")[:5])
    delimiter = best_delimiter(top, partial(header_score, columns))
    rows = [[cell.strip('"') for cell in line.split(delimiter)] for line in top.split("\n")]
    return any(columns.layout(tuple(cells)).keys() >= {"name", "ingredients"} for cells in rows)
