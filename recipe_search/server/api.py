"""The named endpoints, which are also the MCP tools. Their docstrings are what a client is shown."""

import json
from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any

import gradio as gr
from gradio.context import LocalContext
from pydantic import ValidationError, validate_call

from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen import classify as kitchen
from recipe_search.limits import MOST_SHOWN
from recipe_search.search.compare import compare as compare_runs
from recipe_search.server.open_collections import OpenCollections
from recipe_search.server.queues import SLOW


def build(collections: OpenCollections) -> None:
    """Add /search, /classify and /compare to the current `gr.Blocks`."""

    def search(
        query: str,
        k: int = 10,
        collection: str = "",
        diets: list[str] | None = None,
        exclude: list[str] | None = None,
        max_minutes: int | None = None,
        min_rating: float | None = None,
        min_votes: int | None = None,
        rerank: bool = False,
    ) -> dict[str, Any]:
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
        """
        return (
            collections.get(collection)
            .search(
                query,
                _bounded(k),
                diets=diets or (),
                exclude=exclude or (),
                max_minutes=max_minutes,
                min_rating=min_rating,
                min_votes=min_votes,
                rerank=rerank,
            )
            .to_dict()
        )

    def classify(text: str, strict: bool = False) -> dict[str, Any]:
        """Say whether a recipe is vegetarian, with the ingredient lines that decide it and swaps for them.

        Args:
            text: A pasted recipe, or just its ingredient lines.
            strict: Count cheeses that are traditionally made with animal rennet against it.
        """
        return kitchen.classify(text, strict=strict).to_dict()

    def compare(query: str, k: int = 5, collection: str = "") -> dict[str, Any]:
        """Rank recipes for one query with each of the trained transformer runs, side by side.

        Args:
            query: What to cook, such as "beef steak dinner".
            k: How many recipes to return from each run, from 1 to 100.
            collection: The collection to search. Empty means the app's default.
        """
        return compare_runs(query, collections.get(collection), _bounded(k)).to_dict()

    for endpoint, options in ((search, {}), (classify, {}), (compare, SLOW)):
        gr.api(_served(endpoint), **options | {"api_name": endpoint.__name__, "api_visibility": "public"})


def _bounded(k: int) -> int:
    if not 1 <= k <= MOST_SHOWN:
        raise RecipeSearchError(f"Ask for 1 to {MOST_SHOWN} results, not {k}.")
    return k


def _served(endpoint: Callable[..., dict[str, Any]]) -> Callable[..., Any]:
    """Gradio enforces no type hints, hides the text of errors, and gives MCP clients a dict's `repr`."""
    checked = validate_call(endpoint)

    @wraps(endpoint)
    def serve(*arguments: Any) -> Any:
        try:
            answer = checked(**dict(zip(signature(endpoint).parameters, arguments, strict=False)))
        except RecipeSearchError as error:
            raise gr.Error(str(error), print_exception=False) from None
        except ValidationError as error:
            first = error.errors()[0]
            raise gr.Error(f"{first['loc'][0]}: {first['msg']}.", print_exception=False) from None
        request = LocalContext.request.get(None)
        return json.dumps(answer) if request and request.headers.get("x-gradio-user") == "mcp" else answer

    return serve
