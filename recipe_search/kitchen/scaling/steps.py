"""Rewriting the amounts that a step repeats, and the yield."""

import re
from dataclasses import replace

from recipe_search.food.amounts.figures import Figure, find_figures
from recipe_search.food.amounts.servings import yield_figures
from recipe_search.food.amounts.units import WORDS
from recipe_search.food.amounts.write import rounded
from recipe_search.food.lexicon import Food
from recipe_search.food.lines.line import Line
from recipe_search.food.lines.read import read_line
from recipe_search.kitchen.scaling.lines import Change, Edit, apply_edits, inflect, rewrite_line

_PHRASE = re.compile(
    r"(?:\([^()]{0,60}\)|(?![,;:!()]|\.(?: [A-Z]|$)"
    r"| (?:and|in|into|to|with|over|on|for|until|then|at|by) (?!\d/|[¼-¾])).){0,100}"
)
_REACH = 200
_SENTENCE_END = re.compile(r"[.;!] (?=[A-Z])|; ")
_VESSEL = re.compile(
    rf"[ .)-]*(?:\([^()]*\) )?(?:(?!of |the )[\w-]+ ){{0,3}}?(?:{WORDS['vessels']})\b", re.IGNORECASE
)
_PER_PIECE = re.compile(WORDS["per_piece"], re.IGNORECASE)


def rewrite_step(step: str, change: Change, counted: set[Food]) -> str:
    """The step with its weights and volumes changed, and its counts of the `counted` foods.

    What goes on each piece is converted but not multiplied, and the size of a pan or tin stays.
    """
    edits: list[Edit] = []
    done = 0
    for figure in find_figures(step):
        is_count = figure.kind in ("count", "piece") and not step[figure.start].isalpha()
        if figure.start < done or not (figure.exact or is_count):
            continue
        phrase = _PHRASE.match(step, figure.end)
        assert phrase
        line = read_line(step[figure.start : phrase.end()])
        is_amount = (
            _measures_food(step, figure) if figure.exact else _counts_food(step, figure, line, counted)
        )
        if is_amount:
            own = replace(change, factor=1) if _PER_PIECE.search(_sentence(step, figure)) else change
            edits.append((figure.start, phrase.end(), rewrite_line(line, own)))
        if is_amount or figure.exact:
            done = phrase.end()
    return apply_edits(step, edits)


def _measures_food(step: str, figure: Figure) -> bool:
    return "-" not in step[figure.number_end : figure.unit_start] and not _VESSEL.match(step, figure.end)


def _counts_food(step: str, figure: Figure, line: Line, counted: set[Food]) -> bool:
    """As "add 2 eggs" does, but not "1/2 the onion" or "cut into 8 lemon wedges"."""
    if not line.mentions or step.endswith(("into ", "to ", "by "), 0, figure.start):
        return False
    first = line.mentions[0]
    between = line.text[figure.end - figure.start : line.span(first)[0]].split()
    is_share = "the" in between or ("of" in between and not figure.unit)
    return first.food in counted and len(between) <= 2 and not is_share


def _sentence(step: str, figure: Figure) -> str:
    """The sentence of a figure, with # in its place."""
    before = step[max(figure.start - _REACH, 0) : figure.start]
    after = step[figure.end : figure.end + _REACH]
    return f"{_SENTENCE_END.split(before)[-1]}#{_SENTENCE_END.split(after)[0]}"


def rewrite_yield(text: str, factor: float) -> str:
    """ "Serves 4-6" or "1 loaf (12 slices)", multiplied."""
    edits: list[Edit] = []
    for figure in yield_figures(text):
        ends = [
            rounded(end * factor, figure.unit, exactly=True)
            for end in dict.fromkeys((figure.low, figure.high))
        ]
        beside_a_number = re.match(r" \d", text[figure.number_end :])
        edits.append(
            (
                figure.start,
                figure.number_end,
                "-".join(end.number() for end in ends) + " x" * bool(beside_a_number),
            )
        )
        noun = re.compile(r"(?: [^\s,;()]+)*? ([a-z]{3,})(?=[,;)]| \(| of | as |$)", re.I).match(
            text, figure.number_end
        )
        if noun and (figure.high > 1) != (ends[-1].value > 1):
            edits.append((*noun.span(1), inflect(noun[1], ends[-1].value)))
    return apply_edits(text, edits)
