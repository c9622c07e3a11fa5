"""What the Vegetarian tab shows: one verdict, or a table of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from recipe_search.kitchen.batch import Answer
from recipe_search.kitchen.classify import LABELS, Verdict
from recipe_search.kitchen.evidence import Evidence
from recipe_search.ui.render import render

_MOST_EVIDENCE = 30
_MOST_PLACES = 200


def answer(text: str, verdict: Verdict) -> str:
    """The verdict, its reasons, and the paste with the deciding words marked."""
    shown = verdict.evidence[:_MOST_EVIDENCE]
    return render(
        "vegetarian/verdict", verdict=verdict, shown=shown, pieces=_marked(text, shown), labels=LABELS
    )


def table(answers: Sequence[Answer]) -> str:
    """How a file of recipes came out, and its first rows."""
    counts = Counter(LABELS[a.verdict].lower() if isinstance(a, Verdict) else "unusable" for a in answers)
    totals = " · ".join(f"{label}: {number:,}" for label, number in counts.most_common())
    return render("vegetarian/table", answers=answers, totals=totals, labels=LABELS)


def _marked(text: str, evidence: Sequence[Evidence]) -> Iterator[tuple[str, Evidence | None]]:
    """Each stretch of plain text, with the evidence that follows it."""
    marks = {at + item.start: item for item in reversed(evidence) if (at := _place(text, item.line)) >= 0}
    done = 0
    for start, item in sorted(marks.items()):
        if start >= done:
            yield text[done:start], item
            done = start + len(item.ingredient)
    yield text[done:], None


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
