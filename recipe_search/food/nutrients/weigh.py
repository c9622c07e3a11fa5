"""What the food of an ingredient line weighs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from recipe_search.food.amounts.figures import Figure, size_of
from recipe_search.food.amounts.read import (
    LONGEST_LINE,
    Amount,
    in_imperial_pints,
    read_amounts,
    uses_imperial_pints,
)
from recipe_search.food.amounts.units import SIZES, UNITS, singular
from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.lines.line import Line
from recipe_search.food.nutrients.match import Named, form_of, last_food, measured_food, says_form
from recipe_search.food.nutrients.table import Link, Row, link_of, says, usda_rows

USUAL_CAN = 400
"""Grams in a can whose size is not given, unless the food has a usual one."""

_WHOLE = ("piece", "head", "bulb", "ball", "link", "pod", "ear", "round", "roll", "stalk", "portion", "nest")
_ALIKE = {
    "package": ("packet", "box", "bag", "block"),
    "fillet": ("piece",),
    "rasher": ("slice",),
    "stem": ("stalk",),
}
_NOT_COUNTED = ("cup", "inch", "across", "juice", "zest", "can", "package")
_HEAVY = 200
_OTHER_DENSITY = ("cooked", "dried", "ground", "powder", "frozen")


@dataclass(frozen=True, slots=True)
class Weighed:
    """A food that a line asks for, and how much of it."""

    food: Food | None
    amount: Amount | None
    grams: float | None = None
    """What is eaten of it: without bones, peel or a tin's liquid."""
    row: Row | None = None
    remark: str = ""
    """Why `grams` is not simply what the line says."""
    optional: bool = False


@dataclass(frozen=True, slots=True)
class LineAmount:
    """A line's quantity, unit and weight."""

    line: Line
    parts: tuple[Weighed, ...]
    """None for a heading, and two for "2 eggs plus 1 yolk"."""

    @property
    def amount(self) -> Amount | None:
        return self.parts[0].amount if self.parts else None

    @property
    def quantity(self) -> float | None:
        return self.amount.quantity if self.amount else None

    @property
    def unit(self) -> str | None:
        return self.amount.unit if self.amount else None

    @property
    def grams(self) -> float | None:
        known = [part.grams for part in self.parts if part.grams is not None]
        return sum(known) if known else None


def weigh_lines(lines: Sequence[Line]) -> tuple[LineAmount, ...]:
    """The amount of each line of an ingredient list."""
    imperial = uses_imperial_pints([line.text for line in lines])
    return tuple(weigh_line(line, imperial) for line in lines)


@lru_cache(maxsize=1 << 16)
def weigh_line(line: Line, imperial: bool = False) -> LineAmount:
    """The amount of one line. With `imperial`, a pint is 568 ml."""
    if line.heading:
        return LineAmount(line, ())
    amounts = read_amounts(line.text)
    if not amounts:
        named = measured_food(line, 0, LONGEST_LINE)
        return LineAmount(
            line, (Weighed(named.food if named else None, None, optional=bool(named and named.optional)),)
        )
    parts: list[Weighed] = []
    for amount in map(in_imperial_pints, amounts) if imperial else amounts:
        if amount.alternative:
            break
        # In "1 large or 2 small leeks", the first amount has no food of its own.
        named = measured_food(line, amount.start, amount.end) or measured_food(
            line, amount.start, LONGEST_LINE
        )
        if named or not parts:
            part = _weigh(line.text[: max(amount.end, named.end if named else 0)], amount, named)
            if named and not (part.grams and part.row) and (last := last_food(line, named)):
                part = _weigh(line.text, amount, last)
            parts.append(part)
    return LineAmount(line, tuple(parts))


def grams_in_a_cup(link: Link, form: str) -> float | None:
    """The density of the food in this form."""
    rows = usda_rows()
    usual = link.grams.get("cup") or rows[link.usda].cup
    return (rows[link.forms[form]].cup or usual) if form in _OTHER_DENSITY else usual


def total_of(kind: str, figures: Iterable[Figure]) -> float:
    """The grams, millilitres or centimetres in those figures that are of this kind."""
    return sum(
        f.middle * f.unit.size * (1 if kind == "mass" else f.size)
        for f in figures
        if f.unit and f.kind == kind
    )


def _stated(kind: str, amount: Amount) -> float:
    """The whole amount in this kind of unit, if the line gives it so."""
    main = amount.main
    if main.kind == kind:
        return total_of(kind, (main, *amount.more))
    if same := next((group for group in amount.same if group[0].kind == kind), None):
        return total_of(kind, same)
    sizes = [] if main.exact else [figure for figure in amount.each if figure.kind == kind]
    parts = [
        size for size in sizes if size.unit and sizes[0].unit and size.unit.system == sizes[0].unit.system
    ]
    is_compound = len(parts) > 1 and parts[1].start - parts[0].end <= 1 and parts[1].unit is not parts[0].unit
    return main.middle * total_of(kind, parts[: 1 + is_compound])


def _link(text: str, amount: Amount, named: Named) -> Link | None:
    """The food's link: a whole bird's for "1 (4 lb) chicken", and none for sugar-free syrup."""
    food = named.food
    is_sweet = food.group in ("sweetener", "drink") or "dessert" in food.lineage
    if is_sweet and says("sugar_free").search(text) and "sugar substitute" not in food.lineage:
        return None
    is_one = (
        amount.main.kind == "count"
        and not re.match(r" \w", text[named.end :])
        and " " not in text[named.start : named.end]
    )
    whole = load_lexicon().foods.get(f"whole {food.name}") if is_one and "meat" in food.lineage else None
    return link_of(whole or food)


def _weigh(text: str, amount: Amount, named: Named | None) -> Weighed:
    link = _link(text, amount, named) if named else None
    mass, millilitres = _stated("mass", amount), _stated("volume", amount)
    if not (named and link):
        return Weighed(
            named.food if named else None, amount, mass or None, optional=bool(named and named.optional)
        )
    liquid = millilitres if millilitres or link.by_cup else mass
    form = form_of(link, text[amount.start :], named.end - amount.start, liquid)
    row = usda_rows()[link.forms.get(form, link.usda)]
    weighed = Weighed(named.food, amount, None, row, optional=named.optional)
    cup = grams_in_a_cup(link, form)
    per_millilitre = cup / UNITS["cup"].size if cup else 0
    if amount.main.kind == "container" and (mass or millilitres):
        mass = mass or millilitres * (1 if link.drained < 1 else per_millilitre or 1)
    if mass:
        if amount.main.kind == "mass":
            mass += total_of("volume", amount.more) * per_millilitre
        return _eaten(replace(weighed, grams=mass), link, text, named)
    if millilitres:
        return replace(weighed, grams=millilitres * per_millilitre or None)
    if "juice" in link.grams and not amount.main.unit and (squeezed := _squeezed(weighed, link, text)):
        return squeezed
    if counted := _counted(weighed, link, form, text, named):
        return counted
    return replace(weighed, grams=total_of("loose", [amount.main]) * per_millilitre or None)


def _eaten(weighed: Weighed, link: Link, text: str, named: Named) -> Weighed:
    """A bought weight, less the liquid of a tin, or bones, shells or peel."""
    assert weighed.grams and weighed.amount
    if weighed.amount.main.kind == "volume" or "drained weight" in text.lower():
        return weighed
    if says_form("canned", text, named.end):
        share, remark = link.drained, "drained"
    elif says("without_waste").search(text) or says_form("ground", text, named.end):
        return weighed
    else:
        share = 1 - (link.waste or (link.bone if says("with_bone").search(text) else 0))
        is_plant = named.food.group in ("fruit", "vegetable")
        remark = "peeled and trimmed" if is_plant else "without bones or shells"
    return replace(weighed, grams=weighed.grams * share, remark=remark) if share < 1 else weighed


def _squeezed(weighed: Weighed, link: Link, text: str) -> Weighed | None:
    """The juice of a citrus fruit, or else its zest, if the line asks only for that."""
    assert weighed.food and weighed.amount
    part = next((part for part in ("juice", "zest") if says(part).search(text)), None)
    if not part:
        return None
    food = load_lexicon().find(f"{weighed.food.name} {part}")
    own = link_of(food) if food else None
    grams = weighed.amount.main.middle * size_of(text) * link.grams[part]
    return replace(
        weighed, grams=grams, row=usda_rows()[own.usda] if own else weighed.row, remark=f"{part} only"
    )


def _counted(weighed: Weighed, link: Link, form: str, text: str, named: Named) -> Weighed | None:
    """The weight of so many eggs, slices or cans."""
    assert weighed.amount
    main, grams = weighed.amount.main, link.grams
    centimetres = _stated("length", weighed.amount)
    if centimetres and "inch" in grams:
        return replace(weighed, grams=centimetres / UNITS["inch"].size * grams["inch"])
    phrase = re.split(r"[,(]", text[named.end :])[0]
    words = re.findall("[a-z]+", (text[main.number_end : named.end] + phrase).lower())
    size = main.size if main.size != 1 else size_of(" ".join(words))
    if main.unit:
        names = [main.unit.name, *_ALIKE.get(main.unit.name, ()), *["each"] * (main.unit.name in _WHOLE)]
        names += ["package"] * (main.kind == "container" and main.unit.name not in ("can", "jar", "bottle"))
    else:
        said = [word for word in map(singular, words) if word not in _NOT_COUNTED]
        names = [name for word in said for name in (word, *_ALIKE.get(word, ()))] + ["each"]
    name = next((name for name in names if name in grams), None)
    if main.kind == "container" and (name or main.unit is UNITS["can"]):
        bought = replace(weighed, grams=main.middle * min(size, 1.35) * grams.get(name or "", USUAL_CAN))
        eaten = _eaten(bought, link, text, named)
        return replace(eaten, remark=", ".join(filter(None, ("a usual size", eaten.remark))))
    if not name:
        return None
    part = says("parts").search(" ".join(words)) if name == "each" and grams[name] > _HEAVY else None
    if part and singular(part[0]) not in " ".join((*named.food.aka, *named.food.lineage)):
        return None
    if centimetres and "across" in grams:
        across = centimetres / main.middle / UNITS["inch"].size
        return replace(weighed, grams=main.middle * grams["each"] * (across / grams["across"]) ** 2)
    if f"{form}_{name}" in grams:
        name = f"{form}_{name}"
    elif form in ("cooked", "dried"):
        # A piece holds as much after cooking or drying as before, and only its raw weight is known.
        weighed = replace(weighed, row=usda_rows()[link.usda])
    elif name in ("each", "cube", "container") and "powder" in link.forms:
        weighed = replace(weighed, row=usda_rows()[link.forms["powder"]])
    is_sized = name in SIZES
    return replace(weighed, grams=main.middle * grams[name] * (1 if is_sized else size))
