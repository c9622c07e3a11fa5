"""Writing the line for a replacement, with the amount carried over."""

import re
from dataclasses import dataclass

from recipe_search.food.amounts.read import read_amount
from recipe_search.food.amounts.units import UNITS, Unit, find_unit, plural
from recipe_search.food.amounts.write import handy
from recipe_search.food.lines.line import Line, Mention
from recipe_search.food.lines.read import read_line
from recipe_search.food.swaps import Option, cue_table
from recipe_search.kitchen.adapting.jobs import Use
from recipe_search.kitchen.adapting.references import named_in
from recipe_search.kitchen.scaling.lines import Change, rewrite_line

_AMOUNT = re.compile(r"\{(?P<fixed>=)?(?P<number>[\d.]+)(?: (?P<unit>\w+))?\} ?")
_FORM = re.compile(r"(?:stock|broth|bouillon)(?: (?:cube|pot|powder|granule)s?)?$", re.IGNORECASE)
_BEFORE_A_REMARK = re.compile(r"(?:\([^)]*|\b(?:in|from|for|such as|like)\b(?:(?! and | plus )[^;])*)$")
_MOST_SPOONS = 12
_LEADING = re.compile(r"[\d¼-¾]")
_STILL_TRUE = re.compile(r"\W*(?:plus|for|to|divided|optional|if|or to taste|as needed)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Draft:
    """A line with another food in it."""

    text: str
    name: str
    """What the method calls the new food."""
    at: int = 0
    """Where in the text a word from the label goes."""
    tip: str = ""
    labels: tuple[str, ...] = ()

    def labelled(self, word: str) -> "Draft":
        """With "gluten-free" or the like before the food."""
        before, after = self.text[: self.at], self.text[self.at :]
        if word == "vegan":
            after = after.removeprefix("vegetarian ")
        if after[:1].isupper() and not before:
            word, after = word.capitalize(), after[0].lower() + after[1:]
        return Draft(f"{before}{word} {after}", self.name, self.at, self.tip, (word, *self.labels))


def unchanged(line: Line, mention: Mention) -> Draft | None:
    """The line as it is, ready for a word from the label. None if the word would miss part of a choice."""
    first = mention
    for other in reversed(line.mentions):
        first = other if other.end == first.start and other.clause == first.clause else first
    start = line.span(first)[0]
    start -= len(found[0]) if (found := re.search(r"(?:[^\W\d]+-)+$", line.text[:start])) else 0
    if stands_alone(line, mention) and re.search(
        r"[^\W\d]{3}\W+or [^\d]*$|\) $", line.text[len(_said_amount(line, mention)) : start]
    ):
        return None
    return Draft(line.text, line.words(mention), start)


def chosen(line: Line, side: Mention) -> Draft:
    """The line with only one side of its choice."""
    own = [m for m in line.mentions if m.clause == side.clause]
    start, end = line.span(own[0])[0], line.span(own[-1])[1]
    lead = re.split(r"\bor\b|[(,;]|(?<!\d)/|\b(?:use|substitute)\b", line.text[:start])[-1].lstrip()
    name = line.text[start:end]
    if not read_amount(lead + name):
        lead = _said_amount(line, line.mentions[0]) + lead
    return Draft(lead + name, name, len(lead))


def replaced(use: Use, option: Option, piece: float = 0) -> Draft:
    """The line with one of a swap's options in the food's place."""
    line, mention = use.line, use.mention
    written = line.words(mention)
    own = written.lower() if written.istitle() or written.isupper() else written
    form = found[0].lower() if (found := _FORM.search(written)) else "stock"
    template = option.line.replace("{name}", own).replace("{form}", form)
    food = _AMOUNT.sub("", template)
    name = option.steps or food.partition(",")[0]
    start, end = line.span(mention)
    is_alone = stands_alone(line, mention)
    if not is_alone and not (
        mention == line.mentions[0] and _LEADING.match(line.text) and line.text[end : end + 1] in ",;"
    ):
        return Draft(line.text[:start] + name + line.text[end:], name, start, option.tip)
    is_alike = "{name}" in option.line or "{form}" in option.line
    is_measured_out = (first := _AMOUNT.match(template)) and first["unit"]
    amount, rest = _amount_for(use, template, piece, is_alike)
    if not is_alone:
        return Draft(amount + rest + line.text[end:], name, len(amount), option.tip)
    state, remark = _kept_words(line, mention, rest) if "," not in rest and not is_measured_out else ("", "")
    lead = amount + state
    return Draft(f"{lead}{rest}{remark}{_purpose(line, mention)}", name, len(lead), option.tip)


def stands_alone(line: Line, mention: Mention) -> bool:
    """Whether the line is for this food only, unlike "2 eggs beaten with milk" or a sentence."""
    food, end = mention.food, line.span(mention)[1]
    for other in line.mentions:
        is_same = other.food.name in food.lineage or food.name in other.food.lineage
        is_other_side = other.choice and other.choice == mention.choice
        is_remark = _BEFORE_A_REMARK.search(line.text[end : line.span(other)[0]])
        is_trifle = other.food.staple or other.food.vague
        if not (other.clause == mention.clause or is_same or is_other_side or is_remark or is_trifle):
            return False
    return line.text.count(" ") < (30 if read_amount(line.text[: line.span(mention)[1]]) else 12)


def _amount_for(use: Use, template: str, piece: float, is_alike: bool) -> tuple[str, str]:
    """The new amount with a space after it, and what follows it."""
    amount, first = read_amount(use.line.text), _AMOUNT.match(template)
    if first and first["unit"]:
        is_counted = amount and amount.main.kind in ("count", "piece")
        count = amount.main.middle if amount and is_counted else (use.grams or piece) / piece if piece else 1

        def each(found: re.Match[str]) -> str:
            value = float(found["number"]) * (1 if found["fixed"] else count)
            return _written(value, find_unit(found["unit"]), _uses_cups(use))

        return each(first), _AMOUNT.sub(each, template[first.end() :])
    rest = template[first.end() :] if first else template
    times = float(first["number"]) if first else 1
    said = _said_amount(use.line, use.mention)
    keeps_count = is_alike or (first is not None and times == 1)
    if amount and not (amount.main.exact or amount.main.kind == "loose" or keeps_count):
        if measured := next((group for group in amount.same if group[0].exact), None):
            said = use.line.text[measured[0].start : measured[-1].end] + " "
        elif use.grams:
            unit = UNITS["ounce" if _uses_cups(use) else "gram"]
            return _written(use.grams * times / unit.size, unit, False), rest
    if rest.startswith("slices "):
        said += "" if not said or find_unit(said.strip().rpartition(" ")[2]) else "slices "
        rest = rest.removeprefix("slices ")
    if times != 1 and said:
        said = rewrite_line(read_line(said + rest), Change(times)).removesuffix(rest)
    return said, rest


def _said_amount(line: Line, mention: Mention) -> str:
    """The amount in the line's own words, with a space after it. Sticks and the like do not carry over."""
    if not (amount := read_amount(line.text)):
        return ""
    food_start, main = line.span(mention)[0], amount.main
    if main.start > food_start:
        return line.text[main.start : main.end] + " "
    others = (
        *amount.more,
        *amount.each,
        *(figure for group in amount.same for figure in group if figure.exact),
    )
    ends = [figure.end for figure in (main, *others) if figure.end <= food_start]
    said = line.text[main.start : max([main.number_end, *ends])].strip()
    return said + ")" * (said.count("(") - said.count(")")) + " " if said else ""


def _kept_words(line: Line, mention: Mention, new: str) -> tuple[str, str]:
    """What the line says of the food's state before and after its name: "cold", "finely chopped"."""
    kept = set(cue_table()["kept"]["words"].split())
    if (
        new.split()[0] in kept
        or new.split()[0] in ("ground", "cooked", "minced")
        or new.endswith(("oil", "yeast", "seeds"))
    ):
        return "", ""
    start, end = line.span(mention)
    before = [word for word in line.text[:start].lower().split() if word in kept and word != "soft"]
    before += [word for word in line.text[start:end].lower().split()[:-1] if word in kept and word not in new]
    remark = next(iter(line.text[end:].split(",")[1:2]), "").strip()
    is_kept = remark.lower().startswith((*kept, "cut ", "at room", "room")) and not named_in(remark)
    return "".join(f"{word} " for word in before), f", {remark}" if is_kept and "(" not in remark else ""


def _purpose(line: Line, mention: Mention) -> str:
    """A closing "to serve", "plus more for the tin" or "(optional)"."""
    tail = line.text[line.span(mention)[1] :]
    parts = [part for part in re.split(r"[,();]", tail) if _STILL_TRUE.match(part) and not named_in(part)]
    return "".join(f", {part.strip()}" for part in parts)


def _uses_cups(use: Use) -> bool:
    units = {amount.unit for text in use.dish.analysis.recipe.ingredients if (amount := read_amount(text))}
    return not units.isdisjoint(("cup", "ounce", "pound")) and "gram" not in units


def _written(value: float, unit: Unit | None, cups: bool) -> str:
    def words(number: str, value: float, unit: Unit | None) -> str:
        if unit is None:
            return number
        is_short = unit.short and unit is not UNITS["cup"]
        return f"{number} {unit.short[0] if is_short else plural(unit.name) if value > 1 else unit.name}"

    if unit is UNITS["tablespoon"] and value >= _MOST_SPOONS:
        value, unit = value * unit.size / UNITS["cup"].size, UNITS["cup"]
    parts = handy(value, unit, cups=cups)
    return " plus ".join(words(part.number(), part.value, part.unit) for part in parts) + " "
