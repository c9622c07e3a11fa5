"""Scoring recipes for a query: closeness in meaning, plus keywords weighted by what they prove."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.food.tags import categorise
from recipe_search.index.index import Index
from recipe_search.index.keywords import K1, idf
from recipe_search.index.postings import HEAD, INGREDIENT, PROSE, TAG, TITLE, Fields, Mask, Positions
from recipe_search.index.vectors import Neighbours, best
from recipe_search.models.static import Vectors, unit
from recipe_search.query.phrases import phrases
from recipe_search.query.understood import Term, Understood
from recipe_search.text.words import key

Scores = NDArray[np.floating]

# Chosen on the validation split and the development queries. A cosine counts 1.
KEYWORDS = 0.5  # for having every word of the query
POWER = 1.5  # makes having all of the words worth more than the sum of having each
OTHER_WORD = 0.4  # an everyday word, beside 1 for a food or a dish
FIELD_WEIGHTS = {TITLE: 2.0, HEAD: 1.5, TAG: 0.7, PROSE: 0.2}  # beside 1 for an ingredient line
INSIDE_ANOTHER_FOOD = 0.3  # "chicken" in "chicken stock"
DISH_AS_INGREDIENT = 0.3  # "soup" in "1 can soup"
AVOIDED = 0.4
LIKENESS = 1.0
DOUBT = 0.08
QUICK, QUICK_MINUTES = 0.08, 30

_OTHER_FIELDS = np.array(
    [sum(weight for bit, weight in FIELD_WEIGHTS.items() if bits & bit) for bits in range(2 * PROSE)],
    np.float32,
)
_WORD_SHARE = 0.7
FEWEST_CANDIDATES = 40
_EVERYDAY = "main dish dinner"


@dataclass(frozen=True)
class Ranked:
    """Recipes and their scores, best first."""

    positions: Positions
    scores: Scores


def with_stand_ins(understood: Understood, index: Index) -> Understood:
    """Where the collection lacks a variety that is asked for, look for its broader food: ham for gammon."""

    def is_absent(food: Food) -> bool:
        return not len(index.foods.column(food.name)[0])

    asked = dict.fromkeys(term.food for term in understood.terms if term.food)
    broader = dict.fromkeys(map(load_lexicon().variety_of, filter(is_absent, asked)))
    usable = (food for food in broader if food and not (food.vague or food in asked or is_absent(food)))
    return replace(understood, stand_ins=tuple(Term(food.name, food) for food in usable))


def query_vector(understood: Understood, index: Index) -> Vectors:
    """The dish's meaning, turned towards its model and away from what no filter can fully rule out."""
    strange = [item.words for item in understood.exclude if not item.families]
    weights = {understood.words: 1.0, understood.like: LIKENESS}
    if not (understood.words or understood.like):
        weights = {" ".join((*understood.diets, _EVERYDAY)): 1.0}
    weights |= dict.fromkeys((*understood.avoid, *strange), -AVOIDED)
    weights.pop("", None)
    return unit(
        np.array(list(weights.values()), dtype=np.float32) @ index.encoder.encode_queries(list(weights))
    )


class Ranker:
    """One query's scores over a collection, worked out once and cut to any filter."""

    def __init__(self, understood: Understood, index: Index, vector: Vectors, doubtful: Mask) -> None:
        self._index, self._doubtful = index, doubtful
        self._neighbours = Neighbours(index.vectors, vector)
        self._quick = any((key(term.word),) in phrases().quick for term in understood.terms)
        self.unmatched: list[Term] = []
        """The query's words and pantry items that no recipe has."""
        self.coverage = self._coverage((*understood.terms, *understood.stand_ins))
        """For every recipe, its BM25 score as a share of the highest that the query could give."""
        self._used = self._pantry_use(understood.pantry) if understood.pantry else None
        self._matching = (self.coverage if self._used is None else self._used) > 0

    def top(self, allowed: Mask, count: int) -> Ranked:
        """The best of the allowed recipes. Equal scores go to the better rated."""
        depth = max(FEWEST_CANDIDATES, count)
        near = self._neighbours.among(allowed, depth)
        return self.order(np.union1d(near, self._literal_matches(allowed, 8 * depth)), count)

    def glance(self, allowed: Mask) -> Ranked:
        """The best allowed recipe among those that are cheap to find."""
        near = self._neighbours.already_found(allowed, FEWEST_CANDIDATES)
        return self.order(np.union1d(near, self._literal_matches(allowed, FEWEST_CANDIDATES)), 1)

    def _literal_matches(self, allowed: Mask, count: int) -> Positions:
        matches = np.flatnonzero(allowed & self._matching)
        scores = self.coverage[matches]
        return matches[best(scores if self._used is None else self._pantry_scores(matches, scores), count)]

    def order(self, positions: Positions, count: int) -> Ranked:
        scores = self._scores(positions)
        rating = np.nan_to_num(self._index.catalogue.rating[positions])
        order = np.lexsort((-rating, -scores.round(5)))[:count]
        return Ranked(positions[order], scores[order])

    def similarity(self, positions: Positions) -> Scores:
        return self._neighbours.similarity(positions)

    def _scores(self, positions: Positions) -> Scores:
        scores = self.similarity(positions) - np.float32(DOUBT) * self._doubtful[positions]
        if self._used is not None:
            return self._pantry_scores(positions, self.coverage[positions]) + scores / 400
        if self._quick:
            scores += np.float32(QUICK) * (self._index.catalogue.minutes[positions] <= QUICK_MINUTES)
        return scores + np.float32(KEYWORDS) * self.coverage[positions] ** np.float32(POWER)

    def _pantry_scores(self, positions: Positions, coverage: Scores) -> Scores:
        """A point for each item used, less a hundredth for each other thing needed."""
        assert self._used is not None
        used = self._used[positions]
        missing = np.clip(self._index.foods.needed[positions] - used, 0, 90)
        return used - missing / np.float32(100) + 2 * coverage

    def _pantry_use(self, pantry: tuple[Term, ...]) -> Scores:
        used = np.zeros(len(self._index.catalogue), dtype=np.float32)
        for item in pantry:
            column = (
                self._index.foods.column(item.food.name)
                if item.food
                else self._index.keywords.column(item.word)
            )
            recipes = column[0][column[1] & INGREDIENT > 0]
            used[recipes] += 1
            if not len(recipes):
                self.unmatched.append(item)
        return used

    def _coverage(self, terms: tuple[Term, ...]) -> Scores:
        size = len(self._index.catalogue)
        total, attainable = np.zeros(size, dtype=np.float32), 0.0
        for term in terms:
            recipes, frequency = self._frequencies(term)
            if not len(recipes):
                self.unmatched.append(term)
                continue
            rarity, weight = idf(len(recipes), size), _literalness(term)
            saturation = frequency / (frequency + K1 * self._index.keywords.length_norm[recipes])
            total[recipes] += np.float32(rarity * weight) * saturation
            attainable += rarity * (1 if term.food else _WORD_SHARE)
        return total / np.float32(attainable) if attainable else total

    def _frequencies(self, term: Term) -> tuple[Positions, Scores]:
        """BM25F's weighted count of a term. A food also counts under its other names and as its kinds."""
        recipes, fields = self._index.keywords.column(term.word)
        if term.food is None:
            return recipes, _weights(fields, 1.0)
        literal, named = np.zeros((2, len(self._index.catalogue)), dtype=np.uint8)
        literal[recipes] = fields
        kinds, kind_fields = self._index.foods.column(term.food.name)
        named[kinds] = kind_fields
        recipes = np.flatnonzero((literal | named) > 0)
        fields, named = literal[recipes] | named[recipes], named[recipes]
        as_ingredient = np.where(named & INGREDIENT, np.float32(1), np.float32(INSIDE_ANOTHER_FOOD))
        return recipes, _weights(fields, as_ingredient)


def _weights(fields: Fields, as_ingredient: Scores | float) -> Scores:
    """Where a word heads more titles than it has ingredient lines, it names a dish: "soup", "pizza"."""
    listed = fields & INGREDIENT > 0
    is_dish = np.count_nonzero(fields & HEAD) * 2 > np.count_nonzero(listed)
    in_lines = np.float32(DISH_AS_INGREDIENT if is_dish else 1) * as_ingredient
    return _OTHER_FIELDS.take(fields) + listed * in_lines


def _literalness(term: Term) -> float:
    """How surely a recipe that fits the query has this very word. A food does; "weeknight" need not."""
    everyday = key(term.word) in load_lexicon().plain or any(categorise([term.word]).values())
    return 1.0 if term.food or term.literal or not everyday else OTHER_WORD
