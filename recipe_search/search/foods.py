"""The food index: what each recipe's lines are, worked out once at index time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from recipe_search.food.lexicon import Contents, load_lexicon
from recipe_search.food.lines import Line, read_line
from recipe_search.food.names import find_names
from recipe_search.food.namesakes import settle_namesakes
from recipe_search.food.steps import added_in_steps
from recipe_search.food.words import TOKEN, key
from recipe_search.progress import Progress
from recipe_search.recipe import Recipe
from recipe_search.search.keywords import dish_of, title_of
from recipe_search.search.postings import HEAD, INGREDIENT, PROSE, TITLE, Fields, Mask, Positions, Postings
from recipe_search.search.tokens import WordCounts

Fact = tuple[str, ...]
"""A food's name, then the families that a qualifier took out of it."""

_REMEMBERED_LINES = 1 << 18
_REMEMBERED_FAMILIES = 128


def needs(lines: Iterable[Line]) -> list[Line]:
    """The lines that a cook has to shop for: one for each food, and none for salt or water."""
    by_food: dict[str, Line] = {}
    for line in lines:
        foods = [m.food.name for m in line.mentions if not m.food.staple and not m.optional]
        if foods or not (line.mentions or line.heading):
            by_food.setdefault(foods[0] if foods else line.text, line)
    return list(by_food.values())


class FoodIndex:
    """Recipes by the foods in their titles, their ingredient lines and (meat only) their steps."""

    def __init__(
        self, postings: Postings, facts: list[Fact], unsure: Mask, needed: NDArray[np.int16]
    ) -> None:
        self._postings, self._facts = postings, facts
        self.unsure = unsure
        """Recipes with a line that the lexicon does not recognise."""
        self.needed = needed
        """How many things each recipe `needs`."""
        self.having = lru_cache(_REMEMBERED_FAMILIES)(self._having)
        self.maybe_having = lru_cache(_REMEMBERED_FAMILIES)(self._maybe)
        self.column = lru_cache(_REMEMBERED_FAMILIES)(self._column)

    @classmethod
    def build(cls, recipes: Sequence[Recipe], progress: Progress) -> "FoodIndex":
        read = lru_cache(_REMEMBERED_LINES)(read_line)
        unsure, needed = np.zeros(len(recipes), dtype=bool), np.zeros(len(recipes), dtype=np.int16)
        in_steps: dict[int, list[Fact]] = {}

        def ingredient_facts(place: int, recipe: Recipe) -> list[Fact]:
            if place % 2048 == 0:
                progress("Reading ingredients", place, len(recipes))
            lines = settle_namesakes(recipe, list(map(read, recipe.ingredients)))
            unsure[place] = not all(line.recognised for line in lines) or all(line.heading for line in lines)
            needed[place] = min(len(needs(lines)), np.iinfo(np.int16).max)
            if added := added_in_steps(recipe, lines):
                in_steps[place] = _facts(added)
            return _facts(lines)

        counts: WordCounts[Fact] = WordCounts()
        fields = {INGREDIENT: counts.rows(ingredient_facts(*item) for item in enumerate(recipes))}
        fields[PROSE] = counts.rows(in_steps.get(place, ()) for place in range(len(recipes)))
        fields[TITLE] = counts.rows(_named(title_of(recipe)) for recipe in recipes)
        fields[HEAD] = counts.rows(_named(dish_of(title_of(recipe)), last=True) for recipe in recipes)
        progress("Reading ingredients", len(recipes), len(recipes))
        return cls(
            Postings.from_fields(fields, len(counts.vocabulary)), list(counts.vocabulary), unsure, needed
        )

    def save(self, path: Path) -> None:
        self._postings.save(path, self._facts, unsure=self.unsure, needed=self.needed)

    @classmethod
    def load(cls, path: Path) -> "FoodIndex":
        postings, facts, arrays = Postings.load(path)
        return cls(postings, list(map(tuple, facts)), arrays["unsure"], arrays["needed"])

    def _having(self, family: str) -> Mask:
        """Recipes made with something of this family, or with something that contains it."""
        return self._postings.union(self._has.get(family, ())) & (INGREDIENT | PROSE) > 0

    def _maybe(self, family: str) -> Mask:
        """Recipes with a product that sometimes hides this family."""
        return self._postings.union(self._may.get(family, ())) & (INGREDIENT | PROSE) > 0

    def _column(self, family: str) -> tuple[Positions, Fields]:
        """Recipes that name the food or a kind of it, and where. Chicken stock is no kind of chicken."""
        fields = self._postings.union(self._kinds.get(family, ()))
        recipes = np.flatnonzero(fields > 0)
        return recipes, fields[recipes]

    @cached_property
    def _has(self) -> dict[str, list[int]]:
        return self._by_family(lambda fact: _contents(fact).has)

    @cached_property
    def _may(self) -> dict[str, list[int]]:
        return self._by_family(lambda fact: _contents(fact).may)

    @cached_property
    def _kinds(self) -> dict[str, list[int]]:
        return self._by_family(lambda fact: load_lexicon().foods[fact[0]].lineage)

    def _by_family(self, families: Callable[[Fact], Iterable[str]]) -> dict[str, list[int]]:
        terms = defaultdict(list)
        for term, fact in enumerate(self._facts):
            for family in families(fact):
                terms[family].append(term)
        return terms


def _contents(fact: Fact) -> Contents:
    lexicon = load_lexicon()
    return lexicon.contents(lexicon.foods[fact[0]], frozenset(fact[1:]))


def _facts(lines: Iterable[Line]) -> list[Fact]:
    return [
        (mention.food.name, *sorted(mention.free_of)) if mention.free_of else (mention.food.name,)
        for line in lines
        for mention in line.mentions
    ]


def _named(title: str, last: bool = False) -> list[Fact]:
    """The foods in a title, or only the one that it ends with."""
    words = TOKEN.findall(title)
    names = find_names(words, tuple(map(key, words)))
    return [(name.food.name,) for name in names if not last or name.end == len(words)]
