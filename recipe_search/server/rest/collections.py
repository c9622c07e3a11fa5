"""The /v1 routes that list collections, and read, store and delete their recipes."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse

from recipe_search.collection.collection import Collection
from recipe_search.collection.manage import summary
from recipe_search.errors import RecipeSearchError
from recipe_search.server import queues
from recipe_search.server.access import is_cross_site, is_from_this_machine
from recipe_search.server.arguments import Arguments
from recipe_search.server.endpoints import Endpoints
from recipe_search.server.messages import without_paths
from recipe_search.server.rest.requests import body_of, described_body, no_query
from recipe_search.server.service import Service
from recipe_search.sources.free_text.paste import parse_paste

_RECIPE = "/v1/collections/{name}/recipes/{id:path}"
_GIVEN = Arguments(Endpoints.given)
_EXAMPLE = {"recipe": {"name": "Leek soup", "ingredients": ["3 leeks", "2 potatoes"], "steps": ["Simmer."]}}


def add(app: FastAPI, service: Service, *, writable: bool, has_login: bool) -> None:
    """Without a login only this machine may write: any site can point its own name at a loopback port."""
    router = APIRouter(dependencies=[Depends(no_query)])

    async def may_write(request: Request) -> None:
        if not writable:
            raise HTTPException(403, "This app is read-only. Start it with `recipe-search serve --writable`.")
        if is_cross_site(request.headers):
            raise HTTPException(403, "A page of another site may not change recipes.")
        if not (has_login or is_from_this_machine(request.headers)):
            raise HTTPException(
                403, "Writing through a proxy or under another host name needs a login. Serve with --auth."
            )

    def editable(name: str) -> Collection:
        if not (collection := service.collections.get(name)).editable:
            raise HTTPException(403, f"{collection.name!r} cannot be changed. Use a collection of your own.")
        return collection

    @router.get("/v1/collections")
    async def list_collections(request: Request) -> JSONResponse:
        """List the collections, each with its number of recipes. The first is the default."""

        def listing() -> JSONResponse:
            names = service.collections.names()
            rows = [
                {"name": row.name, "recipes": row.recipes}
                | ({"error": without_paths(row.error)} if row.error else {})
                for row in map(summary, names)
            ]
            return JSONResponse({"collections": rows, "default": names[0]})

        return await _in_turn(queues.RECIPES, listing, request)

    @router.get(_RECIPE)
    async def get_recipe(name: str, id: str, request: Request) -> JSONResponse:
        """Give one stored recipe."""
        return await _in_turn(
            queues.SEARCHES, lambda: JSONResponse(service.collections.get(name).get(id).to_dict()), request
        )

    @router.put(
        _RECIPE,
        dependencies=[Depends(may_write)],
        responses={201: {"description": "The recipe is new"}},
        openapi_extra=described_body(_GIVEN, _EXAMPLE),
    )
    async def put_recipe(name: str, id: str, request: Request) -> JSONResponse:
        """Store a recipe under this id, and give it back. The body may also be the recipe itself."""
        given, endpoints = _given(await body_of(request), id), service.endpoints(request)

        def store() -> JSONResponse:
            collection, recipe = editable(name), endpoints.given(**given)
            recipe = replace(parse_paste(recipe) if isinstance(recipe, str) else recipe, id=id)
            changes = collection.update(recipe)
            warnings = {"warnings": endpoints.warnings} if endpoints.warnings else {}
            return JSONResponse(collection.get(id).to_dict() | warnings, 201 if changes.added else 200)

        return await _in_turn(queues.EDITS, store, request)

    @router.delete(_RECIPE, dependencies=[Depends(may_write)])
    async def delete_recipe(name: str, id: str, request: Request) -> JSONResponse:
        """Delete a recipe."""
        return await _in_turn(
            queues.EDITS, lambda: JSONResponse(editable(name).delete(id).to_dict()), request
        )

    app.include_router(router)


async def _in_turn(lane: queues.Lane, work: Callable[[], JSONResponse], request: Request) -> JSONResponse:
    return await asyncio.wrap_future(lane.submit(work, request))


def _given(body: dict[str, Any], id: str) -> dict[str, Any]:
    """The "text" or the "recipe" in a body, which may also be a recipe as GET gives it."""
    if not id or id != id.strip() or not id.isprintable():
        raise RecipeSearchError("The address must end in the recipe's id, such as /recipes/leek-soup.")
    given = _GIVEN.read(body if body.keys() & _GIVEN.names else {"recipe": body})
    if (own := (given["recipe"] or {}).get("id")) not in (None, "") and str(own) != id:
        raise RecipeSearchError(
            'The recipe has another "id" than the address. Make them agree, or leave it out.'
        )
    return given
