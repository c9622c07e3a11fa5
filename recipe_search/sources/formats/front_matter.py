"""The block of YAML, TOML or Logseq's properties at the top of a Markdown or Cooklang file."""

import json
import re
import tomllib
from contextlib import suppress
from typing import Any

_BLOCK = re.compile(r"\s*+---[ \t]*\n(.{0,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.S)
_TOML = re.compile(r"\s*+\+\+\+[ \t]*\n(.{0,20000}?)\n\+\+\+[ \t]*(?:\n|$)", re.S)
_TITLE_PROPERTY = re.compile(r"(?:[\w-]{1,40}:: .*\n){0,20}?(title:: (.+))")
_BARE_KEYS = re.compile(
    r"(?i)title: .+\n(?:(?!ingredients)\w[\w ]{0,40}: .+\n){1,20}(?=\n)"
)  # as Pelican has them
_PAIR = re.compile(r"^(\w[\w ]{0,40}):(.+)$", re.M)


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """The block's keys and values, all left as text, and the rest of the file."""
    if block := _TOML.match(text):
        with suppress(ValueError, RecursionError):
            as_json = json.dumps(tomllib.loads(block[1]), default=str)
            return _lifted(json.loads(as_json, parse_int=str, parse_float=str)), text[block.end() :]
    if title := _TITLE_PROPERTY.match(text):
        return {"title": title[2]}, text[: title.start(1)] + text[title.end(1) :]
    if (block := _BARE_KEYS.match(text)) and re.search(r"(?im)^(?:date|slug|category|tags):", block[0]):
        return {key: value.strip() for key, value in _PAIR.findall(block[0])}, text[block.end() :]
    if not (block := _BLOCK.match(text)):
        return {}, text
    import yaml

    with suppress(yaml.YAMLError, RecursionError, ValueError, OverflowError):
        # Aliases let a few lines stand for gigabytes, and no recipe needs them.
        is_simple = block[1].count("[") + block[1].count("{") < 200 and not any(
            isinstance(event, yaml.AliasEvent) for event in yaml.parse(block[1], yaml.BaseLoader)
        )
        if is_simple and not re.search(r"(?i)\\u(?:0000)?d[89a-f]", block[1]):
            values = yaml.load(block[1], yaml.BaseLoader)
            if isinstance(values, dict) and values.get("recipe") == "true":  # a marker, and no name
                del values["recipe"]
            return (_lifted(values), text[block.end() :]) if isinstance(values, dict) else ({}, text)
    # People write "title: Pie: the best", which is not YAML but is clear enough.
    return {key: value.strip() for key, value in _PAIR.findall(block[1])}, text[block.end() :]


def _lifted(values: dict[str, Any]) -> dict[str, Any]:
    """Site generators keep a page's own fields in a table below the title."""
    for key in ("recipe", "extra", "params"):
        if isinstance(values.get(key), dict):
            inner = values.pop(key)
            values = inner | values | {f"{k} (2)": v for k, v in inner.items() if values.get(k, v) != v}
    return values
