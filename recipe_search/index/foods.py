"""The food index: what each recipe's lines are, worked out once at index time."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from recipe_search.analysis.analysis import Analysis
from recipe_search.analysis.diets import Presence, presence
from recipe_search.food.lexicon import Contents, Food, load_lexicon
from recipe_search.food.lines.line import Line, Mention
from recipe_search.food.names import find_names
from recipe_search.index.keywords import dish_of, title_of
from recipe_search.index.postings import (
    HEAD,
    INGREDIENT,
    LEFTOVER,
    PROSE,
    TITLE,
    Fields,
    Mask,
    Postings,
)
from recipe_search.index.table import Table
from recipe_search.text.words import TOKEN, key

Fact = str
"""A food's name, then the families that a qualifier took out of it, with `_APART` between them.

It starts with `_UNSURE` where the food only may go into the dish.
"""

_APART, _UNSURE = "|", "?"
_LEFTOVER = re.compile(r"\b(?:cooked|left ?over|stale|day-old|(?:over)?ripe|rotisserie|roasted|mashed)\b")
_REMEMBERED_FAMILIES = 128


class FoodIndex:
    """Recipes by the foods in their titles, their ingredient lines and the rest of their text."""

    def __init__(self, table: Table) -> None:
        self._postings: Postings = table["foods"]
        self.unsure: Mask = table["unsure"]
        """Recipes with a line that the lexicon does not recognise."""
        self.needed: NDArray[np.uint8] = table["needed"]
        """How many things each recipe needs, up to 255."""
        self.having = lru_cache(_REMEMBERED_FAMILIES)(self._having)
        self.ingredient = lru_cache(_REMEMBERED_FAMILIES)(self._ingredient)

    @staticmethod
    def extract(analyses: Sequence[Analysis]) -> Table:
        titles = [title_of(analysis.recipe) for analysis in analyses]
        fields = {
            INGREDIENT: (_facts(analysis.lines) for analysis in analyses),
            PROSE: (_facts(analysis.added) for analysis in analyses),
            LEFTOVER: (_facts(line for line in a.lines if _LEFTOVER.search(line.text)) for a in analyses),
            TITLE: (_named(title) for title in titles),
            HEAD: (_named(dish_of(title), last=True) for title in titles),
        }
        return {
            "foods": Postings.of(fields),
            "unsure": np.array([bool(a.unrecognised) or not a.has_ingredients for a in analyses], dtype=bool),
            "needed": np.array([min(len(analysis.needs()), 255) for analysis in analyses], dtype=np.uint8),
        }

    def _having(
        self, excludes: frozenset[str], how: Presence = Presence.CERTAIN, sparing: tuple[str, ...] = ()
    ) -> Mask:
        """Recipes with a food that has one of these families, as surely as `how` says."""
        spared = {fact for family in sparing for fact in self._kinds.get(family, ())}
        facts = (
            fact
            for fact in self._concerned(excludes) - spared
            if presence(self._contents[fact], excludes) is how
        )
        return self._postings.union(facts) & (INGREDIENT | PROSE) > 0

    def _concerned(self, families: frozenset[str]) -> set[Fact]:
        return {fact for family in families for fact in self._holding.get(family, ())}

    def has(self, family: str) -> bool:
        """Whether any recipe names the food or a kind of it."""
        return any(len(self._postings.column(fact)[0]) for fact in self._kinds.get(family, ()))

    def fields(self, family: str, only: Callable[[Food, Food], bool] | None = None) -> Fields:
        """For every recipe, where it names the food or a kind of it. Chicken stock is no kind of chicken.

        `only` takes the food and each of its kinds, and says whether that kind counts.
        """
        facts, foods = self._kinds.get(family, []), load_lexicon().foods
        if only:
            facts = [fact for fact in facts if only(foods[family], foods[fact.partition(_APART)[0]])]
        return self._postings.union(facts)

    def _ingredient(
        self, family: str, field: int = INGREDIENT, only: Callable[[Food, Food], bool] | None = None
    ) -> Mask:
        """The recipes that name the food, as in `fields`, in this field."""
        return self.fields(family, only) & field > 0

    @cached_property
    def _contents(self) -> dict[Fact, Contents]:
        lexicon, contents = load_lexicon(), {}
        for fact in self._postings.labels:
            name, *free_of = fact.removeprefix(_UNSURE).split(_APART)
            held = lexicon.contents(lexicon.foods[name], frozenset(free_of))
            contents[fact] = Contents(frozenset(), held.has | held.may) if fact[0] == _UNSURE else held
        return contents

    @cached_property
    def _holding(self) -> dict[str, list[Fact]]:
        facts = defaultdict(list)
        for fact, held in self._contents.items():
            for family in held.has | held.may:
                facts[family].append(fact)
        return facts

    @cached_property
    def _kinds(self) -> dict[str, list[Fact]]:
        facts = defaultdict(list)
        for fact in self._postings.labels:
            for family in (
                () if fact[0] == _UNSURE else load_lexicon().foods[fact.partition(_APART)[0]].lineage
            ):
                facts[family].append(fact)
        return facts


def _facts(lines: Iterable[Line]) -> list[Fact]:
    return [_fact(mention) for line in lines for mention in line.mentions]


def _fact(mention: Mention) -> Fact:
    name = mention.food.name if mention.contents.has else _UNSURE + mention.food.name
    return _APART.join((name, *sorted(mention.free_of))) if mention.free_of else name


def _named(title: str, last: bool = False) -> list[Fact]:
    """The foods in a title, or only the one that it ends with."""
    words = TOKEN.findall(title)
    names = find_names(words, tuple(map(key, words)))
    return [name.food.name for name in names if not last or name.end == len(words)]
