"""`python -m benchmarks.scale RECIPES...`: the product at Food.com's size, beside the alternatives."""

import os
import tempfile
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import processes, queries, stages
from benchmarks.commands import Product, build, edit_ratio, in_turns
from benchmarks.corpus import FOODCOM_RECIPES
from benchmarks.queries import milliseconds, report
from recipe_search import Collection, Recipe, classify, read_recipes

EDITED_RECIPES = 10_000


def time_commands(
    products: dict[str, Product], real: list[Recipe], size: int, repeats: int
) -> tuple[dict[str, float], list[str]]:
    """The seconds that `index` takes for each kind of cross, and lines for the summary."""
    ours = products["ours"]
    print("The `index` command")
    build({"ours": ours}, "small", real, min(EDITED_RECIPES, size))
    indexing = build(products, "whole", real, size)
    matched = build({"ours": ours}, "matched", real, size, matched=True)["ours"]
    ours.run("remove", "matched")
    print("Cold commands")
    commands = {f"search, {label}": partial(product.search, "whole") for label, product in products.items()}
    commands |= {
        f"classify, {label}": partial(product.judge, "classify") for label, product in products.items()
    }
    cold = in_turns(commands | {"check, ours": partial(ours.judge, "check")}, repeats)
    print(f"  the app's start: {processes.start_app('whole')}", flush=True)

    before = indexing.get("release")
    figures = {
        "A cold `search`": ("s", cold["search, ours"], cold.get("search, release")),
        "A cold `classify`": ("s", cold["classify, ours"], cold.get("classify, release")),
        "A cold `check`": ("s", cold["check, ours"], None),
        "Time to index": ("s", indexing["ours"].seconds, before.seconds if before else None),
        "Memory to index": ("GiB", indexing["ours"].gib, before.gib if before else None),
    }
    return {"halved": indexing["ours"].seconds, "matched": matched.seconds}, [
        f"{label}: {now:.2f} {unit}" + (f", {now / then:.2f} of the release's {then:.2f}" if then else "")
        for label, (unit, now, then) in figures.items()
    ]


def time_queries(real: list[Recipe], indexing: dict[str, float], extras: bool) -> list[str]:
    """Lines for the summary."""
    asked, collection = queries.sample_queries(real), Collection.open("whole")
    print(f"{len(asked)} queries: half cooks' requests, half real titles")
    ours = queries.search_times(collection, asked).mean()
    report("as typed, any rating", milliseconds(partial(collection.search, min_rating=0, min_votes=0), asked))
    recipes = collection.recipes()
    bm25 = queries.keyword_query(recipes, asked)
    print("Where the time goes")
    stages.of_a_query(collection, asked)
    stages.of_indexing(recipes)
    print("Recall@10 against exact search")
    recall = queries.recall(collection, asked[::2])
    print("Transformers")
    encoding, _ = queries.transformer("MiniLM", recipes, asked)
    summary = [
        f"A whole query: {ours:.1f} ms, {ours / bm25:.1f} times bm25s at its best, at recall {recall:.3f}",
        *(
            f"`index` of {kind} crosses: {encoding / seconds:.1f} times as fast as MiniLM's encoding alone"
            for kind, seconds in indexing.items()
        ),
    ]
    if extras:
        _, study = queries.transformer("BERT Base", recipes, asked)
        report("re-ranked", milliseconds(partial(collection.search, rerank=True), asked[::8]))
        pastes = [
            "\n".join((r.name, "Ingredients", *r.ingredients, "Method", *r.steps)) for r in recipes[:100]
        ]
        report("classify one paste", milliseconds(classify, pastes))
        summary.append(f"A whole query: {study / ours:.1f} times as fast as the study's design")
    return summary


def main(
    paths: Annotated[list[Path], typer.Argument(help="Real recipes, to extend with crosses.")],
    size: Annotated[int, typer.Option(min=1_000, help="Recipes in the corpus.")] = FOODCOM_RECIPES,
    release: Annotated[
        Path | None, typer.Option(exists=True, help="A checkout of another release, to compare with.")
    ] = None,
    repeats: Annotated[int, typer.Option(min=1, help="Runs of each cold command.")] = 5,
    extras: Annotated[bool, typer.Option(help="Also time BERT Base, re-ranking and verdicts.")] = True,
) -> None:
    """Measure indexing, queries, recall, cold starts and edits in one run. Use a quiet machine."""
    real = read_recipes(*paths, on_problem=lambda _: None)
    with tempfile.TemporaryDirectory() as scratch:
        products = {"ours": Product(Path(__file__).parents[1], Path(scratch) / "ours")}
        if release:
            products["release"] = Product(release.resolve(), Path(scratch) / "release")
        os.environ["RECIPE_SEARCH_HOME"] = str(products["ours"].home)
        indexing, summary = time_commands(products, real, size, repeats)
        summary = [*time_queries(real, indexing, extras), *summary]
        print("Edits")
        for name, recipes in (("small", min(EDITED_RECIPES, size)), ("whole", size)):
            ratio = edit_ratio(products["ours"], name, repeats)
            summary.append(f"Changing one recipe of {recipes:,}: {ratio:.2f} times a cold `search`")
    print(f"\nAt {size:,} recipes", *summary, sep="\n  ")


if __name__ == "__main__":
    typer.run(main)
