"""Tell a text's encoding."""

import chardet

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Other Latin encodings are left out: among them, one short recipe in eight has its "½" read as "˝".
_LIKELY = (*UNICODE, "cp1252", "cp1251", "cp932", "gb18030", "big5", "cp949")


def detect_encoding(data: bytes, *, is_page: bool = False) -> str:
    """The name of the codec for these bytes. A web page may declare any."""
    likely = None if is_page else _LIKELY
    return chardet.detect(data, compat_names=False, include_encodings=likely)["encoding"] or "utf-8"
