"""Rewriting the amounts that a step repeats, and the yield."""

import re
from dataclasses import replace

from recipe_search.food.amounts.figures import Figure, find_figures
from recipe_search.food.amounts.servings import yield_figures
from recipe_search.food.amounts.units import WORDS
from recipe_search.food.amounts.write import rounded
from recipe_search.food.lexicon import Food
from recipe_search.food.lines.read import read_line
from recipe_search.kitchen.scaling.lines import Change, Edit, apply_edits, inflect, rewrite_line

_PHRASE = re.compile(
    r"(?:\([^()]{0,60}\)|(?![,;:!()]|\.(?: [A-Z]|$)"
    r"| (?:and|in|into|to|with|over|on|for|until|then|at|by) (?!\d/|[¼-¾])).){0,100}"
)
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
        if figure.start < done or (step[figure.start].isalpha() and not figure.exact):
            continue
        phrase = _PHRASE.match(step, figure.end)
        assert phrase
        if not (figure.exact or figure.kind in ("count", "piece")):
            continue
        line = read_line(step[figure.start : phrase.end()])
        if figure.exact:
            is_amount = "-" not in step[figure.number_end : figure.unit_start] and not _VESSEL.match(
                step, figure.end
            )
        else:
            first = next(iter(line.mentions), None)
            is_amount = bool(
                first and first.food in counted and first.start <= 2 and not _is_cut(step, figure)
            )
        if is_amount:
            before, after = (
                step[max(figure.start - 200, 0) : figure.start],
                step[figure.end : figure.end + 200],
            )
            sentence = _SENTENCE_END.split(before)[-1] + " # " + _SENTENCE_END.split(after)[0]
            own = replace(change, factor=1) if _PER_PIECE.search(sentence) else change
            edits.append((figure.start, phrase.end(), rewrite_line(line, own)))
        if is_amount or figure.exact:
            done = phrase.end()
    return apply_edits(step, edits)


def _is_cut(step: str, figure: Figure) -> bool:
    return step.endswith(("into ", "in ", "to ", "by "), 0, figure.start)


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
