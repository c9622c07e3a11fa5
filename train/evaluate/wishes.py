"""`evaluate wishes`: the share of the top five that grant a wish, by kind of wish."""

import re
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import Annotated, Any

import typer

from recipe_search.recipe import Recipe
from train.evaluate.real_recipes import Misses, Paths, Stored, collection_of, read_rows

TOP, DEPTH = 5, 10


def grants(row: dict[str, Any], recipe: Recipe) -> bool:
    """Whether a recipe passes all of a case's patterns. `train/cases/README.md` gives the format."""
    name, lines = recipe.name.lower(), [line.lower() for line in recipe.ingredients]
    texts = {"name": name, "steps": " ".join((name, *recipe.steps)).lower()}
    return (
        all(re.search(row[f"{field}_has"], text) for field, text in texts.items() if row.get(f"{field}_has"))
        and not any(
            re.search(row[f"{field}_not"], text) for field, text in texts.items() if row.get(f"{field}_not")
        )
        and all(any(re.search(pattern, line) for line in lines) for pattern in row.get("must_have", ()))
        and not any(re.search(pattern, line) for pattern in row.get("must_not", ()) for line in lines)
        and len(lines) <= (row.get("max_ingredients") or len(lines))
    )


def wishes(
    cases: Annotated[Path, typer.Argument(help="Wishes with their patterns, as in train/cases.")],
    paths: Paths = None,
    collection: Stored = None,
    misses: Misses = False,
) -> None:
    """Measure wishes. An empty place grants nothing, nor does a page that shows one of two alternatives."""
    rows, opened = read_rows(cases), collection_of(paths, collection)
    scores: dict[str, list[float]] = defaultdict(list)
    for row in rows:
        results = opened.search(row["query"], DEPTH)
        recipes = [hit.recipe for hit in results.hits]
        texts = [" | ".join((recipe.name, *recipe.ingredients)).lower() for recipe in recipes]
        has_both = all(any(re.search(pattern, text) for text in texts) for pattern in row.get("both", ()))
        wrong = [recipe.name for recipe in recipes[:TOP] if not grants(row, recipe)]
        scores[row["kind"]].append(has_both * (len(recipes[:TOP]) - len(wrong)) / TOP)
        if misses and scores[row["kind"]][-1] < 1:
            chips = [chip.label for chip in results.understood.chips]
            print(f"  {scores[row['kind']][-1]:.1f} {row['query']} {chips}: {'; '.join(wrong)}")
    overall = mean(score for kind in scores.values() for score in kind)
    print(f"{len(rows)} wishes over {len(opened):,} recipes: {overall:.2f}")
    print(", ".join(f"{kind} {mean(found):.2f}" for kind, found in sorted(scores.items())))
