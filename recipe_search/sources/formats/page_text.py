"""A web page without recipe markup, as the Markdown that its headings, lists and paragraphs make."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from recipe_search.sources.formats.documents import as_markdown
from recipe_search.text.headings import split_heading
from recipe_search.text.words import normalise

_FURNITURE = "//script | //style | //nav | //footer | //button | //select | //template | //noscript | //svg"
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = (
    *_HEADINGS,
    "p",
    "li",
    "div",
    "tr",
    "dt",
    "dd",
    "br",
    "ul",
    "ol",
    "table",
    "section",
    "article",
    "header",
)
_START, _TEXT = "\ue000", "\ue001"  # private characters, put around each block's mark
_TITLE_PARTS = re.compile(r" [|·•»–—-]+ |: ")
_CHAT = re.compile(r"(?i)(?:why|what|how|about|can|is|do|tips)\b|.*\?$")
_SITE_HEADINGS = (
    "//*[self::h1 or self::h2][a[@href='/' or @rel='home'] or contains(@class, 'site') "
    "or contains(@class, 'logo') or (ancestor::*[self::header or @id='header' or @role='banner'] "
    "and not(ancestor::article or ancestor::main))]"
)


class _Block(NamedTuple):
    mark: str
    text: str


def page_as_markdown(page: Any) -> str:
    """The text from the recipe's title on, or "" if the page has no heading for ingredients."""
    of_the_site = {" ".join(heading.text_content().split()) for heading in page.xpath(_SITE_HEADINGS)}
    of_the_site.update(page.xpath("//meta[@property='og:site_name']/@content"))
    stated = page.xpath("string(//meta[@property='og:title']/@content)") or page.findtext(".//title") or ""
    blocks = list(_blocks(page))
    lists = [at for at, block in enumerate(blocks) if _opens_ingredients(block.text)]
    if not lists:
        return ""
    titles = [
        at
        for at, block in enumerate(blocks[: lists[0]])
        if block.mark.startswith("#") and not split_heading(block.text)[0]
    ]
    parts = [part for part in _TITLE_PARTS.split(stated.strip()) if part not in of_the_site]
    named = set(map(normalise, parts))
    level = len(blocks[lists[0]].mark) if blocks[lists[0]].mark.startswith("#") else 7

    def merit(at: int) -> tuple[bool, bool, bool, bool, int]:
        """The site's name is usually the first heading, and the recipe's the last to outrank the list."""
        mark, text = blocks[at]
        is_chat = bool(_CHAT.match(text))
        return text not in of_the_site, normalise(text) in named, not is_chat, len(mark) < level, at

    start = max(titles, key=merit, default=0)
    if titles and (blocks[start].text not in of_the_site or not any(parts)):
        title, body = blocks[start].text, blocks[start + 1 :]
        own = blocks[start].mark
    else:
        title, body, own = next(iter(parts), ""), blocks[start + bool(titles) :], ""
    # Further recipes stand at the title's level, and everything else below it.
    marks = ("#" if mark == own and len(lists) > 1 else "##" if mark == "#" else mark for mark, _ in body)
    lines = (f"{mark} {as_markdown(text)}".strip() for mark, (_, text) in zip(marks, body, strict=True))
    return "\n\n".join([f"# {as_markdown(title)}" if title else "", *lines])


def count_lists(page: Any) -> int:
    """How many different lists stand under a plain heading for ingredients."""
    lists = (
        heading.xpath("string(following::li[1])")
        for heading in page.iter(*_HEADINGS)
        if heading.text_content().strip(" :\n\t").lower() == "ingredients"
    )
    return len(set(map(normalise, lists)))


def _opens_ingredients(text: str) -> bool:
    return split_heading(text[:200])[0] == "ingredients"


def _blocks(page: Any) -> Iterator[_Block]:
    """All the text that a browser shows, cut wherever it would start a line."""
    for unwanted in page.xpath(f"{_FURNITURE} | //head"):
        unwanted.drop_tree()
    for element in page.iter(*_BLOCKS, "td", "th"):
        if element.tag in ("td", "th"):
            element.tail = f" {element.tail or ''}"
        elif element.tag in ("li", "br") or next(element.iterancestors("li", *_HEADINGS), None) is None:
            element.text = f"{_START}{_mark(element)}{_TEXT}{element.text or ''}"
            element.tail = f"{_START}{_TEXT}{element.tail or ''}"
        else:
            element.text = f" {element.text or ''}"
    for piece in page.text_content().split(_START):
        mark, _, text = piece.rpartition(_TEXT)
        if text := " ".join(text.split()):
            yield _Block(mark, text)


def _mark(element: Any) -> str:
    if element.tag in _HEADINGS:
        return "#" * int(element.tag[1])
    if element.tag == "li":
        return "1." if element.getparent().tag == "ol" else "-"
    return ""
