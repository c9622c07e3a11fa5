"""One file or archive member, ready to be read, and the raw records that readers find in it."""

import io
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import PurePosixPath
from typing import IO, Any, NamedTuple

from recipe_search.limits import MB, ROW_CHARS, UNPACK_FLOOR_BYTES, UNPACK_RATIO, Limits
from recipe_search.sources.batch import Link, Table
from recipe_search.sources.decoding import detect_encoding
from recipe_search.sources.problem import Problem, TooLargeError, UnreadableError

_HEAD_BYTES = 65_536


class Record(NamedTuple):
    """One would-be recipe, under the keys and in the forms that its file uses."""

    values: Mapping[str, Any]
    row: int | None = None
    is_final: bool = False  # the values are a recipe's own fields already
    warnings: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()  # those that only its reader can see
    cells: Mapping[str, Any] | None = None  # a table's row as the user wrote it


Found = Iterator[Record | Problem | Table]


class Budget:
    """What one file may still unpack, shared by all the archives nested in it."""

    def __init__(self, limits: Limits, packed_bytes: int) -> None:
        self.limits = limits
        self._most_bytes = min(limits.unpacked_bytes, max(UNPACK_FLOOR_BYTES, UNPACK_RATIO * packed_bytes))
        self._bytes = self._members = self._lines = 0

    def spend(self, size: int, members: int = 0) -> None:
        self._bytes += size
        self._members += members
        if self._bytes > self._most_bytes:
            raise TooLargeError(
                f"it unpacks to more than {megabytes(self._most_bytes)}, the limit for a file of its size. "
                "Unpack it yourself, or split it."
            )
        if self._members > self.limits.members:
            raise TooLargeError(f"it holds more than the limit of {self.limits.members:,} files. Split it.")

    def spend_lines(self, stream: IO[bytes]) -> None:
        """Count a text's lines before any is parsed, which is a hundred times slower."""
        if self.limits.lines is None:
            return
        stream.seek(0)
        while block := stream.read(MB):
            self._lines += max(block.count(b"\n"), block.count(b"\r"))
        if self._lines > self.limits.lines:
            raise TooLargeError(
                f"it has more than the limit of {self.limits.lines:,} lines, empty ones included. Split it."
            )


@dataclass(frozen=True)
class Source:
    """Seekable bytes, with the names that messages call them by."""

    file: str
    stream: IO[bytes]
    budget: Budget
    member: str = ""
    kind: str = ""
    """The ending that stands for the content, where the name has another or none."""
    origin: str = ""
    """The file's whole path, or the link that it was fetched from."""

    @property
    def path(self) -> PurePosixPath:
        """The innermost name, without the ending that compression added."""
        path = PurePosixPath(self.member or self.file)
        return path.with_name(path.stem) if path.suffix.lower() == ".gz" and path.stem != "." else path

    @property
    def suffix(self) -> str:
        return self.kind or self.path.suffix.lower()

    def converted(self, text: str, kind: str) -> "Source":
        """The same file with its content turned into another format, for that format's reader."""
        return replace(self, stream=io.BytesIO(text.encode("utf-8-sig", "replace")), kind=kind)

    def problem(self, reason: object, row: int | None = None, *, skipped: bool = True) -> Problem:
        return Problem(self.file, str(reason), self.member, row, skipped)

    def size(self) -> int:
        size = self.stream.seek(0, io.SEEK_END)
        self.stream.seek(0)
        return size

    def head(self) -> bytes:
        """The first bytes: enough to tell the format, the encoding and the header."""
        self.stream.seek(0)
        head = self.stream.read(_HEAD_BYTES)
        self.stream.seek(0)
        return head

    @cached_property
    def encoding(self) -> str:
        """Judged where the text first leaves ASCII, which may be far down."""
        head, blocks = self.head(), iter(partial(self.stream.read, _HEAD_BYTES), b"")
        sample = next((block for block in blocks if not block.isascii()), head)
        self.stream.seek(0)
        return detect_encoding(sample, is_page=self.suffix in (".html", ".htm"))

    def opening(self) -> str:
        """The first bytes as text."""
        return self._decode(self.head())

    def text(self, most_bytes: int) -> str:
        """All of the text, for formats that cannot be read line by line."""
        if self.size() > most_bytes:
            raise UnreadableError(
                f"it is larger than {megabytes(most_bytes)}, the limit for this kind of file. Split it."
            )
        return self._decode(self.stream.read())

    def lines(self) -> Iterator[str]:
        """The text line by line, whatever ends its lines."""
        self.budget.spend_lines(self.stream)
        self.stream.seek(0)
        text = io.TextIOWrapper(self.stream, self.encoding, "replace")
        try:
            for line in iter(partial(text.readline, ROW_CHARS + 1), ""):
                if len(line) > ROW_CHARS:
                    raise UnreadableError(
                        f"a line is longer than the limit of {ROW_CHARS:,} characters. Remove that line."
                    )
                yield line
        finally:
            if not text.closed:
                text.detach()

    def _decode(self, data: bytes) -> str:
        return data.decode(self.encoding, "replace").replace("\r\n", "\n").replace("\r", "\n")


def megabytes(size: int) -> str:
    return f"{size / MB:,.6g} MB"
