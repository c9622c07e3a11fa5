import subprocess
import sys

import numpy as np
import psutil
import pytest

from recipe_search.index import build, graph
from recipe_search.index import table as table_module
from recipe_search.index.graph import build_graph
from recipe_search.index.index import extract
from recipe_search.index.overlay import Overlay
from recipe_search.index.postings import Postings
from recipe_search.index.table import joined
from recipe_search.index.texts import Texts
from recipe_search.index.top_scores import best, best_above_zero
from recipe_search.index.vectors import EditedVectorIndex, Neighbours, VectorIndex
from recipe_search.models.encoders import fast_encoder
from recipe_search.models.static import unit
from recipe_search.progress import silent


def test_chunks_built_by_workers_join_into_the_table_of_the_whole(starter, monkeypatch, tmp_path):
    monkeypatch.setattr(build, "CHUNK", 7)
    monkeypatch.setattr(build, "_workers", lambda: 2)
    recipes = starter.recipes(range(60))
    tables, vectors = zip(*build.derive(iter(recipes), fast_encoder(), silent), strict=True)
    monkeypatch.setattr(table_module, "_HELD_BYTES", 1_000)
    table = joined(tables, tmp_path)
    assert not list(tmp_path.iterdir())
    assert np.allclose(np.concatenate(vectors), fast_encoder().encode_recipes(recipes), atol=1e-6)
    for name, rows in extract(recipes).items():
        if isinstance(rows, Postings | Texts):
            np.testing.assert_equal(vars(table[name]), vars(rows))
        else:
            np.testing.assert_array_equal(table[name], rows)


def test_workers_need_no_main_guard_and_end_when_the_build_is_killed(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import itertools\n"
        "from recipe_search import Collection, Recipe\n"
        "from recipe_search.index import build\n"
        "build.CHUNK, build._workers = 5, lambda: 2\n"
        "cakes = (Recipe(f'Cake {n}', ('flour',)) for n in itertools.count())\n"
        "Collection.build(cakes, 'cakes', progress=lambda *_: print(flush=True))\n"
    )
    with subprocess.Popen(
        [sys.executable, script], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert process.stdout.readline()
        workers = psutil.Process(process.pid).children()
        process.kill()
        process.communicate(timeout=60)  # Each worker holds these pipes open for as long as it lives.
    assert workers


def test_postings_merge_repeats_and_fields():
    postings = Postings.of({1: [["b", "B"], []], 4: [["b"], ["a", "b"]]}, relabel=str.lower)
    assert [part.tolist() for part in postings.column("b")] == [[0, 1], [5, 4]]
    assert postings.sizes() == {"a": 1, "b": 2} and not len(postings.column("c")[0])


@pytest.mark.parametrize("share", [1.0, 0.3])
def test_the_graph_finds_edits_and_never_what_they_replaced(share):
    chance = np.random.default_rng(0)
    vectors = unit((chance.normal(size=(3_400, 12)) @ chance.normal(size=(12, 32))).astype(np.float32))
    base, edits = vectors[:3_000], vectors[3_000:]
    overlay = Overlay.of(np.arange(3_000), np.r_[0:600:3, 3_000:3_200], np.r_[1:900:3])
    index = EditedVectorIndex(base, build_graph(base, silent), 20, edits=edits, overlay=overlay)
    allowed = chance.random(len(index)) < share
    for query in (*base[:10], *edits[:10]):
        exact = [p for p in np.argsort(-vectors[overlay.rows] @ query) if allowed[p]][:10]
        assert Neighbours(index, query).among(allowed, 10)[:10].tolist() == exact


@pytest.mark.parametrize("exact_up_to", [20, 5_000])
@pytest.mark.parametrize("is_edited", [False, True])
def test_a_graph_in_half_the_dimensions_finds_the_nearest(monkeypatch, exact_up_to, is_edited):
    monkeypatch.setattr(graph, "HALVED_FROM", 1_000)
    chance = np.random.default_rng(0)
    signal = chance.normal(size=(3_400, 12)) @ chance.normal(size=(12, 32))
    vectors = unit((1 + signal + chance.normal(scale=0.1, size=signal.shape)).astype(np.float32))
    base, edits = vectors[:3_000], vectors[3_000:]
    halved = graph.Graph.restored(build_graph(base, silent).state())
    assert halved.links.dim == 16
    index = VectorIndex(base, halved, exact_up_to)
    if is_edited:
        overlay = Overlay.of(np.arange(3_000), np.r_[0:600:3, 3_000:3_200], np.r_[1:900:3])
        index = EditedVectorIndex(base, halved, exact_up_to, edits=edits, overlay=overlay)
    allowed = chance.random(len(index)) < 0.5
    for query in (*base[:10], *edits[:10]):
        exact = [p for p in np.argsort(-index.scores(query)) if allowed[p]][:10]
        found = Neighbours(index, query).among(allowed, 10)
        assert allowed[found].all() and set(exact) <= set(found)


@pytest.mark.parametrize("count", [1, 40, 3_000])
@pytest.mark.parametrize("kind", ["mostly zero", "all equal", "high where sampled"])
def test_a_sample_never_changes_which_scores_are_best(kind, count):
    chance = np.random.default_rng(0)
    scores = {
        "mostly zero": chance.integers(0, 2**16, 50_000) * (chance.random(50_000) < 0.1),
        "all equal": np.full(50_000, 7),
        "high where sampled": np.where(np.arange(50_000) % 64, 1, np.arange(50_000)),
    }[kind].astype(np.uint16)
    allowed = chance.random(len(scores)) < 0.3
    exact = [p for p in np.argsort(-scores.astype(int), kind="stable") if allowed[p] and scores[p]][:count]
    assert sorted(best_above_zero(scores, count, allowed)) == sorted(exact)


def test_the_best_of_equal_scores_are_the_first():
    assert sorted(best(np.array([0, 2, 0, 0, 3, 0], dtype=np.uint8), 4)) == [0, 1, 2, 4]
