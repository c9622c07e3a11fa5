"""The one reader of free text, for pastes, text files, Markdown and pages without markup."""

import re
from collections.abc import Iterator

from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.read import read_line
from recipe_search.food.sentences.split import sentences
from recipe_search.recipe import UNTITLED, Passage, Recipe
from recipe_search.sources.free_text.facts import minutes_and_servings
from recipe_search.sources.free_text.lines import Part, TextLine, describe_line, is_navigation
from recipe_search.sources.free_text.lists import split_list
from recipe_search.sources.free_text.prose import foods_in_prose
from recipe_search.sources.free_text.sections import Parts, sort_lines
from recipe_search.sources.records.columns import field_of
from recipe_search.text.words import key_set, keys

_JOINING = key_set("and or of a an some optional plus to taste for")
_LONGEST_CUT = 3_000


def read_free_text(
    name: str, lines: list[TextLine], *, marked_up: bool = False
) -> tuple[Recipe, dict[str, str]]:
    """The recipe, which may have no ingredients, and the facts that it labels, such as "Source"."""
    parts = sort_lines(lines, marked_up=marked_up)
    listed = parts[Part.INGREDIENTS]
    if marked_up:
        ingredients = [line.text for line in listed]
    elif _is_a_list(parts, headed=any(line.heading is Part.INGREDIENTS for line in lines)):
        ingredients = []
        for line in listed:
            items, remarks = _items_and_remarks(line, alone=len(listed) < 3)
            ingredients += items
            parts[Part.STEPS] += remarks
    else:
        told = {id(line) for line in (*parts.pop(Part.DESCRIPTION, []), *listed, *parts[Part.STEPS])}
        parts[Part.STEPS] = [line for line in lines if id(line) in told]
        ingredients = foods_in_prose([line.text for line in parts[Part.STEPS]])
    minutes, servings = minutes_and_servings([line.text for line in parts[Part.FACTS]])
    tags = (tag.strip() for line in parts[Part.TAGS] for tag in re.split(r"[,#|]", line.text))
    recipe = Recipe(
        name=name or UNTITLED,
        ingredients=tuple(ingredients),
        steps=tuple(line.text for line in parts[Part.STEPS]),
        description="\n".join(line.text for line in parts[Part.DESCRIPTION]),
        tags=tuple(filter(None, tags)),
        minutes=minutes,
        servings=servings,
        notes="\n".join(line.text for line in parts[Part.NOTES]),
        other_text=tuple(_passages(parts)),
    )
    return recipe, {label: value for line in parts[Part.FACTS] for label, value in line.facts.items()}


def _items_and_remarks(line: TextLine, alone: bool) -> tuple[list[str], list[TextLine]]:
    """A label's list may run on into sentences: "Sugar, salt. May contain nuts. Shake well"."""
    first, *others = map(describe_line, sentences([line.text])) if len(line.text) > 40 else [line]
    remarks = [other for other in others if not _is_listlike(other)]
    if not remarks or len(line.text) > _LONGEST_CUT:
        return split_list(line.text, alone), []
    pieces = [first, *(other for other in others if other not in remarks)]
    return [item for piece in pieces for item in split_list(piece.text, alone)], remarks


def _is_listlike(line: TextLine) -> bool:
    return not (line.prose or line.aside) and (line.measured or line.opens_with_food) and line.foods > 0


def _is_bare_list(text: str) -> bool:
    """Whether it is only foods, their descriptions and unknown words, with no sentence around them."""
    lexicon, line = load_lexicon(), read_line(text)
    named = {at for m in (*line.mentions, *line.set_aside) for at in range(m.start, m.end)}
    rest = [word for at, word in enumerate(keys(text)) if at not in named and word.isalpha()]
    listing = (lexicon.descriptors, lexicon.measures, _JOINING)
    grammar = [w for w in rest if w in lexicon.plain and not any(w in words for words in listing)]
    return bool(line.mentions) and not grammar and not re.search(r"[?!#]|\. [A-Z]", text)


def _passages(parts: Parts) -> Iterator[Passage]:
    """The text around the recipe that names food. A site's own lines are outside it; the rest is unplaced."""
    for part in (Part.FACTS, Part.EQUIPMENT, Part.GROUP, Part.OUTSIDE):
        for line in parts[part]:
            is_outside = (
                part is Part.OUTSIDE
                or (part is Part.FACTS and ":" not in line.text)
                or is_navigation(line.text)
            )
            if line.foods and not any(field_of(label) in ("url", "source", "tags") for label in line.facts):
                yield Passage(line.text, "outside" if is_outside else "unplaced")


def _is_a_list(parts: Parts, headed: bool) -> bool:
    """Whether the lines taken for ingredients are the recipe's list, and not scraps around its prose."""
    listed = parts[Part.INGREDIENTS]
    measured = sum(line.measured for line in listed)
    if headed or measured > 1:
        return bool(listed)
    foods = sum(line.foods for line in listed)
    if foods < min(3, sum(line.foods for line in parts[Part.DESCRIPTION] + parts[Part.STEPS])):
        return False
    if len(listed) == 1 and not measured:
        return _is_bare_list(listed[0].text) and not parts[Part.DESCRIPTION]
    if any(line.foods > 2 and not _is_bare_list(line.text) for line in listed if not line.measured):
        return False
    likely = sum(line.measured or line.opens_with_food for line in listed)
    return likely > 0 and 2 * likely >= len(listed)
