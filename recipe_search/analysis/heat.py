"""Whether a recipe cooks one of its foods or serves it raw."""

import re
from enum import Enum
from functools import cache, cached_property, lru_cache
from typing import Literal

from recipe_search.food.diets import food_list
from recipe_search.food.lexicon import Food
from recipe_search.food.lines.line import Line, Mention
from recipe_search.recipe import Recipe
from recipe_search.text.words import TOKEN, fold

Kind = Literal["egg", "flesh", "cold"]
"""Eggs and fresh flesh are cooked unless a recipe shows otherwise. The rest are often eaten cold."""

_DENIALS = ("no ", "no-", "not ", "n't ", "longer ", "never ")
_AS_A_NOUN_OR_DENIED = ("the ", " a ", " of ", " on ", *_DENIALS)
_CLAUSE_ENDS = (". ", "; ", "\n", " then ", " before ", " after ", " with ", " over ", " on ")
_GENERAL_NAMES = ("egg", "cheese", "fish", "meat")


class Heat(Enum):
    """What a recipe does with a food."""

    COOKED = "cooked"
    RAW = "raw"
    UNSURE = "unsure"


class Cooking:
    """What one recipe's title, lines and method say about heat."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._title = fold(recipe.name)

    def heat(self, line: Line, mention: Mention) -> Heat:
        """Whether the food is cooked through by the time that it is eaten."""
        food, kind = mention.food, _kind(mention.food)
        if _line_says("lightly_cooked", line.text):
            return Heat.UNSURE if kind == "egg" else Heat.RAW
        if _line_says("sold_cooked", line.text):
            return Heat.COOKED
        if kind == "egg" and _says("lightly_cooked", self._title):
            return Heat.UNSURE
        if kind == "flesh" and not food.lineage.isdisjoint(food_list("heat", "eaten_rare")):
            if _says("rare", self._title) or _says("rare", self._method):
                return Heat.RAW
            if _says("to_taste", self._method):
                return Heat.UNSURE
        places = self._places(_names(food, line.text, mention.start, mention.end))
        is_raw_dish = _says(f"raw_{kind}_dishes", self._title) and not _says("cooked_dishes", self._title)
        if is_raw_dish:
            return self._in_a_raw_dish(kind, places)
        return self._where_named(kind, places) if places else self._never_named(kind)

    def _in_a_raw_dish(self, kind: Kind, places: list[int]) -> Heat:
        """Other things are cooked for a ceviche or a mousse, so the verb has to be the food's own."""
        ends = ((self._clause(at), self._sentence_end(at)) for at in places)
        if places and all(self._heats(start, end) for start, end in ends):
            return Heat.COOKED
        return Heat.UNSURE if kind == "egg" and places and self._heats(places[0]) else Heat.RAW

    def _never_named(self, kind: Kind) -> Heat:
        has_heat, has_steps = self._heats(0), bool(self._recipe.steps)
        if has_steps and not has_heat:
            return Heat.UNSURE if _says("cooked_dishes", self._title) else Heat.RAW
        if kind == "flesh" or _says("cooked_dishes", self._title) or (kind == "egg" and has_heat):
            return Heat.COOKED
        return Heat.UNSURE if has_heat or kind == "egg" else Heat.RAW

    def _where_named(self, kind: Kind, places: list[int]) -> Heat:
        method, first, last = self._method, places[0], places[-1]
        if kind == "cold":
            # Cheese that is named again after the last heat goes on cold.
            if self._heats(self._clause(last)):
                return Heat.COOKED
            return Heat.UNSURE if self._heats(self._clause(first)) else Heat.RAW
        if kind == "egg" and _says("lightly_cooked", method[self._sentence(first) :]):
            return Heat.UNSURE
        if not self._heats(self._sentence(first)):
            if not _says("hot", method[: self._sentence_end(first)]):
                return Heat.RAW
            return Heat.UNSURE if kind == "egg" else Heat.COOKED
        is_folded_in_late = kind == "egg" and (at := method.rfind("whites")) >= 0 and not self._heats(at)
        return Heat.UNSURE if is_folded_in_late and not _says("sold_cooked", method) else Heat.COOKED

    def _places(self, names: tuple[str, ...]) -> list[int]:
        """Where the method has a word that begins with one of the names."""
        method, places = self._method, []
        for name in names:
            at = method.find(name)
            while at >= 0:
                if not (method[at - 1 : at].isalpha() or method.startswith("eggplant", at)):
                    places.append(at)
                at = method.find(name, at + 1)
        return sorted(places)

    def _heats(self, start: int, end: int | None = None) -> bool:
        """Whether that part of the method cooks something."""
        method = self._method
        return _is_meant(_verbs(), method, start, len(method) if end is None else end)

    @cached_property
    def _method(self) -> str:
        """Without steps, a paste may still tell its method among its other text."""
        recipe = self._recipe
        rest = (*recipe.ingredients, *(passage.text for passage in recipe.other_text), recipe.notes)
        told = (text for text in rest if text.count(" ") > 4 and text.endswith("."))
        return "\n".join(recipe.steps or told).lower()

    def _clause(self, at: int) -> int:
        return max(self._method.rfind(end, 0, at) for end in _CLAUSE_ENDS) + 1

    def _sentence(self, at: int) -> int:
        return max(self._method.rfind(". ", 0, at), self._method.rfind("\n", 0, at)) + 1

    def _sentence_end(self, at: int) -> int:
        return self._method.find(".", at) % (len(self._method) + 1)


@lru_cache(maxsize=1 << 12)
def _kind(food: Food) -> Kind:
    if "egg" in food.lineage:
        return "egg"
    is_flesh = not food.lineage.isdisjoint(("meat", "seafood"))
    is_eaten_cold = "bacon" not in food.lineage and not food.lineage.isdisjoint(
        food_list("heat", "eaten_cold")
    )
    return "flesh" if is_flesh and not is_eaten_cold else "cold"


@lru_cache(maxsize=1 << 14)
def _names(food: Food, line: str, start: int, end: int) -> tuple[str, ...]:
    """What a step may call the food."""
    written = [word.lower().removesuffix("s") for word in TOKEN.findall(line)[start:end]]
    names = [word for word in written if len(word) > 2 and word not in food_list("heat", "not_names")]
    names += (name for name in _GENERAL_NAMES if name in food.lineage)
    names += ("yolk", "whites") if "egg" in food.lineage else ()
    return tuple(dict.fromkeys(names or written))


@cache
def _verbs() -> re.Pattern[str]:
    verbs, signs = ("|".join(sorted(food_list("heat", name))) for name in ("verbs", "signs"))
    return re.compile(rf"\b(?:(?P<deniable>{verbs})\b(?! (?:sugar|rice|bread))|(?:{signs})\b)")


@cache
def _phrases(name: str) -> tuple[re.Pattern[str], frozenset[str]]:
    """A pattern for some phrases, and the longest word of each, which is much quicker to look for."""
    phrases = sorted(food_list("heat", name))
    longest = (max(phrase.split("-"), key=len) for phrase in phrases)
    return re.compile(rf"\b(?:{'|'.join(phrases)})s?\b".replace("-", "[- ]?")), frozenset(longest)


def _is_meant(pattern: re.Pattern[str], text: str, start: int, end: int) -> bool:
    """Whether it matches other than as in "the toast" or "do not cook"."""
    return any(
        not (found["deniable"] and text.endswith(_AS_A_NOUN_OR_DENIED, 0, found.start()))
        for found in pattern.finditer(text, start, end)
    )


def _says(name: str, text: str) -> bool:
    """Whether the text has one of these phrases, other than as in "no longer runny"."""
    pattern, words = _phrases(name)
    if not any(map(text.__contains__, words)):
        return False
    return any(not text.endswith(_DENIALS, 0, found.start()) for found in pattern.finditer(text))


@lru_cache(maxsize=1 << 14)
def _line_says(name: str, line: str) -> bool:
    return _says(name, fold(line))
