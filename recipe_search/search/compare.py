"""One query through each trained run alone: exact cosine search, with no keywords and no filters."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol
from weakref import WeakKeyDictionary

import numpy as np

from recipe_search import limits
from recipe_search.errors import RecipeSearchError
from recipe_search.index.postings import Positions
from recipe_search.models.runs import DESIGNS, available_runs
from recipe_search.models.static import Vectors
from recipe_search.models.transformer import RunEncoder, load_transformer
from recipe_search.models.vector_cache import cached_vectors
from recipe_search.progress import Progress, silent
from recipe_search.recipe import Recipe
from recipe_search.search.results import Hit

SAMPLE = 2_000


class Recipes(Protocol):
    """What a comparison needs of a `Collection`."""

    name: str

    @property
    def version(self) -> object: ...

    def positions(self) -> Positions: ...

    def recipes(self, positions: Iterable[int]) -> list[Recipe]: ...


@dataclass(frozen=True, slots=True)
class Column:
    """What one run found, and the texts that it was given for the query and for each hit."""

    run: str
    label: str
    max_tokens: int
    query_text: str
    hits: tuple[Hit, ...]
    texts: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Comparison:
    query: str
    collection: str
    columns: tuple[Column, ...]
    notes: tuple[str, ...]

    def shared(self) -> dict[str, int]:
        """For the id of each recipe that several runs found, how many did."""
        counts = Counter(hit.recipe.id for column in self.columns for hit in column.hits)
        return {recipe_id: count for recipe_id, count in counts.items() if count > 1}

    def to_dict(self) -> dict[str, Any]:
        return {
            "query": self.query,
            "collection": self.collection,
            "notes": list(self.notes),
            "query_texts": {column.run: column.query_text for column in self.columns},
            "runs": {
                column.run: [
                    hit.to_dict() | {"text": text}
                    for hit, text in zip(column.hits, column.texts, strict=True)
                ]
                for column in self.columns
            },
        }


@dataclass(frozen=True)
class _Sample:
    recipes: list[Recipe]
    out_of: int
    vectors: dict[str, Vectors] = field(default_factory=dict)


_samples: WeakKeyDictionary[object, _Sample] = WeakKeyDictionary()


def compare(
    query: str,
    collection: Recipes,
    k: int = 5,
    progress: Progress = silent,
    *,
    runs: Sequence[str] | None = None,
) -> Comparison:
    """Each run's `k` nearest recipes. By default the runs are the shipped four and then the user's own."""
    runs = available_runs() if runs is None else list(dict.fromkeys(runs))
    _check(query, k, runs)
    sample, columns, notes = _sample(collection), [], []
    if len(sample.recipes) < sample.out_of:
        notes.append(
            f"Compared over a fixed sample of {len(sample.recipes):,} of this collection's {sample.out_of:,} "
            "recipes, the same for every run."
        )
    for done, name in enumerate(runs):
        progress(f"Asking {name}", done, len(runs))
        try:
            columns.append(_column(name, query, sample, k, progress))
        except RecipeSearchError as error:
            if name in DESIGNS or (name == runs[-1] and not columns):
                raise
            notes.append(f"{name} was left out. {error}")
    return Comparison(query, collection.name, tuple(columns), tuple(notes))


def _check(query: object, k: object, runs: Sequence[str]) -> None:
    if not isinstance(query, str) or not any(map(str.isalnum, query)):
        raise RecipeSearchError(
            "The query is empty. Name a dish or some ingredients, such as “beef steak dinner”."
        )
    if len(query) > limits.QUERY_CHARS:
        raise RecipeSearchError(
            f"The query has {len(query):,} characters. Shorten it to {limits.QUERY_CHARS:,}."
        )
    if not isinstance(k, int) or not 1 <= k <= limits.RESULTS:
        raise RecipeSearchError(f"Ask for 1 to {limits.RESULTS:,} results, not {k!r}.")
    if not runs or not set(runs) <= set(available_runs()):
        raise RecipeSearchError(f"Choose one or more of these runs: {', '.join(available_runs())}.")


def _sample(collection: Recipes) -> _Sample:
    if (version := collection.version) not in _samples:
        positions = collection.positions()
        chosen = np.sort(np.random.default_rng(0).permutation(positions)[:SAMPLE])
        _samples[version] = _Sample(collection.recipes(chosen.tolist()), len(positions))
    return _samples[version]


def _column(name: str, query: str, sample: _Sample, k: int, progress: Progress) -> Column:
    """As in the study, recipes that are equally near go by rating."""
    encoder = load_transformer(name)
    assert isinstance(encoder, RunEncoder)
    asked = encoder.encode_queries([query])[0]
    if encoder.fingerprint not in sample.vectors:
        sample.vectors[encoder.fingerprint] = cached_vectors(encoder, sample.recipes, progress)
    scores = sample.vectors[encoder.fingerprint] @ asked
    best = np.lexsort(([-(recipe.rating or 0) for recipe in sample.recipes], -scores))[:k]
    hits = tuple(Hit(sample.recipes[place], float(scores[place])) for place in best)
    texts = tuple(encoder.recipe_text(hit.recipe) for hit in hits)
    return Column(name, encoder.run.label, encoder.run.max_tokens, encoder.query_text(query), hits, texts)
