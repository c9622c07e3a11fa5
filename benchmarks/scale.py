"""`python -m benchmarks.scale RECIPES...`: the product at Food.com's size, beside the alternatives."""

import os
import random
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from benchmarks import processes
from benchmarks.corpus import FOODCOM_RECIPES, write_corpus
from recipe_search import Collection, Recipe, classify, read_recipes
from recipe_search.collection.folder import Folder
from recipe_search.collection.storage import reading
from recipe_search.index.filters import Filters
from recipe_search.index.vectors import Neighbours, best
from recipe_search.query.understand import constrained, understand
from recipe_search.search.ranking import FEWEST_CANDIDATES, query_vector
from train.evaluate.queries import PATTERNS, read_cases

FILTERS: dict[str, dict[str, Any]] = {
    "as typed": {},
    "broad (no nuts)": {"exclude": ["nuts"]},
    "medium (vegan)": {"diets": ["vegan"]},
    "narrow (vegan, gluten-free, 20 minutes)": {"diets": ["vegan", "gluten-free"], "max_minutes": 20},
}
# The model, its token limit, and how many recipes to time it on.
TRANSFORMERS = {
    "MiniLM": ("sentence-transformers/all-MiniLM-L6-v2", 256, 1_024),
    "BERT Base": ("google-bert/bert-base-uncased", 128, 128),
}


def milliseconds(ask: Callable[[Any], object], inputs: Sequence[Any]) -> np.ndarray:
    ask(inputs[-1])
    times = []
    for value in inputs:
        started = time.perf_counter()
        ask(value)
        times.append(1000 * (time.perf_counter() - started))
    return np.array(times)


def report(label: str, times: np.ndarray) -> float:
    p50, p99 = np.percentile(times, (50, 99))
    print(f"  {label}: mean {times.mean():.1f} ms, p50 {p50:.1f}, p99 {p99:.1f}", flush=True)
    return float(times.mean())


def recall(name: str, queries: Sequence[str]) -> None:
    """The share of the exact ten nearest that the index finds, without and with the rating rule."""
    index = reading.read(Folder(name), lambda *_: None).index()
    rule = index.catalogue.default_rule
    masks = [np.ones(len(index.catalogue), dtype=bool), *([index.catalogue.passing(rule)] if rule else [])]
    for label, options in FILTERS.items():
        shares: list[list[float]] = [[] for _ in masks]
        for query in queries:
            read = understand(query, index.speller)
            read = constrained(
                read, options.get("diets", ()), options.get("exclude", ()), options.get("max_minutes")
            )
            vector, allowed = query_vector(read, index), Filters.of(read, index).allowed
            scores = index.vectors.vectors @ vector
            for share, mask in zip(shares, masks, strict=True):
                if len(exact := np.sort(scores[allowed & mask])[-10:]):
                    found = scores[Neighbours(index.vectors, vector).among(allowed & mask, FEWEST_CANDIDATES)]
                    share.append(min(int((found >= exact[0]).sum()), len(exact)) / len(exact))
        print(f"  {label}: " + ", rated only ".join(f"{np.mean(share):.3f}" for share in shares), flush=True)


def keyword_query(recipes: list[Recipe], queries: Sequence[str]) -> float:
    """Milliseconds for bm25s's bare query, by the faster of two ways to pick its best ten.

    On some processors NumPy stalls when it picks the highest of scores that are mostly zero, as bm25s
    asks it to. Picking the lowest of the negated scores does not.
    """
    from train.evaluate.baselines import Bm25

    keywords = Bm25(recipes)
    shipped = milliseconds(lambda query: keywords.rank([query]), queries)
    negated = milliseconds(lambda query: np.argpartition(-keywords.scores(query), 10)[:10], queries)
    return min(report("bm25s", shipped), report("bm25s, picking from negated scores", negated))


def transformer(name: str, recipes: list[Recipe], queries: Sequence[str]) -> tuple[float, float]:
    """Seconds to encode the corpus, scaled from a sample, and milliseconds for an exact cosine query."""
    from sentence_transformers import SentenceTransformer

    from train.evaluate.baselines import plain_text

    base, tokens, sample = TRANSFORMERS[name]
    model = SentenceTransformer(base, device="cpu")
    model.max_seq_length = tokens
    texts = list(map(plain_text, random.Random(0).sample(recipes, min(sample, len(recipes)))))
    model.encode(texts[:8])
    started = time.perf_counter()
    vectors = model.encode(texts, normalize_embeddings=True)
    seconds = (time.perf_counter() - started) * len(recipes) / len(texts)
    print(f"  {name} encodes the corpus in {seconds / 60:.0f} min (scaled from {len(texts):,} recipes)")
    matrix = np.resize(vectors, (len(recipes), vectors.shape[1]))
    # Timed apart: run in turn, torch's threads and NumPy's would spin against each other.
    times = milliseconds(model.encode, queries[::4])
    times += milliseconds(lambda vector: best(matrix @ vector, 10), model.encode(list(queries[::4])))
    return seconds, report(f"{name} with exact cosine (the sample's vectors, repeated)", times)


def measure(real: list[Recipe], size: int, folder: Path) -> None:
    print("Index command")
    for name, count in (("tenth", size // 10), ("whole", size)):
        recipes_file, ratings_file = write_corpus(folder / name, real, count)
        indexing = processes.run("index", recipes_file, "--interactions", ratings_file, "--name", name)
        disk = sum(path.stat().st_size for path in Folder(name).require().iterdir()) / 2**30
        print(f"  {count:,} recipes: {indexing}; {disk:.2f} GiB on disk", flush=True)
        print(
            f"    cold search: {processes.run('search', 'lentil soup without onions', '--collection', name)}"
        )
        print(f"    app start: {processes.start_app(name)}", flush=True)

    cases = [
        case.query for path in sorted(PATTERNS.parent.glob("queries-*.jsonl")) for case in read_cases(path)
    ]
    queries = cases + [recipe.name for recipe in random.Random(1).sample(real, min(len(cases), len(real)))]
    collection = Collection.open("whole")
    print(f"{len(queries)} queries: half cooks' requests, half real titles")
    ours = [
        report(label, milliseconds(partial(collection.search, **f), queries)) for label, f in FILTERS.items()
    ]
    report(
        "as typed, any rating", milliseconds(partial(collection.search, min_rating=0, min_votes=0), queries)
    )
    recipes = collection.recipes()
    bm25 = keyword_query(recipes, queries)
    encoding, _ = transformer("MiniLM", recipes, queries)
    _, study = transformer("BERT Base", recipes, queries)
    report("re-ranked", milliseconds(partial(collection.search, rerank=True), queries[::8]))
    pastes = ["\n".join((r.name, "Ingredients", *r.ingredients, "Method", *r.steps)) for r in recipes[:100]]
    report("classify one paste", milliseconds(classify, pastes))
    print("Recall@10 against exact search")
    recall("whole", queries[::2])
    print(f"Indexing is {encoding / indexing.seconds:.1f} times as fast as MiniLM's encoding.")
    query = np.mean(ours)
    print(f"A query takes {query / bm25:.1f} times bm25s's time and 1/{study / query:.0f} of the study's.")


def main(
    paths: Annotated[list[Path], typer.Argument(help="Real recipes, to extend with crosses.")],
    size: Annotated[int, typer.Option(min=100, help="Recipes in the corpus.")] = FOODCOM_RECIPES,
) -> None:
    """Measure indexing, queries, recall and start-up in one run. Use a quiet machine."""
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RECIPE_SEARCH_HOME"] = str(Path(scratch) / "home")
        measure(read_recipes(*paths), size, Path(scratch))


if __name__ == "__main__":
    typer.run(main)
