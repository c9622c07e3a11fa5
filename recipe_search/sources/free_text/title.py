"""Telling a paste's title from the first line of a list that has none."""

import re
from dataclasses import replace

from recipe_search.food.diets import food_list, is_doubtful, is_flesh
from recipe_search.food.lines.line import Line
from recipe_search.food.lines.read import is_only_food, read_line
from recipe_search.food.names import yields
from recipe_search.sources.free_text.lines import (
    Part,
    TextLine,
    count_foods,
    describe_line,
    is_a_row_of_links,
    is_navigation,
)
from recipe_search.sources.free_text.lists import split_list

_TITLED_LIST = re.compile(r"(?!for |optional)([^,;:()]{2,80}?)(?::|!+| [-–—=]) +(.+)", re.IGNORECASE)
_DECORATION = re.compile(r"^(?:title|recipe(?: for)?|name|dish) ?:\s?|[^\w)\"”!?']{1,9}$", re.IGNORECASE)
_AMOUNT = re.compile(
    r"^\d(?!.*(?:minute|hour|ingredient|way|layer))|[,:(–-] ?(?!(?:18|19|20)\d\d\b)\d"
    r"|\d ?[a-z]{1,4}\)?$|\bx ?\d",
    re.I,
)
_LONGEST = 100
_LINES_COMPARED = 100


def take_title(lines: list[TextLine]) -> tuple[str, list[TextLine]]:
    """The title, if there is one, and the other lines."""
    if (at := _title_of_a_page(lines)) is not None:
        site = [
            line if line.measured else replace(line, heading=Part.OUTSIDE) for line in lines[:at] if line.text
        ]
        return _DECORATION.sub("", lines[at].text), site + lines[at + 1 :]
    at = next((at for at, line in enumerate(lines) if not line.furniture), None)
    if at is None or lines[at].heading:
        return "", lines
    first, rest = lines[at], lines[at + 1 :]
    if (found := _TITLED_LIST.fullmatch(first.text)) and not first.measured:
        items, listed = split_list(found[2], alone=True), describe_line(found[2])
        if (
            len(items) > 1
            and count_foods(items[0])
            and not listed.prose
            and not _is_unlisted_meat(found[1], items)
        ):
            return found[1], [*lines[:at], listed, *rest]
    if (
        not rest
        or len(first.text) > _LONGEST
        or (first.prose and first.text.endswith((".", "?")))
        or _is_talk(first, rest)
    ):
        return "", lines
    if not (rest[0].heading or rest[0].furniture) and _opens_the_list(first, rest):
        return "", lines
    return _DECORATION.sub("", first.text), lines[:at] + rest


def _title_of_a_page(lines: list[TextLine]) -> int | None:
    """Where the title stands in a copied page: after the site's name and menus, and before the list."""
    end = next(
        (
            at
            for at, line in enumerate(lines)
            if line.heading is Part.INGREDIENTS or (line.measured and line.foods)
        ),
        0,
    )
    menus = [
        at for at, line in enumerate(lines[:end]) if is_navigation(line.text) or is_a_row_of_links(line.text)
    ]
    short = [
        at
        for at, line in enumerate(lines[:end])
        if not (line.furniture or line.heading or line.is_label or at in menus)
        and len(line.text) < _LONGEST
        and not line.text.endswith((".", "!", "?"))
    ]
    first_story = (
        next(
            (
                at
                for at in range(menus[0], end)
                if len(lines[at].text) > 60 and lines[at].prose and at not in menus
            ),
            end,
        )
        if menus
        else 0
    )
    above = [at for at in menus if at < first_story and any(at < other < first_story for other in short)]
    later = [at for at in short if above and at > above[-1]]
    named = [at for at in later if lines[at].foods and " " in lines[at].text]
    return next(iter(named or later[-1:]), None)


def _opens_the_list(first: TextLine, rest: list[TextLine]) -> bool:
    if any(line.heading is Part.INGREDIENTS for line in rest):
        return False
    second = rest[0]
    if first.measured or (first.is_label and first.text.lower().startswith(("for ", "optional"))):
        return True
    if (first.bulleted and second.bulleted and first.text[-1].isascii()) or _is_a_comma_list(first.text):
        return True
    is_a_label = (
        first.text.count(" ") > 2 and first.text.rpartition(" ")[0].istitle() and second.text.count(",") > 3
    )
    if not (second.after_gap or is_a_label) and _AMOUNT.search(first.text):
        return True
    others = [line.text for line in rest if not line.prose]
    if not (second.after_gap or second.bulleted or second.prose or any(line.measured for line in rest)):
        line = read_line(first.text)
        is_alike = first.text[0].isupper() == second.text[0].isupper() and " recipe" not in first.text.lower()
        if (is_only_food(first.text) and not _is_a_dish(line)) or (is_alike and _may_be_meat(line)):
            return True
    return _is_unlisted_meat(first.text, others)


def _is_talk(first: TextLine, rest: list[TextLine]) -> bool:
    """The first line of a chat or a caption is no title, unless a real list follows it."""
    has_list = sum(line.measured or line.heading is Part.INGREDIENTS for line in rest) > 0
    return not has_list and (first.prose or first.foods > 2)


def _is_a_comma_list(text: str) -> bool:
    """A title may name three things: "Pea, mint, feta"."""
    items = split_list(text, alone=True)
    return len(items) > 3 or (len(items) == 3 and (text[0].islower() or any(map(str.isdigit, text))))


def _may_be_meat(line: Line) -> bool:
    """Judged by its head, which is marinade in "Chicken marinade" and tuna in "white tuna in water"."""
    heads = [mention.food for mention in line.mentions if mention.clause == line.mentions[0].clause]
    return bool(heads) and (is_flesh(heads[-1]) or (is_doubtful(heads[-1]) and not heads[-1].vague))


def _is_a_dish(line: Line) -> bool:
    lineage = line.mentions[0].food.lineage
    is_bought = not lineage.isdisjoint(("stock", "fish sauce", "oyster sauce", "shrimp paste"))
    return "prepared food" in lineage and not is_bought


def _is_unlisted_meat(text: str, others: list[str]) -> bool:
    """Whether it names only meat that nothing below accounts for, as beans account for "Burgers"."""
    line = read_line(text)
    named = [mention.food for mention in line.mentions if not mention.free_of]
    if line.unknown or not named or not all(map(is_flesh, named)) or _is_a_dish(line):
        return False
    is_titled = text[0].isupper()
    excuses = food_list("imitations", "families") - {"legume"} if is_titled else {"meat substitute"}
    below = (mention.food for other in others[:_LINES_COMPARED] for mention in read_line(other).mentions)
    return not any(
        is_flesh(food) or food.lineage & excuses or (is_titled and yields(named[0], food)) for food in below
    )
