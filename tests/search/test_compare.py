"""Serving the runs: loading them, caching their vectors and comparing them."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from recipe_search.collection.collection import Collection
from recipe_search.collection.manage import reindex
from recipe_search.errors import RecipeSearchError
from recipe_search.models.runs import DESIGNS, MARKER, Run
from recipe_search.models.transformer import RunEncoder, TransformerEncoder, load_transformer
from recipe_search.models.vector_cache import cached_vectors, ship_vectors
from recipe_search.progress import silent
from recipe_search.recipe import Recipe
from recipe_search.search.compare import compare
from train.runs import network
from train.runs.config import load_settings

FOODS = ["rice", "beef", "leek", "milk", "salt", "tofu"]
RECIPES = [Recipe(f"{a.title()} pie", (f"1 cup {b}", a)) for a in FOODS for b in FOODS if a < b]


@pytest.fixture(scope="module")
def base(tiny_bert):
    return tiny_bert(["pie", *FOODS])


@pytest.fixture(scope="module")
def models(tmp_path_factory, base):
    root = tmp_path_factory.mktemp("models")
    for seed, (name, design) in enumerate(DESIGNS.items()):
        settings = load_settings("cpu", base=base, seed=seed)
        network.save(network.build(design, settings), settings, root / name)
        Run(design.label, design.form, base, None, 64, 100, {}).write(root / name)
    return root


@pytest.fixture(autouse=True)
def tiny_runs(models, monkeypatch):
    monkeypatch.setattr("recipe_search.models.runs.MODELS", models)


@pytest.fixture
def encoded(monkeypatch):
    """Every text that reaches a model."""
    texts, encode = [], TransformerEncoder.encode_texts
    monkeypatch.setattr(
        TransformerEncoder,
        "encode_texts",
        lambda self, some, **how: texts.extend(some) or encode(self, some, **how),
    )
    return texts


@pytest.fixture
def pies():
    return Collection.in_memory(RECIPES, "pies")


def test_each_column_is_that_runs_exact_ranking_of_its_own_text(pies):
    answer = compare("Fresh BEEF pie!", pies, 3).to_dict()
    assert answer["query_texts"] == {"run1": "Fresh BEEF pie!"} | dict.fromkeys(
        ["run2", "run3", "run4"], "beef pie"
    )
    assert list(answer["runs"]) == list(DESIGNS)
    for name, hits in answer["runs"].items():
        encoder = load_transformer(name)
        scores = encoder.encode_recipes(RECIPES) @ encoder.encode_queries(["Fresh BEEF pie!"])[0]
        assert [hit["score"] for hit in hits] == pytest.approx(sorted(scores, reverse=True)[:3], abs=2e-3)
        assert ("cup" in hits[0]["text"]) == (name == "run1")


def test_a_large_collection_is_compared_over_one_sample(pies, monkeypatch):
    monkeypatch.setattr("recipe_search.search.compare.SAMPLE", 4)
    first, again = compare("pie", pies, 10), compare("rice", Collection.in_memory(RECIPES, "again"), 10)
    assert "sample of 4 of this collection's 15" in first.notes[0]
    assert first.shared() == again.shared()
    assert list(first.shared().values()) == [4] * 4


def test_a_comparison_sees_an_edit():
    pies = Collection.build(RECIPES, "pies")
    assert len(compare("pie", pies, 50).columns[0].hits) == 15
    pies.add([Recipe("Tofu rice", ("tofu", "rice", "salt"))])
    assert len(compare("pie", pies, 50).columns[0].hits) == 16


def test_a_collection_keeps_the_weights_that_indexed_it_until_it_is_reindexed(
    models, tmp_path, monkeypatch, encoded
):
    before = Collection.build(RECIPES, "pies", encoder="run4").search("beef pie").to_dict()
    retrained = shutil.copytree(models, tmp_path / "models")
    (retrained / "run4").rename(retrained / "run4-v1")
    shutil.copytree(retrained / "run2", retrained / "run4")
    monkeypatch.setattr("recipe_search.models.runs.MODELS", retrained)
    monkeypatch.setattr(
        "recipe_search.models.runs.EARLIER_RUNS", {RunEncoder("old", models / "run4").fingerprint: "run4-v1"}
    )
    encoded.clear()

    pies = Collection.open("pies")
    assert (pies.encoder_name, encoded) == ("run4-v1", [])
    assert pies.search("beef pie").to_dict()["hits"] == before["hits"]
    pies.add([Recipe("Tofu rice", ("tofu", "rice", "salt"))])
    assert Collection.open("pies").encoder_name == "run4-v1"
    reindex("pies", "run4", silent)
    assert Collection.open("pies").encoder_name == "run4"


def test_a_users_runs_follow_the_shipped_ones_and_a_damaged_one_is_only_noted(pies, models, home):
    for name in ("my-run4", "broken", "cut", ".partial"):
        shutil.copytree(models / "run4", home / "runs" / name)
    (home / "runs" / "broken" / MARKER).write_text("{")
    (home / "runs" / "cut" / "adapter_model.safetensors").write_bytes(b"short")
    comparison = compare("pie", pies)
    assert [column.run for column in comparison.columns] == [*DESIGNS, "my-run4"]
    assert [note.split()[0] for note in comparison.notes] == ["broken", "cut"]


@pytest.mark.parametrize(("query", "k"), [("", 5), (" ?! ", 5), (None, 5), ("pie " * 300, 5), ("pie", 0)])
def test_unusable_requests_are_refused(pies, query, k):
    with pytest.raises(RecipeSearchError):
        compare(query, pies, k)


def test_threads_share_one_model_whatever_the_text(base):
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: load_transformer(base).encode_queries(["pie \ud83d 🥧"]), range(8)))
    assert all(np.array_equal(answer, answers[0]) for answer in answers)
    assert load_transformer(base).encode_recipes([]).shape == (0, 16)


def test_vectors_are_encoded_once_for_each_set_of_weights(encoded):
    first = cached_vectors(load_transformer("run2"), RECIPES)
    np.testing.assert_array_equal(cached_vectors(load_transformer("run2"), RECIPES[::-1]), first[::-1])
    assert len(encoded) == len(RECIPES)
    cached_vectors(load_transformer("run3"), RECIPES)
    assert len(encoded) == 2 * len(RECIPES)


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:300], lambda b: b[:700] + b"damage" + b[706:]]
)
def test_a_damaged_cache_is_made_again(home, encoded, damage):
    first = cached_vectors(load_transformer("run1"), RECIPES)
    (path,) = (home / "cache").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    np.testing.assert_array_equal(cached_vectors(load_transformer("run1"), RECIPES), first)
    assert len(encoded) == 2 * len(RECIPES)


def test_the_cache_is_bounded_and_need_not_be_writable(home, monkeypatch):
    monkeypatch.setattr("recipe_search.models.vector_cache.CACHE_BYTES", 1)
    for name in DESIGNS:
        cached_vectors(load_transformer(name), RECIPES)
    (only,) = (home / "cache").iterdir()
    monkeypatch.setenv("RECIPE_SEARCH_HOME", str(only))
    assert len(cached_vectors(load_transformer("run1"), RECIPES)) == len(RECIPES)


def test_only_texts_that_the_shipped_vectors_lack_are_encoded(models, tmp_path, encoded):
    encoder = RunEncoder("copy", shutil.copytree(models / "run4", tmp_path / "copy"))
    ship_vectors(encoder, RECIPES)
    encoded.clear()
    cached_vectors(encoder, [replace(RECIPES[0], name="Pie"), *RECIPES[1:]])
    assert encoded == [encoder.recipe_text(replace(RECIPES[0], name="Pie"))]


def test_offline_and_without_the_base_a_run_says_why_before_loading_torch(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "empty"))
    script = """
import sys
from recipe_search.models.transformer import load_transformer
encoder = load_transformer("run4")
try:
    assert encoder.fingerprint
    encoder.encode_queries(["soup"])
finally:
    print("torch" in sys.modules)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "all-MiniLM-L6-v2 is not on this machine" in result.stderr.splitlines()[-1]
    assert result.stdout == "False\n"


def test_what_is_no_model_is_refused_in_one_line(tmp_path):
    for name in ("not a model!", str(tmp_path)):
        with pytest.raises(RecipeSearchError, match=r"^[^\n]*(Check the name|Name another model)[^\n]*$"):
            load_transformer(name).encode_queries(["pie"])
