"""Which of a line's foods an amount measures, and in what form."""

import re
from dataclasses import dataclass
from functools import lru_cache

from recipe_search.food.lexicon import Food
from recipe_search.food.lines.line import Line
from recipe_search.food.nutrients.table import PREPARATION, Link, link_of, says

_SAME_NAME = re.compile(r"[\s®™'’-]*(?:(?!(?:in|with|from|of|for|or|and|plus|to|as)\b)[^\W\d]+[ -])?", re.I)
_SAME_PHRASE = re.compile(r"(?:(?!\b(?:in|with|from|of|for|plus|to|as)\b)[^,(\d])*", re.I)
_MOST_FOODS = 12
_SPOONFULS = 100
_FORMS = {
    form: {where: re.compile(pattern, re.IGNORECASE) for where, pattern in patterns.items()}
    for form, patterns in PREPARATION["forms"].items()
}


@dataclass(frozen=True, slots=True)
class Named:
    """A food, and the characters of the line that name it."""

    food: Food
    start: int
    end: int
    optional: bool


@lru_cache(maxsize=1)
def _names(line: Line) -> list[Named]:
    mentions = (mention for mention in line.mentions[:_MOST_FOODS] if "equipment" not in mention.food.lineage)
    return [Named(mention.food, *line.span(mention), mention.optional) for mention in mentions]


def measured_food(line: Line, start: int, end: int) -> Named | None:
    """The first food in this part of the line. Of "lemon cake mix" it is the mix."""
    text = line.text
    names = [name for name in _names(line) if start < name.end and name.start < end]
    outside_brackets = [
        n for n in names if text.count("(", start, n.start) <= text.count(")", start, n.start)
    ]
    if not (names := outside_brackets or names):
        return None
    chosen = names[0]
    for name in names[1:]:
        if chosen.food.name == "juice" and "fruit" in name.food.lineage:
            chosen = name
        elif (
            name.start < chosen.end
            or " in " in text[chosen.start : chosen.end]
            or not _SAME_NAME.fullmatch(text, chosen.end, name.start)
        ):
            break
        else:
            is_shape = name.food.name in PREPARATION["shapes"] or name.food.name in chosen.food.lineage
            food = chosen.food if is_shape and link_of(chosen.food) else name.food
            chosen = Named(food, chosen.start, name.end, chosen.optional)
    return chosen


def last_food(line: Line, after: Named) -> Named | None:
    """The last food of the same phrase: the tortillas of "4 spinach or plain tortillas"."""
    later = reversed(_names(line))
    return next(
        (n for n in later if n.start >= after.end and _SAME_PHRASE.fullmatch(line.text, after.end, n.start)),
        None,
    )


def says_form(form: str, text: str, name_end: int) -> bool:
    """Whether the text gives this form to the food whose name ends there."""
    return any(
        pattern.search(text, 0, name_end if where == "before" else len(text))
        for where, pattern in _FORMS[form].items()
    )


def form_of(link: Link, text: str, name_end: int, millilitres: float) -> str:
    """The form of the food that the text asks for, such as "cooked", or "" for its usual one."""
    for form in _FORMS if link.forms else ():
        if form in link.forms and says_form(form, text, name_end):
            # "500 ml stock, from a cube" is a liquid, and "a cup of stock powder" is not.
            is_liquid = millilitres > _SPOONFULS and not says("not_made_up").search(text, 0, name_end)
            if form != "powder" or not is_liquid:
                return form
    return link.by_cup if millilitres else ""
