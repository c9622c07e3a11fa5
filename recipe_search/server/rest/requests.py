"""Reading a REST request strictly, and describing what is read to OpenAPI."""

import codecs
from typing import Any

from pydantic_core import from_json
from starlette.requests import Request

from recipe_search.errors import RecipeSearchError
from recipe_search.server.arguments import Arguments, refuse_unknown


def query_of(request: Request, arguments: Arguments) -> dict[str, Any]:
    """The arguments in the address. A list repeats its name or has commas, and an empty value is none."""
    refuse_unknown(request.query_params, arguments.names)
    given: dict[str, Any] = {}
    for name in request.query_params:
        values = request.query_params.getlist(name)
        if name in arguments.lists:
            given[name] = [item.strip() for item in ",".join(values).split(",") if item.strip()]
        elif len(values) > 1:
            raise RecipeSearchError(f"{name}: it is given {len(values)} times. Give it once.")
        else:
            given[name] = values[0] or None
    return arguments.read(given)


async def body_of(request: Request) -> dict[str, Any]:
    """The JSON object in the body, whatever its Content-Type says: `curl -d` calls everything a form."""
    try:
        body = from_json((await request.body()).removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        raise RecipeSearchError(f'The body is not JSON ({error}). Send {{"text": "..."}} in UTF-8.') from None
    if not isinstance(body, dict):
        raise RecipeSearchError('The body must be a JSON object, such as {"text": "..."}.')
    return body


async def no_query(request: Request) -> None:
    refuse_unknown(request.query_params, ())


def described_query(arguments: Arguments) -> dict[str, Any]:
    schema = arguments.model.model_json_schema()
    return {
        "parameters": [
            {
                "in": "query",
                "name": name,
                "required": name in schema["required"],
                "description": field.pop("description"),
                "schema": field.get("anyOf", [field])[0],  # An address cannot say null.
            }
            for name, field in schema["properties"].items()
        ]
    }


def described_body(arguments: Arguments, example: dict[str, Any]) -> dict[str, Any]:
    content = {"schema": arguments.model.model_json_schema(), "example": example}
    return {"requestBody": {"required": True, "content": {"application/json": content}}}
