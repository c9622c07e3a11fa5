"""What the Search tab shows below its box: ideas to start from, or the answer."""

import random
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from html import escape

from recipe_search.collection.collection import Collection
from recipe_search.collection.folder import STARTER
from recipe_search.index.catalogue import RatingRule
from recipe_search.limits import MOST_SHOWN
from recipe_search.query.understood import Understood
from recipe_search.recipe import title_case
from recipe_search.search.results import Hit, Results
from recipe_search.ui import cards
from recipe_search.ui.search_link import PAGE, Search

EXAMPLES = (
    "pancakes without eggs",
    "vegan curry under 40 minutes",
    "I have eggs, potatoes and onion",
    "a hearty stew for the weekend",
    "chicken italian pasta",
    "gluten-free chocolate cake",
)
_IDEAS = 6
_LABELS = "Filters read the ingredient list alone. If you have an allergy, still read the labels."
_STARTER = (
    "This is the starter cookbook: {count}, model-written and untested in a kitchen. For Food.com’s "
    "231,637, run <code>recipe-search download foodcom</code> on your own machine."
)


def opening(search: Search, collection: Collection) -> str:
    """Before any question: examples, and a few recipes that change each day."""
    examples = "".join(_link(search.asking(query), escape(query), "rs-pill") for query in EXAMPLES)
    size = cards.count(len(collection), "recipe")
    day = random.Random(date.today().toordinal())
    recipes = collection.recipes(day.sample(range(len(collection)), min(_IDEAS, len(collection))))
    return _frame(
        search,
        f'<nav class="rs-pills" aria-label="Examples"><span>Try</span>{examples}</nav>',
        _provenance(collection),
        f'<h2 class="rs-heading" tabindex="-1">Ideas for today <small>from {size}</small></h2>',
        _cards(search, Understood(), (Hit(recipe, 0) for recipe in recipes)),
    )


def answer(search: Search, collection: Collection, results: Results) -> str:
    understood, hits = results.understood, results.hits
    if search.like:
        heading = f"More like {title_case(results.query)}"
    else:
        heading = f"Best {len(hits)} of {len(collection):,} recipes" if len(hits) > 1 else "One recipe"
    more = ""
    if len(hits) == search.shown < MOST_SHOWN:
        longer = replace(search, shown=min(search.shown + PAGE, MOST_SHOWN))
        more = _link(longer, "Show more", "rs-more")
    return _frame(
        search,
        '<div class="rs-pills">',
        f'<h2 class="rs-heading" tabindex="-1">{escape(heading) if hits else "No recipe fits"}</h2>',
        *(_chip(search.without(chip.key), chip.label) for chip in understood.chips),
        _rating_chip(search, collection),
        "</div>",
        *map(cards.note, results.notes),
        f'<p class="rs-small">{_LABELS}</p>' if hits and (understood.diets or understood.exclude) else "",
        _cards(search, understood, hits) if hits else _start_again(search),
        more,
        _provenance(collection),
    )


def refusal(search: Search, problem: Exception) -> str:
    return _frame(search, cards.error(problem), _start_again(search))


def _frame(search: Search, *parts: str) -> str:
    """The page's script copies `data-link` to the address bar."""
    return f'<div class="rs-page" data-link="{escape(search.link)}">{"".join(parts)}</div>'


def _link(search: Search, html: str, kind: str, label: str = "") -> str:
    named = f' aria-label="{escape(label)}"' if label else ""
    return f'<a class="{kind}" href="{escape(search.link)}" data-search{named}>{html}</a>'


def _chip(without: Search, label: str) -> str:
    return _link(
        without, f'{escape(label)}<span aria-hidden="true">×</span>', "rs-pill rs-chip", f"Remove: {label}"
    )


def _rating_chip(search: Search, collection: Collection) -> str:
    if search.like:  # "More like this" always keeps the collection's own rule.
        return f'<span class="rs-pill">{collection.rating_rule}</span>' if collection.rating_rule else ""
    rule = (
        collection.rating_rule if search.rating is None else any(search.rating) and RatingRule(*search.rating)
    )
    return _chip(replace(search, rating=(0, 0)), str(rule)) if rule else ""


def _cards(search: Search, understood: Understood, hits: Iterable[Hit]) -> str:
    def card(hit: Hit) -> str:
        label = f"More like this: {title_case(hit.recipe.name)}"
        return cards.card(
            hit, _link(search.similar_to(hit.recipe.id, understood), "More like this", "rs-like", label)
        )

    return f'<div class="rs-cards">{"".join(map(card, hits))}</div>'


def _start_again(search: Search) -> str:
    return _link(Search(search.collection), "Start again", "rs-more")


def _provenance(collection: Collection) -> str:
    if collection.name != STARTER:
        return ""
    return f'<p class="rs-small">{_STARTER.format(count=cards.count(len(collection), "recipe"))}</p>'
