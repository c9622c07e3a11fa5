"""Parse Markdown into headings, list items and paragraphs, and note its links to other notes."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import Any, NamedTuple
from urllib.parse import unquote

from recipe_search.sources.free_text.lines import count_foods
from recipe_search.sources.free_text.outline import Block, is_label
from recipe_search.sources.notebooks.dialects import WIKI
from recipe_search.sources.notebooks.times import is_fact_label
from recipe_search.sources.records.columns import field_of
from recipe_search.sources.records.leftovers import with_further_food
from recipe_search.sources.records.values import without_html
from recipe_search.text.headings import split_heading

_CHECKBOX = re.compile(r"^(?:\[[ xX]\]|[•▢□])\s*")
_HTML_BLOCK = re.compile(r"<(h[1-6]|summary|li|tr)\b[^<>]*>", re.I)
_NOT_SHOWN = re.compile(r"<(script|style)\b.*|!\[[^\[\]]{0,200}\]\([^()]{0,500}\)", re.I | re.S)
_NOTE = re.compile(
    rf"{WIKI}.+|(?![a-z]+:|#|//|www\.)[^?#]*?(?:\.(?:md|markdown|cook|html)|/[\w-]+/?|^[\w-]+)(?:#.*)?", re.I
)


class NoteLink(NamedTuple):
    """A link to another note, and the block's text that it stands in."""

    text: str
    label: str
    target: str
    is_wiki: bool


def parse_markdown(text: str) -> tuple[list[Block], list[NoteLink]]:
    tokens = _parser().parse(text)
    links = [link for token in tokens if token.type == "inline" for link in _links(token)]
    return list(_blocks(tokens)), links


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table")


def _blocks(tokens: list[Any]) -> Iterator[Block]:
    lists: list[str] = []
    rows: list[list[str]] = []
    is_among_steps = False
    for at, (before, token) in enumerate(zip([None, *tokens], tokens, strict=False)):
        if token.type.endswith("_list_open"):
            lists.append(token.type)
        elif token.type.endswith("_list_close"):
            lists.pop()
        elif token.type == "tr_open":
            rows.append([])
        elif token.type == "table_close":
            yield from _table(rows)
            rows = []
        elif token.type in ("code_block", "fence"):
            lines = (line.strip(" \t-*") for line in token.content.split("\n"))
            yield from (Block("paragraph", line) for line in lines if line)
        elif token.type == "html_block":
            yield from _html(token.content)
        elif token.type == "inline" and before:
            written = _plain_lines(token)
            if written and (section := split_heading(written[0][:60].lstrip("# "))[0]):
                is_among_steps = section != "ingredients"
            if before.type in ("td_open", "th_open"):
                rows[-1].append(" ".join(written) + ":" * _is_a_row_of_one_name(tokens, at))
            elif before.type == "heading_open" and len(written) == 1:
                is_part = split_heading(re.sub(r"^\W+", "", written[0])) in (
                    ("ingredients", ""),
                    ("steps", ""),
                )
                yield Block("heading", written[0], max(int(before.tag[1]), 1 + is_part))
            elif (
                len(written) == 1 and lists and not (is_among_steps or section) and _heads_a_group(tokens, at)
            ):
                yield Block("paragraph", f"{written[0].rstrip(':')}:")
            elif written and lists:
                yield from _item("number" if lists[-1] == "ordered_list_open" else "bullet", written)
            elif written:
                yield from _paragraph(written, token.content)


def _heads_a_group(tokens: list[Any], at: int) -> bool:
    """Whether a list's item is a short name such as "Crust", with measured lines nested under it."""
    name, (_, nested, *below) = tokens[at].content, tokens[at + 1 : at + 12]
    if nested.type != "bullet_list_open" or not re.fullmatch(r"[^\d¼-¾\[,]{1,30}", name):
        return False
    items = [token.content for token in below if token.type == "inline" and token.level > tokens[at].level]
    return len(items) > 1 and all(
        _CHECKBOX.sub("", item)[:1].isnumeric() and count_foods(item) for item in items
    )


def _is_a_row_of_one_name(tokens: list[Any], at: int) -> bool:
    """Whether a cell is a group's name: in bold, first in its row, and with nothing beside it."""
    if tokens[at - 2].type != "tr_open" or not re.fullmatch(r"\*\*[^*:\d]{1,40}\*\*", tokens[at].content):
        return False
    beside = list(takewhile(lambda token: token.type != "tr_close", tokens[at + 2 : at + 30]))
    return bool(beside) and not any(token.content for token in beside)


def _plain_lines(token: Any) -> list[str]:
    """The words without their markup. Only a line that gives the source keeps its link's address."""
    pieces: list[str] = []
    is_row_of_chips = re.fullmatch(r"`[^`]{1,25}`(?: `[^`]{1,25}`)+", token.content)
    for child in token.children:
        if child.type in ("softbreak", "hardbreak") or child.content.lower().startswith(("<br", "<li")):
            pieces.append("\n")
        elif child.type == "code_inline" and is_row_of_chips:
            pieces.append(f"{child.content} |")
        elif child.type in ("text", "code_inline"):
            pieces.append(child.content.replace("\xa0", " "))
        elif child.type == "html_inline":
            pieces.append(without_html(child.content))
        elif child.type == "link_open" and child.attrs["href"].startswith("http"):
            label = "".join(pieces[-4:]).rpartition("\n")[2]
            pieces += [f"{child.attrs['href']}\0"] if field_of(label) in ("source", "url") else []
    lines = (line.partition("\0")[0].strip() for line in "".join(pieces).split("\n"))
    return list(filter(None, (_CHECKBOX.sub("", line) for line in lines)))


def _links(token: Any) -> Iterator[NoteLink]:
    address, label, text = "", "", ""
    for child in token.children:
        if child.type == "link_open":
            address, label = child.attrs["href"], ""
        elif child.type == "link_close" and _NOTE.fullmatch(address[:500]):
            target = unquote(address.removeprefix(WIKI).partition("#")[0]).rstrip("/").removesuffix(".html")
            text = text or " ".join(_plain_lines(token))
            yield NoteLink(text, label.strip(), target, address.startswith(WIKI))
        elif address:
            label += child.content


def _table(rows: list[list[str]]) -> Iterator[Block]:
    """A row is a line of a list. The header is one too if it names food, and else may label the facts."""
    header, *body = rows
    if len(body) == 1 and _labels_facts(header):
        yield from (
            Block("paragraph", f"{label}: {cell}") for label, cell in zip(header, body[0], strict=False)
        )
        return
    is_data = is_fact_label(header[0]) or with_further_food([" ".join(header)], ())
    for cells in rows if is_data else body:
        if len(cells) == 2 and is_fact_label(cells[0]):
            yield Block("paragraph", f"{cells[0].rstrip(':')}: {cells[1]}")
        elif text := " ".join(filter(None, cells)):
            yield Block("paragraph" if text == cells[0] and text.endswith(":") else "bullet", text)


def _labels_facts(header: list[str]) -> bool:
    labels = sum(map(is_fact_label, header))
    return labels > len(header) / 2 or (labels > 0 and not any(map(_names_a_part, header)))


def _names_a_part(cell: str) -> bool:
    return (
        not cell
        or field_of(cell) in ("ingredients", "steps")
        or bool(re.search(r"\d", cell))
        or count_foods(cell) > 0
    )


def _html(markup: str) -> Iterator[Block]:
    pieces = ["", *_HTML_BLOCK.split(re.sub(r"(?i)</(?:t[dh]|dt)>\s*", " ", _NOT_SHOWN.sub("", markup)))]
    for tag, inner in zip(map(str.lower, pieces[::2]), pieces[1::2], strict=True):
        text = without_html(re.sub(r"(?i)</?(?:details|summary)>", "\n", inner))
        for at, line in enumerate(filter(None, text.split("\n"))):
            if at or not tag:
                yield Block("paragraph", line)
            elif tag in ("li", "tr"):
                yield Block("bullet", line)
            else:
                yield Block("heading", line, 2 if tag == "summary" else int(tag[1]))


def _item(kind: Any, lines: list[str]) -> Iterator[Block]:
    """An item may be wrapped over lines, and a label straight below it is parsed as one of them."""
    end = next((at for at, line in enumerate(lines) if at and is_label(Block("paragraph", line))), len(lines))
    text = " ".join(lines[:end])
    is_outline = split_heading(text[:60]) in (("ingredients", ""), ("steps", ""), ("notes", ""))
    yield Block("heading", text) if is_outline else Block(kind, text)
    yield from (Block("paragraph", line) for line in lines[end:])


def _paragraph(lines: list[str], markup: str) -> Iterator[Block]:
    """A line in bold is a heading, but for an amount. Lines stay apart, unless they are wrapped prose."""
    if len(lines) == 1 and re.fullmatch(r"(\*\*|__)[^*_:\d¼-¾][^*_:]{0,60}:?\1:?", markup):
        yield Block("heading", lines[0])
    elif lines[-1].endswith(".") and all(map(_runs_on, lines, lines[1:])):
        yield Block("paragraph", " ".join(lines))
    else:
        yield from (Block("paragraph", line) for line in lines)


def _runs_on(line: str, following: str) -> bool:
    is_fact = ":" in line[:25] or ":" in following[:25] or is_label(Block("paragraph", following))
    return not (line[0].isdigit() or is_fact) and (
        len(line) > 50 or (line.count(" ") > 2 and following[0].islower())
    )
