"""Whether a recipe is vegetarian, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from recipe_search.analysis.analysis import Analysis, SetAside
from recipe_search.analysis.diets import Breach, diet_findings, has_rennet
from recipe_search.food.diets import all_diets
from recipe_search.food.lines.line import Line
from recipe_search.kitchen.evidence import Evidence, Status, known_evidence, unknown_evidence
from recipe_search.kitchen.reading import analyse_input
from recipe_search.models.classifier import WINDOW, LineClassifier, load_classifier
from recipe_search.recipe import Recipe

LABELS: dict[Status, str] = {
    "not_vegetarian": "Not vegetarian",
    "depends": "It depends",
    "vegetarian": "Vegetarian",
}
"""The verdicts in words, the gravest first."""

# The lexicon reads everything. The model is a thousand times slower, so a huge paste gets only so much of it.
_MOST_DECIDED = 40
_MOST_SCORED_CHARS = 8_000
_NAMED_IN_A_NOTE = 6


@dataclass(frozen=True, slots=True)
class Verdict:
    """The answer for one recipe."""

    name: str
    verdict: Status
    evidence: tuple[Evidence, ...]
    """The gravest first."""
    notes: tuple[str, ...] = ()
    vegan: bool | None = None
    """None when that depends on a product, a choice or an unknown ingredient."""
    probability: float | None = None
    """The classifier's own calibrated probability that the recipe is vegetarian. It is not the verdict."""
    set_aside: tuple[SetAside, ...] = ()
    """The foods that the text names and that were not counted."""

    def to_dict(self) -> dict[str, Any]:
        """The verdict as JSON-ready data."""
        return asdict(self) | {
            "evidence": [asdict(item) for item in self.evidence],
            "notes": list(self.notes),
            "set_aside": [asdict(item) for item in self.set_aside],
        }


def classify(recipe: str | Recipe, *, strict: bool = False) -> Verdict:
    """Judge a recipe, or pasted text. `strict` counts cheeses made with animal rennet against it.

    Raises `RecipeSearchError` for text that is no recipe, or not in English.
    """
    analysis = analyse_input(recipe)
    classifier = load_classifier()
    if isinstance(classifier, str):
        verdict = judge(analysis, None, strict=strict)
        return replace(
            verdict,
            notes=(*verdict.notes, f"The lexicon answered alone, without the classifier. {classifier}"),
        )
    verdict = judge(analysis, classifier, strict=strict)
    return replace(
        verdict, probability=round(classifier.recipe_probability(_worth_scoring(analysis, verdict)), 4)
    )


def judge(analysis: Analysis, classifier: LineClassifier | None, *, strict: bool = False) -> Verdict:
    """The verdict on a recipe that has been read, without a probability."""
    lines = list(dict.fromkeys(analysis.all_lines))
    evidence = [item for line in lines for item in known_evidence(line, strict)]
    evidence += _unknown(lines, evidence, classifier)
    evidence.sort(key=lambda item: list(LABELS).index(item.status))
    status: Status = evidence[0].status if evidence else "vegetarian"
    vegan, vegan_note = _vegan(analysis, status)
    notes = (*([] if strict or status == "not_vegetarian" else _rennet_notes(lines)), *vegan_note)
    return Verdict(analysis.recipe.name, status, tuple(evidence), notes, vegan, set_aside=analysis.set_aside)


def _unknown(
    lines: Sequence[Line], known: list[Evidence], classifier: LineClassifier | None
) -> list[Evidence]:
    condemned = {item.line for item in known if item.status == "not_vegetarian"}
    unknown = [line for line in lines if not (line.recognised or line.meat_free or line.text in condemned)]
    return [
        unknown_evidence(
            line,
            classifier.decide(line)
            if classifier and line.origin == "list" and at < _MOST_DECIDED and len(line.text) < 20 * WINDOW
            else "depends",
        )
        for at, line in enumerate(unknown)
    ]


def _worth_scoring(analysis: Analysis, verdict: Verdict) -> list[str]:
    """Every line of an ordinary recipe; of a huge one, the evidence first. A sentence gives its foods."""
    listed = [line.text for line in analysis.lines if not line.heading]
    deciding = [item.line if item.line in listed else item.ingredient for item in verdict.evidence]
    texts, room = [], _MOST_SCORED_CHARS
    for text in dict.fromkeys([*deciding, *listed]):
        if room > 0:
            texts.append(text[:room])
        room -= len(text) + WINDOW
    return texts


def _vegan(analysis: Analysis, status: Status) -> tuple[bool | None, list[str]]:
    if status == "not_vegetarian":
        return False, []
    found = diet_findings(analysis, all_diets()["vegan"])
    if certain := [finding.mention.food.name for finding in found if finding.breach is Breach.CERTAIN]:
        return False, [f"Not vegan: it has {_listed(certain)}."]
    if found:
        return None, [f"Whether it is vegan depends on the {_listed([f.mention.food.name for f in found])}."]
    return (
        (True, ["It is vegan too."]) if not analysis.unrecognised and status == "vegetarian" else (None, [])
    )


def _rennet_notes(lines: Sequence[Line]) -> Iterator[str]:
    if cheeses := [m.food.name for line in lines for m in line.mentions if has_rennet(m)]:
        yield (
            f"Animal rennet traditionally goes into {_listed(cheeses)}. "
            "If you avoid it, use a cheese labelled vegetarian."
        )


def _listed(names: list[str]) -> str:
    *others, last = list(dict.fromkeys(names))[:_NAMED_IN_A_NOTE]
    return f"{', '.join(others)} and {last}" if others else last
