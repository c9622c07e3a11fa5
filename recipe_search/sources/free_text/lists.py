"""Ingredients that are run together in one line."""

import re
from collections.abc import Iterator

from recipe_search.food.lines.read import read_line
from recipe_search.sources.free_text.lines import describe_line

_MARKS = re.compile(r"[()\[\];•·|]|(?<!\d),|,(?!\d)|(?<= )/(?= \D)")
_RUNS_ON = re.compile(r"\s*(?:or|such as|like|not|no|for|if|in|instead|preferably|e\.?g)\b", re.IGNORECASE)
_FEWEST_ALONE, _FEWEST_AMONG_LINES = 3, 6
_LONGEST_CHOICE = 4


def split_list(text: str, alone: bool) -> list[str]:
    """The items of a comma list. A line among many must hold more of them to count as one."""
    pieces, fewest = list(_pieces(text)), _FEWEST_ALONE if alone else _FEWEST_AMONG_LINES
    if len(pieces) < fewest:
        return [text]
    spans = pieces[:1]
    for start, end in pieces[1:]:
        line = read_line(text[start:end])
        is_unfinished = (
            len(spans) == 1 and start < 40 and _is_only_description(text[:start])
        )  # "1 lb skinless, boneless"
        if _RUNS_ON.match(line.text) or is_unfinished or not (line.mentions or line.unknown):
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    items = [item for start, end in spans if (item := text[start:end].strip())]
    is_choice = (
        len(items) <= _LONGEST_CHOICE
        and " or " in text
        and not any(describe_line(i).measured for i in items[1:])
    )
    return [text] if len(items) < fewest or is_choice else items


def _is_only_description(text: str) -> bool:
    line = read_line(text)
    return not (line.mentions or line.unknown)


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    """The stretches between separators that stand outside brackets."""
    start = depth = 0
    for mark in _MARKS.finditer(text):
        if mark[0] in "([)]":
            depth = max(0, depth + (1 if mark[0] in "([" else -1))
        elif not depth:
            yield start, mark.start()
            start = mark.end()
    yield start, len(text)
