"""Markdown and plain text: by their headings where they have some, and otherwise as a paste."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from recipe_search.limits import TEXT_BYTES
from recipe_search.recipe import UNTITLED
from recipe_search.sources.formats.front_matter import split_front_matter
from recipe_search.sources.free_text.facts import labelled_facts
from recipe_search.sources.free_text.outline import Block, is_label, outline_records
from recipe_search.sources.records.columns import Columns, field_of
from recipe_search.sources.records.fields import pasted_fields
from recipe_search.sources.source import Found, Record, Source

_SEVERAL = (
    "it was read as {count} recipes. If they are parts of one, put them under a single Ingredients heading."
)
_PLAIN = {"heading": "\n{}", "bullet": "- {}", "number": "1. {}", "paragraph": "{}"}
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_CHECKBOX = re.compile(r"^(?:\[[ xX]\]|[•▢□])\s*")


def read_text(source: Source, columns: Columns) -> Found:
    front, body = split_front_matter(source.text(TEXT_BYTES))
    is_markdown = source.suffix in (".md", ".markdown") or front or re.search(r"^#{1,3} ", body, re.M)
    blocks = list(_blocks(body)) if is_markdown else []
    records = outline_records(blocks)
    if len(records) > 1:
        if blocks[0].text != records[0].get("name"):
            yield source.problem(_SEVERAL.format(count=len(records)), skipped=False)
        yield from map(Record, records)
        return

    if records:
        record = records[0]
    elif "ingredients" in columns.layout(tuple(front)):
        record = {"steps": [block.text for block in blocks if block.kind != "heading"]}
    else:
        record = _pasted("\n".join(_PLAIN[block.kind].format(block.text) for block in blocks) or body)
    stated = {field_of(key) for key, value in front.items() if value} - {"tags"}
    record = _merge(front, {key: value for key, value in record.items() if field_of(key) not in stated})
    if not any(field_of(key) == "name" and value for key, value in record.items()):
        record["name"] = source.path.stem if source.suffix else UNTITLED
    yield Record(record)


def _pasted(text: str) -> dict[str, Any]:
    """A paste has no use for a source or a rating, but a collection has."""
    facts = (fact for line in text.split("\n") for fact in labelled_facts(line).items())
    stated = {field_of(k): v for k, v in facts if field_of(k) in ("url", "source", "rating", "calories")}
    return stated | pasted_fields(text)


def _merge(front: dict[str, Any], record: dict[str, Any]) -> dict[str, Any]:
    """Both may have tags, and neither's should be lost."""
    return front | {f"{key} (2)" if front.get(key) else key: value for key, value in record.items()}


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table")


def _blocks(text: str) -> Iterator[Block]:
    tokens = _parser().parse(_WIKI_LINK.sub(r"\1", text))
    lists: list[str] = []
    cells: list[str] = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type.endswith("_list_open"):
            lists.append(token.type)
        elif token.type.endswith("_list_close"):
            lists.pop()
        elif token.type == "tr_close" and cells:
            yield Block("bullet", " ".join(filter(None, cells)))
            cells = []
        elif token.type in ("code_block", "fence"):
            yield from (
                Block("paragraph", line.strip(" \t-*")) for line in token.content.split("\n") if line.strip()
            )
        elif token.type == "inline" and before and (lines := _plain_lines(token)):
            if before.type == "td_open":
                cells += lines
            elif before.type == "heading_open" and len(lines) == 1:
                yield Block("heading", lines[0], int(before.tag[1]))
            elif lists:
                yield from _item("number" if lists[-1] == "ordered_list_open" else "bullet", lines)
            elif before.type != "th_open":
                yield from _paragraph(lines, token.content)


def _plain_lines(token: Any) -> list[str]:
    """The words without their markup. Only a line that gives the source keeps its link's address."""
    pieces = []
    for child in token.children:
        if child.type in ("softbreak", "hardbreak"):
            pieces.append("\n")
        elif child.type in ("text", "code_inline"):
            pieces.append(child.content)
        elif child.type == "link_open" and field_of("".join(pieces[-4:]).rpartition("\n")[2]) in (
            "source",
            "url",
        ):
            pieces.append(f"{child.attrs['href']}\0")
    lines = (line.partition("\0")[0].strip() for line in "".join(pieces).split("\n"))
    return list(filter(None, (_CHECKBOX.sub("", line) for line in lines)))


def _item(kind: Any, lines: list[str]) -> Iterator[Block]:
    """An item may be wrapped over lines, and a label straight below it is parsed as one of them."""
    end = next((at for at, line in enumerate(lines) if at and is_label(Block("paragraph", line))), len(lines))
    yield Block(kind, " ".join(lines[:end]))
    yield from (Block("paragraph", line) for line in lines[end:])


def _paragraph(lines: list[str], markup: str) -> Iterator[Block]:
    """A line in bold is a heading. Lines stay apart, unless they are one wrapped run of prose."""
    if len(lines) == 1 and re.fullmatch(r"(\*\*|__)[^*_:]{1,60}:?\1:?", markup):
        yield Block("heading", lines[0])
    elif lines[-1].endswith(".") and all(map(_runs_on, lines, lines[1:])):
        yield Block("paragraph", " ".join(lines))
    else:
        yield from (Block("paragraph", line) for line in lines)


def _runs_on(line: str, following: str) -> bool:
    return not line[0].isdigit() and (len(line) > 50 or (line.count(" ") > 2 and following[0].islower()))
