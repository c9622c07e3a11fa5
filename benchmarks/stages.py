"""Where the time of a query and of indexing goes, by timing each stage inside the real work."""

import gc
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pkgutil import resolve_name
from typing import Any
from unittest.mock import patch

from benchmarks.queries import FILTERS
from recipe_search import Collection, Recipe
from recipe_search.index.build import CHUNK, derive
from recipe_search.models.encoders import fast_encoder
from recipe_search.progress import silent

# Each stage's functions, under the names by which they are called. None of them calls another.
_QUERY = {
    "reading the query": ["search.searchable.understand"],
    "filters": ["search.engine.Filters.of"],
    "keywords": ["search.ranking.Coverage", "search.ranking.Ranker._literal_matches"],
    "vectors": ["search.retrieval.query_vector", "search.ranking.Neighbours.among"],
    "ordering": ["search.ranking.Ranker.order"],
    "fetching and explaining the hits": ["search.engine.explained"],
}
_INDEXING = {
    "ingredient lines": ["analysis.analysis.read_lines"],
    "foods outside the list": ["analysis.analysis.unlisted_foods"],
    "diets": ["index.traits.diet_flags"],
    "vectors": ["index.build.encode"],
}
_CHUNKS = 3


def of_a_query(collection: Collection, queries: Sequence[str]) -> None:
    with _timed("a query", _QUERY, len(FILTERS) * len(queries)):
        for options in FILTERS.values():
            for query in queries:
                collection.search(query, **options)


def of_indexing(recipes: Sequence[Recipe]) -> None:
    """On one core, for the real recipes that open the corpus and for the crosses that end it."""
    size = min(_CHUNKS * CHUNK, len(recipes))
    gc.freeze()  # A worker does not hold the corpus, and so its collector does not walk it.
    for label, sample in (("a real recipe", recipes[:size]), ("a cross", recipes[-size:])):
        with _timed(f"indexing {label}", _INDEXING, size):
            list(derive(sample, fast_encoder(), silent))


@contextmanager
def _timed(label: str, stages: Mapping[str, list[str]], count: int) -> Iterator[None]:
    """Print the milliseconds that each stage takes for one of `count` items."""
    spent: Counter[str] = Counter()

    def timing(stage: str, function: Any) -> Any:
        def timed(*arguments: Any, **options: Any) -> Any:
            started = time.perf_counter_ns()
            result = function(*arguments, **options)
            spent[stage] += time.perf_counter_ns() - started
            return result

        return timed

    with ExitStack() as patches:
        for stage, names in stages.items():
            for name in (f"recipe_search.{name}" for name in names):
                patches.enter_context(patch(name, timing(stage, resolve_name(name))))
        started = time.perf_counter_ns()
        yield
        whole = time.perf_counter_ns() - started
    spent["the rest"] = whole - spent.total()
    parts = ", ".join(f"{stage} {taken / count / 1e6:.2f}" for stage, taken in spent.items())
    print(f"  {label}: {whole / count / 1e6:.2f} ms ({parts})", flush=True)
