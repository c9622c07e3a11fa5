"""Markdown and plain text: by their headings where they have some, and otherwise as a paste."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise

from recipe_search.limits import TEXT_BYTES
from recipe_search.recipe import UNTITLED, Passage
from recipe_search.sources.batch import Link
from recipe_search.sources.formats.cooklang import is_cooklang, read_cooklang
from recipe_search.sources.formats.front_matter import split_front_matter
from recipe_search.sources.free_text.facts import labelled_facts
from recipe_search.sources.free_text.outline import Block, outline_records
from recipe_search.sources.linked_recipes import is_suggestion
from recipe_search.sources.notebooks import dialects
from recipe_search.sources.notebooks.blocks import NoteLink, parse_markdown
from recipe_search.sources.notebooks.front_times import summed_minutes
from recipe_search.sources.notebooks.times import only_times, stated_minutes, told_minutes, with_plain_facts
from recipe_search.sources.notebooks.titles import (
    Trust,
    file_title,
    is_contents_page,
    is_housekeeping,
    titled,
    whole_recipes,
    with_title_first,
)
from recipe_search.sources.notebooks.wording import says
from recipe_search.sources.problem import UnreadableError
from recipe_search.sources.records.columns import Columns, field_of
from recipe_search.sources.records.fields import pasted_fields
from recipe_search.sources.records.leftovers import with_further_food
from recipe_search.sources.records.lists import ingredient_lines
from recipe_search.sources.records.values import Object, is_nothing, text_of
from recipe_search.sources.source import Found, Record, Source
from recipe_search.text.headings import split_heading

_SEVERAL = "it was read as {} recipes. If they are parts of one, put them under a single Ingredients heading."
_MERGED = (
    "it has {} lists of ingredients with their own steps, read as one recipe. "
    "If they are several, give each a title."
)
_PLAIN = {"heading": "\n{}", "bullet": "- {}", "number": "1. {}", "paragraph": "{}"}
_MOST_COMPARED = 500
_ADDRESS = re.compile(r"^(?:url|link|source): https?://\S+\n", re.I | re.M)
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f]")


def read_text(source: Source, columns: Columns) -> Found:
    front, body = split_front_matter(_ODD_SPACE.sub(" ", source.text(TEXT_BYTES)))
    is_among_others = bool(source.member) or "/" in source.file
    lines = (line.strip(" \t#*-") for line in body.split("\n"))
    is_listed = "ingredients" in columns.layout(tuple(front)) or _is_cooklang(body)
    if is_among_others and not is_listed and is_housekeeping(source.path, lines):
        raise UnreadableError("by its name it is no recipe. If it is one, rename it or give it by itself.")
    if source.suffix in (".md", ".markdown") or front or re.search(r"^#{1,3} ", body, re.M):
        return _read_markdown(source, columns, front, body)
    return _read_plain(source, body)


def _is_cooklang(body: str) -> bool:
    """A note that only quotes the syntax, in backticks, is none."""
    return is_cooklang(re.sub(r"(?<!`)`[^`\n]{1,80}`(?!`)", "", body))


def _read_plain(source: Source, text: str) -> Found:
    """What comes without a file's name was pasted, and is one recipe."""
    lines = text.split("\n")
    filled = [at for at, line in enumerate(lines) if line.strip()]
    found = whole_recipes([Block("paragraph", lines[at].strip()) for at in filled]) if source.suffix else []
    starts = [0, *(filled[at] for at in found if at is not None), len(lines)]
    yield from _doubts(source, len(starts) - 1, len(found) + 1)
    for start, end in pairwise(starts):
        row = start + 1 if len(starts) > 2 else None
        try:
            record = _pasted(with_title_first("\n".join(lines[start:end])))
            yield Record(_timed(_named(record, source)), row)
        except UnreadableError as error:
            yield source.problem(error, row)


def _read_markdown(source: Source, columns: Columns, front: Object, body: str) -> Found:
    blocks, links = parse_markdown(dialects.plain_markdown(body))
    listed = columns.layout(tuple(front)).get("ingredients", ())
    front_lines = [
        line for key in listed for line in ingredient_lines(dialects.without_wiki_links(front[key]))
    ]
    is_headed = any(split_heading(block.text[:80])[0] == "ingredients" for block in blocks)
    if not is_headed and _is_cooklang(body):
        yield from read_cooklang(source, columns)
        return
    is_index = dialects.has_query(body) or source.path.stem.lower() == "readme"
    if not front_lines and is_contents_page(blocks, links, is_index):
        raise UnreadableError("it is a list of other notes, and no recipe.")

    name = next((text_of(value) for key, value in front.items() if value and field_of(key) == "name"), "")
    name = name or (file_title(source.path) if source.suffix else "")
    blocks = titled(list(with_plain_facts(blocks)), name, _trust(source, front, body))
    records, doubts = _outlined(blocks, source)
    yield from doubts
    if len(records) > 1:
        yield from (_linked(_timed(record), links) for record in records)
        return

    record = _with_front_matter(records[0] if records else _unheaded(blocks, front_lines), front, front_lines)
    if record["ingredients"] and all(says(line, "placeholder") for line in record["ingredients"]):
        raise UnreadableError("it is a template that was not filled in.")
    commented = with_further_food(dialects.comments_in(body), record["ingredients"])
    record["other_text"] += [Passage(text, "outside", "a comment") for text in commented]
    if front_lines == record["ingredients"]:
        links += parse_markdown(dialects.plain_markdown("\n\n".join(text_of(front[key]) for key in listed)))[
            1
        ]
    yield _linked(_timed(_named(record, source)), links)


def _trust(source: Source, front: Object, body: str) -> Trust:
    """A vault names its notes by their files, and a Word document is often called anything."""
    if source.kind:
        return "first line"
    return "name" if (front or "[[" in body) and not says(source.path.stem, "no_name") else "either"


def _outlined(blocks: list[Block], source: Source) -> tuple[list[Object], Found]:
    """The recipes by their headings, or by titles that nobody marked up, and the warnings about that."""
    records, whole = outline_records(blocks), whole_recipes(blocks)
    if len(records) > 1 and blocks[0].text == records[0].get("name"):
        return records, iter(())
    if len(records) == 1 and (starts := set(whole) - {None}) and source.suffix:
        first = Block("heading", text_of(records[0].get("name")) or UNTITLED, 1)
        marked = [
            Block("heading", block.text, 1) if at in starts else block for at, block in enumerate(blocks)
        ]
        records = outline_records([first, *marked[marked[0].text == first.text :]])
    return records, _doubts(source, len(records), len(whole) + 1)


def _doubts(source: Source, read: int, lists: int) -> Found:
    if read > 1:
        yield source.problem(_SEVERAL.format(read), skipped=False)
    elif lists > 1:
        yield source.problem(_MERGED.format(lists), skipped=False)


def _unheaded(blocks: list[Block], front_lines: list[str]) -> Object:
    """A body with no heading for its ingredients is a paste, or the steps for the front matter's list."""
    title = blocks[0].text if blocks and blocks[0].level == 1 else ""
    text = "\n".join(
        "\n" * (before.kind == "bullet" and block.kind == "paragraph") + _PLAIN[block.kind].format(block.text)
        for before, block in pairwise([*blocks[:1], *blocks])
    )
    if not front_lines:
        record = _pasted(text)
        return record | {"name": title} if title else record
    if any(block.kind == "bullet" and block.text[0].isnumeric() for block in blocks):
        with suppress(UnreadableError):
            return _unheaded(blocks, [])
    facts = {label: value for block in blocks for label, value in labelled_facts(block.text).items()}
    steps = [block.text for block in blocks if block.kind != "heading" and not labelled_facts(block.text)]
    return facts | {"name": title, "steps": steps}


def _pasted(text: str) -> Object:
    """A paste has no use for a source or a rating, but a collection has."""
    lines = text.split("\n")
    facts = (fact for line in lines for fact in labelled_facts(line).items())
    stated = {field_of(k): v for k, v in facts if field_of(k) in ("url", "source", "rating", "calories")}
    fields = pasted_fields(_ADDRESS.sub("", text))
    if listed := tuple(line for line in fields["ingredients"] if not only_times(line)):
        fields["ingredients"] = listed
    steps = fields.get("steps", ())
    steps = steps[1:] if steps and only_times(steps[0])["total"] else steps
    said = {*fields["ingredients"], *(step for step in steps if "time" not in step.lower())}
    minutes = stated_minutes(line for line in lines if line.strip(" -*") not in said)
    return stated | fields | ({"minutes": minutes} if minutes else {})


def _with_front_matter(record: Object, front: Object, front_lines: list[str]) -> Object:
    """The front matter's fields win, but for the ingredients, of which it often has only the main ones."""
    front = {
        key: dialects.without_wiki_links(value)
        for key, value in front.items()
        if field_of(key) != "ingredients" and (isinstance(value, dict) or not is_nothing(text_of(value)))
    }
    stated = set(map(field_of, front)) - {"tags", ""}
    lines = list(record.get("ingredients", ()))
    lines = (
        front_lines
        if len(front_lines) > len(lines) and not any(line[0].isnumeric() for line in lines)
        else lines
    )
    lines = lines or front_lines
    displaced = [
        line
        for field in ("ingredients", *(stated & {"description", "steps", "notes"}))
        for line in text_of(record.get(field)).split("\n")
    ]
    passages = list(map(Passage, with_further_food([*front_lines, *displaced], lines)))
    # Both may have tags, and neither's should be lost.
    kept = {
        f"{key} (2)" if key in front else key: value
        for key, value in record.items()
        if field_of(key) not in stated
    }
    if front and (minutes := summed_minutes(front, record)):
        kept["total minutes"] = minutes
    return front | kept | {"ingredients": lines, "other_text": [*record.get("other_text", ()), *passages]}


def _named(record: Object, source: Source) -> Object:
    if any(field_of(key) == "name" and value for key, value in record.items()):
        return record
    return record | {"name": file_title(source.path) if source.suffix else UNTITLED}


def _timed(record: Object) -> Object:
    """Where no time is labelled, the introduction may tell it."""
    fields = {field_of(key): value for key, value in record.items() if value}
    if fields.keys() & {"minutes", "prep", "cook", "wait"}:
        return record
    minutes = told_minutes(text_of(fields.get("description")))
    return record | {"minutes": minutes} if minutes else record


def _linked(record: Object, links: list[NoteLink]) -> Record:
    return Record(record, links=tuple(_links_of(record, links)))


def _links_of(record: Object, links: list[NoteLink]) -> Iterator[Link]:
    """The links that stand in its ingredients, and in its steps unless they only suggest another dish."""
    ingredients = set(record.get("ingredients", ()))
    lines = dict.fromkeys((*record.get("ingredients", ()), *record.get("steps", ())))
    for text, label, target, is_wiki in links:
        # A block's text is usually a whole line, but a paragraph may have been cut into several.
        near = [text] if text in lines else islice(lines, _MOST_COMPARED)
        for line in near:
            if label in line and (line in text or text in line):
                if line in ingredients:
                    yield Link(line, target, may_be_food=is_wiki)
                elif not is_suggestion(line.partition(label)[0]):
                    yield Link(line, target, may_be_food=True)
