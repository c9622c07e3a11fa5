"""Re-ordering the best candidates with a transformer that reads the query and each recipe together."""

import threading
from functools import cache
from typing import Any

import numpy as np

from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import Recipe
from recipe_search.search.keywords import title_of
from recipe_search.search.ranking import Ranked
from recipe_search.search.store import Store

MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
RERANKED = 20
BLEND = 0.02
_TOKENS = 64
_lock = threading.Lock()


@cache
def _model() -> Any:
    from sentence_transformers import CrossEncoder

    try:
        return CrossEncoder(MODEL, max_length=_TOKENS)
    except OSError as error:
        raise RecipeSearchError(
            f"Re-ranking needs {MODEL}, which could not be fetched. Go online once."
        ) from error


def _text(recipe: Recipe) -> str:
    return f"{title_of(recipe)}. {', '.join(recipe.ingredients)}"


def rerank(query: str, ranked: Ranked, store: Store) -> Ranked:
    """The same recipes, the first `RERANKED` of them in a new order."""
    recipes = store.read(ranked.positions[:RERANKED])
    if not recipes:
        return ranked
    with _lock:
        opinion = _model().predict([(query, _text(recipe)) for recipe in recipes], show_progress_bar=False)
    scores = ranked.scores.copy()
    scores[:RERANKED] += BLEND * (opinion - opinion.min())
    order = np.argsort(-scores, kind="stable")
    return Ranked(ranked.positions[order], scores[order])
