"""The searching methods of a collection."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from recipe_search import limits
from recipe_search.errors import RecipeSearchError
from recipe_search.index.catalogue import RatingRule
from recipe_search.index.postings import Positions
from recipe_search.query.understand import constrained, understand
from recipe_search.query.understood import Understood
from recipe_search.recipe import Recipe
from recipe_search.search.engine import Request, answer
from recipe_search.search.recipe_store import Snapshot
from recipe_search.search.results import Results


class Searchable(ABC):
    """Recipes and their index, which answer queries. `Collection` adds how they are stored and changed."""

    name: str

    @property
    @abstractmethod
    def _snapshot(self) -> Snapshot:
        """To be read once in each method, since an edit may replace it at any time."""

    def search(
        self,
        query: str,
        k: int = 10,
        *,
        diets: Sequence[str] = (),
        exclude: Sequence[str] = (),
        max_minutes: int | None = None,
        max_calories: int | None = None,
        facets: Sequence[str] = (),
        min_rating: float | None = None,
        min_votes: int | None = None,
        rerank: bool = False,
        ignore: Sequence[str] = (),
        sort: str = "relevance",
        offset: int = 0,
    ) -> Results:
        """The `k` best recipes that meet every constraint, in the query's words or in the arguments.

        Without `min_rating` and `min_votes` the collection's `rating_rule` applies. `ignore` takes the
        keys of `understood.chips` to leave off and of `offers` to take up; after "typed:", a key undoes
        only what the words said. `sort` orders the recipes that match, and `offset` skips the first.
        """
        now = self._snapshot
        read, titled = _read(query, ignore, now)
        understood = constrained(read, diets, exclude, max_minutes, max_calories, facets)
        if understood == Understood() and not (ignore or len(titled)):
            raise RecipeSearchError(
                "The query is empty. Name a dish or some ingredients, such as “lentil soup”."
            )
        rule = _rule(min_rating, min_votes, now)
        request = Request(
            understood.without(ignore), k, rule, titled, query if rerank else "", None, sort, offset
        )
        return answer(request, now, query, self.name)

    def similar(
        self,
        recipe_id: str,
        k: int = 10,
        *,
        query: str = "",
        diets: Sequence[str] = (),
        exclude: Sequence[str] = (),
        max_minutes: int | None = None,
        max_calories: int | None = None,
        facets: Sequence[str] = (),
        min_rating: float | None = None,
        min_votes: int | None = None,
        ignore: Sequence[str] = (),
        sort: str = "relevance",
        offset: int = 0,
    ) -> Results:
        """The recipes most like one of this collection's own. The rest is as in `resembling`."""
        store = self._snapshot.store
        if (position := store.position(recipe_id)) is None:
            raise RecipeSearchError(
                f"{self.name!r} has no recipe with the id {recipe_id[:80]!r}. Search again."
            )
        return self.resembling(
            store.read([position])[0],
            k,
            query=query,
            diets=diets,
            exclude=exclude,
            max_minutes=max_minutes,
            max_calories=max_calories,
            facets=facets,
            min_rating=min_rating,
            min_votes=min_votes,
            ignore=ignore,
            sort=sort,
            offset=offset,
        )

    def resembling(
        self,
        recipe: Recipe,
        k: int = 10,
        *,
        query: str = "",
        diets: Sequence[str] = (),
        exclude: Sequence[str] = (),
        max_minutes: int | None = None,
        max_calories: int | None = None,
        facets: Sequence[str] = (),
        min_rating: float | None = None,
        min_votes: int | None = None,
        ignore: Sequence[str] = (),
        sort: str = "relevance",
        offset: int = 0,
    ) -> Results:
        """The recipes most like any recipe, other than itself.

        Every constraint in `query` binds, and its subject is dropped. The rest is as in `search`.
        """
        now = self._snapshot
        titled = now.index.catalogue.titled(recipe.name)
        itself = np.array(
            [other.ingredients == recipe.ingredients for other in now.store.read(titled)], dtype=bool
        )
        read = _read(query, ignore, now)[0].constraints()
        understood = constrained(read, diets, exclude, max_minutes, max_calories, facets).without(ignore)
        vector = now.index.encoder.encode_recipes([recipe])[0]
        request = Request(
            understood, k, _rule(min_rating, min_votes, now), titled[itself], "", vector, sort, offset
        )
        return answer(request, now, recipe.name, self.name)

    @property
    def rating_rule(self) -> RatingRule | None:
        """The rule that applies unless a search sets its own."""
        return self._snapshot.index.catalogue.default_rule

    @property
    def has_ratings(self) -> bool:
        return not np.isnan(self._snapshot.index.catalogue.rating).all()

    @property
    def has_times(self) -> bool:
        return not np.isnan(self._snapshot.index.catalogue.minutes).all()


def _rule(min_rating: float | None, min_votes: int | None, now: Snapshot) -> RatingRule | None:
    if min_rating is None and min_votes is None:
        return now.index.catalogue.default_rule
    default = now.index.catalogue.default_rule or RatingRule(0, 0)
    rating = default.min_rating if min_rating is None else min_rating
    votes = default.min_votes if min_votes is None else min_votes
    if not (0 <= rating <= 5 and 0 <= votes < math.inf):
        raise RecipeSearchError(
            "The minimum rating must be from 0 to 5, and the number of ratings 0 or more."
        )
    return RatingRule(rating, int(votes), spares_unrated_sources=False) if rating or votes else None


def _read(query: str, ignore: Sequence[str], now: Snapshot) -> tuple[Understood, Positions]:
    """How the query's words are read, and the recipes that have them as their title."""
    if not isinstance(query, str):
        raise RecipeSearchError("The query must be text, such as “lentil soup”.")
    if len(query) > limits.QUERY_CHARS:
        raise RecipeSearchError(
            f"The query has {len(query):,} characters. Shorten it to {limits.QUERY_CHARS:,}."
        )
    titled = now.index.catalogue.titled(query)
    undone = {chip.removeprefix("typed:") for chip in ignore}
    return understand(query, now.index.speller, undone, is_title=len(titled) > 0), titled
