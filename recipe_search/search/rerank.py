"""Re-ordering the best candidates with a transformer, which reads sentences better than the fast encoder."""

from functools import cache

import numpy as np

from recipe_search.analysis.analysis import analyse
from recipe_search.index.keywords import title_of
from recipe_search.models.hub import BASE, BASE_REVISION, model_folder
from recipe_search.models.transformer import TransformerEncoder
from recipe_search.query.phrases import phrases
from recipe_search.recipe import Recipe
from recipe_search.search.ranking import Ranked
from recipe_search.search.recipe_store import Store
from recipe_search.text.words import key_set, keys

RERANKED = 16

# The weight of the transformer's cosine beside the first score, chosen on validation data. It helps with
# sentences; on titles and keywords the first order is better, and it only settles near ties.
SENTENCE_BLEND, KEYWORD_BLEND = 1.0, 0.1

_TOKENS = 56
_DESCRIPTION_WORDS = 20
_IN_TITLES_TOO = key_set("a and at by for from in of on or over the to with up one")


@cache
def _encoder() -> TransformerEncoder:
    return TransformerEncoder(str(model_folder(BASE, BASE_REVISION)), max_tokens=_TOKENS)


def rerank(query: str, ranked: Ranked, store: Store) -> Ranked:
    """The same recipes, the first `RERANKED` of them in a new order."""
    recipes = store.read(ranked.positions[:RERANKED])
    if not recipes:
        return ranked
    vectors = _encoder().encode_texts([query, *map(_summary, recipes)])
    closeness = vectors[1:] @ vectors[0]
    is_sentence = not (phrases().fillers - _IN_TITLES_TOO).isdisjoint(keys(query))
    scores = ranked.scores.copy()
    scores[:RERANKED] += (SENTENCE_BLEND if is_sentence else KEYWORD_BLEND) * (closeness - closeness.min())
    order = np.argsort(-scores, kind="stable")
    return Ranked(ranked.positions[order], scores[order])


def _summary(recipe: Recipe) -> str:
    """The title, the start of the description, and the foods that the title leaves unsaid."""
    title = title_of(recipe)
    lines = analyse(recipe).lines
    foods = (line.words(m).lower() for line in lines for m in line.mentions if not m.food.staple)
    unsaid = ", ".join(dict.fromkeys(food for food in foods if food not in title.lower()))
    return ". ".join(filter(None, (title, " ".join(recipe.description.split()[:_DESCRIPTION_WORDS]), unsaid)))
