"""The one reader of free text, for pastes, text files, Markdown and pages without markup."""

import re

from recipe_search.food.lines.read import read_line
from recipe_search.recipe import UNTITLED, Passage, Recipe
from recipe_search.sources.free_text.facts import minutes_and_servings
from recipe_search.sources.free_text.lines import Part, TextLine
from recipe_search.sources.free_text.lists import foods_in_prose, split_list
from recipe_search.sources.free_text.sections import Parts, sort_lines

_AROUND = (Part.FACTS, Part.EQUIPMENT, Part.OUTSIDE, Part.GROUP)


def read_free_text(
    name: str, lines: list[TextLine], *, marked_up: bool = False
) -> tuple[Recipe, dict[str, str]]:
    """The recipe, which may have no ingredients, and the facts that it labels, such as "Source"."""
    parts = sort_lines(lines, marked_up=marked_up)
    listed = parts[Part.INGREDIENTS]
    if marked_up:
        ingredients = [line.text for line in listed]
    elif _is_a_list(parts, headed=any(line.heading is Part.INGREDIENTS for line in lines)):
        ingredients = [item for line in listed for item in split_list(line.text, alone=len(listed) < 3)]
    else:
        parts[Part.STEPS] = parts.pop(Part.DESCRIPTION, []) + listed + parts[Part.STEPS]
        ingredients = foods_in_prose([line.text for line in parts[Part.STEPS]])
    minutes, servings = minutes_and_servings([line.text for line in parts[Part.FACTS]])
    tags = (tag.strip() for line in parts[Part.TAGS] for tag in re.split(r"[,#|]", line.text))
    around = (line for part in _AROUND for line in parts[part])
    recipe = Recipe(
        name=name or UNTITLED,
        ingredients=tuple(ingredients),
        steps=tuple(line.text for line in parts[Part.STEPS]),
        description="\n".join(line.text for line in parts[Part.DESCRIPTION]),
        tags=tuple(filter(None, tags)),
        minutes=minutes,
        servings=servings,
        notes="\n".join(line.text for line in parts[Part.NOTES]),
        other_text=tuple(Passage(line.text, "outside") for line in around if line.foods and not line.facts),
    )
    return recipe, {label: value for line in parts[Part.FACTS] for label, value in line.facts.items()}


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
        return foods > 1 or (listed[0].opens_with_food and read_line(listed[0].text).recognised)
    likely = sum(line.measured or line.opens_with_food for line in listed)
    return likely > 0 and 2 * likely >= len(listed)
