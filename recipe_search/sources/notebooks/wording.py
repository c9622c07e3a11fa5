"""The words of `notebooks.toml`."""

import re
from functools import cache

from recipe_search.text.vocabulary import vocabulary

_DECORATION = re.compile(r"^[\W_ℹ]+|[\W_]+$")


def says(text: str, kind: str) -> bool:
    """Whether the whole text, without the emoji and marks around it, is in one of the file's lists."""
    return bool(_pattern(kind).fullmatch(_DECORATION.sub("", text[:200])))


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    return re.compile("|".join(vocabulary("notebooks")[kind]), re.IGNORECASE)
