"""The weights, vectors and report in assets belong together, and give sensible answers."""

import json

import numpy as np
import pytest

from recipe_search.collection.collection import Collection
from recipe_search.models.hub import BASE, BASE_REVISION
from recipe_search.models.runs import DESIGNS, EARLIER_RUNS
from recipe_search.models.transformer import load_transformer
from recipe_search.models.vector_cache import STARTER_VECTORS
from recipe_search.paths import ASSETS
from recipe_search.search.compare import compare


def test_the_report_and_the_starter_vectors_come_from_the_shipped_weights():
    report = json.loads((ASSETS / "reports" / "runs.json").read_text())
    assert [run["name"] for run in report["runs"]] == list(DESIGNS)
    for run in report["runs"]:
        encoder = load_transformer(run["name"])
        assert (encoder.run.base, encoder.run.revision) == (BASE, BASE_REVISION)
        with np.load(encoder.folder / STARTER_VECTORS) as saved:
            assert saved["fingerprint"] == run["fingerprint"] == encoder.fingerprint


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("beef steak dinner", {"beef", "steak"}),
        ("chicken italian pasta", {"pasta", "italian", "italian-american"}),
        ("vegetarian salad healthy", {"salad"}),
    ],
)
def test_the_studys_queries_find_sensible_recipes(base_model, query, wanted):
    for column in compare(query, Collection.open("starter")).columns:
        assert sum(not wanted.isdisjoint(hit.recipe.tags) for hit in column.hits) >= 3, column.run


@pytest.mark.parametrize(("fingerprint", "name"), EARLIER_RUNS.items())
def test_the_earlier_weights_are_whole_and_still_encode(base_model, fingerprint, name):
    encoder = load_transformer(name)
    assert encoder.fingerprint == fingerprint
    steak, beef, cake = encoder.encode_queries(["steak dinner", "roast beef", "lemon cake"])
    assert steak @ beef > steak @ cake
