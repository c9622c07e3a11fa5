"""Read a recipe from a document's headings and lists."""

import re
from collections import defaultdict
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from recipe_search.sources.records.columns import field_of

_LABEL_LEVEL = 7
_SECTIONS = {
    "ingredients": r"(?:\w+ )?ingredients?\b|what you(?:.ll| will)? need|you(?:.ll| will) need",
    "steps": r"how to (?:make|cook)|what to do|cooking$|(?:method|instructions|directions)\b",
    "notes": r"(?:(?:recipe|top|\w+['’]s) )?(?:notes?|tips?)\b|variations?|storage|substitutions?",
    "other": r"equipment|tools|utensils|comments|reviews|related|you (?:may|might) also",
}
_FACT = re.compile(r"([^\W\d][\w ]{1,24}?)(?: ?::? ?|(?<=erves) |(?<=akes) )(.+)")
_FACTS = ("minutes", "prep", "cook", "wait", "servings", "tags", "rating", "calories", "url", "source")


class Block(NamedTuple):
    kind: Literal["heading", "bullet", "number", "paragraph"]
    text: str
    level: int = _LABEL_LEVEL


def outline_records(blocks: list[Block]) -> list[dict[str, Any]]:
    """A record for each recipe that has an ingredients heading with something under it."""
    blocks = [Block("heading", block.text) if is_label(block) else block for block in blocks]
    return [record for part in _recipes(blocks) if (record := _record(part)).get("ingredients")]


def is_label(block: Block) -> bool:
    """Whether a plain line such as "Ingredients:" serves as a heading."""
    if block.kind != "paragraph" or len(block.text) > 50:
        return False
    return block.text.endswith(":") or (
        ":" not in block.text and field_of(block.text) in ("ingredients", "steps", "notes")
    )


def _section(block: Block) -> str:
    """The part of a recipe that a heading opens, or ""."""
    if block.kind != "heading":
        return ""
    if (field := field_of(block.text)) in (
        "ingredients",
        "steps",
        "notes",
        "description",
        "nutrition",
        "tags",
        "source",
    ):
        return field
    text = re.sub(r"^\W+", "", block.text.lower())
    could_be_title = block.level == 1  # "Five ingredient brownies", "Beef tips"
    return (
        ""
        if could_be_title
        else next((name for name, words in _SECTIONS.items() if re.match(words, text)), "")
    )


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


def _record(blocks: list[Block]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    parts: dict[str, list[str]] = defaultdict(list)
    section, listed_as = "description", ""
    list_level = _LABEL_LEVEL  # of the ingredients heading, until the steps begin
    for block in blocks:
        if block.kind == "heading":
            is_first = section == "description" and "name" not in record and block.level < _LABEL_LEVEL
            if is_first and not field_of(block.text) and (block.level <= 2 or not _section(block)):
                record["name"] = block.text
                continue
            # A note may interrupt the list, and the groups after it are ingredients again.
            section = _section(block) or ("ingredients" if list_level < block.level else section)
            if _section(block) == "ingredients":
                list_level = min(list_level, block.level)
            elif section == "steps" or (section != "ingredients" and block.level <= list_level):
                list_level = _LABEL_LEVEL
        elif (block.kind == "paragraph" or section != "ingredients") and (facts := facts_in(block.text)):
            record |= facts
        else:
            if section == "ingredients":
                listed_as = listed_as or (block.kind if block.kind != "paragraph" else "")
                if _is_step(block, listed_as):
                    parts["steps"].append(block.text)
                    continue
            parts[section].append(block.text)

    if "name" not in record and parts["description"] and len(parts["description"][0]) < 80:
        record["name"] = parts["description"].pop(0)
    record.setdefault("tags", ",".join(parts.pop("tags", ())))
    return {section: lines for section, lines in parts.items() if section != "other"} | record


def facts_in(text: str) -> dict[str, str]:
    """A line such as "Prep: 10 min | Serves 4", or one of hashtags, by its labels."""
    if re.fullmatch(r"(?:#[^\W\d][\w/-]*+ ?)+", text):
        return {"keywords": text}
    found = [_FACT.fullmatch(piece.strip()) for piece in re.split(r"[|·•]", text[:500])]
    facts = {fact[1]: fact[2] for fact in found if fact and field_of(fact[1]) in _FACTS}
    is_instruction = any(
        field_of(key) in ("prep", "cook") and not re.match(r"\D{0,8}\d", v) for key, v in facts.items()
    )
    return {} if is_instruction else facts


def _is_step(block: Block, listed_as: str) -> bool:
    """Steps may follow the list of ingredients without a heading: numbered, or as sentences."""
    if block.kind == "paragraph":
        return bool(listed_as) and block.text.endswith((".", "!")) and not block.text[0].isdigit()
    return block.kind == "number" and listed_as == "bullet"
