"""The best recipes for a query in their order: for one subject, for several in turn, or for none."""

from dataclasses import replace

import numpy as np

from recipe_search.index.index import Index
from recipe_search.index.postings import Mask
from recipe_search.index.top_scores import best
from recipe_search.models.static import Vectors
from recipe_search.query.understood import Understood
from recipe_search.recipe import Recipe
from recipe_search.search.preferences import Preferences
from recipe_search.search.ranking import DOUBT, Ranked, Ranker, query_vector
from recipe_search.search.recipe_store import Snapshot
from recipe_search.text.words import key, normalise

# What each further result for one option gives up, so that the other options get their turns.
TURN_OF_A_CHOICE, TURN_OF_AN_IDEA = 0.15, 0.08
MATCHING = 0.7
"""To be sorted by rating or time, a recipe needs this share of the best score."""
MOST_SORTED = 1_000
_MOST_READ_FOR_A_PHRASE = 2_000
_VARIED, _SAMENESS = 200, 0.6


class Retriever:
    """One query's recipes, under any filter."""

    def __init__(self, understood: Understood, now: Snapshot, doubtful: Mask, like: Vectors | None) -> None:
        self._understood, self._now, self._index, self._doubtful = understood, now, now.index, doubtful
        self.has_subject = understood.has_subject or like is not None
        self._preferences = Preferences(understood, now.index)
        vector = query_vector(understood, now.index) if like is None else like
        self.ranker = Ranker(understood, now, vector, doubtful, self._preferences)
        self._options = [self._option(replace(understood, terms=terms)) for terms in understood.options]

    def top(self, allowed: Mask, count: int) -> Ranked:
        if self._options:
            return self._in_turns(allowed, count)
        return self.ranker.top(allowed, count) if self.has_subject else self._good_and_varied(allowed, count)

    def top_with_phrases(self, allowed: Mask, count: int) -> Ranked:
        """As `top`, of the recipes that have the quoted phrases. The index knows only their words."""
        if not self._understood.quoted:
            return self.top(allowed, count)
        ranked, kept = self.top(allowed, max(count, _MOST_READ_FOR_A_PHRASE)), list[int]()
        for start in range(0, len(ranked.positions), count):
            recipes = self._now.store.read(ranked.positions[start : start + count])
            kept += [
                start + at
                for at, recipe in enumerate(recipes)
                if has_phrases(recipe, self._understood.quoted)
            ]
            if len(kept) >= count:
                break
        return Ranked(ranked.positions[kept[:count]], ranked.scores[kept[:count]])

    def _option(self, understood: Understood) -> Ranker:
        vector, preferences = query_vector(understood, self._index), self._preferences.for_option(understood)
        return Ranker(understood, self._now, vector, self._doubtful, preferences)

    def _in_turns(self, allowed: Mask, count: int) -> Ranked:
        turn = TURN_OF_A_CHOICE if self._understood.terms else TURN_OF_AN_IDEA
        lists = [ranker.top(allowed, count) for ranker in self._options]
        positions = np.concatenate([ranked.positions for ranked in lists])
        scores = np.concatenate([r.scores - turn * np.sqrt(np.arange(len(r.scores))) for r in lists])
        order = np.argsort(-scores, kind="stable")
        order = order[np.sort(np.unique(positions[order], return_index=True)[1])][:count]
        return Ranked(positions[order], scores[order])

    def _good_and_varied(self, allowed: Mask, count: int) -> Ranked:
        """Well rated and well written recipes, each as unlike those before it as can be."""
        positions = np.flatnonzero(allowed)
        worth = self._now.standing.take(positions) - np.float32(2 * DOUBT) * self._doubtful.take(positions)
        worth += self._preferences.scores(positions)
        chosen = best(worth, max(count, _VARIED))
        chosen = chosen[np.argsort(-worth[chosen], kind="stable")]
        pool, scores = positions[chosen], worth[chosen]
        vectors = self._index.vectors.take(pool[:_VARIED])
        left = scores[:_VARIED] + self.ranker.similarity(pool[:_VARIED]) / 2
        sameness, order = np.zeros(len(left)), []
        for _ in range(min(count, len(left))):
            order.append(pick := int(np.argmax(left - _SAMENESS * sameness)))
            sameness, left[pick] = np.maximum(sameness, vectors @ vectors[pick]), -np.inf
        order += range(len(left), min(count, len(pool)))
        return Ranked(pool[order], np.minimum.accumulate(scores[order]))


def has_phrases(recipe: Recipe, phrases: tuple[str, ...]) -> bool:
    """Whether each phrase stands word for word, plurals apart, in one line of the recipe."""
    lines = (
        recipe.name,
        *recipe.ingredients,
        *recipe.tags,
        recipe.description,
        *recipe.steps,
        recipe.notes,
        recipe.url,
    )
    text = " | ".join(" ".join(map(key, normalise(line).split())) for line in lines)
    return all(f" {' '.join(map(key, phrase.split()))} " in f" {text} " for phrase in phrases)


def sorted_by(sort: str, ranked: Ranked, index: Index) -> Ranked:
    """The recipes from the best rated or the quickest on. Those without a figure come last."""
    catalogue, positions = index.catalogue, ranked.positions
    keys = (
        (-catalogue.votes[positions], -catalogue.rating[positions])
        if sort == "rating"
        else (catalogue.minutes[positions],)
    )
    order = np.lexsort(keys)
    return Ranked(positions[order], ranked.scores[order])


def matching(ranked: Ranked) -> Ranked:
    """Only the recipes that are about as relevant as the best."""
    close = ranked.scores >= ranked.scores.max(initial=0) * MATCHING
    close[:1] = True
    return Ranked(ranked.positions[close], ranked.scores[close])
