"""What the Search tab shows for a search: its controls, its chips and its results."""

import random
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from recipe_search.collection.collection import Collection
from recipe_search.food.facets import facets
from recipe_search.index.catalogue import RatingRule
from recipe_search.limits import MOST_SHOWN, RESULTS
from recipe_search.models.encoders import FAST
from recipe_search.models.runs import available_runs
from recipe_search.progress import Progress
from recipe_search.query.understand import understand
from recipe_search.query.understood import Chip, Understood
from recipe_search.search.rerank import download_megabytes
from recipe_search.search.results import Hit, Results
from recipe_search.ui.needs import Needs
from recipe_search.ui.recipe.view_link import View
from recipe_search.ui.render import render
from recipe_search.ui.tabs.search_link import PAGE, Search, reading_of

EXAMPLES = (
    "pancakes without eggs",
    "vegan curry under 40 minutes",
    "I have eggs, potatoes and onion",
    "what goes with salmon",
    "5 ingredient dinner",
    "high protein breakfast",
)
_IDEAS = 6


def models_for(collection: Collection) -> list[str]:
    return list(dict.fromkeys([FAST, *available_runs(), collection.encoder_name]))


@dataclass
class SearchPage:
    """`quick`, `refined`, `refusal` and `waiting` return HTML. The rest is for the templates."""

    search: Search
    household: Needs
    collection: Collection | None = None
    notes: list[str] = field(default_factory=list)
    earlier: Needs = field(default_factory=Needs)
    """What the controls showed before the words changed."""
    understood: Understood = field(default_factory=Understood)

    def waiting(self) -> str:
        return self._render()

    def refusal(self, problem: Exception) -> str:
        return self._render(problem=problem)

    def quick(self, failure: Exception | None = None) -> str:
        """The collection's own ranking. `failure` is why a slower one could not be had."""
        assert self.collection is not None
        search = self.search
        if not (
            search.query.strip()
            or search.like
            or search.minutes
            or search.facets
            or self.applied | search.needs
        ):
            day = random.Random(date.today().toordinal())
            chosen = day.sample(range(len(self.collection)), min(_IDEAS, len(self.collection)))
            return self._render(ideas=[Hit(recipe, 0) for recipe in self.collection.recipes(chosen)])
        results = self._results(self.collection, rerank=False)
        is_slow = results.hits and (search.model or (search.rerank and search.query and not search.like))
        self.notes += [f"These are the quick results. {failure}"] if failure else []
        return self._render(results=results, is_unrefined=is_slow and not failure)

    def refined(self, progress: Progress) -> str:
        assert self.collection is not None
        ranking = self.collection.with_encoder(self.model, progress)
        return self._render(results=self._results(ranking, rerank=self.search.rerank))

    @property
    def applied(self) -> Needs:
        """The household's needs, unless they are switched off for this search."""
        return self.household if self.search.for_household else Needs()

    @property
    def needs(self) -> Needs:
        """What the controls show: their own needs and those of the words, but not the household's."""
        explained = {
            chip.key for chip in reading_of(Needs(avoid=(self.search.needs | self.applied).avoid)).chips
        }
        said = tuple(
            item.words for item in self.understood.exclude if f"exclude:{item.words}" not in explained
        )
        return self.search.needs | (Needs(self.understood.diets, said) - self.applied)

    @property
    def chips(self) -> list[Chip]:
        """Those that can be taken off one by one. The household's share one chip."""
        fixed = {chip.key for chip in reading_of(self.applied).chips}
        return [chip for chip in self.understood.chips if chip.key not in fixed]

    @property
    def removed(self) -> list[Chip]:
        """What the words say and the search no longer obeys."""
        said = understand(self.search.query).chips if self.search.ignore else ()
        obeyed = {chip.label for chip in self.understood.chips}
        return [chip for chip in said if chip.key in self.search.ignore and chip.label not in obeyed]

    @property
    def lapsed(self) -> Needs:
        """What the earlier words asked for, and nothing asks for now."""
        return self.earlier - (self.needs | self.applied)

    @property
    def rule(self) -> RatingRule | None:
        if self.search.rating is None:
            return self.collection.rating_rule if self.collection is not None else None
        return RatingRule(*self.search.rating) if any(self.search.rating) else None

    @property
    def model(self) -> str:
        return self.search.model or (FAST if self.collection is None else self.collection.encoder_name)

    @property
    def onward(self) -> Search | None:
        """More on this page while there is room, and then the next page."""
        search = self.search
        if search.shown < MOST_SHOWN:
            return replace(search, shown=min(search.shown + PAGE, MOST_SHOWN))
        offset = search.offset + search.shown
        return replace(search, offset=offset) if offset + search.shown <= RESULTS else None

    def adding(self, needs: Needs) -> Search:
        return self.search.but(needs=self.search.needs | needs)

    def view(self, hit: Hit) -> View:
        """A result's own page, checked against this search's needs, and rewritten if it is a near miss."""
        needs = self.needs | self.applied if hit.swap else self.needs
        return View(self.search.collection, hit.recipe.id, needs=needs, is_fitted=bool(hit.swap))

    def _results(self, collection: Collection, *, rerank: bool) -> Results:
        search, needs = self.search, self.search.needs | self.applied
        min_rating, min_votes = search.rating or (None, None)
        asked: dict[str, Any] = {
            "diets": needs.diets,
            "exclude": needs.avoid,
            "max_minutes": search.minutes,
            "facets": search.facets,
            "min_rating": min_rating,
            "min_votes": min_votes,
            "ignore": [f"typed:{chip}" for chip in search.ignore],
            "sort": search.sort,
            "offset": search.offset,
        }
        if search.like:
            results = collection.similar(search.like, search.shown, query=search.query, **asked)
        else:
            results = collection.search(search.query, search.shown, rerank=rerank, **asked)
        self.understood = results.understood
        return results

    def _render(self, **shown: object) -> str:
        absent = {"problem": None, "ideas": (), "results": None, "is_unrefined": False}
        return render(
            "search/page",
            **absent | shown,
            page=self,
            search=self.search,
            collection=self.collection,
            blank=Search(self.search.collection),
            models=[FAST] if self.collection is None else models_for(self.collection),
            megabytes=download_megabytes(),
            examples=EXAMPLES,
            facets=facets,
        )
