"""A document with real headings and lists: each of its recipes, handed to the reader of free text."""

from dataclasses import replace
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from recipe_search.recipe import UNTITLED, Recipe
from recipe_search.sources.free_text.lines import Part, TextLine, count_foods
from recipe_search.sources.free_text.reader import read_free_text
from recipe_search.text.headings import KINDS_OF_NOTE, section_of, split_heading

_LABEL_LEVEL = 7
_STATED = ("name", "ingredients", "steps", "description", "tags", "notes", "other_text")


class Block(NamedTuple):
    kind: Literal["heading", "bullet", "number", "paragraph"]
    text: str
    level: int = _LABEL_LEVEL


def outline_records(blocks: list[Block]) -> list[dict[str, Any]]:
    """A record for each recipe that has an ingredients heading with something under it."""
    blocks = [Block("heading", block.text) if is_label(block) else block for block in blocks]
    read = (read_free_text(*_titled(part), marked_up=True) for part in _recipes(blocks))
    return [_record(recipe, facts) for recipe, facts in read if recipe.ingredients]


def _record(recipe: Recipe, facts: dict[str, str]) -> dict[str, Any]:
    """The recipe as a record whose labelled facts are still to be read, as a table's cells are."""
    stated = ((field, getattr(recipe, field)) for field in _STATED)
    return {field: value for field, value in stated if value and value != UNTITLED} | facts


def is_label(block: Block) -> bool:
    """Whether a plain line such as "Ingredients:" serves as a heading."""
    if block.kind != "paragraph" or len(block.text) > 50:
        return False
    section, rest = split_heading(block.text)
    return block.text.endswith(":") or (
        section in ("ingredients", "steps", "notes", *KINDS_OF_NOTE) and not rest
    )


def _section(block: Block) -> str:
    """The part of a recipe that a heading opens, or "". A first-level one may be a title: "Beef tips"."""
    if block.kind != "heading" or (block.level == 1 and len(block.text.split()) > 1):
        return ""
    section = section_of(block.text)
    return "" if section == "notes" and count_foods(block.text.partition(" ")[0]) else section


def _recipes(blocks: list[Block]) -> list[list[Block]]:
    """Cut a cookbook at the level of heading that has several whole recipes under it."""
    for level in (1, 2, 3):
        starts = [at for at, block in enumerate(blocks) if block.level == level and not _section(block)]
        sections = [
            set(map(_section, blocks[start:end])) for start, end in pairwise([0, *starts, len(blocks)])
        ]
        whole = [start for start, found in zip(starts, sections[1:], strict=True) if "ingredients" in found]
        with_steps = sum(found >= {"ingredients", "steps"} for found in sections)
        if len(whole) > 1 and "ingredients" not in sections[0] and (level == 1 or with_steps > 1):
            return [blocks[start:end] for start, end in pairwise([*whole, len(blocks)])]
    return [blocks]


def _titled(blocks: list[Block]) -> tuple[str, list[TextLine]]:
    """The first heading before the recipe's parts, or else a short first line; and the other lines."""
    lines = list(map(_line, blocks))
    opening = lines[: next((at for at, line in enumerate(lines) if line.heading), len(lines))]
    titles = [line for line in opening if 0 < line.level < _LABEL_LEVEL]
    titles += [line for line in opening if not (line.level or line.facts)][:1]
    if not titles or (not titles[0].level and len(titles[0].text) >= 80):
        return "", lines
    return titles[0].text, [line for line in lines if line is not titles[0]]


def _line(block: Block) -> TextLine:
    is_item = block.kind in ("bullet", "number")
    line = TextLine(block.text, is_item, None, count_foods(block.text), numbered=block.kind == "number")
    if block.kind != "heading":
        return line
    if section := _section(block):
        is_kept = split_heading(block.text.lstrip("*_ "))[0] in KINDS_OF_NOTE
        return replace(line, text=block.text if is_kept else "", heading=Part(section), level=block.level)
    return replace(line, level=block.level)
