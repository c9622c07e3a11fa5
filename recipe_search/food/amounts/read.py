"""Reading what each figure of an ingredient line stands for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from recipe_search.food.amounts.figures import SIZE_WORDS, UNIT, Figure, any_of, find_figures, size_of
from recipe_search.food.amounts.units import IMPERIAL_PINT, UNITS, WORDS, Unit, find_unit
from recipe_search.text.patterns import lazily_compiled

LONGEST_LINE = 500
"""Only so much of a line is searched for amounts."""

_HEDGE = any_of(WORDS["hedges"])
_LEAD_IN = lazily_compiled(
    rf"(?:[^:\d]{{1,30}}:)?\W*(?:{_HEDGE}\W+)*{SIZE_WORDS}"
    r"|[^\d,(]{0,40}\b(?:juice|zest|rind|peel|seeds|leaves|kernels|flesh|pulp|yolks?|whites?)\b[^\d,(]{0,20}",
    re.I,
)
_UNSAID = lazily_compiled(
    rf"(?P<before>\W*(?:(?:a )?(?:few|several) )?)(?P<size>{SIZE_WORDS})(?P<unit>[a-z]+)\b"
    r"(?P<of>[ -]sized?| of\b)?",
    re.I,
)
_UNIT_NEXT = lazily_compiled(
    rf"[\s).\]-]*(?:(?:long|each)[\s)]+)?(?P<size>{SIZE_WORDS})(?P<unit>[a-z]+)\b", re.I
)
_LATE_UNIT = lazily_compiled(
    rf"[\s)-]*(?:(?!(?:for|in|to|with|and|cut|on)\b)[a-z-]+\)? ){{1,3}}?"
    rf"(?P<unit>{UNIT})(?<![ -][a-z])(?![- ]sized?)",
    re.I,
)
_BESIDE = lazily_compiled(rf"[\s.,(\[x×*-]*{SIZE_WORDS}[\s(]*(?:{_HEDGE}\W+)?", re.I)
_RESTATES = lazily_compiled(rf"\.?(?: each)?\s*(?:[/|,;(\[=]|or)?\s*(?:{_HEDGE}\W+|~ ?)?{SIZE_WORDS}", re.I)
_ADDS = lazily_compiled(r"(?:\bplus|\+|\band|&)\s*(?:an? (?:extra|additional) |another |about )?$", re.I)
_OF_THE_SAME = lazily_compiled(r"\.?\s*(?:more|extra|additional|for|to|[,()]|$)", re.I)
_ANOTHER = lazily_compiled(
    rf"(?:\b(?:with|in)|(?P<or>\bor|\bsubstitute|\bsub))\s+(?:use |{_HEDGE}\W+)?$", re.I
)
_COUNTS_IT = lazily_compiled(rf"(?:[(\[/]|\b(?:from|{_HEDGE})\.?|~)\s*$", re.I)
_CUT = lazily_compiled(r"\b(?:into|by|every|per|at|than|under|over)\s+(?:\w+ )?$", re.I)
_EACH = lazily_compiled(r"\b(?:each|apiece|per)\b", re.I)
_TOTAL = lazily_compiled(r"\b(?:total\w*|in all|altogether|combined|drained weight)\b", re.I)
_TO_LENGTH = lazily_compiled(rf"[^,]{{0,22}}?\b{any_of(WORDS['cut_to_length'])}\b", re.I)
_PINTS = lazily_compiled(r"p(?:in)?ts?\b")
_LAST = lazily_compiled(r"[-–:,(x×]\s*$", re.I)


@dataclass(frozen=True, slots=True)
class Amount:
    """How much of one food a line asks for. Every figure keeps its place, so that it can be rewritten."""

    main: Figure
    start: int
    end: int
    """The part of the line that speaks of this food."""
    more: tuple[Figure, ...] = ()
    """What is added to it: the spoons of "1 cup plus 2 tbsp", the ounces of "1 lb 4 oz"."""
    same: tuple[tuple[Figure, ...], ...] = ()
    """The whole amount said again, in one or more parts: the ounces of "100g/3½oz"."""
    each: tuple[Figure, ...] = ()
    """The size of one of what is counted: the grams of "2 x 400 g tins"."""
    alternative: bool = False
    """It follows "or", and so stands in for the amount before it."""

    @property
    def quantity(self) -> float:
        """The number of `unit`s, with any further parts added in. A range gives its lower end."""
        main = self.main
        size = main.unit.size if main.unit else 0
        parts = (part.low * part.unit.size for part in self.more if part.unit and part.kind == main.kind)
        return main.low + (sum(parts) / size if size else 0)

    @property
    def unit(self) -> str | None:
        return self.main.unit.name if self.main.unit else None


def read_amounts(text: str) -> tuple[Amount, ...]:
    """The amounts of a line: none, one, or more in "2 eggs plus 1 yolk" and "1 tbsp fresh or 1 tsp dried"."""
    return _read(text[:LONGEST_LINE])


@lru_cache(maxsize=1 << 16)
def _read(text: str) -> tuple[Amount, ...]:
    figures = _from_main(text, list(find_figures(text)))
    amounts: list[Amount] = []
    alternative = False
    while figures:
        reader = _Reader(text, figures, figures[0].start if amounts else 0, alternative)
        figures, alternative = reader.read()
        end = figures[0].start if figures else len(text)
        amounts.append(replace(reader.amount, main=_with_late_unit(text[:end], reader.amount), end=end))
    return tuple(amounts)


def read_amount(text: str) -> Amount | None:
    """The first amount of a line, if it has one."""
    return next(iter(read_amounts(text)), None)


def uses_imperial_pints(texts: Sequence[str]) -> bool:
    """Whether an ingredient list has pints, and is British enough to have metric measures and no cups."""
    if not _PINTS.search("\n".join(texts)):
        return False
    units = {amount.main.unit for text in texts for amount in read_amounts(text)}
    return UNITS["cup"] not in units and any(unit and unit.system == "metric" for unit in units)


def in_imperial_pints(amount: Amount) -> Amount:
    """The amount, with its pints taken for 568 ml."""
    return replace(amount, main=replace(amount.main, unit=IMPERIAL_PINT)) if amount.unit == "pint" else amount


def _from_main(text: str, figures: list[Figure]) -> list[Figure]:
    """The figures from the one that says how much, which is made up for "pinch of salt"."""
    if (unsaid := _unsaid(text)) and not (figures and figures[0].start < unsaid.end):
        return [unsaid, *figures]
    for at, figure in enumerate(figures):
        before = text[: figure.start]
        is_main: object
        if figure.kind == "length":
            is_main = not at and _LEAD_IN.fullmatch(before) and _TO_LENGTH.match(text, figure.end)
        elif _LEAD_IN.fullmatch(before):
            is_main = not re.match(r"-(?!\s|\d)", text[figure.end :]) or figure.unit
        elif figure.unit:
            is_main = not _CUT.search(before) and not _ANOTHER.search(before)
        else:
            is_last = re.fullmatch(
                rf"\s*{SIZE_WORDS}(?:nos?\.?)?\s*(?:[,()].*)?", text[figure.end :] + " ", re.I
            )
            is_main = _LAST.search(before) and is_last and not text[figure.start].isalpha()
        if is_main:
            return figures[at:]
    return []


def _with_late_unit(text: str, amount: Amount) -> Figure:
    """The main figure, with the unit of "2 garlic cloves" and without that of "4 cloves"."""
    main = amount.main
    if main.unit is UNITS["clove"] and "garlic" not in text.lower():
        return replace(main, unit=None, unit_start=main.number_end, end=main.number_end)
    after = max(figure.end for figure in (main, *amount.each) if figure.start < main.end + 12)
    if not main.unit and (found := _LATE_UNIT.match(text, after)) and (unit := find_unit(found["unit"])):
        is_garlic = unit is not UNITS["clove"] or "garlic" in text.lower()
        if is_garlic and (unit.kind in ("volume", "loose") or unit.name in WORDS["late_pieces"]):
            start, end = found.span("unit")
            return replace(main, unit=unit, unit_start=start, end=end, size=size_of(text[after:start]))
    return main


def _unsaid(text: str) -> Figure | None:
    found = _UNSAID.match(text)
    if not found or not (unit := find_unit(found["unit"])) or found["unit"].lower() in unit.short:
        return None
    is_one = not found["unit"].lower().endswith(("s", "leaves")) or unit.name == "glass"
    # "Glass noodles", "round steak" and "pound cake" measure nothing.
    measures = found["size"] or found["of"] or found["unit"].lower() in WORDS["one_unless_numbered"]
    if not (is_one and measures) or found["before"].strip().isalpha():
        return None
    start = found.start("size")
    return Figure(1, 1, unit, start, start, *found.span("unit"), size_of(found["size"]))


class _Reader:
    """Gives each figure its role, until one begins another amount."""

    def __init__(self, text: str, figures: list[Figure], start: int, alternative: bool) -> None:
        self.text, self.figures = text, figures
        self.amount = Amount(figures[0], start, len(text), alternative=alternative)
        self.role = "main"

    def read(self) -> tuple[list[Figure], bool]:
        """The figures that are left, and whether they begin an alternative."""
        self._count_unsaid_pack()
        previous = self.amount.main
        for at, figure in enumerate(self.figures):
            if figure is self.figures[0] and not self.amount.each:
                continue
            if figure not in self.amount.each:
                role = self._role(previous, figure)
                if role in ("or", "and"):
                    return self.figures[at:], role == "or"
                self._take(figure, role)
            previous = figure
        return [], False

    def _unit_after(self, figure: Figure) -> tuple[Unit, re.Match[str]] | None:
        found = _UNIT_NEXT.match(self.text, figure.end)
        unit = find_unit(found["unit"]) if found else None
        return (unit, found) if found and unit and not unit.exact and unit.kind != "length" else None

    def _count_unsaid_pack(self) -> None:
        """ "400g/14oz tin" is one tin."""
        sizes: list[Figure] = []
        for figure in self.figures:
            if not figure.exact or (
                sizes and not _RESTATES.fullmatch(self.text, sizes[-1].end, figure.start)
            ):
                return
            sizes.append(figure)
            after = self._unit_after(figure)
            if after and (after[0].kind == "container" or after[1]["unit"] in WORDS["sold_whole"]):
                start = sizes[0].start - self.text.endswith("(", 0, sizes[0].start)
                main = Figure(1, 1, after[0], start, start, *after[1].span("unit"))
                self.amount, self.role = replace(self.amount, main=main, each=tuple(sizes)), "each"
                return

    def _role(self, previous: Figure, figure: Figure) -> str:
        main, text = self.amount.main, self.text
        between = text[previous.end : figure.start]
        if figure.kind == "length":
            if main.kind == "length":
                return "same" if _RESTATES.fullmatch(between) else ""
            is_beside = self.role in ("main", "each") and (_BESIDE.fullmatch(between) or between == "/")
            return "each" if is_beside and not main.exact else ""
        if _is_smaller_part(previous, figure) and not between.strip(" ."):
            return {"main": "more", "same": "part"}.get(self.role, self.role)
        # The "a" of "with a knife" and the "half" of "half and half" count nothing.
        is_said = figure.unit or not text[figure.start].isalpha() or re.match(r" \(?\d", text[figure.end :])
        if not is_said:
            return ""
        if adds := _ADDS.search(between):
            is_beside = not between[: adds.start()].strip(" .,()") and figure.exact
            if is_beside and self.role == "same" and ")" not in between:
                return "part"
            return "more" if is_beside or (figure.unit and _OF_THE_SAME.match(text, figure.end)) else "and"
        if figure.exact and (after := self._unit_after(figure)) and after[0].kind == "container":
            is_another = (another := _ANOTHER.search(between)) and not _RESTATES.fullmatch(between)
            return "or" if another and is_another else "each"
        if figure.exact and previous.exact and self.role != "main" and _RESTATES.fullmatch(between):
            return self.role if self.role in ("each", "") else "same"
        if (
            re.fullmatch(r"\.? ?(?:[-–]|to) ?", between)
            and figure.kind == previous.kind
            and self.role == "main"
        ):
            return "or"
        if another := _ANOTHER.search(between):
            return "or" if another["or"] else "and" if figure.exact else ""
        if _CUT.search(between):
            return ""
        if figure.exact:
            return self._measure_role(figure, between)
        return "same" if _COUNTS_IT.search(between) and not self._says_each(figure) else ""

    def _says_each(self, figure: Figure) -> bool:
        return bool(_EACH.search(self._clause(figure)))

    def _clause(self, figure: Figure) -> str:
        before = re.split(r"[(,;]", self.text[self.amount.main.end : figure.start])[-1]
        return before + " " + re.split(r"[);]|, (?!each)", self.text[figure.end :])[0]

    def _measure_role(self, figure: Figure, between: str) -> str:
        """Whether a weight or volume is that of the whole or of one piece."""
        main = self.amount.main
        if _TOTAL.search(self._clause(figure)):
            return "same"
        if main.exact:
            is_beside = self.role == "main" and _RESTATES.fullmatch(between)
            return "" if self._says_each(figure) and not is_beside else "same"
        if self._says_each(figure):
            return "each"
        if main.kind == "container":
            return "same" if figure.unit is UNITS["cup"] or self.amount.each else "each"
        is_before_the_food = self.role == "main" and re.fullmatch(r"[\s(\[x×*-]*", between, re.I)
        is_one = main.high == 1 and self.role == "main" and _BESIDE.fullmatch(between)
        return "each" if not main.unit and (is_before_the_food or is_one) else "same"

    def _take(self, figure: Figure, role: str) -> None:
        amount = self.amount
        if role == "more":
            amount = replace(amount, more=(*amount.more, figure))
        elif role == "same":
            amount = replace(amount, same=(*amount.same, (figure,)))
        elif role == "part":
            amount, role = replace(amount, same=(*amount.same[:-1], (*amount.same[-1], figure))), "same"
        elif role == "each":
            amount = replace(amount, each=(*amount.each, figure))
            if not amount.main.unit and (after := self._unit_after(figure)):
                start, end = after[1].span("unit")
                amount = replace(amount, main=replace(amount.main, unit=after[0], unit_start=start, end=end))
        self.amount, self.role = amount, role


def _is_smaller_part(first: Figure, second: Figure) -> bool:
    """As the ounces of "1 lb 4 oz" are, but not the grams of "1 lb 450 g"."""
    if not (first.unit and second.unit and first.exact and first.kind == second.kind):
        return False
    return second.low * second.unit.size < first.unit.size and second.unit.system in (first.unit.system, None)
