"""The /v1 routes that only read, and how every failure becomes {"error": ...}."""

from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import Depends, FastAPI, Request
from fastapi.responses import JSONResponse, RedirectResponse
from fastapi_offline import FastAPIOffline
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.routing import Route

from recipe_search.collection.changes import UnknownRecipeError
from recipe_search.errors import RecipeSearchError
from recipe_search.server.arguments import Arguments
from recipe_search.server.endpoints import ABOUT_A_RECIPE, Endpoints
from recipe_search.server.messages import BusyError, without_paths
from recipe_search.server.open_collections import UnknownCollectionError
from recipe_search.server.rest import collections
from recipe_search.server.rest.requests import body_of, described_body, described_query, no_query, query_of
from recipe_search.server.service import Service

_DOCS = "/v1/docs"
_PASTE = "Carbonara\nServes 2\n200 g spaghetti\n4 rashers bacon\n2 eggs"
_EXAMPLES: dict[str, dict[str, Any]] = {
    "check": {"diets": ["vegetarian", "nut-free"]},
    "adapt": {"diets": ["vegetarian"]},
    "scale": {"servings": 4},
}


class Error(BaseModel):
    error: str


def routes(service: Service, *, writable: bool, has_login: bool) -> list[Route]:
    """What Gradio's server needs in order to pass everything under /v1 on."""
    app = FastAPIOffline(
        title="Recipe Search",
        version="1",
        description="Search recipes by meaning, and ask about one recipe. One request, one JSON answer.",
        openapi_url="/v1/openapi.json",
        docs_url=_DOCS,
        redoc_url=None,
        static_url="/v1/static",
        swagger_ui_parameters={"validatorUrl": None},  # It would send the app's address to another site.
        generate_unique_id_function=lambda route: route.name,
        responses={
            "4XX": {
                "model": Error,
                "description": "A mistake, or 429 with Retry-After for a visitor's limit",
            },
            503: {"model": Error, "description": "The server is busy. See Retry-After"},
        },
        exception_handlers=dict.fromkeys((RecipeSearchError, HTTPException, Exception), _failure),
    )

    @app.get("/v1/health", dependencies=[Depends(no_query)])
    async def health() -> dict[str, str]:
        """Say that the app is up. This waits in no queue."""
        return {"status": "ok"}

    @app.get("/v1/", include_in_schema=False)
    async def docs() -> RedirectResponse:
        return RedirectResponse("docs")

    for name in ("search", "compare"):
        _add_query(app, service, name)
    for name in ABOUT_A_RECIPE:
        _add_question(app, service, name)
    collections.add(app, service, writable=writable, has_login=has_login)
    return [Route("/v1/{_:path}", app)]


def _add_query(app: FastAPI, service: Service, name: str) -> None:
    arguments = Arguments(getattr(Endpoints, name), {"query": "q"})

    async def ask(request: Request) -> JSONResponse:
        return JSONResponse(await service.answer(name, query_of(request, arguments), request))

    _add(app, "GET", name, ask, arguments.summary, described_query(arguments))


def _add_question(app: FastAPI, service: Service, name: str) -> None:
    arguments = Arguments(getattr(Endpoints, name))

    async def ask(request: Request) -> JSONResponse:
        if request.query_params:
            names = ", ".join(list(request.query_params)[:10])
            raise RecipeSearchError(f"{names}: /v1/{name} takes its parameters in the JSON body only.")
        return JSONResponse(await service.answer(name, arguments.read(await body_of(request)), request))

    example = {"text": _PASTE} | _EXAMPLES.get(name, {})
    _add(app, "POST", name, ask, arguments.summary, described_body(arguments, example))


def _add(
    app: FastAPI, method: str, name: str, ask: Callable[..., Awaitable[Any]], text: str, given: dict[str, Any]
) -> None:
    app.add_api_route(f"/v1/{name}", ask, methods=[method], name=name, description=text, openapi_extra=given)


async def _failure(request: Request, error: Exception) -> JSONResponse:
    match error:
        case BusyError():
            return error.response("error")
        case RecipeSearchError():
            is_missing = isinstance(error, UnknownCollectionError | UnknownRecipeError)
            return JSONResponse({"error": without_paths(error)}, 404 if is_missing else 400)
        case HTTPException(status_code=404 | 405):
            message = f"There is no {request.method} {request.url.path[:100]}. {_DOCS} lists the routes."
            return JSONResponse({"error": message}, error.status_code, error.headers)
        case HTTPException():
            return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    return JSONResponse({"error": "The server failed. Its log has the cause."}, 500)
