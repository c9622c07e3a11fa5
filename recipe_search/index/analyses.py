"""Each recipe's analysis as it was made at index time, so that explaining a hit reads no text again."""

import json
from collections.abc import Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any

from recipe_search.analysis.analysis import Analysis
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines.line import Line, Mention, Role
from recipe_search.index.table import Table
from recipe_search.index.texts import Texts
from recipe_search.recipe import Recipe

_USUAL_MENTION = tuple(Mention._field_defaults.values())
_rest_of = attrgetter(*(field.name for field in fields(Line) if field.name not in ("text", "mentions")))
_USUAL_LINE = _rest_of(Line(""))
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Analyses:
    """Kept as JSON lists, without the ingredient lines' text and without what is as usual."""

    def __init__(self, table: Table) -> None:
        self._texts: Texts = table["analyses"]

    @staticmethod
    def extract(analyses: Sequence[Analysis]) -> Table:
        def written(analysis: Analysis) -> bytes:
            added = [(line.text, _line_data(line)) for line in analysis.added]
            return _to_json((list(map(_line_data, analysis.lines)), added)).encode()

        return {"analyses": Texts.of(map(written, analyses))}

    def of(self, position: int, recipe: Recipe) -> Analysis:
        """What `analyse` gives for the recipe, which is the one at this position."""
        lines, added = json.loads(self._texts[position].decode())
        listed = tuple(map(_line, recipe.ingredients, lines))
        return Analysis(recipe, listed, tuple(_line(*line) for line in added))


def _line_data(line: Line) -> tuple[Any, ...]:
    mentions = list(map(_mention_data, line.mentions))
    if (rest := _rest_of(line)) == _USUAL_LINE:
        return (mentions,)
    unknown, heading, meat_free, set_aside, origin = rest
    return mentions, unknown, heading, meat_free, list(map(_mention_data, set_aside)), origin


def _line(text: str, data: list[Any]) -> Line:
    mentions = tuple(map(_mention, data[0]))
    if len(data) == 1:
        return Line(text, mentions)
    _, unknown, heading, meat_free, set_aside, origin = data
    return Line(text, mentions, tuple(unknown), heading, meat_free, tuple(map(_mention, set_aside)), origin)


def _mention_data(mention: Mention) -> tuple[Any, ...]:
    food, start, end, free_of, optional, choice, clause, role = mention
    if mention[3:] == _USUAL_MENTION:
        return food.name, start, end
    return food.name, start, end, sorted(free_of), optional, choice, clause, role.name


def _mention(data: list[Any]) -> Mention:
    food = load_lexicon().foods[data[0]]
    if len(data) == 3:
        return Mention(food, data[1], data[2])
    _, start, end, free_of, optional, choice, clause, role = data
    return Mention(food, start, end, frozenset(free_of), optional, choice, clause, Role[role])
