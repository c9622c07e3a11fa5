"""Whether a recipe suits each diet, and which allergens it has."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from recipe_search.analysis.analysis import Analysis, SetAside
from recipe_search.analysis.diets import diet_findings, traces_of, unvouched
from recipe_search.analysis.suggestions import with_suggestions
from recipe_search.errors import RecipeSearchError
from recipe_search.food.diets import Diet, all_diets, allergens
from recipe_search.food.lexicon import refresh_lexicon
from recipe_search.food.restrictions import Names, avoided_foods, named_diets
from recipe_search.kitchen.diet_evidence import (
    DietEvidence,
    Fit,
    finding_evidence,
    name_evidence,
    trace_evidence,
    unknown_evidence,
)
from recipe_search.kitchen.reading import analyse_input
from recipe_search.recipe import Recipe

Allergen = Literal["contains", "may_contain", "not_found"]

FIT_LABELS: dict[Fit, str] = {"breaks": "Does not fit", "depends": "It depends", "fits": "Fits"}
"""The verdicts in words, the gravest first."""
ALLERGEN_LABELS: dict[Allergen, str] = {
    "contains": "Contains",
    "may_contain": "May contain",
    "not_found": "Not found",
}
CAUTION = (
    "This reads the recipe's words alone. It cannot see labels or cross-contact, "
    "so “fits” and “not found” are no promise of safety."
)

_MOST_FOODS_IN_A_LINE = 200
_AS_ALLERGEN: dict[Fit, Allergen] = {"breaks": "contains", "depends": "may_contain", "fits": "not_found"}


@dataclass(frozen=True, slots=True)
class DietVerdict:
    """How a recipe stands with one diet, or with one food to avoid."""

    verdict: Fit
    evidence: tuple[DietEvidence, ...]
    """The gravest first."""
    label: str
    """Such as "Gluten-free" or "No mushrooms"."""

    def to_dict(self) -> dict[str, Any]:
        """The verdict as JSON-ready data."""
        return {"verdict": self.verdict, "evidence": list(map(asdict, self.evidence)), "label": self.label}


@dataclass(frozen=True, slots=True)
class FoodMark:
    """A food in a line of the recipe, or words that the lexicon does not know."""

    line: str
    start: int
    end: int
    food: str
    """The lexicon's name for it; empty for unknown words."""
    breaks: tuple[str, ...]
    depends: tuple[str, ...]
    contains: tuple[str, ...]
    may_contain: tuple[str, ...]
    """Keys of `Check.diets` in the first two, and of `Check.allergens` in the last two."""


@dataclass(frozen=True, slots=True)
class Check:
    """The answer for one recipe."""

    name: str
    diets: dict[str, DietVerdict]
    """By the diet's name. A food to avoid stands under its name as typed."""
    allergens: dict[str, Allergen]
    allergen_evidence: dict[str, tuple[DietEvidence, ...]]
    marks: tuple[FoodMark, ...]
    set_aside: tuple[SetAside, ...]
    notes: tuple[str, ...]

    @property
    def fits(self) -> bool:
        """Whether it fits every diet that was checked."""
        return all(found.verdict == "fits" for found in self.diets.values())

    def to_dict(self) -> dict[str, Any]:
        """The answer as JSON-ready data."""
        return {
            "name": self.name,
            "diets": {name: found.to_dict() for name, found in self.diets.items()},
            "allergens": dict(self.allergens),
            "allergen_evidence": {
                name: list(map(asdict, items)) for name, items in self.allergen_evidence.items() if items
            },
            "set_aside": list(map(asdict, self.set_aside)),
            "notes": list(self.notes),
        }


def check(recipe: str | Recipe, diets: Names = (), avoid: Names = ()) -> Check:
    """Judge a recipe, or pasted text, for these diets (all, if none is named) and foods to avoid.

    Raises `RecipeSearchError` for an unknown diet, and for text that is no recipe or not in English.
    """
    refresh_lexicon()
    chosen = [*(named_diets(diets) or all_diets().values()), *avoided_foods(avoid)]
    return check_analysis(analyse_input(recipe), chosen)


def check_analysis(analysis: Analysis, diets: Sequence[Diet]) -> Check:
    """The answer for a recipe that has been read."""
    if any(len(line.mentions) > _MOST_FOODS_IN_A_LINE for line in analysis.all_lines):
        raise RecipeSearchError(f"One line names over {_MOST_FOODS_IN_A_LINE} foods. Put them one to a line.")
    set_aside, analysis = analysis.set_aside, with_suggestions(analysis)
    verdicts = {diet.name: judge_diet(analysis, diet) for diet in diets}
    found = {name: judge_diet(analysis, allergen) for name, allergen in allergens().items()}
    return Check(
        analysis.recipe.name,
        verdicts,
        {name: _AS_ALLERGEN[verdict.verdict] for name, verdict in found.items()},
        {name: verdict.evidence for name, verdict in found.items()},
        tuple(_marks(analysis, verdicts, found)),
        set_aside,
        (*_notes(diets, verdicts), CAUTION),
    )


def judge_diet(analysis: Analysis, diet: Diet) -> DietVerdict:
    """The verdict for one diet, food to avoid or allergen."""
    evidence = [finding_evidence(finding, diet) for finding in diet_findings(analysis, diet)]
    if diet.unknown_name:
        texts = (
            *analysis.recipe.ingredients,
            *analysis.recipe.steps,
            *(line.text for line in analysis.added),
        )
        evidence += filter(None, (name_evidence(text, diet) for text in dict.fromkeys(texts)))
    evidence += (trace_evidence(line, mention) for line, mention in traces_of(analysis, diet))
    broken = {item.line for item in evidence if item.status == "breaks"}
    evidence += (unknown_evidence(line) for line in unvouched(analysis, diet) if line.text not in broken)
    evidence.sort(key=lambda item: item.status != "breaks")
    verdict: Fit = evidence[0].status if evidence else "depends" if diet.unknown_name else "fits"
    return DietVerdict(verdict, tuple(dict.fromkeys(evidence)), diet.label)


def _notes(diets: Sequence[Diet], verdicts: dict[str, DietVerdict]) -> Iterator[str]:
    for diet in diets:
        if diet.unknown_name:
            yield (
                f"“{diet.name}” is not in the lexicon, so only those very words were looked for. "
                "A product could have it under another name."
            )
        elif diet.caveat and verdicts[diet.name].verdict != "breaks":
            yield f"{diet.label}: {diet.caveat}"


def _marks(
    analysis: Analysis, diets: dict[str, DietVerdict], found: dict[str, DietVerdict]
) -> Iterator[FoodMark]:
    foods = {
        (line.text, *line.span(mention)): mention.food.name
        for line in analysis.all_lines
        for mention in line.mentions
    }
    held: dict[tuple[str, int, int], tuple[list[str], ...]] = {place: ([], [], [], []) for place in foods}
    for offset, verdicts in ((0, diets), (2, found)):
        for name, verdict in verdicts.items():
            for item in verdict.evidence:
                place = (item.line, item.start, item.start + len(item.ingredient))
                held.setdefault(place, ([], [], [], []))[offset + (item.status != "breaks")].append(name)
    for place, lists in held.items():
        breaks, depends, contains, may_contain = (tuple(dict.fromkeys(names)) for names in lists)
        yield FoodMark(*place, foods.get(place, ""), breaks, depends, contains, may_contain)
