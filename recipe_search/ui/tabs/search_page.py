"""What the Search tab shows below its box: ideas to start from, or the answer."""

import random
from dataclasses import replace
from datetime import date

from recipe_search.collection.collection import Collection
from recipe_search.collection.folder import STARTER
from recipe_search.index.catalogue import RatingRule
from recipe_search.limits import MOST_SHOWN
from recipe_search.query.understood import Understood
from recipe_search.search.results import Hit, Results
from recipe_search.ui.render import render
from recipe_search.ui.tabs.search_link import PAGE, Search

EXAMPLES = (
    "pancakes without eggs",
    "vegan curry under 40 minutes",
    "I have eggs, potatoes and onion",
    "a hearty stew for the weekend",
    "chicken italian pasta",
    "gluten-free chocolate cake",
)
_IDEAS = 6


def opening(search: Search, collection: Collection) -> str:
    """Before any question: examples, and a few recipes that change each day."""
    day = random.Random(date.today().toordinal())
    recipes = collection.recipes(day.sample(range(len(collection)), min(_IDEAS, len(collection))))
    ideas = [Hit(recipe, 0) for recipe in recipes]
    return _page(
        "opening", search, collection=collection, hits=ideas, understood=Understood(), examples=EXAMPLES
    )


def answer(search: Search, collection: Collection, results: Results) -> str:
    rule = collection.rating_rule  # "More like this" always keeps the collection's own rule.
    if search.rating is not None and not search.like:
        rule = RatingRule(*search.rating) if any(search.rating) else None
    has_more = len(results.hits) == search.shown < MOST_SHOWN
    return _page(
        "answer",
        search,
        collection=collection,
        results=results,
        hits=results.hits,
        understood=results.understood,
        rule=rule,
        unrated=replace(search, rating=(0, 0)),
        longer=has_more and replace(search, shown=min(search.shown + PAGE, MOST_SHOWN)),
    )


def refusal(search: Search, problem: Exception) -> str:
    return _page("refusal", search, problem=problem)


def _page(name: str, search: Search, **values: object) -> str:
    return render(f"search/{name}", search=search, blank=Search(search.collection), starter=STARTER, **values)
