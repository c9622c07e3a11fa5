"""A paste cut into pieces, so that a page can mark each food where it was typed."""

import re
from collections.abc import Iterable

from recipe_search.kitchen.check import FoodMark


def mark_paste(paste: str, marks: Iterable[FoodMark]) -> list[tuple[str, FoodMark | None]]:
    """Pieces that join up to the paste, each with its mark if it names a food."""
    found: dict[int, tuple[int, FoodMark]] = {}
    for mark in marks:
        words = mark.line[mark.start : mark.end]
        whole = re.finditer(rf"(?<!\w){re.escape(mark.line)}(?!\w)", paste)
        # A reader tidies some lines, which then stand in the paste in other words.
        starts = [line.start() + mark.start for line in whole] or [
            match.start() for match in re.finditer(rf"(?<![^\W\d]){re.escape(words)}(?!\w)", paste)
        ]
        for start in starts:
            if len(words) > found.get(start, (start, mark))[0] - start:
                found[start] = (start + len(words), mark)
    pieces: list[tuple[str, FoodMark | None]] = []
    done = 0
    for start, (end, mark) in sorted(found.items()):
        if start >= done:
            pieces += [(paste[done:start], None), (paste[start:end], mark)]
            done = end
    return [piece for piece in (*pieces, (paste[done:], None)) if piece[0]]
