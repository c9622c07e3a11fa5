"""The food index: what each recipe's lines are, worked out once at index time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from recipe_search.analysis.analysis import Analysis
from recipe_search.analysis.diets import Presence, presence
from recipe_search.food.lexicon import Contents, load_lexicon
from recipe_search.food.lines.line import Line
from recipe_search.food.names import find_names
from recipe_search.index.keywords import dish_of, title_of
from recipe_search.index.postings import HEAD, INGREDIENT, PROSE, TITLE, Fields, Mask, Positions, Postings
from recipe_search.index.table import Table
from recipe_search.text.words import TOKEN, key

Fact = str
"""A food's name, then the families that a qualifier took out of it, with `_APART` between them."""

_APART = "|"
_REMEMBERED_FAMILIES = 128


class FoodIndex:
    """Recipes by the foods in their titles, their ingredient lines and (meat only) their steps."""

    def __init__(self, table: Table) -> None:
        self._postings: Postings = table["foods"]
        self.unsure: Mask = table["unsure"]
        """Recipes with a line that the lexicon does not recognise."""
        self.needed: NDArray[np.int32] = table["needed"]
        """How many things each recipe needs."""
        self.having = lru_cache(_REMEMBERED_FAMILIES)(self._having)
        self.column = lru_cache(_REMEMBERED_FAMILIES)(self._column)

    @staticmethod
    def extract(analyses: Sequence[Analysis]) -> Table:
        titles = [title_of(analysis.recipe) for analysis in analyses]
        fields = {
            INGREDIENT: (_facts(analysis.lines) for analysis in analyses),
            PROSE: (_facts(analysis.added) for analysis in analyses),
            TITLE: (_named(title) for title in titles),
            HEAD: (_named(dish_of(title), last=True) for title in titles),
        }
        return {
            "foods": Postings.of(fields),
            "unsure": np.array([bool(a.unrecognised) or not a.has_ingredients for a in analyses], dtype=bool),
            "needed": np.array([len(analysis.needs()) for analysis in analyses], dtype=np.int32),
        }

    def _having(self, excludes: frozenset[str], how: Presence = Presence.CERTAIN) -> Mask:
        """Recipes with a food that has one of these families, as surely as `how` says."""
        terms = (fact for fact, held in self._contents.items() if presence(held, excludes) is how)
        return self._postings.union(terms) & (INGREDIENT | PROSE) > 0

    def _column(self, family: str) -> tuple[Positions, Fields]:
        """Recipes that name the food or a kind of it, and where. Chicken stock is no kind of chicken."""
        fields = self._postings.union(self._kinds.get(family, ()))
        recipes = np.flatnonzero(fields > 0)
        return recipes, fields[recipes]

    @cached_property
    def _contents(self) -> dict[Fact, Contents]:
        lexicon, contents = load_lexicon(), {}
        for fact in self._postings.labels:
            name, *free_of = fact.split(_APART)
            contents[fact] = lexicon.contents(lexicon.foods[name], frozenset(free_of))
        return contents

    @cached_property
    def _kinds(self) -> dict[str, list[Fact]]:
        facts = defaultdict(list)
        for fact in self._postings.labels:
            for family in load_lexicon().foods[fact.partition(_APART)[0]].lineage:
                facts[family].append(fact)
        return facts


def _facts(lines: Iterable[Line]) -> list[Fact]:
    return [
        _APART.join((mention.food.name, *sorted(mention.free_of))) if mention.free_of else mention.food.name
        for line in lines
        for mention in line.mentions
    ]


def _named(title: str, last: bool = False) -> list[Fact]:
    """The foods in a title, or only the one that it ends with."""
    words = TOKEN.findall(title)
    names = find_names(words, tuple(map(key, words)))
    return [name.food.name for name in names if not last or name.end == len(words)]
