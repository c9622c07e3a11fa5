"""Parse JSON within the nesting limit, into text that can always be stored."""

import json
import re
from typing import Any

from recipe_search.limits import JSON_DEPTH
from recipe_search.sources.problem import UnreadableError

_DECODER = json.JSONDecoder(strict=False)  # a raw line break inside a string is harmless
_SPACE = re.compile(r"(?:[\s\ufeff]|```\w*)*+")  # with the fences of JSON copied from a chat
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_TOO_DEEP = f"its JSON is nested deeper than the limit of {JSON_DEPTH} levels. Flatten it."


def parse_json(text: str) -> Any:
    """The value in `text`. Several values one after another, as jq prints them, come back as a list."""
    values, position = [], _skip_space(text, 0)
    try:
        while position < len(text):
            value, end = _DECODER.raw_decode(text, position)
            values.append(value)
            position = _skip_space(text, end)
    except json.JSONDecodeError as error:
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise UnreadableError("its JSON is cut short. Export or download it again.") from None
        line = f"line {error.lineno}, " if error.lineno > 1 else ""
        raise UnreadableError(f"it is not valid JSON. Check {line}column {error.colno}.") from None
    except ValueError:
        raise UnreadableError("its JSON holds a number with thousands of digits. Remove it.") from None
    except RecursionError:
        raise UnreadableError(_TOO_DEEP) from None

    if text.count("[") + text.count("{") > JSON_DEPTH and _is_too_deep(values):
        raise UnreadableError(_TOO_DEEP)
    if _SURROGATE.search(text):  # half of an emoji cannot be written as UTF-8
        values = json.loads(json.dumps(values, ensure_ascii=False).encode(errors="replace"))
    return values[0] if len(values) == 1 else values


def _skip_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _is_too_deep(level: list[Any]) -> bool:
    for _ in range(JSON_DEPTH + 1):
        if not (containers := [value for value in level if isinstance(value, list | dict)]):
            return False
        level = [
            item for value in containers for item in (value.values() if isinstance(value, dict) else value)
        ]
    return True
