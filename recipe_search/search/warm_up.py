"""Working out ahead what the first searches of a large collection would otherwise wait for."""

from heapq import nlargest

from recipe_search.food.diets import all_diets
from recipe_search.food.lexicon import load_lexicon
from recipe_search.index.filters import Filters
from recipe_search.query.understand import understand
from recipe_search.query.understood import Term, Understood
from recipe_search.search.coverage import Coverage
from recipe_search.search.engine import Request, answer
from recipe_search.search.recipe_store import Snapshot

LARGE = 100_000
_COMMON_WORDS = 400
# Between them they need every table that is made on first use.
_QUERIES = ("I can't eat nuts, so chiken soup for 4", "vegan, under 500 calories", "I have leeks and eggs")


def warm_up(now: Snapshot) -> None:
    """Score the commonest foods, mark every diet, and answer a few queries."""
    index = now.index
    if len(index.catalogue) < LARGE:
        return
    uses = index.keywords.uses
    for word in nlargest(_COMMON_WORDS, uses, key=uses.__getitem__):
        if (food := load_lexicon().find(word)) and not food.staple:
            Coverage([Term(word, food)], index)
    for diet in all_diets():
        Filters.of(Understood(diets=(diet,)), index)
    for query in _QUERIES:
        understood, titled = understand(query, index.speller), index.catalogue.titled(query)
        answer(Request(understood, 10, index.catalogue.default_rule, titled), now, query, "")
