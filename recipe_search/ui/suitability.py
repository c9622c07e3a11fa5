"""A recipe's diets and allergens, arranged to be read at a glance."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from recipe_search.food.diets import all_diets, allergens
from recipe_search.kitchen.check import ALLERGEN_LABELS, FIT_LABELS, Check, DietVerdict, FoodMark, check
from recipe_search.kitchen.diet_evidence import DietEvidence, Fit
from recipe_search.recipe import Recipe
from recipe_search.ui.needs import Needs

FIT_OF = dict(zip(ALLERGEN_LABELS, FIT_LABELS, strict=True))
"""An allergen's status as a diet's, so that both are drawn alike."""


@dataclass(frozen=True, slots=True)
class Group:
    """Diets or allergens that have one verdict because of the same words."""

    verdict: Fit
    labels: list[str]
    words: tuple[str, ...]
    evidence: list[DietEvidence]


@dataclass(frozen=True)
class Suitability:
    """The check of every diet, with the needs that matter to this visitor."""

    check: Check
    needs: Needs

    @classmethod
    def of(cls, recipe: str | Recipe, needs: Needs) -> "Suitability":
        return cls(check(recipe, [*all_diets(), *needs.diets], needs.avoid), needs)

    @property
    def needed(self) -> list[Group]:
        return _grouped(found for name, found in self.check.diets.items() if name in self._keys)

    def diets(self, but: Sequence[str] = ()) -> list[Group]:
        return _grouped(self.check.diets[name] for name in all_diets() if name not in but)

    @property
    def allergens(self) -> list[Group]:
        return _grouped(
            DietVerdict(FIT_OF[status], self.check.allergen_evidence[name], allergens()[name].label)
            for name, status in self.check.allergens.items()
        )

    @property
    def marks(self) -> list[FoodMark]:
        """Every food that the text names, counted or not."""
        aside = (
            FoodMark(item.line, item.start, item.start + len(item.text), item.text, (), (), (), ())
            for item in self.check.set_aside
        )
        return [*self.check.marks, *aside]

    @cached_property
    def set_aside(self) -> dict[tuple[str, int], str]:
        """The reason for each place whose food has no bearing on any diet or allergen."""
        counted = {(mark.line, mark.start) for mark in self.check.marks}
        reasons = {(item.line, item.start): item.reason for item in self.check.set_aside}
        return {place: reason for place, reason in reasons.items() if place not in counted}

    def standing(self, mark: FoodMark) -> Fit:
        """How a food stands with the needs."""
        if not self._keys.isdisjoint(mark.breaks):
            return "breaks"
        return "fits" if self._keys.isdisjoint(mark.depends) else "depends"

    def tooltip(self, mark: FoodMark) -> str:
        held = {"Contains": mark.contains, "May contain": mark.may_contain if mark.food else ()}
        listed = (
            f"{label}: {', '.join(allergens()[name].label.lower() for name in names)}"
            for label, names in held.items()
            if names
        )
        return ". ".join([mark.food.capitalize() or "Not a known food", *listed])

    @property
    def _keys(self) -> set[str]:
        return {*self.needs.diets, *self.needs.avoid}


def _grouped(verdicts: Iterable[DietVerdict]) -> list[Group]:
    """The gravest first."""
    groups: dict[tuple[Fit, tuple[str, ...]], Group] = {}
    for found in verdicts:
        deciding = [item for item in found.evidence if item.status == found.verdict]
        words = tuple(dict.fromkeys(item.ingredient for item in deciding))
        group = groups.setdefault((found.verdict, words), Group(found.verdict, [], words, []))
        group.labels.append(found.label)
        group.evidence.extend(found.evidence)
    return sorted(groups.values(), key=lambda group: list(FIT_LABELS).index(group.verdict))
