"""Tell a text's encoding from its first bytes."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

FALLBACK = "recipe_search.windows-1252"
"""A decoding error handler. A file that starts as plain ASCII may turn out to be Windows-1252 much later."""

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARED = re.compile(
    rb"""<meta[^<>]{0,200}charset=["']?((?:iso|windows|shift|euc|gb|big|koi)[\w-]+)""", re.I
)
# Bytes that are accented letters in the one encoding, and would be stray symbols inside a Windows-1252 word.
_MAC_ROMAN = re.compile(rb"[a-z][\x88\x8d\x8e\x8f\x90]|[b-df-hj-np-tv-z][\x8a\x9f][a-z]")
_CENTRAL_EUROPEAN = re.compile(rb"[a-z][\xb3\xb9][a-z]")
_NOT_LATIN = re.compile(rb"[\x80-\xff]{4,}")


class Encoding(NamedTuple):
    name: str
    guessed: bool = False


def detect_encoding(head: bytes) -> Encoding:
    """The encoding of a text that begins with `head`.

    Statistical detectors misread short Western texts, so one is asked only about other scripts.
    """
    for mark, name in _MARKS:
        if head.startswith(mark):
            return Encoding(name)
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) / 4:
        return Encoding("utf-16-be" if even > odd else "utf-16-le")

    as_utf8 = codecs.getincrementaldecoder("utf-8")("replace").decode(head)
    beyond_ascii = len(as_utf8) - len(as_utf8.encode("ascii", "ignore"))
    invalid = as_utf8.count("\ufffd") - head.count("\ufffd".encode())
    if invalid <= beyond_ascii / 2:
        return Encoding("utf-8")
    if declared := _DECLARED.search(head):
        with suppress(LookupError):
            name = codecs.lookup(declared[1].decode()).name
            return Encoding("cp1252" if name == "iso8859-1" else name)
    if sum(map(len, _NOT_LATIN.findall(head))) > beyond_ascii / 2:
        from charset_normalizer import from_bytes

        best = from_bytes(head.rpartition(b"\n")[0] or head).best()
        return Encoding(best.encoding if best else "cp1252", guessed=True)
    if _MAC_ROMAN.search(head):
        return Encoding("mac_roman", guessed=True)
    if _CENTRAL_EUROPEAN.search(head):
        return Encoding("cp1250", guessed=True)
    return Encoding("cp1252")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    stray = error.object[error.start : error.end]
    return stray.decode("cp1252", "replace") if error.encoding == "utf-8" else "\ufffd", error.end


codecs.register_error(FALLBACK, _as_windows_1252)
