"""schema.org's Recipe, as JSON-LD or microdata gives it."""

from collections.abc import Iterator
from typing import Any

from recipe_search.sources.records.values import text_of, without_html

_LINKS = ("url", "image", "mainEntityOfPage", "thumbnailUrl")  # unescaping would damage "?a=1&copy=2"
_DEEPEST_REFERENCE = 10
_REFERRED_TO = (
    "image",
    "aggregateRating",
    "nutrition",
    "recipeInstructions",
    "recipeIngredient",
    "totalTime",
)


def is_typed(value: Any) -> bool:
    return isinstance(value, dict) and ("@type" in value or "@graph" in value)


def recipes_in(data: Any) -> Iterator[dict[str, Any]]:
    """Every Recipe at any depth, as a record of plain text."""
    nodes = list(_nodes(data))
    by_id = {node["@id"]: node for node in nodes if isinstance(node.get("@id"), str) and not _reference(node)}
    for node in filter(_is_recipe, nodes):
        yield as_record(node | {key: _followed(node[key], by_id) for key in _REFERRED_TO if key in node})


def _followed(value: Any, by_id: dict[str, Any], depth: int = 0) -> Any:
    """The value with its references replaced. Each node is lent once, so that none can multiply."""
    if depth > _DEEPEST_REFERENCE:
        return value
    if isinstance(value, list):
        return [_followed(item, by_id, depth + 1) for item in value]
    if isinstance(value := by_id.pop(_reference(value), value), dict):
        return {key: _followed(item, by_id, depth + 1) for key, item in value.items()}
    return value


def as_record(recipe: dict[str, Any]) -> dict[str, Any]:
    record = {
        key: value if key in _LINKS else _plain(value) for key, value in recipe.items() if key != "text"
    }
    if diets := record.get("suitableForDiet"):
        names = (diet.strip().rpartition("/")[2] for diet in text_of(diets).replace(",", "\n").split("\n"))
        record["suitableForDiet"] = [name.removesuffix("Diet") for name in names]
    if isinstance(steps := record.get("recipeInstructions"), list):  # one item may hold several paragraphs
        record["recipeInstructions"] = [step.split("\n") if isinstance(step, str) else step for step in steps]
    for key in ("recipeIngredient", "ingredients"):
        if isinstance(record.get(key), list):
            record[key] = [_tidy_line(line) if isinstance(line, str) else line for line in record[key]]
    return record


def _nodes(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
        value = (
            []
            if _is_recipe(value) and value.keys() & {"recipeIngredient", "ingredients"}
            else list(value.values())
        )
    if isinstance(value, list):
        for item in value:
            yield from _nodes(item)


def _is_recipe(node: dict[str, Any]) -> bool:
    types = text_of(node.get("@type")).lower().replace(":", "/").split()
    return "recipeIngredient" in node or any(name.rpartition("/")[2] == "recipe" for name in types)


def _reference(value: Any) -> str:
    return text_of(value.get("@id")) if isinstance(value, dict) and value.keys() <= {"@id", "@type"} else ""


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    return without_html(value) if isinstance(value, str) else value


def _tidy_line(line: str) -> str:
    """A popular plug-in brackets each note, even one that its author has bracketed already."""
    line = " ".join(line.split())
    return line.replace("((", "(").replace("))", ")") if "((" in line and "))" in line else line
