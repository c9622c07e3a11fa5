"""Scoring recipes for a query: closeness in meaning, plus keywords weighted by what they prove."""

from dataclasses import dataclass, replace

import numpy as np

from recipe_search.food.lexicon import Food, load_lexicon
from recipe_search.index.index import Index
from recipe_search.index.postings import Mask, Positions
from recipe_search.index.top_scores import best, best_above_zero
from recipe_search.index.vectors import Neighbours
from recipe_search.models.static import Vectors, unit
from recipe_search.query.phrases import phrases
from recipe_search.query.understood import Term, Understood
from recipe_search.search.coverage import Coverage
from recipe_search.search.pantry_use import PantryUse
from recipe_search.search.preferences import Preferences
from recipe_search.search.recipe_store import Snapshot
from recipe_search.search.term_scores import Scores
from recipe_search.text.words import key

# Chosen on the validation split and the development queries. A cosine counts 1.
KEYWORDS = 0.5  # for having every word of the query
KEYWORDS_BESIDE_FACETS = 0.2  # the same, where every word names a facet
POWER = 1.5  # makes having all of the words worth more than the sum of having each
AVOIDED = 0.4
LIKENESS = 1.0
BESIDE = 0.1
DOUBT = 0.08
QUICK, QUICK_MINUTES = 0.08, 30

FEWEST_CANDIDATES = 40
_WEIGHED_FOR_WISHES = 10
"""Where wishes count too, this many times as many keyword matches are looked at."""
_TIE = 1e-4
_EVERYDAY = "main dish dinner"


@dataclass(frozen=True)
class Ranked:
    """Recipes and their scores, best first."""

    positions: Positions
    scores: Scores


def with_stand_ins(understood: Understood, index: Index) -> Understood:
    """Where the collection lacks a variety that is asked for, look for its broader food: ham for gammon."""

    def is_absent(food: Food) -> bool:
        return not index.foods.has(food.name)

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
    weights.setdefault(" ".join(term.word for term in understood.beside), BESIDE)
    weights |= dict.fromkeys((*understood.avoid, *strange), -AVOIDED)
    weights.pop("", None)
    return unit(
        np.array(list(weights.values()), dtype=np.float32) @ index.encoder.encode_queries(list(weights))
    )


class Ranker:
    """One subject's scores over a collection, worked out once and cut to any filter."""

    def __init__(
        self, understood: Understood, now: Snapshot, vector: Vectors, doubtful: Mask, preferences: Preferences
    ) -> None:
        self._store, self._index, self._doubtful = now.store, now.index, doubtful
        self._neighbours = Neighbours(now.index.vectors, vector)
        self._quick = any((key(term.word),) in phrases().quick for term in understood.terms)
        self._preferences = preferences
        self._keywords = np.float32(KEYWORDS_BESIDE_FACETS if self._preferences.facets_only else KEYWORDS)
        leftover = understood.pantry if understood.using_up else ()
        self.coverage = Coverage((*understood.terms, *understood.stand_ins, *leftover), now.index)
        self._pantry = PantryUse(understood.pantry, now.index) if understood.pantry and not leftover else None
        self.unmatched = self.coverage.unmatched + (self._pantry.unmatched if self._pantry else [])
        """The query's words and pantry items that no recipe has."""
        self._rough = self._pantry.rough(self.coverage) if self._pantry else self.coverage.steps

    def top(self, allowed: Mask, count: int) -> Ranked:
        """The best of the allowed recipes. Equal scores go to the better rated."""
        depth = max(FEWEST_CANDIDATES, count)
        found = [self._neighbours.among(allowed, depth), self._literal_matches(allowed, 8 * depth)]
        found.append(self._preferences.likeliest(allowed, 4 * depth))
        if (preferred := self._preferences.all_met) is not None:
            preferred = preferred & allowed
            found += [self._neighbours.among(preferred, depth), self._literal_matches(preferred, 4 * depth)]
        return self.order(_distinct(found), count)

    def glance(self, allowed: Mask) -> Ranked:
        """The best allowed recipe among those that are cheap to find."""
        near = self._neighbours.already_found(allowed, FEWEST_CANDIDATES)
        return self.order(_distinct([near, self._literal_matches(allowed, FEWEST_CANDIDATES)]), 1)

    def _literal_matches(self, allowed: Mask, count: int) -> Positions:
        if not self._preferences and not self._pantry:
            return best_above_zero(self._rough, count, allowed)
        matches = best_above_zero(self._rough, _WEIGHED_FOR_WISHES * count, allowed)
        return matches[best(self._literal_scores(matches) + self._preferences.scores(matches), count)]

    def _literal_scores(self, positions: Positions) -> Scores:
        if self._pantry:
            return self._pantry.scores(positions, self.coverage)
        return self._keywords * self.coverage.of(positions)

    def order(self, positions: Positions, count: int) -> Ranked:
        """The best of some recipes. The order in which they were stored settles no tie between titles."""
        scores, catalogue = self._scores(positions), self._index.catalogue
        scores -= self._preferences.unearned(positions, scores, count, self._store)
        if len(scores) > count:
            close = scores >= scores[best(scores, count)].min() - _TIE
            positions, scores = positions[close], scores[close]
        rating = np.fmax(catalogue.rating[positions], 0)
        order = np.lexsort((catalogue.titles[positions], -rating, -scores.round(5)))[:count]
        return Ranked(positions[order], scores[order])

    def similarity(self, positions: Positions) -> Scores:
        return self._neighbours.similarity(positions)

    def _scores(self, positions: Positions) -> Scores:
        scores = self.similarity(positions) - np.float32(DOUBT) * self._doubtful[positions]
        wishes = self._preferences.scores(positions)
        if self._pantry:
            return self._literal_scores(positions) + 2 * wishes + scores / 400
        if self._quick:
            scores += np.float32(QUICK) * (self._index.catalogue.minutes[positions] <= QUICK_MINUTES)
        return scores + wishes + self._keywords * self.coverage.of(positions) ** np.float32(POWER)


def _distinct(found: list[Positions]) -> Positions:
    """As `np.unique`, which takes several times as long."""
    ordered = np.sort(np.concatenate(found))
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])
