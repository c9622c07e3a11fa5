"""The English of `assets/language`: number words, units of time, headings, negation and the like."""

import tomllib
from functools import cache
from typing import Any

from recipe_search.paths import ASSETS

FOLDER = ASSETS / "language"


@cache
def vocabulary(name: str) -> dict[str, Any]:
    """One of the folder's files, parsed."""
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
