"""Reading an ingredient list as a whole, where one line can govern others."""

import re
from collections.abc import Sequence
from dataclasses import replace

from recipe_search.food.diets import is_flesh
from recipe_search.food.lines.choices import is_starred, optional_footnote
from recipe_search.food.lines.line import Line
from recipe_search.food.lines.read import read_line
from recipe_search.text.markers import OPTIONAL, OPTIONAL_HEADING, all_optional
from recipe_search.text.words import keys

_LONE_MARKER = re.compile(rf"[(\[,–-] ?(?i:{OPTIONAL})[\w ]{{0,12}}[)\]]?\.?|optional")


def read_lines(texts: Sequence[str]) -> list[Line]:
    """Read an ingredient list.

    A heading such as "Optional toppings:" governs the lines below it, and a lone "(optional)" the line above.
    """
    lines: list[Line] = []
    optional, footnote = False, optional_footnote(texts)
    for line in map(read_line, texts):
        if line.text == footnote and not any(is_flesh(mention.food) for mention in line.mentions):
            lines.append(Line(line.text, heading=True))
        elif line.mentions:
            is_optional = optional or (footnote and (line.text == footnote or is_starred(line.text)))
            lines.append(_as_optional(line) if is_optional else line)
        elif lines and _LONE_MARKER.fullmatch(line.text):
            lines[-1:] = _as_optional(lines[-1]), Line(line.text, heading=True)
        elif line.heading or OPTIONAL_HEADING.fullmatch(line.text):
            optional = bool(all_optional(line.text, keys(line.text)))
            lines.append(Line(line.text, heading=True, set_aside=line.set_aside))
        else:
            lines.append(line)
    if not any(line.mentions or not line.heading for line in lines):
        # With no food at all, a remark such as "made fresh daily" stands for a list that is missing.
        return [replace(line, heading=line.text.endswith(":") or not keys(line.text)) for line in lines]
    return lines


def _as_optional(line: Line) -> Line:
    return replace(line, mentions=tuple(mention._replace(optional=True) for mention in line.mentions))
