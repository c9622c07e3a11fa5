"""`evaluate mpr`: choosing among five described dishes for a request in a person's own words."""

import json
import math
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from recipe_search.collection.collection import Collection
from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import Recipe


@dataclass(frozen=True)
class Item:
    query: str
    options: dict[str, str]
    answer: str


def read_items(path: Path) -> list[Item]:
    """Recipe-MPR's JSON list, or the JSON Lines of `train/cases/choices.jsonl`."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        rows = json.loads(text) if text.lstrip().startswith("[") else list(map(json.loads, text.splitlines()))
        items = []
        for row in rows:
            options = row["options"] if isinstance(row["options"], dict) else dict(enumerate(row["options"]))
            items.append(Item(row["query"], {str(k): v for k, v in options.items()}, str(row.get("answer"))))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise RecipeSearchError(f"{path} is not in Recipe-MPR's format ({error}). Check the path.") from error
    if not items:
        raise RecipeSearchError(f"{path} has no items. Name Recipe-MPR's JSON file.")
    return items


def choose(item: Item, rerank: bool = False) -> str:
    """The option that search puts first, each standing as a recipe's title and only line.

    The options are shuffled, so their order in the file decides no tie. They have no times, so a
    limit is dropped, as are all constraints if they leave nothing.
    """
    recipes = [
        Recipe(text, (text,), id=option) for option, text in sorted(item.options.items(), key=lambda o: o[1])
    ]
    random.Random(item.query).shuffle(recipes)
    collection = Collection.in_memory(recipes, "options")
    results = collection.search(item.query, len(recipes), rerank=rerank, ignore=["minutes"])
    if not results.hits:
        chips = ["minutes", *(chip.key for chip in results.understood.chips if "spelling" not in chip.key)]
        results = collection.search(item.query, len(recipes), rerank=rerank, ignore=chips)
    return results.hits[0].recipe.id


def mpr(
    path: Annotated[Path, typer.Argument(help="Recipe-MPR's JSON file.")],
    rerank: Annotated[bool, typer.Option("--rerank", help="Re-rank with the transformer.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Measure accuracy on Recipe-MPR with the product's own query understanding and ranking."""
    items = read_items(path)
    choices = [choose(item, rerank) for item in items]
    accuracy = sum(choice == item.answer for choice, item in zip(choices, items, strict=True)) / len(items)
    if as_json:
        print(json.dumps({"accuracy": accuracy, "choices": choices}))
    else:
        error = math.sqrt(accuracy * (1 - accuracy) / len(items))
        print(f"Accuracy {accuracy:.3f} on {len(items)} items (standard error {error:.3f})")
