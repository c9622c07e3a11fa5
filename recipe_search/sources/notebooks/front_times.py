"""Add up the times in a note's front matter, whatever its writer calls them."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from recipe_search.sources.notebooks.times import kind_of_time
from recipe_search.sources.records.columns import field_of
from recipe_search.sources.records.values import Object, minutes_of, text_of

_KINDS = {"minutes": "total", "prep": "prep", "cook": "cook", "wait": "wait"}


def summed_minutes(front: Object, body: Object) -> int | None:
    """The sum of the parts, or a total under an unusual key. None if either has a total under a usual one."""
    if any(
        field_of(key) == "minutes" and not isinstance(value, dict) for key, value in (front | body).items()
    ):
        return None
    times = Counter({**_times(body), **_times(front)})
    return times["total"] or times.total() or None


def _times(values: Object) -> Counter[str]:
    """A bare number counts only where its key says that it is a time: "oven: 180" is none."""
    times: Counter[str] = Counter()
    seen: set[str] = set()
    for key, value, table in _flat(values):
        label = re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", key).lower()
        kind = _KINDS.get(field_of(key)) or kind_of_time(label)
        is_time = field_of(key) or "tim" in table + label or re.search("[hm]", text_of(value))
        if kind and is_time and not (field_of(key) and field_of(key) in seen):
            seen.add(field_of(key))
            with suppress(ValueError):
                minutes = minutes_of(value, key) or 0
                times[kind] = max(times[kind], minutes) if kind == "total" else times[kind] + minutes
    return +times


def _flat(values: Object) -> Iterator[tuple[str, Any, str]]:
    """Each key and value, with the name of the table that holds them, or ""."""
    for key, value in values.items():
        if isinstance(value, dict):
            yield from ((inner, item, key.lower()) for inner, item in value.items())
        else:
            yield key, value, ""
