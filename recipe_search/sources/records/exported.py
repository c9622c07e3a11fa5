"""Recognise what `Recipe.to_dict` wrote."""

import math
from collections.abc import Mapping
from typing import Any

from recipe_search.recipe import FIELDS

_EXPORTED_KEYS = frozenset(FIELDS)
_PASSAGE_KEYS = {"text", "kind", "label"}
LISTS = ("ingredients", "steps", "tags")
TEXTS = ("name", "id", "description", "servings", "notes", "image", "url")


def is_exported(values: Mapping[str, Any]) -> bool:
    """Whether this is `Recipe.to_dict()`, which must come back exactly as it was written."""
    return (
        values.keys() >= _EXPORTED_KEYS
        and all(type(values[key]) is str for key in TEXTS)
        and all(type(values[key]) is list and set(map(type, values[key])) <= {str} for key in LISTS)
        and bool(values["name"] and values["ingredients"])
        and all(values[key] is None or _is_number(values[key], float) for key in ("rating", "calories"))
        and (values["minutes"] is None or _is_number(values["minutes"], int))
        and _is_number(values["votes"], int)
        and type(values["rated_source"]) is bool
        and type(passages := values.get("other_text", [])) is list
        and all(map(is_passage, passages))
        and type(extra := values.get("extra", {})) is dict
        and all(type(text) is str for text in extra.values())
    )


def is_passage(value: Any) -> bool:
    return type(value) is dict and value.keys() == _PASSAGE_KEYS and set(map(type, value.values())) == {str}


def _is_number(value: Any, kind: type) -> bool:
    if type(value) is int:
        return 0 <= value < 2**31
    return kind is float and isinstance(value, float) and math.isfinite(value)
