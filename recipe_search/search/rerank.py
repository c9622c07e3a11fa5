"""Re-ordering the best candidates by whether each bears out the request, as a whole and in every aspect."""

import logging
from functools import cache

import numpy as np

from recipe_search.analysis.analysis import analyse
from recipe_search.errors import RecipeSearchError
from recipe_search.index.keywords import title_of
from recipe_search.models import entailment
from recipe_search.models.hub import BASE, BASE_MEGABYTES, BASE_REVISION, is_cached, model_folder
from recipe_search.models.transformer import TransformerEncoder
from recipe_search.query.phrases import phrases
from recipe_search.recipe import Recipe
from recipe_search.search.aspects import aspects
from recipe_search.search.ranking import Ranked
from recipe_search.search.recipe_store import Store
from recipe_search.search.term_scores import Scores
from recipe_search.text.words import key_set, keys

RERANKED = 12

# Beside 1 for the first score. Chosen on the validation cases in train/cases.
WHOLE = 0.25  # the log-odds that the recipe bears out the request
WANTED = 0.15  # the mean log-probability of its aspects, which one unmet aspect pulls down
UNWANTED = 0.03  # the log-odds of the likeliest aspect that it rules out
SENTENCE_COSINE = 1.0
KEYWORD_COSINE = 0.1  # On titles and keywords the first order is better, so this only settles near ties.

_SUITS = "This dish suits someone who says: {}"
_IS_ABOUT = "This recipe is about {}."
_TOKENS = 56
_MOST_FOODS = 8
_DESCRIPTION_WORDS = 14
_IN_TITLES_TOO = key_set("a and at by for from in of on or over the to with up one")


@cache
def _encoder() -> TransformerEncoder:
    return TransformerEncoder(str(model_folder(BASE, BASE_REVISION)), max_tokens=_TOKENS)


def download_megabytes() -> int:
    """How much re-ranking has yet to download: 0 once its models are here. It needs no torch or network."""
    sizes = {
        (BASE, BASE_REVISION): BASE_MEGABYTES,
        (entailment.MODEL, entailment.REVISION): entailment.MEGABYTES,
    }
    return sum(size for model, size in sizes.items() if not is_cached(*model))


def rerank(query: str, ranked: Ranked, store: Store) -> Ranked:
    """The same recipes, the first `RERANKED` of them in a new order."""
    dishes = list(map(_summary, store.read(ranked.positions[:RERANKED])))
    if len(dishes) < 2:
        return ranked
    vectors = _encoder().encode_texts([query, *dishes])
    closeness = vectors[1:] @ vectors[0]
    if (phrases().fillers - _IN_TITLES_TOO).isdisjoint(keys(query)):
        gains = KEYWORD_COSINE * closeness
    else:
        gains = SENTENCE_COSINE * closeness + _fit(query, dishes)
    scores = ranked.scores.copy()
    scores[:RERANKED] += gains - gains.min()
    order = np.argsort(-scores, kind="stable")
    return Ranked(ranked.positions[order], scores[order])


def _fit(request: str, dishes: list[str]) -> Scores:
    """How well each dish answers the request: zeros, with a warning, if the model cannot be had."""
    parts = aspects(request)
    claims = [_SUITS.format(request), *(_IS_ABOUT.format(part.words) for part in parts)]
    try:
        odds = entailment.log_odds([(dish, claim) for claim in claims for dish in dishes])
    except RecipeSearchError as error:
        logging.getLogger(__name__).warning("Re-ranking by closeness of meaning alone. %s", error)
        return np.zeros(len(dishes), np.float32)
    whole, of_parts = odds[: len(dishes)], odds[len(dishes) :].reshape(-1, len(dishes))
    is_wanted = np.array([part.wanted for part in parts], dtype=bool)
    fit = WHOLE * whole
    if is_wanted.any():
        fit -= WANTED * np.logaddexp(0, -of_parts[is_wanted]).mean(axis=0)
    if not is_wanted.all():
        fit -= UNWANTED * of_parts[~is_wanted].max(axis=0)
    return fit


def _summary(recipe: Recipe) -> str:
    """The title, the start of the description, and the foods that the title leaves unsaid."""
    title = title_of(recipe)
    lines = analyse(recipe).lines
    foods = (line.words(m).lower() for line in lines for m in line.mentions if not m.food.staple)
    unsaid = list(dict.fromkeys(food for food in foods if food not in title.lower()))[:_MOST_FOODS]
    description = " ".join(recipe.description.split()[:_DESCRIPTION_WORDS]).rstrip(".")
    return ". ".join(filter(None, (title, description, ", ".join(unsaid))))
