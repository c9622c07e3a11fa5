"""Reading a recipe as people paste it. Every line kept is a piece of the paste, letter for letter."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import zip_longest

from recipe_search.errors import RecipeSearchError
from recipe_search.food.lines.choices import optional_footnote
from recipe_search.food.lines.read import read_line
from recipe_search.limits import PASTE_CHARS
from recipe_search.recipe import UNTITLED, Recipe
from recipe_search.sources.free_text.lines import Part, PastedLine, describe_line
from recipe_search.sources.free_text.lists import foods_in_prose, is_only_food, split_list
from recipe_search.sources.free_text.title import take_title
from recipe_search.text.durations import parse_minutes

_LINK = re.compile(r"<?(?:https?://|www\.)\S+|[\w.-]{1,200}\.(?:com|org|net|uk|io)(?:/\S*)?", re.IGNORECASE)
_TIME = re.compile(
    r"\b(?:(total(?: time)?|ready in)|prep\w*(?: time)?|cook\w*(?: time)?)\W{0,3}((?:\d+ ?[hm]\w* ?){1,2})",
    re.I,
)
_SERVINGS = re.compile(r"\b(?:serves|servings?|makes|feeds)\W{0,3}(\d+(?: ?[-–] ?\d+)?)", re.IGNORECASE)
_CUTS = re.compile(
    r"</?[a-z][^<>]{0,200}>|https?://\S+|(?<=\W)(?=(?:ingredients|method|directions|instructions|steps) ?:)",
    re.IGNORECASE,
)
_ONES_OWN = re.compile(r"(?:my|our|your) (?:own|home-?made|favou?rite|leftover) [^.!?]{1,60}", re.IGNORECASE)
_LONGEST_WRAPPED = 2_000

Parts = dict[Part, list[PastedLine]]


def parse_paste(text: str) -> Recipe:
    """The recipe in free text, with or without a title, headings, bullets or a story.

    A line that could be an ingredient is kept as one: to lose it could hide meat.
    """
    check_paste(text)
    written = [line.strip() for line in text.splitlines()]
    footnote = optional_footnote(written)
    name, lines = take_title(_lines([line for line in written if line != footnote]))
    parts = _sort(lines)
    listed = parts[Part.INGREDIENTS]
    if _is_a_list(parts, headed=any(line.heading is Part.INGREDIENTS for line in lines)):
        ingredients = [item for line in listed for item in split_list(line.text, alone=len(listed) < 3)]
    else:
        parts[Part.STEPS] = parts.pop(Part.STORY, []) + listed + parts[Part.STEPS]
        ingredients = foods_in_prose([line.text for line in parts[Part.STEPS]])
    if not ingredients:
        raise RecipeSearchError(
            "This does not look like a recipe: no ingredients were found. "
            "Paste the ingredient list in English, one to a line."
        )
    facts = " | ".join(line.text for line in parts[Part.CLUTTER] if line.fact)
    tags = (tag.strip() for line in parts[Part.TAGS] for tag in re.split(r"[,#|]", line.text))
    return Recipe(
        name=name or UNTITLED,
        ingredients=(*ingredients, footnote) if footnote else tuple(ingredients),
        steps=tuple(line.text for line in parts[Part.STEPS]),
        description="\n".join(line.text for line in parts[Part.STORY]),
        tags=tuple(filter(None, tags)),
        minutes=_minutes(facts),
        servings=found[1] if (found := _SERVINGS.search(facts)) else "",
        notes="\n".join(line.text for line in parts[Part.NOTES]),
    )


def check_paste(text: str) -> None:
    """Refuse a paste that is empty, too long or only a link."""
    if len(text) > PASTE_CHARS:
        raise RecipeSearchError(
            f"The text has {len(text):,} characters and the limit is {PASTE_CHARS:,}. "
            "Paste one recipe at a time."
        )
    if not text.strip():
        raise RecipeSearchError("There is no text. Paste a recipe, or just its ingredients.")
    if all(map(_LINK.fullmatch, text.split())):
        raise RecipeSearchError(
            "That is a link, and links are not opened. Copy the recipe from the page and paste it."
        )


def _lines(written: list[str]) -> list[PastedLine]:
    """Markup, a link or a heading in mid-line starts a new line. Prose that was wrapped is joined up."""
    lines: list[PastedLine] = []
    after_gap, look = False, cache(describe_line)
    for raw in written:
        pieces = (look(piece.strip()) for piece in _CUTS.split(raw))
        found = [line for line in pieces if line.text or line.heading]
        if found and after_gap:
            found[0] = replace(found[0], after_gap=True)
        elif found and lines and _runs_on(lines[-1], found[0]):
            lines[-1] = replace(lines[-1], text=f"{lines[-1].text} {found.pop(0).text}")
        lines += found
        after_gap = not raw
    return lines


def _runs_on(previous: PastedLine, line: PastedLine) -> bool:
    is_open = previous.prose and previous.text[-1] not in ".!?:)" and len(previous.text) < _LONGEST_WRAPPED
    is_item = line.bulleted or line.measured or line.heading or is_only_food(line.text)
    is_prose = line.prose or line.text.endswith(".") or len(line.text) >= 0.8 * min(len(previous.text), 35)
    return (
        is_open
        and len(previous.text) > 15
        and is_prose
        and not is_item
        and not (line.command and line.text[0].isupper())
    )


def _sort(lines: list[PastedLine]) -> Parts:
    parts: Parts = defaultdict(list)
    awaited = any(line.heading is Part.INGREDIENTS for line in lines)
    section = Part.STORY
    for line, following in zip_longest(lines, lines[1:]):
        if line.heading:
            awaited &= line.heading is not Part.INGREDIENTS
            if line.text:
                is_needed = line.heading is Part.NOTES and " need " in line.text
                parts[Part.STEPS if is_needed else line.heading].append(line)
            if not line.text or line.heading in (Part.INGREDIENTS, Part.STEPS):
                section = line.heading
            continue
        part = _part_of(line, section, awaited, started=bool(parts[Part.INGREDIENTS]))
        if part is Part.STEPS and section is Part.INGREDIENTS and _is_mid_list(line, following):
            part = section
        parts[part].append(line)
        opens_list = part is Part.INGREDIENTS and not awaited and (line.foods or line.measured)
        opens_steps = part is Part.STEPS and section is Part.INGREDIENTS and line.after_gap
        section = part if opens_list or opens_steps else section
    return parts


def _is_mid_list(line: PastedLine, following: PastedLine | None) -> bool:
    """However wordy, a line with food in it is an ingredient if the list goes straight on after it."""
    goes_on = following is not None and following.measured and not (line.after_gap or following.after_gap)
    return goes_on and line.foods > 0


def _part_of(line: PastedLine, section: Part, awaited: bool, started: bool) -> Part:
    """`awaited`: an ingredients heading is still to come. `started`: some ingredients have been seen."""
    if line.fact:
        return Part.CLUTTER
    if line.measured and line.foods and (section is not Part.CLUTTER or not (started or awaited)):
        return Part.INGREDIENTS
    if section is Part.STORY:
        if awaited or line.prose or line.aside:
            return Part.STEPS if line.command and not awaited else section
        return Part.INGREDIENTS
    if section is Part.INGREDIENTS:
        if line.aside:
            return Part.NOTES
        in_list = line.bulleted or (
            line.opens_with_food and not (line.after_gap and started) and ". " not in line.text[20:]
        )
        in_list |= not line.after_gap and bool(_ONES_OWN.fullmatch(line.text))
        return Part.STEPS if line.command or (line.prose and not in_list) else section
    if not line.foods or line.prose or line.aside:
        return section
    resumes = is_only_food(line.text) if section is Part.STEPS else line.is_label and not awaited
    return Part.INGREDIENTS if resumes else section


def _is_a_list(parts: Parts, headed: bool) -> bool:
    """Whether the lines taken for ingredients are the recipe's list, and not scraps around its prose."""
    listed = parts[Part.INGREDIENTS]
    measured = sum(line.measured for line in listed)
    if headed or measured > 1:
        return bool(listed)
    foods = sum(line.foods for line in listed)
    if foods < min(3, sum(line.foods for line in parts[Part.STORY] + parts[Part.STEPS])):
        return False
    if len(listed) == 1 and not measured:
        return foods > 1 or (listed[0].opens_with_food and read_line(listed[0].text).recognised)
    likely = sum(line.measured or line.opens_with_food for line in listed)
    return likely > 0 and 2 * likely >= len(listed)


def _minutes(facts: str) -> int | None:
    times = _TIME.findall(facts)
    stated = [time for total, time in times if total][:1] or [time for _, time in times]
    return sum(parse_minutes(time) or 0 for time in stated) or None
