"""The endpoints as Gradio's named API, which also makes them MCP tools."""

import inspect
import json
from collections.abc import Callable
from functools import wraps
from typing import Any

import gradio as gr
from gradio.context import LocalContext

from recipe_search.errors import RecipeSearchError
from recipe_search.server.arguments import Arguments
from recipe_search.server.endpoints import ABOUT_A_RECIPE, NAMES, Endpoints
from recipe_search.server.messages import without_paths
from recipe_search.server.service import Service

_ARGUMENTS = {name: Arguments(getattr(Endpoints, name)) for name in NAMES}


def build(app: gr.Blocks, service: Service) -> None:
    """Add every endpoint to the app."""
    with app:
        for name in NAMES:
            queue = "recipe" if name in ABOUT_A_RECIPE else name
            gr.api(_served(name, service), api_name=name, api_visibility="public", concurrency_id=queue)


def completed_call(app: gr.Blocks, route: str, sent: Any) -> Any:
    """A call's body with the defaults that Gradio insists on. Arguments that it would drop are refused."""
    if not isinstance(sent, dict):
        return sent
    kind, _, name = route.rstrip("/").rpartition("/")
    if route == "/queue/join" and isinstance(number := sent.get("fn_index"), int) and number in app.fns:
        kind, name = "/call", app.fns[number].api_name
    if (arguments := _ARGUMENTS.get(name)) is None:
        return sent
    if kind == "/call/v2":
        arguments.read(sent)
    elif kind == "/call" and isinstance(data := sent.get("data"), list):
        if len(data) > len(arguments.names):
            raise RecipeSearchError(f"/{name} takes only these, in order: {', '.join(arguments.names)}.")
        missing = arguments.defaults[len(data) :]
        return sent | {"data": data + [None if each is inspect.Parameter.empty else each for each in missing]}
    return sent


def _served(name: str, service: Service) -> Callable[..., Any]:
    """Gradio enforces no type hints, hides the text of errors, and gives MCP clients a dict's `repr`."""
    arguments = _ARGUMENTS[name]

    @wraps(getattr(Endpoints(service.collections), name))
    async def serve(*values: Any) -> Any:
        request = LocalContext.request.get()
        try:
            given = arguments.read(dict(zip(arguments.names, values, strict=True)))
            answer = await service.answer(name, given, request)
        except RecipeSearchError as error:
            raise gr.Error(without_paths(error), print_exception=False) from None
        return json.dumps(answer) if request.headers.get("x-gradio-user") == "mcp" else answer

    return serve
