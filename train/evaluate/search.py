"""`evaluate search`: the product beside BM25 and the published MiniLM, on recipes held out of training."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from recipe_search.collection.collection import Collection
from recipe_search.models.encoders import FAST, load_encoder
from recipe_search.models.hub import BASE
from train.evaluate.tasks import DEPTH, Ranking, Task, tag_task, title_task
from train.split import hold_out


def product_rankings(task: Task, encoder: str = FAST, rerank: bool = False) -> list[Ranking]:
    """What a user would see: query understanding, filters, both indexes and ranking."""
    collection = Collection.in_memory(task.recipes, "held out", encoder=encoder)
    pages = (collection.search(query, DEPTH, rerank=rerank) for query in task.queries)
    places = {recipe.id: place for place, recipe in enumerate(task.recipes)}
    return [[places[hit.recipe.id] for hit in page.hits] for page in pages]


def search(
    path: Annotated[Path, typer.Argument(help="Tagged recipes: the file that training held a split out of.")],
    encoder: Annotated[str, typer.Option(help="The product's encoder.")] = FAST,
    rerank: Annotated[
        bool, typer.Option("--rerank", help="Measure the product with re-ranking too.")
    ] = False,
    minilm: Annotated[bool, typer.Option(help="Measure the published MiniLM, which takes a minute.")] = True,
    validation: Annotated[bool, typer.Option("--validation", help="Use the validation split.")] = False,
    sample: Annotated[
        int | None, typer.Option(min=2, help="Ask only this many queries of each kind.")
    ] = None,
) -> None:
    """Measure relevance on two-tag queries and on titles, with 95% bootstrap intervals."""
    from train.evaluate.baselines import bm25_rankings, encoder_rankings
    from train.stats import bootstrap_interval

    systems: dict[str, Callable[[Task], Any]] = {
        "BM25": bm25_rankings,
        "MiniLM": lambda task: encoder_rankings(load_encoder(BASE), task),
        "encoder alone": lambda task: encoder_rankings(load_encoder(encoder), task),
        "product": lambda task: product_rankings(task, encoder),
        "re-ranked": lambda task: product_rankings(task, encoder, rerank=True),
    }
    wanted = {"MiniLM": minilm, "re-ranked": rerank}
    split = hold_out(path)
    recipes = split.validation if validation else split.test
    for task in (tag_task(recipes).sample(sample), title_task(recipes).sample(sample)):
        print(
            f"{task.name}: {task.metric}@{DEPTH}, {len(task.queries):,} queries over {len(recipes):,} recipes"
        )
        for name, rank in systems.items():
            if task.queries and wanted.get(name, True):
                mean, low, high = bootstrap_interval(task.scores(rank(task))[task.metric])
                print(f"  {name:<14} {mean:.3f}  ({low:.3f} to {high:.3f})", flush=True)
