"""A verdict as HTML. `gr.HTML` sanitises nothing, so all text is escaped here."""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from itertools import islice

from recipe_search.kitchen.batch import Answer
from recipe_search.kitchen.classify import LABELS, Verdict
from recipe_search.kitchen.evidence import Evidence
from recipe_search.search.results import Hit
from recipe_search.ui import cards

OPENING = (
    '<div class="rs-page rs-opening"><h2 class="rs-title">Is it vegetarian?</h2>'
    "<p>Paste a recipe in English, just as you found it. The ingredients decide, whatever the title says. "
    "Eggs and dairy are allowed.</p>"
    "<p>Where a product may hide meat or fish, the answer is “it depends”, with what would settle it.</p>"
    "</div>"
)

_MOST_EVIDENCE = 30
_MOST_ROWS = 50
_MOST_PLACES = 200
_SIGNS = {"vegetarian": "✓", "not_vegetarian": "✕", "depends": "?"}


def answer(text: str, verdict: Verdict) -> str:
    """The verdict, its reasons, and the paste with the deciding words marked."""
    shown = verdict.evidence[:_MOST_EVIDENCE]
    more = len(verdict.evidence) - len(shown)
    reasons = "".join(map(_reason, shown)) + (f"<li>and {more:,} more</li>" if more else "")
    pasted = (
        f'<div class="rs-pasted" tabindex="0" aria-label="Your recipe">{"".join(_marked(text, shown))}</div>'
    )
    return (
        f'<div class="rs-page">{_banner(verdict)}'
        + (f'<ul class="rs-reasons">{reasons}</ul>{pasted}' if shown else "")
        + (f'<ul class="rs-remarks">{cards.items(verdict.notes)}</ul>' if verdict.notes else "")
        + _probability(verdict)
        + "</div>"
    )


def similar(hits: Sequence[Hit]) -> str:
    if not hits:
        return ""
    return (
        '<div class="rs-page"><h2 class="rs-title">Similar vegetarian recipes</h2>'
        f'<div class="rs-cards">{"".join(map(cards.card, hits))}</div></div>'
    )


def table(answers: Sequence[Answer]) -> str:
    """How a file of recipes came out, and its first rows."""
    counts = Counter(LABELS[a.verdict].lower() if isinstance(a, Verdict) else "unusable" for a in answers)
    totals = " · ".join(f"{label}: {number:,}" for label, number in counts.most_common())
    rest = (
        f" The first {_MOST_ROWS} are shown; the download has them all." if len(answers) > _MOST_ROWS else ""
    )
    return (
        '<div class="rs-page"><h2 class="rs-title" role="status">'
        f"{cards.count(len(answers), 'recipe')} checked</h2>"
        f'<p>{totals.capitalize()}.{rest}</p><table class="rs-verdicts">'
        "<thead><tr><th>Recipe</th><th>Verdict</th><th>Because of</th></tr></thead>"
        f"<tbody>{''.join(map(_row, answers[:_MOST_ROWS]))}</tbody></table></div>"
    )


def _row(answer: Answer) -> str:
    if not isinstance(answer, Verdict):
        return f'<tr><td colspan="3">{escape(str(answer))}</td></tr>'
    because = ", ".join(item.ingredient for item in answer.evidence if item.status == answer.verdict)
    return (
        f"<tr><td>{escape(answer.name)}</td>"
        f'<td><mark class="rs-{answer.verdict}">{LABELS[answer.verdict]}</mark></td>'
        f"<td>{escape(because)}</td></tr>"
    )


def _banner(verdict: Verdict) -> str:
    gist = ""
    if verdict.verdict == "vegetarian":
        gist = {True: "and vegan", False: "but not vegan", None: "and perhaps vegan"}[verdict.vegan]
    return (
        f'<div class="rs-verdict rs-{verdict.verdict}" role="status">'
        f'<i aria-hidden="true">{_SIGNS[verdict.verdict]}</i>'
        f"<h2>{LABELS[verdict.verdict]}</h2><span>{gist}</span></div>"
    )


def _reason(item: Evidence) -> str:
    swap = (
        f"<p><b>Swap:</b> use {escape(item.swap)}.</p>"
        if item.swap and item.status == "not_vegetarian"
        else ""
    )
    return f'<li class="rs-{item.status}"><p>{escape(item.reason)}</p>{swap}</li>'


def _probability(verdict: Verdict) -> str:
    if verdict.probability is None:
        return ""
    percent = round(100 * verdict.probability)
    figure = "under 1%" if percent < 1 else "over 99%" if percent > 99 else f"{percent}%"
    return (
        f'<p class="rs-small"><meter value="{verdict.probability}" aria-hidden="true"></meter> '
        f"The classifier alone puts the chance that this is vegetarian at {figure}. "
        "It decides only the ingredients that the lexicon does not know.</p>"
    )


def _marked(text: str, evidence: Sequence[Evidence]) -> Iterator[str]:
    marks = {at + item.start: item for item in reversed(evidence) if (at := _place(text, item.line)) >= 0}
    done = 0
    for start, item in sorted(marks.items()):
        if start >= done:
            yield f'{escape(text[done:start])}<mark class="rs-{item.status}">{escape(item.ingredient)}</mark>'
            done = start + len(item.ingredient)
    yield escape(text[done:])


def _place(text: str, line: str) -> int:
    """Where a line stands in the paste. A short one may be in the title or the story too."""

    def company(at: int) -> int:
        before = text[max(at - 40, 0) : at].rpartition("\n")[2]
        after = text[at + len(line) : at + len(line) + 40].partition("\n")[0]
        return sum(map(str.isalpha, before.rpartition(",")[2] + after.partition(",")[0]))

    return min(islice(_places(text, line), _MOST_PLACES), key=company, default=-1)


def _places(text: str, line: str) -> Iterator[int]:
    at = -1
    while (at := text.find(line, at + 1)) >= 0:
        yield at
