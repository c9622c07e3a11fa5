"""Writing a quantity as a cook would: in a handy unit, and rounded to what can be measured."""

import math
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from recipe_search.food.amounts.units import UNITS, Unit

CUP, TABLESPOON, TEASPOON = UNITS["cup"], UNITS["tablespoon"], UNITS["teaspoon"]
OUNCE, POUND = UNITS["ounce"], UNITS["pound"]

Steps = dict[float, tuple[float, ...]]
"""For values from each key upwards, what they are rounded to a multiple of."""

_METRIC_STEPS: Steps = {0: (0.1,), 2: (0.5,), 10: (1,), 50: (5,), 300: (10,), 1000: (50,)}
_CUP_STEPS: Steps = {0: (1 / 16,), 1 / 4: (1 / 4, 1 / 3)}
_MEASURE_STEPS: Steps = {
    0: (1 / 32,),
    0.05: (1 / 16,),
    0.1: (1 / 8,),
    0.5: (1 / 4,),
    4: (1 / 2,),
    10: (1,),
}
_COUNT_STEPS: Steps = {0: (1 / 8,), 0.2: (1 / 4, 1 / 3), 1: (1 / 2,), 5: (1,)}
_NEAR, _EXACT = 0.04, 0.002
_THOUSANDS = {"mass": (UNITS["gram"], UNITS["kilogram"]), "volume": (UNITS["millilitre"], UNITS["litre"])}
_GLYPHS = {unicodedata.normalize("NFKC", glyph).replace("⁄", "/"): glyph for glyph in "¼½¾⅓⅔⅛⅜⅝⅞"}


@dataclass(frozen=True, slots=True)
class Quantity:
    """A rounded number of some unit, or of things that are counted."""

    value: float
    unit: Unit | None

    def number(self, glyphs: bool = False) -> str:
        """ "1.5" of a metric unit, and otherwise "1 1/2", or "1½" with `glyphs`."""
        if self.unit and self.unit.system == "metric":
            return f"{self.value:.3f}".rstrip("0").rstrip(".")
        whole, part = divmod(Fraction(self.value).limit_denominator(32), 1)
        if not part:
            return str(whole)
        if glyphs and str(part) in _GLYPHS:
            return f"{whole or ''}{_GLYPHS[str(part)]}"
        return f"{whole} {part}" if whole else str(part)


def _nearest(value: float, *steps: float) -> float:
    """The nearest multiple of any of the steps, never zero."""
    multiples = (max(math.floor(value / step + 0.5), 1) * step for step in steps)
    return min(multiples, key=lambda multiple: round(abs(multiple - value), 6))


def _steps(steps: Steps, value: float) -> tuple[float, ...]:
    return steps[max(start for start in steps if start <= value)]


def _fits(value: float, *steps: float, within: float = _NEAR) -> bool:
    return abs(_nearest(value, *steps) - value) <= within * value


def rounded(value: float, unit: Unit | None, exactly: bool = False) -> Quantity:
    """The value in the same unit, as finely as that is measured. `exactly` keeps what needs no rounding."""
    if unit and unit.system == "metric":
        if exactly and math.isclose(value, round(value, 2)):
            return Quantity(round(value, 2), unit)
        base = value * unit.size
        steps = (25,) if _fits(base, 25, within=_EXACT) else _steps(_METRIC_STEPS, base)
        return Quantity(round(_nearest(base, *steps) / unit.size, 4), unit)
    if exactly and _fits(value, 1 / 8, 1 / 3, within=_EXACT):
        return Quantity(_nearest(value, 1 / 8, 1 / 3), unit)
    marks = _CUP_STEPS if unit is CUP else _MEASURE_STEPS if unit and unit.exact else _COUNT_STEPS
    return Quantity(_nearest(value, *_steps(marks, value)), unit)


def handy(value: float, unit: Unit | None, exactly: bool = False, cups: bool = True) -> list[Quantity]:
    """The value in the unit that suits its size, perhaps in two parts: "¾ cup plus 2 tbsp".

    Spoons grow into cups only with `cups`.
    """
    if unit in (CUP, TABLESPOON, TEASPOON):
        return _spoons(value * unit.size, unit, exactly, cups)
    if unit in (OUNCE, POUND):
        return _pounds(value * unit.size / POUND.size, unit, exactly)
    if unit and (ladder := _THOUSANDS.get(unit.kind)) and unit in ladder:
        base = rounded(value * unit.size, ladder[0], exactly).value
        is_large = base >= 1000 and (unit is ladder[1] or base % 50 == 0)
        return [Quantity(base / 1000, ladder[1]) if is_large else Quantity(base, ladder[0])]
    return [rounded(value, unit, exactly)]


def _spoons(millilitres: float, unit: Unit, exactly: bool, cups: bool) -> list[Quantity]:
    in_cups, tablespoons, teaspoons = (round(millilitres / u.size, 4) for u in (CUP, TABLESPOON, TEASPOON))
    if unit is CUP and in_cups >= 0.24:
        if _fits(in_cups, 1 / 4, 1 / 3, within=_EXACT if exactly and tablespoons % 1 == 0 else _NEAR):
            return [Quantity(_nearest(in_cups, 1 / 4, 1 / 3), CUP)]
        if in_cups > 1 / 2:
            below = (math.floor(in_cups * parts) / parts for parts in (4, 3))
            whole = min(below, key=lambda cups: not _fits(tablespoons - 16 * cups, 1, within=_EXACT))
            return [Quantity(whole, CUP), Quantity(_nearest(tablespoons - 16 * whole, 1), TABLESPOON)]
    if cups and in_cups >= 1 / 2 and _fits(in_cups, 1 / 4, within=_EXACT):
        return [Quantity(_nearest(in_cups, 1 / 4), CUP)]
    if unit is TEASPOON:
        grows = teaspoons >= 6 and _fits(tablespoons, 1 / 2, within=_EXACT)
    else:
        grows = tablespoons >= 3 or (tablespoons > 0.96 and _fits(tablespoons, 1 / 2))
    if grows:
        return [Quantity(_nearest(tablespoons, 1 / 2), TABLESPOON)]
    return [rounded(teaspoons, TEASPOON, exactly or _fits(teaspoons, 1 / 8, within=_EXACT))]


def _pounds(pounds: float, unit: Unit, exactly: bool) -> list[Quantity]:
    steps, within = (
        ((1 / 4, 1 / 3), _EXACT) if exactly and unit is POUND else ((1 / 4,), _EXACT if exactly else _NEAR)
    )
    if pounds >= (1 / 4 if unit is POUND else 2) and _fits(pounds, *steps, within=within):
        return [Quantity(_nearest(pounds, *steps), POUND)]
    if unit is OUNCE or pounds < 1:
        return [rounded(pounds * 16, OUNCE, exactly)]
    whole, ounces = divmod(round(pounds * 16), 16)
    return [Quantity(whole, POUND), *([Quantity(ounces, OUNCE)] if ounces else [])]
