"""Wishes that rank recipes and filter none: facets, equipment, a part of a food, a leftover, a side."""

from collections.abc import Iterator
from copy import copy
from functools import reduce
from operator import and_, or_

import numpy as np
from numpy.typing import NDArray

from recipe_search.food.facets import Facet
from recipe_search.food.lexicon import Food
from recipe_search.index.index import Index
from recipe_search.index.postings import HEAD, INGREDIENT, LEFTOVER, TITLE, Mask, Positions
from recipe_search.index.top_scores import best
from recipe_search.query.phrases import listed_keys, query_table
from recipe_search.query.understood import Term, Understood
from recipe_search.query.wishes.facets import facets_in
from recipe_search.query.wishes.pantry import covers
from recipe_search.search.recipe_store import Store
from recipe_search.search.term_scores import Scores
from recipe_search.search.wordings import calls_for, with_the_words
from recipe_search.text.words import key

# What meeting a wish adds to a score, in which a cosine counts 1.
FIRM, STRONG, MILD = 0.6, 0.3, 0.12
EQUIPMENT = 0.45
# The weight of the logarithm of a facet's probability, chosen on the validation split.
FACETS = {"course": 0.12, "cuisine": 0.06, "ingredient": 0.02}
OTHER_FACET, FACETS_ALONE = 0.06, 0.12
_FEWEST_IN_A_DISH = 3
_FEWEST_READ = 100


class Preferences:
    """A query's wishes over one collection."""

    def __init__(self, understood: Understood, index: Index) -> None:
        self._index = index
        self._facets, self.facets_only = _facet_weights(understood)
        """`facets_only` says that every word of the subject names a facet."""
        self._worded = {wording: with_the_words(wording, index) for wording in understood.wordings}
        self._wishes = [
            *((index.traits.using(name), EQUIPMENT) for name in understood.equipment),
            *([(index.traits.has_steps, STRONG)] if understood.no_equipment else []),
            # Aged cheese and butter keep a little lactose, so dishes with no dairy at all come first.
            *([(~index.traits.breaking("dairy-free"), FIRM)] if "lactose-free" in understood.diets else []),
            *_for_parts(understood, index),
            *((mask, FIRM) for mask in self._worded.values()),
            *(_for_leftover(understood.pantry[0], index) if understood.using_up else ()),
            *(_for_side(understood, index) if understood.beside else ()),
        ]
        firm = [mask for mask, weight in self._wishes if weight > MILD]
        self.all_met: Mask | None = reduce(and_, firm) if firm else None
        """The recipes that meet every wish but the mild ones, or None if there is no such wish."""

    def for_option(self, understood: Understood) -> "Preferences":
        """The same wishes, with the facets of a reading that differs only in its terms."""
        other = copy(self)
        other._facets, other.facets_only = _facet_weights(understood)
        return other

    def __bool__(self) -> bool:
        return bool(self._facets or self._wishes)

    def likeliest(self, allowed: Mask, count: int) -> Positions:
        """The allowed recipes that most probably have all the facets, where facets are all there is."""
        if not self.facets_only:
            return np.empty(0, dtype=np.int64)
        found = np.concatenate([self._index.facets.likeliest(name) for name in self._facets])
        found = found[allowed[found]]
        return found[best(self.scores(found), count)]

    def scores(self, positions: Positions) -> NDArray[np.float32]:
        """What the wishes add to each recipe's score. A facet's logarithm makes two facets both count."""
        total = np.zeros(len(positions), dtype=np.float32)
        for name, weight in self._facets.items():
            total += np.float32(weight) * self._index.facets.log_chances(name, positions)
        for mask, weight in self._wishes:
            total += np.float32(weight) * mask[positions]
        return total

    def unearned(self, positions: Positions, scores: Scores, count: int, store: Store) -> Scores:
        """What `scores` gave for a part or form whose words prove to stand apart. Only the best are read."""
        total = np.zeros(len(positions), dtype=np.float32)
        for wording, mask in self._worded.items():
            lacks = mask[positions]
            read = np.flatnonzero(lacks)[best(scores[lacks], max(count, _FEWEST_READ))]
            lacks[read] = [not calls_for(recipe, wording) for recipe in store.read(positions[read])]
            total += np.float32(FIRM) * lacks
        return total


def _facet_weights(understood: Understood) -> tuple[dict[str, float], bool]:
    """The weight of each facet that the subject names, and whether it names nothing else."""
    terms = understood.terms
    named = [
        (facet, end - start)
        for facet, start, end in facets_in([term.word for term in terms])
        # The "cream" of "ice cream" and the "sweet" of "sweet potato" are no facets.
        if not any(
            a.food and a.food is b.food
            for a, b in (terms[at - 1 : at + 1] for at in (start, end) if 0 < at < len(terms))
        )
    ]
    facets_only = bool(named) and sum(length for _, length in named) == len(terms)
    weights = {facet.name: FACETS_ALONE if facets_only else _weight(facet) for facet, _ in named}
    weights |= {
        facet.name: OTHER_FACET for style in understood.styles for facet, *_ in facets_in(style.split())
    }
    if understood.beside and understood.options:
        weights.setdefault("side", OTHER_FACET)
    elif not understood.has_subject:
        weights["main"] = OTHER_FACET
    return weights, facets_only


def _weight(facet: Facet) -> float:
    """A title says that a dish is a soup, and so needs less help than to say that it is a starter."""
    return (
        OTHER_FACET
        if key(facet.name) in listed_keys("wishes", "forms") - {"drink"}
        else FACETS.get(facet.category, OTHER_FACET)
    )


def _for_parts(understood: Understood, index: Index) -> Iterator[tuple[Mask, float]]:
    if not understood.parts:
        return
    yield reduce(or_, (index.foods.ingredient(part.name) for part in understood.parts)), STRONG
    asked = {part.name for part in understood.parts}
    rest = {name for part in asked for name in query_table("wishes")["parts"]["rest"].get(part, ())} - asked
    if rest and understood.only_parts:
        yield ~reduce(or_, (index.foods.ingredient(name, INGREDIENT, _is_itself) for name in rest)), FIRM


def _is_itself(food: Food, kind: Food) -> bool:
    return kind is food


def _for_leftover(item: Term, index: Index) -> Iterator[tuple[Mask, float]]:
    """A recipe uses a leftover up when it has it among other things, best of all already cooked."""
    assert item.food is not None
    yield index.foods.ingredient(item.food.name, INGREDIENT, covers), FIRM
    yield (
        index.foods.ingredient(item.food.name, LEFTOVER, covers),
        STRONG if item.food.group in ("protein", "grain") else MILD,
    )
    yield index.foods.needed >= _FEWEST_IN_A_DISH, MILD


def _for_side(understood: Understood, index: Index) -> Iterator[tuple[Mask, float]]:
    """An accompaniment is no meat or fish dish, and is not the main dish again."""
    foods = index.foods
    is_main = [foods.ingredient(flesh, TITLE) & foods.ingredient(flesh) for flesh in ("meat", "seafood")]
    for term in understood.beside:
        recipes, fields = index.keywords.column(term.word)
        named = np.zeros(len(index.catalogue), dtype=bool)
        named[recipes[fields & HEAD > 0]] = True
        is_main.append(named)
        if term.food and term.food.group == "protein":
            is_main.append(foods.ingredient(term.food.name))
    yield ~reduce(or_, is_main), FIRM
