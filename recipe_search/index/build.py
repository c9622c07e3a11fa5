"""Analysing and encoding a stream of recipes in chunks, on every core when there are many."""

import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING

import numpy as np

from recipe_search.errors import RecipeSearchError
from recipe_search.index.graph import build_graph
from recipe_search.index.index import exact_up_to, extract
from recipe_search.index.table import Table, joined
from recipe_search.index.vectors import VectorIndex
from recipe_search.models.encoders import Encoder, load_encoder
from recipe_search.models.static import StaticEncoder, Vectors
from recipe_search.progress import Progress, silent
from recipe_search.recipe import Recipe

if TYPE_CHECKING:
    from concurrent.futures import Future
    from multiprocessing.connection import Connection

CHUNK = 2_000
CHUNKS_WITHOUT_WORKERS = 3
"""A worker takes about a second to start, which fewer recipes than this would not repay."""
MOST_WORKERS = 6
"""Beyond this many, they would wait for the one process that reads the files."""

_TRANSFORMER_CHUNK = 256
_Derived = tuple[Table, Vectors | None]


def derive(
    recipes: Iterable[Recipe], encoder: Encoder | None, progress: Progress, total: int | None = None
) -> Iterator[_Derived]:
    """Each chunk's table and, given an encoder, its vectors. Even no recipes make one chunk."""
    chunks = _chunks(recipes, encoder)
    first = list(islice(chunks, CHUNKS_WITHOUT_WORKERS + 1))
    many, done = len(first) > CHUNKS_WITHOUT_WORKERS, 0
    chunks = chain(first, chunks)
    # A transformer uses every core by itself.
    shared = many and not _is_transformer(encoder) and _workers() > 1
    results = _in_workers(chunks, encoder) if shared else (_derive(chunk, encoder) for chunk in chunks)
    for table, vectors in results:
        done += len(next(iter(table.values())))
        progress("Indexing recipes", done, total)
        yield table, vectors


def encode(recipes: Sequence[Recipe], encoder: Encoder) -> Vectors:
    """The vectors of some recipes, or of none."""
    vectors = encoder.encode_recipes(recipes) if recipes else encoder.encode_queries(["soup"])[:0]
    return np.ascontiguousarray(vectors, dtype=np.float32)


def encoded(
    recipes: Iterable[Recipe], encoder: Encoder, progress: Progress, total: int | None = None
) -> Iterator[Vectors]:
    """Each chunk's vectors."""
    done = 0
    for chunk in _chunks(recipes, encoder):
        yield encode(chunk, encoder)
        progress("Encoding recipes", done := done + len(chunk), total)


def table_in_memory(recipes: Sequence[Recipe]) -> Table:
    return joined(map(extract, _chunks(recipes, None)))


def vectors_in_memory(vectors: Vectors, encoder: Encoder) -> VectorIndex:
    limit = exact_up_to(encoder, len(vectors))
    return VectorIndex(vectors, build_graph(vectors, silent) if len(vectors) > limit else None, limit)


def _is_transformer(encoder: Encoder | None) -> bool:
    return encoder is not None and not isinstance(encoder, StaticEncoder)


def _chunks(recipes: Iterable[Recipe], encoder: Encoder | None) -> Iterator[list[Recipe]]:
    stream, size = iter(recipes), _TRANSFORMER_CHUNK if _is_transformer(encoder) else CHUNK
    yield list(islice(stream, size))
    while chunk := list(islice(stream, size)):
        yield chunk


def _derive(recipes: Sequence[Recipe], encoder: Encoder | None) -> _Derived:
    return extract(recipes), None if encoder is None else encode(recipes, encoder)


def _workers() -> int:
    from multiprocessing import current_process

    import loky

    # A worker of the caller's own pool may start no process.
    return 1 if current_process().daemon else min(loky.cpu_count(), MOST_WORKERS)


def _in_workers(chunks: Iterable[list[Recipe]], encoder: Encoder | None) -> Iterator[_Derived]:
    """The results in order. Only a few chunks are ever in hand, which bounds the memory."""
    from multiprocessing import Pipe

    # Unlike the standard library's pools, loky does not run the caller's script again in each worker.
    import loky

    workers, name = _workers(), encoder and encoder.name
    lifeline, held_open = Pipe(duplex=False)
    one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"), "1")
    pool = loky.ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(lifeline,), env=one_thread)
    pending: deque[Future[_Derived]] = deque()
    try:
        for chunk in chunks:
            pending.append(pool.submit(_work, chunk, name))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except loky.BrokenProcessPool as error:
        raise RecipeSearchError(
            "A process that was indexing recipes died, so nothing was changed. Free some memory and retry."
        ) from error
    finally:
        pool.shutdown()
        held_open.close()


def _start_worker(lifeline: "Connection") -> None:
    def end_with_parent() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The analysis keeps many objects alive, which the collector would keep walking.
    gc.set_threshold(500_000)


def _work(recipes: Sequence[Recipe], encoder: str | None) -> _Derived:
    return _derive(recipes, load_encoder(encoder) if encoder else None)
