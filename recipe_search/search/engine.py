"""From an understood query to a page of hits: filter, retrieve, rank, explain."""

from dataclasses import dataclass, replace

import numpy as np

from recipe_search.analysis.analysis import analyse
from recipe_search.food.lines.line import Line
from recipe_search.index.catalogue import RatingRule
from recipe_search.index.filters import Filters
from recipe_search.index.index import Index
from recipe_search.index.postings import Positions
from recipe_search.models.static import Vectors
from recipe_search.query.understood import Term, Understood
from recipe_search.recipe import Recipe
from recipe_search.search import notes
from recipe_search.search.ranking import Ranked, Ranker, query_vector, with_stand_ins
from recipe_search.search.recipe_store import Store
from recipe_search.search.rerank import RERANKED, rerank
from recipe_search.search.results import Hit
from recipe_search.text.words import normalise

_CLOSE = 0.25


@dataclass(frozen=True)
class Request:
    """A search, checked and read."""

    understood: Understood
    k: int
    rule: RatingRule | None
    titled: Positions
    """The recipes whose title is exactly the query. They come first, or with `like` are left out."""
    rerank: str = ""
    """The text to re-rank by, if any."""
    like: Vectors | None = None
    """A recipe's vector, to search by in place of words."""


def answer(request: Request, index: Index, store: Store) -> tuple[list[Hit], list[str]]:
    """The hits, best first, and the notes that go above them."""
    understood, catalogue, rule = with_stand_ins(request.understood, index), index.catalogue, request.rule
    said = [*notes.conflicts(understood), *notes.unchecked(understood)]
    filters = Filters.of(understood, index)
    vector = query_vector(understood, index) if request.like is None else request.like
    ranker = Ranker(understood, index, vector, filters.doubtful)

    well_rated = filters.allowed & catalogue.passing(rule) if rule else filters.allowed.copy()
    if rule and rule.spares_unrated_sources:
        well_rated[request.titled] = filters.allowed[request.titled]
    allowed = catalogue.once(well_rated)
    exact = ranker.order(request.titled[allowed[request.titled]], request.k if request.like is None else 0)
    allowed[request.titled] = False
    ranked = ranker.top(allowed, max(request.k, RERANKED) if request.rerank else request.k)

    if len(barred := request.titled[~filters.allowed[request.titled]]) and request.like is None:
        said.append(notes.hidden_title(store.read(barred[:1])[0].name, barred[0], filters))
    if rule and not len(exact.positions) and (understood.terms or understood.pantry):
        closest = ranker.glance(filters.allowed & ~well_rated)
        shown = ranked.scores[: request.k]
        if len(closest.scores) and (len(shown) < request.k or closest.scores[0] > shown[-1]):
            said.append(notes.hidden_by_rating(store.read(closest.positions)[0].name, rule))

    if request.rerank and not understood.pantry:
        ranked = rerank(request.rerank, ranked, store)
    room = request.k - len(exact.positions)
    page = Ranked(ranked.positions[:room], ranked.scores[:room])
    lift = float(page.scores.max(initial=0)) + 1
    hits = _hits(Ranked(exact.positions, exact.scores + np.float32(lift)), understood, filters, store)
    hits += _hits(page, understood, filters, store)

    if len(hits) < request.k and (rule or not filters.allowed.all()):
        said.append(notes.few_allowed(len(hits), filters, rule, catalogue))
    if not len(exact.positions):
        said += notes.unmatched(ranker.unmatched, understood, bool(hits)) if ranker.unmatched else []
        far = hits and understood.terms and ranker.similarity(page.positions).max() < _CLOSE
        if far and not ranker.coverage[page.positions].any() and not any("No recipe here" in s for s in said):
            said.append(notes.NOTHING_CLOSE)
    return hits, said


def _hits(ranked: Ranked, understood: Understood, filters: Filters, store: Store) -> list[Hit]:
    """The page with its doubts and missing lines named, the clear recipes above the doubtful ones."""
    hits = []
    for position, recipe, score in zip(
        ranked.positions, store.read(ranked.positions), ranked.scores, strict=True
    ):
        hit = Hit(recipe, float(score))
        if filters.doubtful[position]:
            hit = replace(hit, doubts=analyse(recipe).doubts(understood.families))
        if understood.pantry:
            hit = replace(hit, missing=_missing(recipe, understood.pantry))
        hits.append(hit)
    clear = [hit for hit in hits if not hit.doubts]
    ceiling = clear[-1].score if clear else float("inf")
    return clear + [replace(hit, score=min(hit.score, ceiling)) for hit in hits if hit.doubts]


def _missing(recipe: Recipe, pantry: tuple[Term, ...]) -> tuple[str, ...]:
    def in_pantry(line: Line, item: Term) -> bool:
        if item.food is None:
            return item.word in normalise(line.text)
        return any(item.food.name in mention.food.lineage for mention in line.mentions)

    lines = analyse(recipe).needs()
    return tuple(line.text for line in lines if not any(in_pantry(line, item) for item in pantry))
