"""What a note is called, where its recipes start, and whether it is only a list of other notes."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from recipe_search.sources.free_text.facts import labelled_facts
from recipe_search.sources.free_text.outline import Block, is_label
from recipe_search.sources.notebooks.blocks import NoteLink
from recipe_search.sources.notebooks.wording import says
from recipe_search.sources.records.columns import is_named
from recipe_search.text.headings import section_of, split_heading
from recipe_search.text.words import key_set, words

_TITLE_LIKE = re.compile(r"[^\W\d_](?:\S* ){0,9}\S*(?<![.:,;!?])")
_AMOUNT = re.compile(r"\W{0,2}[\d¼-¾⅐-⅞]+(?![\w-]* (?:minute|ingredient))")


def file_title(path: PurePosixPath) -> str:
    """The file's name, or its folder's for one such as "Dal/index.md"."""
    return (
        path.parent.name
        if path.stem.lower() in ("index", "readme", "recipe") and path.parent.name
        else path.stem
    )


def titled(blocks: list[Block], name: str, links: Sequence[NoteLink]) -> list[Block]:
    """The blocks from their title on. Many apps keep the title in the file's `name` alone."""
    opening = blocks[: next((at for at, block in enumerate(blocks) if _part(block)), len(blocks))]
    for at, block in enumerate(opening):
        if block.kind == "heading" and block.level == 1 and says(block.text, "no_title") and name:
            return [block._replace(text=name), *blocks[:at], *blocks[at + 1 :]]
        if block.kind == "heading" and block.level == 1:
            return blocks
    first = next(
        (block for block in opening if not labelled_facts(block.text) and block.text[0] != "#"), None
    )
    is_link = first and first.kind != "heading" and any(link.text == first.text for link in links)
    if not name or (first and not is_link and _is_title(first, name)):
        return blocks
    if any(block.kind == "heading" and _shares_a_word(block.text, name) for block in opening):
        return blocks
    return [Block("heading", name, 1), *blocks]


def _is_title(block: Block, name: str) -> bool:
    if says(block.text, "no_title") or is_named(block.text, "parts"):
        return False
    if block.kind == "heading":
        return not is_label(block._replace(kind="paragraph"))
    is_short = block.kind == "paragraph" and bool(_TITLE_LIKE.fullmatch(block.text[:100]))
    return is_short and (says(name, "no_name") or block.text.istitle() or _shares_a_word(block.text, name))


def _shares_a_word(text: str, name: str) -> bool:
    mine, its = (key_set(" ".join(word for word in words(side) if len(word) > 2)) for side in (text, name))
    return 2 * len(mine & its) >= max(1, len(mine))


def _part(block: Block) -> str:
    """The part of a recipe that a block opens, or ""."""
    if block.kind == "heading":
        is_title = block.level == 1 and " " in block.text  # "Beef tips"
        return "" if is_title else section_of(block.text)
    return split_heading(block.text[:100])[0] if block.kind != "number" and block.text[0] != "#" else ""


def whole_recipes(blocks: Sequence[Block]) -> list[int | None]:
    """For each list of ingredients that follows another recipe's steps, where its title is, if anywhere."""
    starts: list[int | None] = []
    steps_at, is_listed = None, False
    for at, block in enumerate(blocks):
        if (part := _part(block)) == "steps" and is_listed:
            steps_at = at
        elif part == "ingredients":
            if steps_at is not None:
                starts.append(_title_before(blocks, steps_at + 2, at))
            steps_at, is_listed = None, True
    return starts


def _title_before(blocks: Sequence[Block], start: int, end: int) -> int | None:
    """None for "Sauce" or "For the topping", which are parts of the dish before."""
    for at in reversed(range(max(start, end - 12), end)):
        kind, text, _ = blocks[at]
        is_line = kind in ("heading", "paragraph") and text[0].isupper() and _TITLE_LIKE.fullmatch(text[:100])
        if is_line and not (_part(blocks[at]) or labelled_facts(text) or re.search(r"\d", text[-12:])):
            is_part = says(text, "no_title") or is_named(text.split()[-1], "parts")
            return None if is_part else at
    return None


def is_contents_page(blocks: Sequence[Block], links: Sequence[NoteLink], has_query: bool) -> bool:
    """Whether a note lists other notes, and has neither a recipe's headings nor amounts."""
    labels = {link.label for link in links}
    for block in blocks:
        is_measured = block.kind == "bullet" and _AMOUNT.match(block.text) and block.text not in labels
        if is_measured or _part(block) == "steps" or block.text.strip(": ").lower() == "ingredients":
            return False
    leading = [link for link in links if link.text.lstrip(" -–").startswith(link.label)]
    listed = sum(block.kind in ("bullet", "number") for block in blocks)
    return has_query or (len(leading) > 1 and 2 * len(leading) > listed)
