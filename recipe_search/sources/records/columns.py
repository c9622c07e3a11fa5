"""Decide which header or key holds which part of a recipe."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import FIELDS
from recipe_search.sources.problem import quote
from recipe_search.text.words import normalise

Layout = dict[str, tuple[str, ...]]
"""For each field that a file has, the keys that may hold it, the best first."""

# Spellings without case, spaces or punctuation. Each also stands with "recipe" before it.
_SPELLINGS = {
    "name": "title name recipe dish dishname headline titel rezept titre nom titulo nombre",
    "ingredients": "ingredients ingredient ingredientlist ingredientslist ingredientlines "
    "ingredientparts ingredientgroups zutaten ingredientes ingredienti ingredienten",
    "id": "id uid uuid",
    "steps": "steps instructions directions method preparation procedure step instruction direction "
    "cookinginstructions cookingdirections preparationsteps zubereitung anleitung etapes "
    "instrucciones preparacion",
    "description": "description summary desc intro introduction beschreibung",
    "tags": "tags tag categories category course courses mealtype cuisine cuisines diet suitablefordiet "
    "keywords mainingredient labels kategorie kategorien",
    "minutes": "minutes totaltime totalminutes totalmins time readyin readyinminutes duration "
    "timerequired mins total gesamtzeit zeit dauer",
    "rating": "rating aggregaterating aggregatedrating averagerating avgrating meanrating ratingvalue stars "
    "starrating myrating bewertung",
    "votes": "votes ratingcount ratingscount numratings nratings numberofratings votecount reviewcount "
    "numreviews numberofreviews",
    "calories": "calories kcal caloriesperserving energy kalorien",
    "servings": "servings serves yield yields portions makes numberofservings servingstext portionen",
    "notes": "notes note tips notizen",
    "image": "image imageurl photourl originalpicture photo picture images thumbnailurl",
    "url": "url sourceurl orgurl link sourcelink canonicalurl originalurl weblink mainentityofpage",
    "rated_source": "ratedsource",
    # These are no fields of a recipe, but they fill one that is otherwise empty.
    "prep": "preptime preparationtime prep prepminutes workingtime activetime arbeitszeit",
    "cook": "cooktime cookingtime cook cookminutes performtime baketime bakingtime kochzeit",
    "wait": "waitingtime inactivetime resttime restingtime chilltime additionaltime",
    "nutrition": "nutrition nutritionalinfo nutritioninfo nutrients",
    "source": "source website quelle",
    "text": "text",
}
_KNOWN = {
    prefix + spelling: (field, 2 * rank + (not prefix) - 100 * bool(prefix and field == "name"))
    for field, spellings in _SPELLINGS.items()
    for rank, spelling in enumerate(spellings.split())
    for prefix in ("", "recipe")
}
_NUMBERED = re.compile(r"(ingredients?|steps?|instructions?|directions?|tags?)\d+")
_UNIT = re.compile(r"(?:in)?(?:mins?|minutes|hours|hrs|seconds|kcal)$")
_REPEAT = re.compile(r" \(\d+\)$")


@lru_cache(maxsize=4096)
def _recognise(header: str) -> tuple[str, int]:
    """The field that a header names, or "", and how good a name for it that is."""
    if header.startswith("@") or len(header) > 80:  # JSON-LD's own keys: "@id" is not the record's id
        return "", 0
    key = squash(re.sub(r"\(.*\)|\[.*\]", "", header))
    if numbered := _NUMBERED.fullmatch(key):
        return _KNOWN[numbered[1]][0], 1000
    return _KNOWN.get(key) or _KNOWN.get(_UNIT.sub("", key), ("", 0))


def field_of(header: str) -> str:
    """The field that a header names without the user's help, or ""."""
    return _recognise(header)[0]


def squash(header: str) -> str:
    """A header without its case, accents, spaces and punctuation."""
    return normalise(header).replace(" ", "")


def is_series(header: str) -> bool:
    """Whether a column continues another, as "Ingredient 2" or a repeated header does."""
    return bool(_REPEAT.search(header) or _NUMBERED.fullmatch(squash(header)))


def listing(headers: Iterable[str]) -> str:
    names = [quote(header) for header in headers if header]
    return ", ".join(names[:12]) + (", …" if len(names) > 12 else "")


class Columns:
    """The user's choice of columns, laid over the spellings that are recognised anyway."""

    def __init__(self, chosen: Mapping[str, str] | None = None) -> None:
        self.chosen: dict[str, str] = {}
        for name, header in (chosen or {}).items():
            if field_of(name) not in (*FIELDS, "text"):
                raise RecipeSearchError(
                    f"--column {name}={header}: a recipe has no field {quote(name)}. "
                    f"Use one of {', '.join(FIELDS)}."
                )
            self.chosen[field_of(name)] = header
        self._unseen = dict(self.chosen)
        self._latest: tuple[str, ...] = ()
        self.layout = lru_cache(maxsize=256)(self._resolve)

    def _resolve(self, headers: tuple[str, ...]) -> Layout:
        layout: Layout = {}
        for field, wanted in self.chosen.items():
            exact = [header for header in headers if header == wanted]
            if found := exact or [h for h in headers if squash(h) and squash(h) == squash(wanted)]:
                layout[field] = (found[0],)
                self._unseen.pop(field, None)
        taken = {keys[0] for keys in layout.values()}
        recognised: dict[str, list[str]] = {}
        for header in sorted(headers, key=lambda header: _recognise(header)[1]):
            if header not in taken and (field := field_of(header)):
                recognised.setdefault(field, []).append(header)
        return {field: tuple(keys) for field, keys in recognised.items()} | layout

    def note(self, headers: tuple[str, ...]) -> None:
        """Remember headers that were really used, to offer them if a chosen one is never found."""
        self._latest = headers

    def check_all_found(self, where: str) -> None:
        """A choice need not fit every file, but one that fits none is a mistake."""
        for field, header in self._unseen.items():
            offer = f"Choose from {listing(self._latest)}." if self._latest else "Check its spelling."
            raise RecipeSearchError(f"{where}: --column {field}={header} names no column or key. {offer}")
