"""From an understood query to a page of hits: filter, retrieve, rank, explain."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from recipe_search import limits
from recipe_search.errors import RecipeSearchError
from recipe_search.index.catalogue import RatingRule
from recipe_search.index.filters import Filters, figures
from recipe_search.index.postings import Mask, Positions
from recipe_search.models.static import Vectors
from recipe_search.query.understood import Chip, Understood
from recipe_search.search import notes
from recipe_search.search.hits import clear_first, explained
from recipe_search.search.near_misses import swappable
from recipe_search.search.ranking import Ranked, with_stand_ins
from recipe_search.search.recipe_store import Snapshot
from recipe_search.search.rerank import RERANKED, rerank
from recipe_search.search.results import SORTS, Hit, Results
from recipe_search.search.retrieval import MOST_SORTED, Retriever, matching, sorted_by

_CLOSE = 0.25
_DEEPEST = 10 * limits.RESULTS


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
    sort: str = "relevance"
    offset: int = 0

    def __post_init__(self) -> None:
        if not isinstance(self.k, int) or not 1 <= self.k <= limits.RESULTS:
            raise RecipeSearchError(f"Ask for 1 to {limits.RESULTS:,} results, not {self.k!r}.")
        if not isinstance(self.offset, int) or not 0 <= self.offset <= _DEEPEST:
            raise RecipeSearchError(f"The offset must be from 0 to {_DEEPEST:,}, not {self.offset!r}.")
        if self.sort not in SORTS:
            raise RecipeSearchError(
                f"Results cannot be sorted by {self.sort!r}. Choose from: {', '.join(SORTS)}."
            )


def answer(request: Request, now: Snapshot, query: str, collection: str) -> Results:
    """The page of results, with its notes and offers."""
    unknowable = [limit for limit in request.understood.limits if np.isnan(figures(limit, now.index)).all()]
    understood = request.understood.without([limit.chip.key for limit in unknowable])
    search = _Search(request, with_stand_ins(understood, now.index), now)
    hits = search.hits()
    return Results(
        query,
        collection,
        understood,
        (*map(notes.not_applied, unknowable), *search.notes()),
        tuple(hits),
        offers=(*understood.offers, *search.offers()),
        _swappable=search.swappable(),
        more=search.more,
    )


class _Search:
    """One request, ranked."""

    def __init__(self, request: Request, understood: Understood, now: Snapshot) -> None:
        self._request, self._understood, self._now = request, understood, now
        catalogue, rule, titled = now.index.catalogue, request.rule, request.titled
        self._filters = filters = Filters.of(understood, now.index, titled)
        self._retriever = Retriever(understood, now, filters.doubtful, request.like)

        self._well_rated = filters.allowed & catalogue.passing(rule) if rule else filters.allowed
        if rule and rule.spares_unrated_sources:
            self._well_rated[titled] = filters.allowed[titled]
        allowed = catalogue.once(self._well_rated)
        self._exact = titled[allowed[titled]] if request.like is None else titled[:0]
        allowed[titled] = False

        end = request.offset + request.k
        ranked = self._ranked(allowed, end + 1)
        self._found, self.more = min(end, len(ranked.positions)), len(ranked.positions) > end
        self._page = Ranked(ranked.positions[request.offset : end], ranked.scores[request.offset : end])

    def _ranked(self, allowed: Mask, count: int) -> Ranked:
        request, retriever, (store, index) = (
            self._request,
            self._retriever,
            (self._now.store, self._now.index),
        )
        if request.sort == "relevance":
            ranked = retriever.top_with_phrases(allowed, max(count, RERANKED) if request.rerank else count)
            if (
                request.rerank
                and retriever.has_subject
                and (self._understood.using_up or not self._understood.pantry)
            ):
                ranked = rerank(request.rerank, ranked, store)
        elif retriever.has_subject:
            ranked = matching(retriever.top_with_phrases(allowed, MOST_SORTED))
        else:
            ranked = Ranked(np.flatnonzero(allowed), index.traits.polish[allowed].astype(np.float32))
        if len(self._exact):
            exact = retriever.ranker.order(self._exact, len(self._exact))
            lifted = exact.scores + ranked.scores.max(initial=0) + 1
            ranked = Ranked(
                np.concatenate([exact.positions, ranked.positions]), np.concatenate([lifted, ranked.scores])
            )
        return ranked if request.sort == "relevance" else sorted_by(request.sort, ranked, index)

    def hits(self) -> list[Hit]:
        hits = explained(self._page, self._understood, self._filters, self._now)
        if self._request.sort != "relevance":
            return hits
        exact = max(0, len(self._exact) - self._request.offset)
        return clear_first(hits[:exact]) + clear_first(hits[exact:])

    def swappable(self) -> tuple[Hit, ...]:
        request = self._request
        if request.offset or request.like is not None or len(self._exact):
            return ()
        return swappable(
            self._page, self._understood, self._filters, self._retriever.ranker, request.rule, self._now
        )

    def offers(self) -> Iterator[Chip]:
        """Ways out of a page that a time limit or a phrase has left short."""
        if self._found < self._request.k:
            if self._understood.max_minutes and np.isnan(self._now.index.catalogue.minutes).any():
                yield Chip("minutes", "Show results without the time limit")
            for phrase in self._understood.quoted:
                yield Chip(f"phrase:{phrase}", f"Search for the words of “{phrase}” in any order")

    def notes(self) -> Iterator[str]:
        understood, index = self._understood, self._now.index
        yield from notes.conflicts(understood)
        yield from self._hidden()
        if understood.max_minutes and not self._found and np.isnan(index.catalogue.minutes).all():
            yield notes.NO_TIMES
        elif (
            self._found < self._request.k
            and self._request.sort == "relevance"
            and (self._request.rule or self._filters.breaking)
        ):
            yield notes.few_allowed(self._found, self._filters, self._request.rule, index.catalogue)
        if not len(self._exact):
            yield from self._not_found()
        yield from notes.cautions(understood)
        yield from notes.unchecked(understood)
        if understood.limits:
            unknown = np.isnan([figures(limit, index) for limit in understood.limits]).any(axis=0)
            yield from notes.without_figures(int(unknown.sum()), understood.limits)
        shown = self._page.positions
        if understood.no_equipment and not index.traits.has_steps[shown].all():
            yield notes.NO_STEPS
        sorted_on = index.catalogue.rating if self._request.sort == "rating" else index.catalogue.minutes
        if (
            self._request.sort != "relevance"
            and len(shown)
            and not self._request.offset
            and np.isnan(sorted_on[shown]).all()
        ):
            yield notes.unsorted(self._request.sort)

    def _hidden(self) -> Iterator[str]:
        """A recipe with the query as its title, or a closer match, that a filter hid."""
        request, filters, store = self._request, self._filters, self._now.store
        if len(barred := request.titled[~filters.allowed[request.titled]]) and request.like is None:
            yield notes.hidden_title(store.read(barred[:1])[0].name, barred[0], filters)
        understood = self._understood
        is_plain = request.sort == "relevance" and not (
            understood.options or understood.quoted or request.offset
        )
        if request.rule and is_plain and not len(self._exact) and (understood.terms or understood.pantry):
            closest, shown = (
                self._retriever.ranker.glance(filters.allowed & ~self._well_rated),
                self._page.scores,
            )
            if len(closest.scores) and (len(shown) < request.k or closest.scores[0] > shown[-1]):
                yield notes.hidden_by_rating(store.read(closest.positions)[0].name, request.rule)

    def _not_found(self) -> Iterator[str]:
        """What the query asks for and the results lack."""
        understood, ranker, shown = self._understood, self._retriever.ranker, self._page.positions
        said = (
            list(notes.unmatched(ranker.unmatched, understood, bool(len(shown)))) if ranker.unmatched else []
        )
        if len(shown) and not self._request.offset:
            unused = (
                name for name in understood.equipment if not self._now.index.traits.using(name)[shown].any()
            )
            said += map(notes.nothing_uses, unused)
            if (
                not said
                and understood.terms
                and not ranker.coverage.of(shown).any()
                and ranker.similarity(shown).max() < _CLOSE
            ):
                said.append(notes.NOTHING_CLOSE)
        yield from said
