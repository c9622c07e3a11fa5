"""Splitting text into words, and the key under which a word is looked up."""

import re
import unicodedata
from functools import lru_cache

_ACCENT = re.compile("[\u0300-\u036f]")
_WORD_OR_NUMBER = re.compile(r"[^\W_]+")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_TO_LOWER_LETTERS = bytes(
    code if code > 127 else ord(chr(code).lower() if chr(code).isalpha() else " ") for code in range(256)
)
_LETTER = r"[^\W\d_¼-¾⅐-⅞ºª]"
_WITHIN = "['’\u00ad\u200b\u0300-\u036f]"  # apostrophes, the invisible breaks of web pages, loose accents
_CLASS_ENDINGS = (
    "olour color lours olors ative tives ifier fiers liser lizer isers kener eners idant ancer ncers agent"
)
_AFTER_ITS_CLASS = "|".join(
    [*(rf"{ending} \(" for ending in _CLASS_ENDINGS.split()), r"..\d\d\d, |.\d\d\d[a-j], "]
)
# "E120", "INS 120", and the bare number of "colour (120)" or "preservatives (220, 202)".
_ADDITIVE = rf"\b(?:[Ee][ -]?|INS ?|(?=\d{{3}}[\da-j]?[,)])(?<=(?i:{_AFTER_ITS_CLASS})))\d{{3,4}}[a-j]?\b"
# Most words are such, and this finds them in half the time that the rest of the pattern takes.
_PLAIN_WORD = "[a-z][a-z]++(?=[ ,.])"
TOKEN = re.compile(
    rf"{_PLAIN_WORD}|{_ADDITIVE}|{_LETTER}+(?:{_WITHIN}{_LETTER}+)*|[,;:()\[\]&+]"
    r"|(?<!\d)(?<!\bw(?=/ ))/(?! ?\d)|\.(?= [A-Z])| [-–—] "
)
"""A word, or a mark that separates foods. Hyphens fall away, and so do numbers other than "E120"."""

_ADDITIVE_NUMBER = re.compile(r"(?:e|ins)?[ -]?(\d{3,4}[a-j]?)")
_MARKS = {"&": "and", "+": "and", "[": "(", "]": ")", " - ": ",", " – ": ",", " — ": ",", ".": ";"}
_IRREGULAR = {
    "leaves": "leaf",
    "loaves": "loaf",
    "halves": "half",
    "calves": "calf",
    "geese": "goose",
    "feet": "foot",
    "roes": "roe",
    "sloes": "sloe",
    "fries": "fry",
    "pies": "pie",
    "ties": "tie",
    "rays": "ray",
    "pastis": "pastis",
}
_ENDINGS = (
    ("ies", "i"),
    ("oes", "o"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("sses", "ss"),
    ("uses", "u"),
    ("xes", "x"),
    ("ss", "ss"),
    ("ys", "i"),
    ("s", ""),
    ("che", "ch"),
    ("sse", "ss"),
    ("ie", "i"),
    ("y", "i"),
)


def fold(text: str) -> str:
    """Lower-case text without accents: "Crème Brûlée" becomes "creme brulee"."""
    if text.isascii():
        return text.lower()
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())


def normalise(text: str) -> str:
    """Folded words joined by single spaces, for telling whether two titles or lines are the same."""
    return " ".join(
        _WORD_OR_NUMBER.findall(fold(text).replace("'", "").replace("’", "").replace("&", " and "))
    )


def words(text: str) -> list[str]:
    """The lower-case words of a text, without accents, numbers or marks. Bytes are much the quickest way."""
    if not text.isascii():
        text = _BEYOND_ASCII.sub(lambda found: _letters(found[0]), text)
    return text.encode().translate(_TO_LOWER_LETTERS, b"'").decode().split()


@lru_cache(maxsize=1 << 14)
def _letters(character: str) -> str:
    return "".join(part if part.isalpha() else " " for part in fold(character).replace("’", ""))


@lru_cache(maxsize=1 << 17)
def key(word: str) -> str:
    """The form that a word's singular, plural and accented spellings share. It need not be a word."""
    if word.isascii() and word.isalpha():
        word = word.lower()
    elif additive := _ADDITIVE_NUMBER.fullmatch(word := _MARKS.get(word) or re.sub(_WITHIN, "", fold(word))):
        return f"e{additive[1]}"
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) > 3:
        for ending, replacement in _ENDINGS:
            if word.endswith(ending):
                return word.removesuffix(ending) + replacement
    return word


def keys(text: str) -> tuple[str, ...]:
    """The key of each word and mark in the text."""
    return tuple(map(key, TOKEN.findall(text)))


@lru_cache(maxsize=16)
def tokens(text: str) -> tuple[re.Match[str], ...]:
    """Each word and mark with its place. The latest texts are remembered, as many rules ask in turn."""
    return tuple(TOKEN.finditer(text))


def key_set(words: str) -> frozenset[str]:
    """The keys of some space-separated words."""
    return frozenset(map(key, words.split()))
