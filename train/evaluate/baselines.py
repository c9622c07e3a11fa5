"""What the product is measured against."""

import bm25s
import numpy as np
import Stemmer
from sklearn.feature_extraction.text import TfidfVectorizer

from recipe_search.index.keywords import title_of
from recipe_search.models.encoders import Encoder
from recipe_search.recipe import Recipe
from train.evaluate.tasks import DEPTH, Ranking, Task, rank_by_score


def plain_text(recipe: Recipe) -> str:
    return " ".join((title_of(recipe), *recipe.ingredients, *recipe.tags))


class Bm25:
    """bm25s with its defaults, English stop words and stemming, over titles, ingredients and tags."""

    def __init__(self, recipes: list[Recipe]) -> None:
        self._stemmer, self._size = Stemmer.Stemmer("english"), len(recipes)
        self._index = bm25s.BM25()
        corpus = bm25s.tokenize(list(map(plain_text, recipes)), stemmer=self._stemmer, show_progress=False)
        self._index.index(corpus, show_progress=False)

    def rank(self, queries: list[str]) -> list[Ranking]:
        found = self._index.retrieve(self._tokens(queries), k=min(DEPTH, self._size), show_progress=False)
        return found.documents.tolist()

    def scores(self, query: str) -> np.ndarray:
        [tokens] = self._tokens([query])
        return self._index.get_scores(tokens) if tokens else np.zeros(self._size)

    def _tokens(self, queries: list[str]) -> list[list[str]]:
        return bm25s.tokenize(queries, stemmer=self._stemmer, return_ids=False, show_progress=False)


def bm25_rankings(task: Task) -> list[Ranking]:
    return Bm25(task.recipes).rank(task.queries)


def tfidf_rankings(task: Task) -> list[Ranking]:
    vectoriser = TfidfVectorizer(stop_words="english", sublinear_tf=True, strip_accents="unicode")
    recipes = vectoriser.fit_transform(map(plain_text, task.recipes))
    return rank_by_score((vectoriser.transform(task.queries) @ recipes.T).toarray())


def encoder_rankings(encoder: Encoder, task: Task) -> list[Ranking]:
    """Exact cosine search with the encoder alone."""
    return rank_by_score(encoder.encode_queries(task.queries) @ encoder.encode_recipes(task.recipes).T)
