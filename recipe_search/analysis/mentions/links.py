"""The foods that a recipe gets from the recipes that it links to."""

from collections.abc import Sequence
from dataclasses import replace

from recipe_search.analysis.mentions.ingredient_list import read_lines
from recipe_search.food.lines.line import Line
from recipe_search.recipe import Recipe
from recipe_search.text.words import normalise


def with_links(recipe: Recipe, lines: Sequence[Line]) -> tuple[list[Line], list[Line]]:
    """The list's lines, and those of its linked recipes.

    A line whose link was followed has no unknown words, and one whose link leads nowhere is unknown.
    """
    linked = [passage for passage in recipe.other_text if passage.kind == "linked"]
    missing = [passage.text for passage in recipe.other_text if passage.kind == "missing_link"]
    names = {normalise(passage.label) for passage in linked}
    own = [
        replace(line, unknown=(), heading=not line.mentions)
        if not line.recognised and any(name in normalise(line.text) for name in names)
        else line
        for line in lines
    ]
    brought = [replace(line, origin="link") for line in read_lines([passage.text for passage in linked])]
    return own, brought + [Line(text, unknown=(text,), origin="link") for text in missing]
