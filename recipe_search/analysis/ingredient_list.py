"""Reading an ingredient list as a whole, where one line can govern others."""

from collections.abc import Sequence
from dataclasses import replace

from recipe_search.food.diets import is_flesh
from recipe_search.food.lines.choices import is_starred, optional_footnote
from recipe_search.food.lines.line import Line
from recipe_search.food.lines.read import read_line
from recipe_search.text.markers import OPTIONAL_HEADING, says_optional
from recipe_search.text.words import keys


def read_lines(texts: Sequence[str]) -> list[Line]:
    """Read an ingredient list, in which a heading such as "Optional toppings:" governs the lines below it."""
    lines, optional, footnote = [], False, optional_footnote(texts)
    for line in map(read_line, texts):
        if line.text == footnote and not any(is_flesh(mention.food) for mention in line.mentions):
            lines.append(Line(line.text, heading=True))
        elif line.heading or OPTIONAL_HEADING.fullmatch(line.text):
            optional = bool(says_optional(line.text, keys(line.text)))
            lines.append(Line(line.text, heading=True))
        elif optional or (footnote and (line.text == footnote or is_starred(line.text))):
            lines.append(replace(line, mentions=tuple(replace(m, optional=True) for m in line.mentions)))
        else:
            lines.append(line)
    return lines
