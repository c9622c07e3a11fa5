"""Whether a recipe cooks one of its foods or serves it raw."""

import re
from enum import Enum
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from recipe_search.food.diets import food_list
from recipe_search.food.lexicon import Food
from recipe_search.food.lines.line import Line, Mention
from recipe_search.text.words import fold

if TYPE_CHECKING:
    from recipe_search.analysis.analysis import Analysis

_NOT_AS_A_VERB = (
    r"(?<!\bthe )(?<!\ba )(?<!\bno )(?<!\bno-)(?<!\bnot )(?<!n't )(?<!\bof )(?<!\bon )(?<!\bto the )"
)
_CLAUSE_ENDS = (". ", "; ", "\n", " then ", " before ", " after ", " with ", " over ", " on ")
_NAMES_MAY_LACK = ("egg", "cheese", "fish", "meat")


class Heat(Enum):
    """What a recipe does with a food."""

    COOKED = "cooked"
    RAW = "raw"
    UNSURE = "unsure"


class Cooking:
    """What one recipe's title, lines and method say about heat."""

    def __init__(self, analysis: "Analysis") -> None:
        self._recipe = analysis.recipe
        self._title = fold(analysis.recipe.name)

    def heat(self, line: Line, mention: Mention) -> Heat:
        """Whether the food is cooked through by the time that it is eaten."""
        food, text = mention.food, fold(line.text)
        kind = _kind(food)
        if _says("sold_cooked", text) and not _says("lightly_cooked", text):
            return Heat.COOKED
        if kind == "egg" and (_says("lightly_cooked", text) or _says("lightly_cooked", self._title)):
            return Heat.UNSURE
        if kind == "flesh" and self._is_left_rare(food):
            return Heat.RAW
        is_raw_dish = _says(f"raw_{kind}_dishes", self._title) and not _says("cooked_dishes", self._title)
        if not self._recipe.steps and not _verbs().search(self._method):
            is_cooked = not is_raw_dish and (kind == "flesh" or _says("cooked_dishes", self._title))
            return (
                Heat.COOKED if is_cooked else Heat.UNSURE if kind == "egg" and not is_raw_dish else Heat.RAW
            )
        places = [found.start() for found in _names(food, line.words(mention)).finditer(self._method)]
        if not places:
            if is_raw_dish or not _verbs().search(self._method):
                return Heat.RAW
            return Heat.UNSURE if kind == "cold" and not _says("cooked_dishes", self._title) else Heat.COOKED
        return self._heat_at(places, kind, is_raw_dish)

    def _heat_at(self, places: list[int], kind: str, is_raw_dish: bool) -> Heat:
        method = self._method
        first = places[0]
        if kind == "egg" and not is_raw_dish and _says("lightly_cooked", method[max(first - 20, 0) :]):
            return Heat.UNSURE
        if (
            is_raw_dish
        ):  # Other things are cooked for a ceviche or a mousse, so the verb must be the food's own.
            is_cooked = all(
                _verbs().search(method, self._clause(at), self._sentence_end(at)) for at in places
            )
            was_heated = kind == "egg" and _verbs().search(method, first)
            return Heat.COOKED if is_cooked else Heat.UNSURE if was_heated else Heat.RAW
        if not _verbs().search(method, self._clause(first) if kind == "cold" else self._sentence(first)):
            return (
                Heat.RAW
                if kind == "cold" or not _says("hot", method[: self._sentence_end(first)])
                else (Heat.UNSURE if kind == "egg" else Heat.COOKED)
            )
        # Cheese that is named again after the last heat goes on cold, and so do whites that are folded in.
        last = max(places[-1], method.rfind("whites")) if kind == "egg" else places[-1]
        is_late = kind == "cold" or (kind == "egg" and method.startswith("whites", last))
        return Heat.UNSURE if is_late and not _verbs().search(method, self._clause(last)) else Heat.COOKED

    def _is_left_rare(self, food: Food) -> bool:
        if "red meat" not in food.lineage and food.lineage.isdisjoint(("duck", "tuna", "salmon")):
            return False
        return _says("rare", self._title) or _says("rare", self._method)

    @cached_property
    def _method(self) -> str:
        """Without steps, a paste may still tell its method among its other text."""
        recipe = self._recipe
        rest = (*recipe.ingredients, *(passage.text for passage in recipe.other_text), recipe.notes)
        text = "\n".join(
            recipe.steps or (text for text in rest if text.count(" ") > 4 and text.endswith("."))
        )
        return text.lower()

    def _clause(self, at: int) -> int:
        return max(self._method.rfind(end, 0, at) for end in _CLAUSE_ENDS) + 1

    def _sentence(self, at: int) -> int:
        return max(self._method.rfind(". ", 0, at), self._method.rfind("\n", 0, at)) + 1

    def _sentence_end(self, at: int) -> int:
        return self._method.find(".", at) % (len(self._method) + 1)


def _kind(food: Food) -> str:
    """Eggs and fresh flesh are cooked unless a recipe shows otherwise. The rest are often eaten cold."""
    if "egg" in food.lineage:
        return "egg"
    is_flesh = not food.lineage.isdisjoint(("meat", "seafood"))
    return "flesh" if is_flesh and food.lineage.isdisjoint(food_list("heat", "eaten_cold")) else "cold"


@lru_cache(maxsize=1 << 12)
def _names(food: Food, written: str) -> re.Pattern[str]:
    """What a step may call the food."""
    general = [name for name in _NAMES_MAY_LACK if name in food.lineage]
    general += ["yolk", "whites"] if "egg" in food.lineage else []
    own = (word.removesuffix("s") for word in written.lower().split() if len(word) > 2)
    specific = [word for word in own if word not in food_list("heat", "not_names")]
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, specific + general or [written.lower()]))})(?!plant)")


@cache
def _verbs() -> re.Pattern[str]:
    verbs, signs = ("|".join(sorted(food_list("heat", name))) for name in ("verbs", "signs"))
    return re.compile(rf"\b{_NOT_AS_A_VERB}(?:{verbs})\b(?! (?:sugar|rice|bread))|\b(?:{signs})\b")


@cache
def _phrases(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(sorted(food_list('heat', name)))})s?\b".replace("-", "[- ]?"))


def _says(name: str, text: str) -> bool:
    return _phrases(name).search(text) is not None
