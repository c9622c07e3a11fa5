"""Rewriting one ingredient line with other amounts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from recipe_search.food.amounts.figures import Figure, any_of
from recipe_search.food.amounts.read import Amount, in_imperial_pints, read_amounts
from recipe_search.food.amounts.units import SIZES, UNITS, WORDS, System, Unit, find_unit, plural, singular
from recipe_search.food.amounts.write import Quantity, handy, rounded
from recipe_search.food.lines.line import Line
from recipe_search.food.nutrients.match import Named, measured_food
from recipe_search.kitchen.scaling.convert import Stuff, convert, stuff_of

Edit = tuple[int, int, str]
Group = Sequence[Figure]
"""Figures that add up to one measure: "1 lb 4 oz"."""

_GONE = "\0"
_DROPPED = rf"(?:{any_of(WORDS['hedges'])}\.? |~)?{_GONE}\.?"
_TIDY = re.compile(
    rf" ?[(\[] ?{_DROPPED}(?:\W*(?:or )?{_DROPPED})* ?[)\]]"
    rf"|(?<=[(\[]){_DROPPED} ?(?:[/|,;]|or) ?| ?(?:[/|,;]|\bor)? ?{_DROPPED}",
    re.IGNORECASE,
)
_ADDED = re.compile(r"[ .]*(?:plus|and|\+)? *", re.IGNORECASE)
_ANOTHER_NUMBER = re.compile(r" ?[-–]? ?(?=[\d¼-¾])")
"""Two numbers side by side would be read as one, so an x goes between them."""
_ARTICLE = re.compile(r" (?:of )?an?(?= \D)")
_WORD = re.compile(r"[^\W\d]+")


@dataclass(frozen=True, slots=True)
class Change:
    """What to do to every amount of a recipe."""

    factor: float = 1
    system: System | None = None
    cups: bool = False
    """Spoons may grow into cups."""
    imperial_pints: bool = False


def rewrite_line(line: Line, change: Change) -> str:
    """The line's text with its amounts multiplied and converted. Sizes of tins and of pieces stay."""
    text, edits = line.text, list[Edit]()
    for amount in read_amounts(text):
        named = measured_food(line, amount.start, amount.end) or measured_food(line, amount.start, len(text))
        amount = in_imperial_pints(amount) if change.imperial_pints else amount
        edits += _Rewriter(text, amount, named, change).edits()
    rewritten = apply_edits(text, edits)
    return _TIDY.sub("", rewritten) if _GONE in rewritten and _GONE not in text else rewritten


def apply_edits(text: str, edits: list[Edit]) -> str:
    """The text with each span replaced. Of two that overlap, the later one is taken."""
    limit = len(text)
    for start, end, new in sorted(set(edits), reverse=True):
        if end <= limit:
            text, limit = text[:start] + new + text[end:], start
    return text


def inflect(word: str, count: float) -> str:
    """The noun in the singular or plural, in the same letter case."""
    new = (plural if count > 1 else singular)(word.lower())
    return new.upper() if word.isupper() else new.capitalize() if word[0].isupper() else new


class _Rewriter:
    def __init__(self, text: str, amount: Amount, named: Named | None, change: Change) -> None:
        self.text, self.amount, self.named, self.change = text, amount, named, change
        self.stuff = stuff_of(named, text) if change.system else Stuff()
        self.glyphs = bool(re.search("[¼-¾⅐-⅞]", text))

    def edits(self) -> Iterator[Edit]:
        amount, factor = self.amount, self.change.factor
        first, *extra = self._groups([amount.main, *amount.more])
        whole = [first, *amount.same]
        measures = [group for group in whole if group[0].exact]
        stick = self.stuff.grams_in_a_stick
        if stick and amount.unit == "stick" and self.change.system == "metric" and not measures:
            yield self._written(first, amount.main.low * stick * factor, UNITS["gram"], False)
            return
        yield from self._measures(measures, factor)
        for group in (*extra, *(group for group in whole if not group[0].exact)):
            yield from self._measures([group], factor) if group[0].exact else self._counted(group[0])
        is_packed = amount.main.kind == "container" or amount.main.exact
        if not is_packed:
            yield from self._measures(self._groups([f for f in amount.each if f.exact]), 1)

    def _groups(self, figures: list[Figure]) -> list[Group]:
        groups: list[list[Figure]] = []
        for figure in figures:
            last = groups[-1][-1] if groups else None
            if (
                last
                and last.exact
                and last.kind == figure.kind
                and _ADDED.fullmatch(self.text, last.end, figure.start)
            ):
                groups[-1].append(figure)
            else:
                groups.append([figure])
        return list(groups)

    def _is_foreign(self, group: Group) -> bool:
        unit, system = group[0].unit, self.change.system
        return bool(system and unit and unit.system != system and (unit.system or unit.name == "pint"))

    def _measures(self, groups: list[Group], factor: float) -> Iterator[Edit]:
        """Rewrite groups that all say the same. One in the system that is wanted replaces the rest."""
        if not groups:
            return
        lead, native = groups[0], next((group for group in groups if not self._is_foreign(group)), None)
        weight = next((g for g in groups if g[0].kind == "mass" and self.change.system == "metric"), None)
        for group in groups:
            source = (native or weight or lead) if group is lead else group
            if (
                group is not lead
                and (self._is_foreign(group) or group is native)
                and self._can_drop(group, lead)
            ):
                yield group[0].start, group[-1].end, _GONE
            elif (
                len(group) > 1
                and group[0].kind == "volume"
                and factor in range(2, 5)
                and not self.change.system
            ):
                # Part by part, "1/3 cup plus 1 tsp" needs no rounding.
                for part in group:
                    yield from self._measures([[part]], factor)
            elif factor != 1 or self._is_foreign(group):
                unit = source[0].unit
                assert unit
                value = factor * sum(f.low * f.unit.size for f in source if f.unit) / unit.size
                converts = self._is_foreign(source)
                if converts and self.change.system:
                    value, unit = convert(value, unit, self.change.system, self.stuff)
                spread = source[0].high / source[0].low
                yield self._written(group, value, unit, not converts and factor % 1 == 0, spread)

    def _can_drop(self, group: Group, lead: Group) -> bool:
        before, after = self.text[lead[-1].end : group[0].start], self.text[group[-1].end :]
        is_alone = re.match(r"\.? ?(?:[)\]/|,;]|or\b|$)", after) and re.search(
            r"(?:^|[(\[/|,;]|or) ?(?:\w+\.? )?$", before
        )
        return bool(is_alone or not before.strip(" ./|"))

    def _written(self, group: Group, value: float, unit: Unit, exactly: bool, spread: float = 1) -> Edit:
        figure, text = group[0], self.text
        parts = handy(value, unit, exactly, self.change.cups or self.change.system == "us")
        number, largest = parts[0].number(self.glyphs), parts[0].value
        if spread != 1 and (chosen := parts[0].unit):
            low, high = (rounded(value * by * unit.size / chosen.size, chosen, exactly) for by in (1, spread))
            parts, number, largest = [low], self._range(figure, low, high), high.value
        written = [f"{number}{self._unit(figure, parts[0], largest)}"]
        written += [f"{part.number(self.glyphs)}{self._unit(figure, part, part.value)}" for part in parts[1:]]
        is_changed = parts[-1].unit is not group[-1].unit
        end = group[-1].end + bool(is_changed and re.match(r"\.(?: [a-z]|[),])", text[group[-1].end :]))
        return figure.start, end, (" plus " if unit.kind == "volume" else " ").join(written)

    def _range(self, figure: Figure, low: Quantity, high: Quantity) -> str:
        if low == high:
            return low.number(self.glyphs)
        found = re.search(r" (?:to|or) |[–—]", self.text[figure.start : figure.number_end])
        numbers = (low.number(self.glyphs), high.number(self.glyphs))
        return (found[0] if found else " to " if " " in "".join(numbers) else "-").join(numbers)

    def _unit(self, figure: Figure, quantity: Quantity, count: float) -> str:
        """The unit with what leads up to it, spelt as it was, or in the same manner."""
        unit, old = quantity.unit, figure.unit
        assert unit and old
        gap, spelt = (
            self.text[figure.number_end : figure.unit_start],
            self.text[figure.unit_start : figure.end],
        )
        gap = re.sub(r"^ (?:of )?an?\b", "", gap)
        is_short = (
            " ".join(spelt.lower().replace(".", " ").split()) in map(str.lower, old.short) or spelt == "floz"
        )
        if unit is old:
            if is_short or "-" in gap:
                return gap + (
                    spelt[:-1]
                    if count <= 1 and spelt[:-1].lower() in old.short and spelt[-1] == "s"
                    else spelt
                )
            return gap + inflect(spelt, count)
        gap = gap.replace("-", " ")
        if unit.name in ("cup", "litre") or not (is_short or "metric" in (unit.system, old.system)):
            return (gap or " ") + inflect(unit.name, count)
        return (gap if unit.system == old.system else gap or " ") + unit.short[0]

    def _counted(self, figure: Figure) -> Iterator[Edit]:
        factor, text = self.change.factor, self.text
        if factor == 1:
            return
        low, high = (rounded(end * factor, figure.unit, factor % 1 == 0) for end in (figure.low, figure.high))
        is_unsaid = figure.start == figure.number_end
        if figure.kind == "loose" and high.value < 1 and (is_unsaid or text[figure.start] in "aA"):
            return
        number = self._range(figure, low, high)
        noun = self._noun(figure) if (figure.high > 1) != (high.value > 1) else None
        if noun and noun[0] > figure.start:
            yield *noun, inflect(text[slice(*noun)], high.value)
        if touching := _ANOTHER_NUMBER.match(text, figure.number_end):
            yield figure.start, touching.end(), f"{number} x "
        elif is_unsaid and (word := _WORD.match(text, figure.start)):
            first = inflect(word[0], high.value) if noun == word.span() else word[0]
            yield *word.span(), f"{number} {first.lower()}"
        else:
            article = _ARTICLE.match(text, figure.number_end)
            yield figure.start, article.end() if article else figure.number_end, number + " " * is_unsaid

    def _noun(self, figure: Figure) -> tuple[int, int] | None:
        """Where the word stands that takes the plural."""
        text, named = self.text, self.named
        if figure.unit:
            spelt = text[figure.unit_start : figure.end].lower()
            if sized := re.compile(r"[ -]sized? (\w+)").match(text, figure.end):
                return sized.span(1)
            is_adjective = figure.kind == "length" and re.match(r"\W*(?:piece|knob|\d)", text[figure.end :])
            return None if spelt in figure.unit.short or is_adjective else (figure.unit_start, figure.end)
        if figure is not self.amount.main or not named:
            word = re.compile(r"(?: [^\W\d]+)*? ([^\W\d]+)(?=[,)]| \(|$)").match(text, figure.end)
            is_size = word and (word[1].lower() in SIZES or word[1].endswith("ed"))
            return word.span(1) if word and not is_size else None
        if named.end <= figure.start:
            return None
        if general := re.compile(r"(\w+),? \(?(?:such as|like) ").search(text, figure.end, named.start):
            return general.span(1)
        after = re.compile(r" ([^\W\d]+)\b(?!-)").match(text, named.end)
        is_part = after and (
            singular(after[1].lower()) in WORDS["counted_parts"]
            or (find_unit(after[1]) or figure).kind == "piece"
        )
        if after and is_part:
            return after.span(1)
        name = re.split(" (?:of|in|on) ", text[named.start : named.end])[0]
        last = list(_WORD.finditer(text, named.start, named.start + len(name)))[-1]
        return last.span()
