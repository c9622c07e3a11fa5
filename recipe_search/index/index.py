"""Everything that is derived from a collection's recipes, and building the parts that are missing."""

from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from threading import Event
from typing import Any

from recipe_search.index.catalogue import Catalogue
from recipe_search.index.foods import FoodIndex
from recipe_search.index.keywords import KeywordIndex
from recipe_search.index.vectors import EXACT_UP_TO, VectorIndex, build_graph, encode_all
from recipe_search.models.encoders import Encoder
from recipe_search.models.static import StaticEncoder
from recipe_search.progress import Progress
from recipe_search.query.spelling import Speller
from recipe_search.recipe import Recipe

Parts = dict[str, Any]
"""The derived parts by name: vectors, graph, keywords, foods and catalogue."""


def complete(
    parts: Parts,
    recipes: Sequence[Recipe],
    encoder: Encoder,
    progress: Progress,
    meanwhile: Callable[[], None] | None = None,
) -> Parts:
    """All five parts: those given, and the others made from the recipes.

    The graph is linked on a second thread while this one makes the rest and does `meanwhile`.
    """
    made = dict(parts)
    if "vectors" not in made:
        made["vectors"] = encode_all(encoder, recipes, progress)
    waiting, abandoned = Event(), Event()

    def report(stage: str, done: int, total: int | None) -> None:
        if abandoned.is_set():
            raise CancelledError
        progress(stage, done, total)

    with ThreadPoolExecutor(1) as beside:
        graph = (
            None
            if "graph" in made
            else beside.submit(build_graph, made["vectors"], report, lambda: not waiting.is_set())
        )
        try:
            if meanwhile:
                meanwhile()
            if "foods" not in made:
                made["foods"] = FoodIndex.build(recipes, progress)
            if "keywords" not in made:
                made["keywords"] = KeywordIndex.build(recipes)
            if "catalogue" not in made:
                made["catalogue"] = Catalogue.build(recipes)
            if graph:
                waiting.set()
                made["graph"] = graph.result()
        finally:
            abandoned.set()
    return made


@dataclass(frozen=True)
class Index:
    """What a search reads. Nothing in it changes, so threads share it freely."""

    encoder: Encoder
    vectors: VectorIndex
    keywords: KeywordIndex
    foods: FoodIndex
    catalogue: Catalogue

    @classmethod
    def of(cls, parts: Parts, encoder: Encoder) -> "Index":
        # Beside a transformer's time to read the query, exact search would save nothing.
        small = len(parts["vectors"]) <= EXACT_UP_TO and not isinstance(encoder, StaticEncoder)
        vectors = VectorIndex(
            parts["vectors"], parts["graph"], len(parts["vectors"]) // 2 if small else EXACT_UP_TO
        )
        return cls(encoder, vectors, parts["keywords"], parts["foods"], parts["catalogue"])

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.keywords.uses)
