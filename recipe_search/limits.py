"""Bounds on input, each well above real use."""

from dataclasses import dataclass

QUERY_CHARS = 1_000
RESULTS = 1_000
MOST_SHOWN = 100  # results in the app and through its API
PASTE_CHARS = 200_000

MB = 1_000_000

ROW_CHARS = 5 * MB  # one row of a table, or one line of JSON Lines
LINE_CHARS = PASTE_CHARS  # one ingredient
TABLE_COLUMNS = 1_000
PAGE_BYTES = 20 * MB
TEXT_BYTES = 1 * MB  # a Markdown, text or Cooklang file
PDF_PAGES = 1_000
LINK_SECONDS = 20  # to fetch a link, redirects included
LINKED_LINES = 5_000  # that one recipe takes from those it links to
JSON_DEPTH = 100
ARCHIVE_DEPTH = 4  # Paprika's gzip in a zip, zipped again to send it, is three
# Text packs to about a fifth. A file may unpack to this many times its size, and always to the floor.
UNPACK_RATIO = 200
UNPACK_FLOOR_BYTES = 64 * MB


@dataclass(frozen=True, slots=True)
class Limits:
    """The bounds on files that differ between a user's own machine and a visitor's upload."""

    file_bytes: int = 4_000 * MB
    unpacked_bytes: int = 4_000 * MB  # all that is unpacked from one file
    document_bytes: int = 500 * MB  # a JSON document or a workbook, which cannot be read row by row
    members: int = 200_000  # of one file's archives together
    recipes: int = 5_000_000  # in one reading, skipped ones included
    lines: int | None = None  # of one file's tables and JSON Lines together, empty ones included


FILES = Limits()
UPLOADS = Limits(
    file_bytes=100 * MB,
    unpacked_bytes=200 * MB,
    document_bytes=50 * MB,
    members=20_000,
    recipes=20_000,
    lines=1_500_000,  # Excel often saves all of a sheet's 1,048,576 rows, however few are filled
)
UPLOAD_CPU_SECONDS = 10
UPLOAD_TEXT_CHARS = 40 * MB  # of all the recipes in one upload
