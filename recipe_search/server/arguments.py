"""Checking a caller's arguments against a function's own signature and docstring."""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from gradio.utils import get_function_description
from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

from recipe_search.errors import RecipeSearchError
from recipe_search.sources.problem import quote

LIST_CHARS = 5_000

_LARGEST_NUMBER = 10**9
_LIST = list[str] | None


class Arguments:
    """The arguments that a method takes. `renamed` gives some of them other names for the caller."""

    def __init__(self, method: Callable[..., Any], renamed: Mapping[str, str] | None = None) -> None:
        self.summary, described, _ = get_function_description(method)
        _, *parameters = inspect.signature(method).parameters.values()
        self.defaults = [each.default for each in parameters]
        self.names = [(renamed or {}).get(each.name, each.name) for each in parameters]
        self.lists = {each.name for each in parameters if each.annotation == _LIST}
        fields: dict[str, Any] = {
            each.name: (
                each.annotation,
                Field(
                    ... if each.default is each.empty else each.default,
                    alias=name,
                    description=described[each.name],
                ),
            )
            for each, name in zip(parameters, self.names, strict=True)
        }
        config = ConfigDict(extra="forbid", allow_inf_nan=False)
        self.model: type[BaseModel] = create_model(method.__name__, __config__=config, **fields)

    def read(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Every argument, in its type. A null is the default, and one string stands for a list of one."""
        refuse_unknown(given, self.names)
        values = {
            name: [value] if name in self.lists and isinstance(value, str) else value
            for name, value in given.items()
            if value is not None
        }
        try:
            read = dict(self.model.model_validate(values))
        except ValidationError as error:
            first = error.errors()[0]
            raise RecipeSearchError(f"{first['loc'][0]}: {first['msg']}.") from None
        for name, value in read.items():
            if isinstance(value, list) and len(",".join(value)) > LIST_CHARS:
                raise RecipeSearchError(f"{name}: the list may hold {LIST_CHARS:,} characters at most.")
            if isinstance(value, int | float) and abs(value) > _LARGEST_NUMBER:
                raise RecipeSearchError(f"{name}: the number is too large.")
        return read


def refuse_unknown(given: Iterable[str], known: Collection[str]) -> None:
    """A misspelt `exclud=nuts` must never be ignored."""
    if unknown := [quote(name) for name in given if name not in known]:
        remedy = f"Choose from: {', '.join(known)}." if known else "This address takes none."
        raise RecipeSearchError(f"Unknown parameter {', '.join(unknown[:10])}. {remedy}")
