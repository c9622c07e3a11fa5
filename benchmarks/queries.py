"""Timing queries in this process: the product's, with their recall, and the alternatives'."""

import random
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from recipe_search import Collection, Recipe
from recipe_search.index.filters import Filters
from recipe_search.index.top_scores import best
from recipe_search.index.vectors import Neighbours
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
_REQUESTS = 160


def sample_queries(real: Sequence[Recipe]) -> list[str]:
    """Cooks' requests, and as many real titles."""
    files = (PATTERNS.with_name(f"queries-{split}.jsonl") for split in ("dev", "test"))
    requests = [case.query for path in files for case in read_cases(path)][:_REQUESTS]
    return requests + [recipe.name for recipe in random.Random(1).sample(real, min(len(requests), len(real)))]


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


def search_times(collection: Collection, queries: Sequence[str]) -> np.ndarray:
    """Milliseconds for each query under each of the filters."""
    times = []
    for label, options in FILTERS.items():
        times.append(milliseconds(partial(collection.search, **options), queries))
        report(label, times[-1])
    return np.concatenate(times)


def recall(collection: Collection, queries: Sequence[str]) -> float:
    """The mean share of the exact ten nearest that the index finds, without and with the rating rule."""
    index = collection.version.index
    rule = index.catalogue.default_rule
    masks = [np.ones(len(collection), dtype=bool), *([index.catalogue.passing(rule)] if rule else [])]
    shares: dict[str, list[list[float]]] = {label: [[] for _ in masks] for label in FILTERS}
    for query in queries:
        for label, options in FILTERS.items():
            read = understand(query, index.speller)
            read = constrained(
                read, options.get("diets", ()), options.get("exclude", ()), options.get("max_minutes")
            )
            vector, allowed = query_vector(read, index), Filters.of(read, index).allowed
            scores = index.vectors.scores(vector)
            for share, mask in zip(shares[label], masks, strict=True):
                passing = scores[allowed & mask]
                if len(exact := passing[best(passing, 10)]):
                    found = scores[Neighbours(index.vectors, vector).among(allowed & mask, FEWEST_CANDIDATES)]
                    share.append(min(int((found >= exact.min()).sum()), len(exact)) / len(exact))
    for label, rows in shares.items():
        print(f"  {label}: " + ", rated only ".join(f"{np.mean(row):.3f}" for row in rows), flush=True)
    return float(np.mean([np.mean(row) for rows in shares.values() for row in rows]))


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
    import torch
    from sentence_transformers import SentenceTransformer

    from train.evaluate.baselines import plain_text

    base, tokens, sample = TRANSFORMERS[name]
    model = SentenceTransformer(base, device="cpu")
    model.max_seq_length = tokens
    texts = list(map(plain_text, random.Random(0).sample(recipes, min(sample, len(recipes) // 100))))
    model.encode(texts[:8])
    started = time.perf_counter()
    vectors = model.encode(texts, normalize_embeddings=True)
    seconds = (time.perf_counter() - started) * len(recipes) / len(texts)
    how = f"scaled from {len(texts):,} recipes; threads: {torch.get_num_threads()}"
    print(f"  {name} encodes the corpus in {seconds / 60:.0f} min ({how})")
    matrix = np.resize(vectors, (len(recipes), vectors.shape[1]))
    # Timed apart: run in turn, torch's threads and NumPy's would spin against each other.
    times = milliseconds(model.encode, queries[::4])
    times += milliseconds(lambda vector: best(matrix @ vector, 10), model.encode(list(queries[::4])))
    return seconds, report(f"{name} with exact cosine (the sample's vectors, repeated)", times)
