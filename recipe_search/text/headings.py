"""Which part of a recipe a heading opens."""

import re

from recipe_search.text.vocabulary import vocabulary

_HEADING = re.compile(
    "(?:" + "|".join(f"(?P<{name}>{'|'.join(ways)})" for name, ways in vocabulary("headings").items()) + ")"
    r"(?: ?\([^()]{0,40}\)| for [\w ]{1,30}?)?[*_ ]{0,4}(?:[:：]|[-–—] |[^\w(]{0,9}$)[*_ ]{0,4}",
    re.IGNORECASE,
)


def split_heading(text: str) -> tuple[str, str]:
    """The section of `headings.toml` that the text opens with, or "", and the text after the heading."""
    found = _HEADING.match(text)
    return (found.lastgroup or "", text[found.end() :].strip()) if found else ("", text)


def section_of(heading: str) -> str:
    """The section that text known to be a heading opens, or "". More words may follow the section's own."""
    words = re.sub(r"^\W+", "", heading).split()[:8]
    return next(filter(None, (split_heading(" ".join(words[:n]))[0] for n in range(len(words), 0, -1))), "")
