"""The searching methods of a collection."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace as changed

import numpy as np

from recipe_search import limits
from recipe_search.errors import RecipeSearchError
from recipe_search.index.catalogue import RatingRule
from recipe_search.query.understand import constrained, understand
from recipe_search.query.understood import Understood
from recipe_search.recipe import Recipe
from recipe_search.search import notes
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
        min_rating: float | None = None,
        min_votes: int | None = None,
        rerank: bool = False,
        ignore: Sequence[str] = (),
    ) -> Results:
        """The `k` best recipes that meet every constraint, in the query's words or in the arguments.

        Without `min_rating` and `min_votes` the collection's `rating_rule` applies. `ignore` takes the
        keys of `understood.chips` to leave off.
        """
        _check_query(query)
        now = self._snapshot
        titled = now.index.catalogue.titled(query)
        read = understand(query, None if len(titled) else now.index.speller, ignore)
        understood = constrained(read.as_title() if len(titled) else read, diets, exclude, max_minutes)
        if understood == Understood() and not (ignore or len(titled) or any(map(str.isalnum, query))):
            raise RecipeSearchError(
                "The query is empty. Name a dish or some ingredients, such as “lentil soup”."
            )
        understood = understood.without(ignore)
        request = Request(understood, k, self._rule(min_rating, min_votes), titled, query if rerank else "")
        return self._answer(now, query, request)

    def similar(
        self,
        recipe_id: str,
        k: int = 10,
        *,
        diets: Sequence[str] = (),
        exclude: Sequence[str] = (),
        max_minutes: int | None = None,
    ) -> Results:
        """The recipes most like one of this collection's own."""
        store = self._snapshot.store
        if (position := store.position(recipe_id)) is None:
            raise RecipeSearchError(
                f"{self.name!r} has no recipe with the id {recipe_id[:80]!r}. Search again."
            )
        recipe = store.read([position])[0]
        return self.resembling(recipe, k, diets=diets, exclude=exclude, max_minutes=max_minutes)

    def resembling(
        self,
        recipe: Recipe,
        k: int = 10,
        *,
        diets: Sequence[str] = (),
        exclude: Sequence[str] = (),
        max_minutes: int | None = None,
    ) -> Results:
        """The recipes most like any recipe, other than itself."""
        now = self._snapshot
        titled = now.index.catalogue.titled(recipe.name)
        itself = [other.ingredients == recipe.ingredients for other in now.store.read(titled)]
        understood = constrained(Understood(), diets, exclude, max_minutes)
        vector = now.index.encoder.encode_recipes([recipe])[0]
        request = Request(understood, k, self.rating_rule, titled[np.array(itself, dtype=bool)], like=vector)
        return self._answer(now, recipe.name, request)

    @property
    def rating_rule(self) -> RatingRule | None:
        """The rule that applies unless a search sets its own."""
        return self._snapshot.index.catalogue.default_rule

    @property
    def has_ratings(self) -> bool:
        return not np.isnan(self._snapshot.index.catalogue.rating).all()

    def _rule(self, min_rating: float | None, min_votes: int | None) -> RatingRule | None:
        if min_rating is None and min_votes is None:
            return self.rating_rule
        default = self.rating_rule or RatingRule(0, 0)
        rating = default.min_rating if min_rating is None else min_rating
        votes = default.min_votes if min_votes is None else min_votes
        if not (0 <= rating <= 5 and 0 <= votes < math.inf):
            raise RecipeSearchError(
                "The minimum rating must be from 0 to 5, and the number of ratings 0 or more."
            )
        return RatingRule(rating, int(votes), spares_unrated_sources=False) if rating or votes else None

    def _answer(self, now: Snapshot, query: str, request: Request) -> Results:
        if not isinstance(request.k, int) or not 1 <= request.k <= limits.RESULTS:
            raise RecipeSearchError(f"Ask for 1 to {limits.RESULTS:,} results, not {request.k!r}.")
        said = []
        if request.understood.max_calories and np.isnan(now.index.catalogue.calories).all():
            request = changed(request, understood=request.understood.without(["calories"]))
            said.append(notes.NO_CALORIES)
        hits, explained = answer(request, now.index, now.store)
        return Results(query, self.name, request.understood, (*said, *explained), tuple(hits))


def _check_query(query: object) -> None:
    if not isinstance(query, str):
        raise RecipeSearchError("The query must be text, such as “lentil soup”.")
    if len(query) > limits.QUERY_CHARS:
        raise RecipeSearchError(
            f"The query has {len(query):,} characters. Shorten it to {limits.QUERY_CHARS:,}."
        )
