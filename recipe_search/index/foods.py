"""The food index: what each recipe's lines are, worked out once at index time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from recipe_search.analysis.analysis import analyse
from recipe_search.analysis.diets import Presence, presence
from recipe_search.food.lexicon import Contents, load_lexicon
from recipe_search.food.lines.line import Line
from recipe_search.food.names import find_names
from recipe_search.index.keywords import dish_of, title_of
from recipe_search.index.postings import HEAD, INGREDIENT, PROSE, TITLE, Fields, Mask, Positions, Postings
from recipe_search.models.word_counts import WordCounts
from recipe_search.progress import Progress
from recipe_search.recipe import Recipe
from recipe_search.text.words import TOKEN, key

Fact = tuple[str, ...]
"""A food's name, then the families that a qualifier took out of it."""

_REMEMBERED_FAMILIES = 128


class FoodIndex:
    """Recipes by the foods in their titles, their ingredient lines and (meat only) their steps."""

    def __init__(
        self, postings: Postings, facts: list[Fact], unsure: Mask, needed: NDArray[np.int16]
    ) -> None:
        self._postings, self._facts = postings, facts
        self.unsure = unsure
        """Recipes with a line that the lexicon does not recognise."""
        self.needed = needed
        """How many things each recipe needs."""
        self.having = lru_cache(_REMEMBERED_FAMILIES)(self._having)
        self.column = lru_cache(_REMEMBERED_FAMILIES)(self._column)

    @classmethod
    def build(cls, recipes: Sequence[Recipe], progress: Progress) -> "FoodIndex":
        unsure, needed = np.zeros(len(recipes), dtype=bool), np.zeros(len(recipes), dtype=np.int16)
        in_steps: dict[int, list[Fact]] = {}

        def ingredient_facts(place: int, recipe: Recipe) -> list[Fact]:
            if place % 2048 == 0:
                progress("Reading ingredients", place, len(recipes))
            analysis = analyse(recipe)
            unsure[place] = bool(analysis.unrecognised) or not analysis.has_ingredients
            needed[place] = min(len(analysis.needs()), np.iinfo(np.int16).max)
            if analysis.added:
                in_steps[place] = _facts(analysis.added)
            return _facts(analysis.lines)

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

    def _having(self, excludes: frozenset[str], how: Presence = Presence.CERTAIN) -> Mask:
        """Recipes with a food that has one of these families, as surely as `how` says."""
        terms = (term for term, held in enumerate(self._contents) if presence(held, excludes) is how)
        return self._postings.union(terms) & (INGREDIENT | PROSE) > 0

    def _column(self, family: str) -> tuple[Positions, Fields]:
        """Recipes that name the food or a kind of it, and where. Chicken stock is no kind of chicken."""
        fields = self._postings.union(self._kinds.get(family, ()))
        recipes = np.flatnonzero(fields > 0)
        return recipes, fields[recipes]

    @cached_property
    def _contents(self) -> list[Contents]:
        lexicon = load_lexicon()
        return [lexicon.contents(lexicon.foods[name], frozenset(free_of)) for name, *free_of in self._facts]

    @cached_property
    def _kinds(self) -> dict[str, list[int]]:
        terms = defaultdict(list)
        for term, (name, *_) in enumerate(self._facts):
            for family in load_lexicon().foods[name].lineage:
                terms[family].append(term)
        return terms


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
