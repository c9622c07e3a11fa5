"""Writing and reading the page's own addresses."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from recipe_search.server.open_collections import is_upload


def link_to(**parts: Any) -> str:
    """A query string of the parts that are set. An upload's key is all that guards it, so it is left out."""
    if is_upload(parts.get("collection", "")):
        del parts["collection"]
    return "?" + urlencode({name: value for name, value in parts.items() if value}, doseq=True)


def number(parts: Mapping[str, str], name: str, least: float, most: float) -> float | None:
    """The named part, if it is a number within these bounds."""
    with suppress(KeyError, ValueError):
        if least <= (found := float(parts[name])) <= most:
            return found
    return None
