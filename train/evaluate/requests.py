"""`evaluate requests`: conversational requests over the starter cookbook, with and without re-ranking."""

import json
from pathlib import Path

from recipe_search.collection.collection import Collection
from train.evaluate.search import product_rankings
from train.evaluate.tasks import DEPTH, Task

REQUESTS = Path(__file__).parent.parent / "cases" / "requests.jsonl"


def requests() -> None:
    """Measure what re-ranking adds on the validation requests in train/cases."""
    from train.stats import bootstrap_interval

    recipes = Collection.open("starter").recipes()
    places = {recipe.id: place for place, recipe in enumerate(recipes)}
    rows = list(map(json.loads, REQUESTS.read_text(encoding="utf-8").splitlines()))
    relevant = [frozenset(map(places.__getitem__, row["relevant"])) for row in rows]
    task = Task("requests", "mrr", recipes, [row["query"] for row in rows], relevant)
    plain, reranked = (task.scores(product_rankings(task, rerank=on))["mrr"] for on in (False, True))
    print(f"mrr@{DEPTH}, {len(rows)} requests over {len(recipes)} recipes")
    for name, scores in {"product": plain, "re-ranked": reranked, "difference": reranked - plain}.items():
        print("  {:<14} {:.3f}  ({:.3f} to {:.3f})".format(name, *bootstrap_interval(scores)))
