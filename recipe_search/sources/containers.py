"""Open folders, zips and gzip files, down to the files that hold recipes. Nothing is extracted by name."""

import gzip
import io
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO

from recipe_search.limits import ARCHIVE_DEPTH, MB, Limits
from recipe_search.sources.problem import Problem, TooLargeError, UnreadableError
from recipe_search.sources.source import Budget, Source, megabytes

_IN_MEMORY_BYTES = 16 * MB
_DAMAGE = (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_DAMAGED = "it is damaged or cut short. Export or download it again."
_LITTER = re.compile(
    r"(^|/)(\.[^./]|~\$|__MACOSX/)|(^|/)(thumbs\.db|desktop\.ini)$"
    r"|\.(jpe?g|png|gif|webp|avif|heic|bmp|tiff?|svg|ico|mp4|mov|css|js|canvas|base|woff2?|ttf)$",
    re.I,
)


def files_under(path: Path) -> Iterator[tuple[Path, str]]:
    """The file itself or a folder's files, each with a name that leaves out the folders above `path`."""
    if not path.is_dir():
        yield path, path.name
        return
    found = (Path(folder, name) for folder, _, names in os.walk(path) for name in names)
    for name in _worth_reading(sorted(file.relative_to(path).as_posix() for file in found if file.is_file())):
        yield path / name, f"{path.resolve().name}/{name}"


@contextmanager
def open_source(stream: IO[bytes], name: str, limits: Limits) -> Iterator[Source]:
    """A whole file as a source. A pipe is copied first, since readers need to seek."""
    with ExitStack() as stack:
        if not stream.seekable():
            stream = stack.enter_context(_spooled(stream, Budget(limits, limits.file_bytes)))
        size = stream.seek(0, io.SEEK_END)
        if size > limits.file_bytes:
            raise TooLargeError(f"it is larger than the limit of {megabytes(limits.file_bytes)}. Split it.")
        yield Source(name.encode(errors="replace").decode(), stream, Budget(limits, size))


def unpack(source: Source, depth: int = 0) -> Iterator[Source | Problem]:
    """The source itself, or whatever it holds. Each is open only until the next is asked for."""
    magic = source.head()[:4]
    is_gzip, is_zip = magic.startswith(b"\x1f\x8b"), magic in (b"PK\x03\x04", b"PK\x05\x06")
    if not (is_gzip or is_zip):
        yield source
    elif depth >= ARCHIVE_DEPTH:
        raise TooLargeError(
            f"its archives are nested deeper than the limit of {ARCHIVE_DEPTH}. Unpack it first."
        )
    elif is_gzip:
        yield from _unpack_copy(source, gzip.GzipFile(fileobj=source.stream, mode="rb"), depth, source.budget)
    else:
        try:
            archive = zipfile.ZipFile(source.stream)
        except _DAMAGE:
            yield source.problem(_DAMAGED)
        else:
            yield from _members(source, archive, depth)


def _members(source: Source, archive: zipfile.ZipFile, depth: int) -> Iterator[Source | Problem]:
    source.budget.spend(0, members=len(archive.infolist()))
    members = [(_member_name(info), info) for info in archive.infolist() if not info.filename.endswith("/")]
    names = [name for name, _ in members]
    # zipfile gives no more than the size that a member declares, so the declared sizes can be trusted.
    if "[Content_Types].xml" in names or "mimetype" in names:  # an office document, not an archive
        source.budget.spend(sum(info.file_size for _, info in members))
        yield source
        return
    wanted = set(_worth_reading(names))
    members = [(name, info) for name, info in members if name in wanted]
    source.budget.spend(sum(info.file_size for _, info in members))

    for name, info in members:
        member = replace(source, kind="", member=f"{source.member}/{name}" if source.member else name)
        try:
            _check_packing(info)
            stream = archive.open(info)
        except UnreadableError as error:
            yield member.problem(error)
        except (*_DAMAGE, OSError):
            yield member.problem(_DAMAGED)
        else:
            yield from _unpack_copy(member, stream, depth, None)


def office_parts(source: Source) -> list[str]:
    """The names inside a workbook or a Word document, once it is known to be safe to open."""
    parts = zipfile.ZipFile(source.stream).infolist()
    limit = source.budget.limits.document_bytes
    if sum(part.file_size for part in parts if part.filename.endswith(".xml")) > limit:
        raise UnreadableError(f"its text unpacks to more than the limit of {megabytes(limit)}. Split it.")
    for part in parts:
        _check_packing(part)
    return [part.filename for part in parts]


def _check_packing(info: zipfile.ZipInfo) -> None:
    """Refuse a locked member, and the methods that zipfile cannot unpack a little at a time."""
    if info.flag_bits & 1:
        raise UnreadableError("it is locked with a password. Unpack the zip yourself.")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableError("it is packed by an unusual method. Unpack the zip yourself.")


def _unpack_copy(
    source: Source, packed: IO[bytes] | gzip.GzipFile, depth: int, budget: Budget | None
) -> Iterator[Source | Problem]:
    """Unpack in full before reading, so that a damaged or truncated file gives no recipes at all."""
    with ExitStack() as stack:
        try:
            with packed:
                copy = stack.enter_context(_spooled(packed, budget))
        except _DAMAGE:
            yield source.problem(_DAMAGED)
        else:
            yield from unpack(replace(source, stream=copy), depth + 1)


@contextmanager
def _spooled(stream: IO[bytes] | gzip.GzipFile, budget: Budget | None) -> Iterator[IO[bytes]]:
    with SpooledTemporaryFile(_IN_MEMORY_BYTES) as copy:
        while block := stream.read(MB):
            if budget:
                budget.spend(len(block))
            copy.write(block)
        yield copy


def _member_name(info: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so, and some Windows tools write backslashes."""
    name = info.filename.replace("\\", "/")
    try:
        return name if info.flag_bits & 0x800 else name.encode("cp437").decode()
    except UnicodeError:
        return name


def _worth_reading(names: Iterable[str]) -> list[str]:
    """Without hidden files, pictures, and the folder that a browser saves beside a page."""
    kept = [name for name in names if not _LITTER.search(name)]
    beside = {name.rpartition(".")[0] + "_files" for name in kept if name.lower().endswith((".html", ".htm"))}
    return [name for name in kept if not beside or beside.isdisjoint(map(str, PurePosixPath(name).parents))]
