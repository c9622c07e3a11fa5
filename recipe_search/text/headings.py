"""Which part of a recipe a heading opens, and the lines that are only a site's own."""

import re

from recipe_search.text.vocabulary import vocabulary

KINDS_OF_NOTE = ("variations", "serving", "allergens")

_WAYS = {name: "|".join(ways) for name, ways in vocabulary("headings").items()}
_FURNITURE = re.compile(rf"[^\w]*(?:{_WAYS.pop('furniture')})\W*", re.IGNORECASE)
_HEADING = re.compile(
    "(?:" + "|".join(f"(?P<{name}>{ways})" for name, ways in _WAYS.items()) + ")"
    r"(?: ?\([^()]{0,40}\)| for [\w ]{1,30}?)?[*_ ]{0,4}(?:[:：]|[-–—] |[^\w(]{0,9}$)[*_ ]{0,4}",
    re.IGNORECASE,
)


def split_heading(text: str) -> tuple[str, str]:
    """The section of `headings.toml` that the text opens with, or "", and the text after the heading."""
    found = _HEADING.match(text)
    return (found.lastgroup or "", text[found.end() :].strip()) if found else ("", text)


def section_of(heading: str) -> str:
    """The part of a recipe that text known to be a heading opens, or "". More words may follow its own."""
    words = re.sub(r"^\W+", "", heading).split()[:8]
    found = (split_heading(" ".join(words[:count]))[0] for count in range(len(words), 0, -1))
    section = next(filter(None, found), "")
    return "notes" if section in KINDS_OF_NOTE else section


def is_page_furniture(text: str) -> bool:
    """Whether the whole line is a button, a switch or an entry of a site's menu."""
    return len(text) < 110 and _FURNITURE.fullmatch(text) is not None
