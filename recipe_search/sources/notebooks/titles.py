"""What a note is called, where its recipes start, and whether it is only a list of other notes."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import Literal
from urllib.parse import unquote

from recipe_search.sources.free_text.facts import labelled_facts
from recipe_search.sources.free_text.lines import count_foods
from recipe_search.sources.free_text.outline import Block, is_label
from recipe_search.sources.notebooks.blocks import NoteLink
from recipe_search.sources.notebooks.times import with_plain_facts
from recipe_search.sources.notebooks.wording import says
from recipe_search.sources.records.columns import is_named
from recipe_search.text.durations import DURATION
from recipe_search.text.headings import section_of, split_heading
from recipe_search.text.words import key_set, words

Trust = Literal["name", "first line", "either"]
"""Where the title of a note without a heading is likelier: in the file's name, or on its first line."""

_TITLE_LIKE = re.compile(r"[^\W\d_](?:\S* ){0,9}\S*(?<![.:,;!?])")
_HASHTAGS = re.compile(r"(?: #[^\W\d][\w/-]*+)++$")
_LABELLED_TITLE = re.compile(
    r"(?:(?:from|to|cc|sent|date): .*\n){0,6}"
    r"(?:subject|recipe): (?:(?:re|fwd?): )*(?P<title>[^,\n]{3,80})\n(?=from |to:|date:|\n)",
    re.I,
)
_TIME_AFTER_TITLE = re.compile(rf"\A([^\W\d][^\d\n.:]{{2,60}}) [-–—] ({DURATION})!?(?=\n\n)")
_AMOUNT = re.compile(r"\W{0,2}[\d¼-¾⅐-⅞]+(?![\w-]* (?:minute|ingredient))")


def file_title(path: PurePosixPath) -> str:
    """The file's name, or its folder's for one such as "Dal/index.md"."""
    is_generic = path.stem.lower() in ("index", "readme", "recipe") and path.parent.name
    return path.parent.name if is_generic else _own_name(path)


def _own_name(path: PurePosixPath) -> str:
    """Without the namespace that Logseq puts before it, or the id that Notion puts after it."""
    return re.sub(r"^.+___(?=.)| [0-9a-f]{32}$", "", unquote(path.stem))


def is_housekeeping(path: PurePosixPath, lines: Iterable[str]) -> bool:
    """Whether a file's name says that it is a shopping list, a diary or the like, and its lines agree."""
    name = re.sub(r"[_-]", " ", _own_name(path))
    if says(name, "boilerplate"):
        return True
    if not says(name, "no_recipe"):
        return False
    lines = list(lines)
    may_be_any = name[0].isdigit() or name.lower() == "index"
    is_measured = sum(bool(_AMOUNT.match(re.sub(r"^\d+\. ", "", line))) for line in lines) > 1
    parts = {section_of(line[:80]) for line in lines}
    is_plainly_headed = any(split_heading(line[:80])[0] == "ingredients" for line in lines)
    is_headed = "steps" in parts or ("ingredients" in parts and (is_measured or is_plainly_headed))
    return not (is_headed or (may_be_any and is_measured))


def with_title_first(text: str) -> str:
    """Plain text from its title on, without the date or the e-mail's header above that."""
    text = re.sub(r"\A\s*+\d{1,4}[/.-]\d\d?[/.-]\d{2,4} *\n", "", text)
    text = _TIME_AFTER_TITLE.sub(r"\1\nTotal time: \2", text)
    if found := _LABELLED_TITLE.match(text):
        rest = re.sub(r"(?i)^from the kitchen of:?", "Source:", text[found.end() :])
        return f"{found['title']}\n\n{rest}"
    return text


def titled(blocks: list[Block], name: str, trust: Trust) -> list[Block]:
    """The blocks from their title on. Many apps keep the title in the file's `name` alone."""
    opening = blocks[: next((at for at, block in enumerate(blocks) if _part(block)), len(blocks))]
    for at, block in enumerate(opening):
        if block.kind == "heading" and block.level == 1:
            title = name if name and says(block.text, "no_title") and " " not in block.text else block.text
            return [*_title_and_facts(title), *blocks[:at], *blocks[at + 1 :]]
    first = next(
        (block for block in opening if not labelled_facts(block.text) and block.text[0] != "#"), None
    )
    if not name or (first and _is_title(first, name, trust) and not _heads_a_list(first, blocks, name)):
        return blocks
    if any(block.kind == "heading" and _shares_a_word(block.text, name) for block in opening):
        return blocks
    return [Block("heading", name, 1), *blocks]


def _title_and_facts(heading: str) -> list[Block]:
    """The heading without its tags or "Recipe:", and below it any time or servings from its brackets."""
    title = re.sub(r"(?i)^recipe: (?=\w)", "", _HASHTAGS.sub("", heading))
    if found := re.fullmatch(r"(.{3,100}) \(([^()]{4,60})\)", title):
        facts = list(with_plain_facts([Block("paragraph", found[2])]))
        if all(labelled_facts(fact.text) for fact in facts):
            return [Block("heading", found[1], 1), *facts]
    return [Block("heading", title, 1)]


def _is_title(block: Block, name: str, trust: Trust) -> bool:
    if says(block.text, "no_title") or is_named(block.text, "parts"):
        return False
    if block.kind == "heading":
        return not is_label(block._replace(kind="paragraph"))
    if block.kind != "paragraph" or trust == "name" or not _TITLE_LIKE.fullmatch(block.text[:100]):
        return False
    is_a_dish = block.text.istitle() or (block.text.count(" ") < 5 and count_foods(block.text) > 0)
    return trust == "first line" or is_a_dish or says(name, "no_name") or _shares_a_word(block.text, name)


def _heads_a_list(block: Block, blocks: list[Block], name: str) -> bool:
    """Whether it is the writer's own word for the ingredients, as "Stuff" is beside "Method"."""
    below = blocks[blocks.index(block) + 1 :]
    parts = [other for other in below if other.kind == "heading"]
    return (
        bool(parts and below[0].kind == "bullet" and parts[0].level == block.level)
        and _part(parts[0]) == "steps"
        and not (count_foods(block.text) or says(name, "no_name"))
    )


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


def is_contents_page(blocks: Sequence[Block], links: Sequence[NoteLink], is_likely: bool) -> bool:
    """Whether a note lists other notes, and has neither a recipe's headings nor amounts."""
    labels = {link.label for link in links}
    for block in blocks:
        is_entry = not labels.isdisjoint((block.text, re.split(r" [-–—] ", block.text)[0]))
        is_measured = block.kind == "bullet" and _AMOUNT.match(block.text) and not is_entry
        if is_measured or _part(block) == "steps" or block.text.strip(": ").lower() == "ingredients":
            return False
    leading = [link for link in links if link.text.lstrip(" -–").startswith(link.label)]
    listed = sum(block.kind in ("bullet", "number") for block in blocks)
    return is_likely or (len(leading) > 1 and 2 * len(leading) > listed)
