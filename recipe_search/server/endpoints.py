"""What programs can ask, once for REST, Gradio's API and MCP. Clients are shown these docstrings."""

import json
from typing import Any

from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen.adapt import adapt
from recipe_search.kitchen.check import check
from recipe_search.kitchen.classify import classify
from recipe_search.kitchen.nutrition import nutrition
from recipe_search.kitchen.scale import scale
from recipe_search.limits import MOST_SHOWN, PASTE_CHARS, UPLOADS
from recipe_search.recipe import Recipe
from recipe_search.search.compare import compare
from recipe_search.server.open_collections import OpenCollections
from recipe_search.sources.batch import Batch
from recipe_search.sources.links import is_link
from recipe_search.sources.read import read_batch
from recipe_search.sources.records.columns import Columns
from recipe_search.sources.upload import read_upload

Answer = dict[str, Any]

ABOUT_A_RECIPE = ("classify", "check", "adapt", "nutrition", "scale")
NAMES = ("search", *ABOUT_A_RECIPE, "compare")


class Endpoints:
    """The answers to one request. New arguments go last, since Gradio's clients may give them by position."""

    def __init__(self, collections: OpenCollections, *, may_fetch: bool = False) -> None:
        self._collections, self._may_fetch = collections, may_fetch
        self.warnings: list[str] = []
        """What had to be left out of the recipe that was given."""

    def search(
        self,
        query: str,
        k: int = 10,
        collection: str = "",
        diets: list[str] | None = None,
        exclude: list[str] | None = None,
        max_minutes: int | None = None,
        min_rating: float | None = None,
        min_votes: int | None = None,
        rerank: bool = False,
        sort: str = "relevance",
        offset: int = 0,
        max_calories: int | None = None,
        facets: list[str] | None = None,
        ignore: list[str] | None = None,
    ) -> Answer:
        """Find recipes by meaning. The query may hold diets, exclusions, a time limit or a pantry.

        Args:
            query: What to cook, such as "pancakes without eggs" or "I have rice and peas".
            k: How many recipes to return, from 1 to 100.
            collection: The collection to search. Empty means the app's default.
            diets: Diets that every recipe must fit, such as "vegan" or "gluten-free".
            exclude: Foods that no recipe may contain.
            max_minutes: The longest total time.
            min_rating: The lowest mean rating, from 0 to 5.
            min_votes: The fewest ratings.
            rerank: Re-order the best results with a transformer, which is slower.
            sort: The order of the recipes that match: "relevance", "rating" or "time".
            offset: How many results to skip, for the next page.
            max_calories: The most calories in a serving.
            facets: Courses, cuisines, methods or occasions, such as "dessert" or "thai".
            ignore: Keys of an earlier answer's chips to leave off, or of its offers to take up.
        """
        results = self._collections.get(collection).search(
            query,
            _bounded(k),
            diets=diets or (),
            exclude=exclude or (),
            max_minutes=max_minutes,
            min_rating=min_rating,
            min_votes=min_votes,
            rerank=rerank,
            sort=sort,
            offset=offset,
            max_calories=max_calories,
            facets=facets or (),
            ignore=ignore or (),
        )
        return results.to_dict()

    def compare(self, query: str, k: int = 5, collection: str = "") -> Answer:
        """Rank recipes for one query with each of the trained transformer runs, side by side.

        Args:
            query: What to cook, such as "beef steak dinner".
            k: How many recipes to return from each run, from 1 to 100.
            collection: The collection to search. Empty means the app's default.
        """
        return compare(query, self._collections.get(collection), _bounded(k)).to_dict()

    def classify(self, text: str = "", strict: bool = False, recipe: dict[str, Any] | None = None) -> Answer:
        """Say whether a recipe is vegetarian, with the ingredient lines that decide it and swaps for them.

        Args:
            text: A pasted recipe, or just its ingredient lines.
            strict: Count cheeses that are traditionally made with animal rennet against it.
            recipe: In place of the text, an object with "name", "ingredients" and perhaps "steps".
        """
        return classify(self.given(text, recipe), strict=strict).to_dict()

    def check(
        self,
        text: str = "",
        diets: list[str] | None = None,
        avoid: list[str] | None = None,
        recipe: dict[str, Any] | None = None,
    ) -> Answer:
        """Say whether a recipe fits or breaks each diet, and which of the 14 allergens it may contain.

        Args:
            text: A pasted recipe, or just its ingredient lines.
            diets: Diets to check, such as "vegan", "halal" or "gluten-free". None means all.
            avoid: Foods that it must not contain.
            recipe: In place of the text, an object with "name", "ingredients" and perhaps "steps".
        """
        return check(self.given(text, recipe), diets or (), avoid or ()).to_dict()

    def adapt(
        self,
        text: str = "",
        diets: list[str] | None = None,
        avoid: list[str] | None = None,
        recipe: dict[str, Any] | None = None,
    ) -> Answer:
        """Rewrite a recipe to fit diets and foods to avoid, or say that no honest swap exists.

        Args:
            text: A pasted recipe, or just its ingredient lines.
            diets: Diets that it must fit, such as "vegan" or "gluten-free".
            avoid: Foods that it must not contain.
            recipe: In place of the text, an object with "name", "ingredients" and perhaps "steps".
        """
        return adapt(self.given(text, recipe), diets or (), avoid or ()).to_dict()

    def nutrition(self, text: str = "", recipe: dict[str, Any] | None = None) -> Answer:
        """Estimate a recipe's energy and nutrients from its ingredient lines, in total and for a serving.

        Args:
            text: A pasted recipe, or just its ingredient lines, with their amounts.
            recipe: In place of the text, an object with "name", "ingredients" and perhaps "servings".
        """
        return nutrition(self.given(text, recipe)).to_dict()

    def scale(
        self,
        text: str = "",
        servings: float | None = None,
        times: float | None = None,
        units: str | None = None,
        recipe: dict[str, Any] | None = None,
    ) -> Answer:
        """Rewrite a recipe's amounts for another number of servings, or in other units.

        Args:
            text: A pasted recipe, or just its ingredient lines.
            servings: How many it should serve. The recipe must say how many it serves now.
            times: In place of servings, what to multiply by, such as 0.5 or 2.
            units: "metric" or "us". None keeps the recipe's own.
            recipe: In place of the text, an object with "name", "ingredients" and perhaps "servings".
        """
        return scale(self.given(text, recipe), servings=servings, times=times, units=units).to_dict()

    def given(self, text: str = "", recipe: dict[str, Any] | None = None) -> str | Recipe:
        """The pasted text, or else the recipe that the link leads to or the object holds.

        Args:
            text: A pasted recipe.
            recipe: In place of the text, an object with "name", "ingredients" and perhaps "steps".
        """
        if recipe is None:
            if not text.strip():
                raise RecipeSearchError('No recipe was given. Give a pasted one as "text", or else "recipe".')
            return self._fetched(text.strip()) if is_link(text) else text
        if text:
            raise RecipeSearchError('Give either "text" or "recipe", not both.')
        written = json.dumps(recipe, ensure_ascii=False)
        if len(written) > PASTE_CHARS:
            raise RecipeSearchError(f"A recipe may have {PASTE_CHARS:,} characters at most. Shorten it.")
        return self._only(
            read_batch(written.encode(errors="replace"), columns=Columns(flags=False), limits=UPLOADS)
        )

    def _fetched(self, link: str) -> Recipe:
        if not self._may_fetch:
            raise RecipeSearchError(
                "This app's host has not turned links on. Send the recipe's text instead."
            )
        return self._only(read_upload([link], links=True))

    def _only(self, batch: Batch) -> Recipe:
        if skipped := [problem.reason for problem in batch.problems if problem.skipped]:
            raise RecipeSearchError(f"The recipe cannot be read: {skipped[0]}")
        if len(batch.recipes) != 1:
            raise RecipeSearchError(f"That holds {len(batch.recipes):,} recipes. Give one at a time.")
        self.warnings += (problem.reason for problem in batch.problems)
        return batch.recipes[0]


def _bounded(k: int) -> int:
    if not 1 <= k <= MOST_SHOWN:
        raise RecipeSearchError(f"Ask for 1 to {MOST_SHOWN} results, not {k}.")
    return k
