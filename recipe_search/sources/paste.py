"""Reading a recipe as people paste it. Every line kept is a piece of the paste, letter for letter."""

import re
from collections import defaultdict
from collections.abc import Iterator

from recipe_search.errors import RecipeSearchError
from recipe_search.limits import PASTE_CHARS
from recipe_search.recipe import UNTITLED, Recipe
from recipe_search.sources.durations import parse_minutes
from recipe_search.sources.paste_lines import Part, PastedLine, look_at
from recipe_search.sources.paste_lists import foods_in_prose, is_only_a_food, split_list, split_title

_LINK = re.compile(r"<?(?:https?://|www\.)\S+|[\w.-]{1,200}\.(?:com|org|net|uk|io)(?:/\S*)?", re.IGNORECASE)
_TIME = re.compile(
    r"\b(?:(total(?: time)?|ready in)|prep\w*(?: time)?|cook\w*(?: time)?)\W{0,3}((?:\d+ ?[hm]\w* ?){1,2})",
    re.I,
)
_SERVINGS = re.compile(r"\b(?:serves|servings?|makes|feeds)\W{0,3}(\d+(?: ?[-–] ?\d+)?)", re.IGNORECASE)
_LONGEST_TITLE = 100

Parts = dict[Part, list[PastedLine]]


def parse_paste(text: str) -> Recipe:
    """The recipe in free text, with or without a title, headings, bullets or a story.

    A line that could be an ingredient is kept as one: to lose it could hide meat.
    """
    check_paste(text)
    lines = list(_lines(text))
    name, lines = _take_title(lines)
    parts = _sort(lines)
    listed = parts[Part.INGREDIENTS]
    if _is_a_list(listed, headed=any(line.heading is Part.INGREDIENTS for line in lines)):
        ingredients = [item for line in listed for item in split_list(line.text, alone=len(listed) < 3)]
    else:
        parts[Part.STEPS] = parts.pop(Part.STORY, []) + listed + parts[Part.STEPS]
        ingredients = foods_in_prose([line.text for line in parts[Part.STEPS]])
    if not ingredients:
        raise RecipeSearchError(
            "This does not look like a recipe: no ingredients were found. Paste the ingredient list, one to a line."
        )
    facts = " | ".join(line.text for line in parts[Part.CLUTTER] if line.fact)
    tags = (tag.strip() for line in parts[Part.TAGS] for tag in re.split(r"[,#|]", line.text))
    return Recipe(
        name=name or UNTITLED,
        ingredients=tuple(ingredients),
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
            f"The text has {len(text):,} characters and the limit is {PASTE_CHARS:,}. Paste one recipe at a time."
        )
    if not text.strip():
        raise RecipeSearchError("There is no text. Paste a recipe, or just its ingredients.")
    if all(map(_LINK.fullmatch, text.split())):
        raise RecipeSearchError(
            "That is a link, and links are not opened. Copy the recipe from the page and paste it."
        )


def _lines(text: str) -> Iterator[PastedLine]:
    """A heading in the middle of a line ("Soup. Ingredients: ... Method: ...") starts a new one."""
    after_gap = False
    for raw in text.splitlines():
        for piece in re.split(r"(?i)(?<=\W)(?=(?:ingredients|method|directions|instructions|steps) ?:)", raw):
            line = look_at(piece.strip(), after_gap)
            after_gap = not (line.text or line.heading)
            if not after_gap:
                yield line


def _take_title(lines: list[PastedLine]) -> tuple[str, list[PastedLine]]:
    at = next((at for at, line in enumerate(lines) if not line.fact), None)
    if at is None or lines[at].heading:
        return "", lines
    first, rest = lines[at], lines[at + 1 :]
    title, listed = split_title(first.text)
    if listed:
        return title, [*lines[:at], look_at(listed), *rest]
    if not rest or len(first.text) > _LONGEST_TITLE or (first.prose and first.text.endswith(".")):
        return "", lines
    if not (rest[0].heading or rest[0].fact) and _could_be_listed(first, rest):
        return "", lines
    return re.sub(r"(?i)^(?:title|recipe|name) ?: ?|[^\w)\"”!?']{1,9}$", "", first.text), lines[:at] + rest


def _could_be_listed(first: PastedLine, rest: list[PastedLine]) -> bool:
    """Whether a first line is the top of a list that has no title."""
    if any(line.heading is Part.INGREDIENTS for line in rest):
        return False
    if first.measured or first.text.endswith(":") and first.text.lower().startswith(("for ", "optional")):
        return True
    if first.bulleted and rest[0].bulleted and first.text[-1].isascii():
        return True
    if len(split_list(first.text, alone=True)) > 2 or (
        first.foods
        and re.search(r"\d", first.text)
        and not rest[0].after_gap
        and re.search(r"^\d+ ?[^\W\d]|[,:(–-] ?\d|\d ?\w{0,4}\)?$", first.text)
        and "minute" not in first.text.lower()
    ):
        return True
    bare_list = not any(line.measured for line in rest) and not (
        rest[0].after_gap or rest[0].bulleted or rest[0].prose
    )
    return is_only_a_food(first.text, [line.text for line in rest if not line.prose], bare_list)


def _sort(lines: list[PastedLine]) -> Parts:
    parts: Parts = defaultdict(list)
    awaited = any(line.heading is Part.INGREDIENTS for line in lines)
    section = Part.STORY
    for line in lines:
        if line.heading:
            awaited &= line.heading is not Part.INGREDIENTS
            if line.text:
                parts[line.heading].append(line)
            if not line.text or line.heading in (Part.INGREDIENTS, Part.STEPS):
                section = line.heading
            continue
        part = _part_of(line, section, awaited, started=bool(parts[Part.INGREDIENTS]))
        parts[part].append(line)
        if part is Part.INGREDIENTS and not awaited and (line.foods or line.measured):
            section = part
        elif part is Part.STEPS and section is Part.INGREDIENTS and line.after_gap and line.command:
            section = part
    return parts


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
        in_list = line.bulleted or (line.opens_with_food and not (line.after_gap and started))
        return Part.STEPS if line.command or (line.prose and not in_list) else section
    if (
        section is Part.STEPS
        and line.foods
        and not (line.prose or line.aside)
        and is_only_a_food(line.text, [], True)
    ):
        return Part.INGREDIENTS
    return section


def _is_a_list(listed: list[PastedLine], headed: bool) -> bool:
    likely = sum(bool(line.measured or line.opens_with_food) for line in listed)
    if headed or sum(line.measured for line in listed) > 1:
        return bool(listed)
    if len(listed) == 1 and not listed[0].measured:
        return listed[0].foods > 1 or is_only_a_food(listed[0].text, [], True)
    return likely > 0 and 2 * likely >= len(listed)


def _minutes(facts: str) -> int | None:
    times = _TIME.findall(facts)
    stated = [time for total, time in times if total][:1] or [time for _, time in times]
    return sum(parse_minutes(time) or 0 for time in stated) or None
