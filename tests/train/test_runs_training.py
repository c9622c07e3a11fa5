import json
import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file
from sentence_transformers import SentenceTransformer, SentenceTransformerTrainingArguments
from sentence_transformers.sentence_transformer.losses import TripletDistanceMetric, TripletLoss

from recipe_search.errors import RecipeSearchError
from recipe_search.models.runs import DESIGNS, Run, available_runs
from recipe_search.models.transformer import load_transformer
from recipe_search.paths import ASSETS
from recipe_search.sources.read import read_recipes
from recipe_search.text.words import normalise
from recipe_search.ui.tabs import runs_report
from train.evaluate.runs import runs as evaluate
from train.runs import network
from train.runs.batches import Collator, SharedTripletLoss, to_dataset
from train.runs.claims import measure_claims
from train.runs.command import runs
from train.runs.config import load_settings
from train.runs.fit import Job, _trainer
from train.runs.mining import mine
from train.runs.report import findings

ROOT = Path(__file__).parents[2]
SOUPS = ASSETS / "cookbook" / "soups.jsonl"
ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1"}
SETTINGS = """
title_anchors = true
pool = 8
negatives = 4
max_tokens = 24
pooling = "mean"
lora_rank = 4
distance = "cosine"
margin = 0.2
learning_rate = 0.02
batch_size = 1
batch_of = "pools"
checkpoint_steps = 3
"""


@pytest.fixture(scope="module")
def base(tiny_bert):
    return tiny_bert(sorted(set(normalise(SOUPS.read_text()).split())))


@pytest.fixture(scope="module")
def config(tmp_path_factory, base):
    path = tmp_path_factory.mktemp("config") / "tiny.toml"
    path.write_text(f"base = {json.dumps(base)}{SETTINGS}")
    return str(path)


@pytest.fixture(scope="module")
def trained(tmp_path_factory, config):
    out = tmp_path_factory.mktemp("runs")
    runs([SOUPS], config=config, out=out)
    return out


def test_each_run_learns_from_the_same_triplets(trained):
    records = [Run.read(trained / name).training for name in DESIGNS]
    assert len({(record["train_triplets"], record["steps"]) for record in records}) == 1
    assert records[1]["epochs"][0] == records[2]["epochs"][0]
    for record in records:
        assert [epoch["epoch"] for epoch in record["epochs"]] == [0, 1, 2, 3]
        assert record["epochs"][3]["train_loss"] < record["epochs"][1]["train_loss"]
    assert sorted(path.name for path in trained.iterdir()) == list(DESIGNS)
    assert not list(trained.rglob("*.bin"))


@pytest.mark.parametrize(("name", "head"), [("run2", ["Pooling"]), ("run3", ["Pooling", "Dropout", "Dense"])])
def test_the_merged_adapter_matches_what_sentence_transformers_loads(trained, name, head):
    plain = SentenceTransformer(str(trained / name), local_files_only=True)
    assert [type(module).__name__ for module in plain][1:] == head
    served = load_transformer(str(trained / name)).encode_queries(["Leek SOUP, chopped"])
    np.testing.assert_allclose(served, plain.encode(["leek soup"], normalize_embeddings=True), atol=1e-4)


def test_sharing_texts_does_not_change_the_triplet_loss(config):
    settings = load_settings(config)
    model = network.build(DESIGNS["run1"], settings).eval()
    row = to_dataset(mine(read_recipes(SOUPS), settings).train, "raw", settings)[0]
    batch = Collator(model)([row])
    parts = [
        {name: batch[key.replace("input_ids", name)] for name in ("input_ids", "attention_mask")}
        for key in batch
        if key.endswith("input_ids")
    ]
    columns = [
        model.preprocess([row["texts"][place] for place in column])
        for column in zip(*row["triplets"], strict=True)
    ]
    expected = TripletLoss(model, TripletDistanceMetric.COSINE, 0.2)(columns, None)
    assert len(parts) > 1
    assert SharedTripletLoss(model, settings)(parts, batch["label"]).item() == pytest.approx(
        expected.item(), abs=1e-5
    )


def test_the_paper_preset_trains_saves_and_appears_in_the_app(base):
    runs([SOUPS], config="paper", base=base, only=[3], max_steps=2)
    assert available_runs() == [*DESIGNS, "my-run3"]
    assert load_transformer("my-run3").encode_queries(["soup"]).shape == (1, 16)


def test_a_finished_run_is_neither_repeated_nor_lost(trained, config, capsys):
    runs([SOUPS], config=config, out=trained, only=[1])
    assert "already trained" in capsys.readouterr().err
    with pytest.raises(RecipeSearchError, match="--replace"):
        runs([SOUPS], config=config, out=trained, only=[1], max_steps=1)


def test_a_folder_that_is_no_run_is_never_replaced(tmp_path, config):
    (tmp_path / "run1").mkdir()
    with pytest.raises(RecipeSearchError, match="is not a run"):
        runs([SOUPS], config=config, out=tmp_path, only=[1], replace=True)


def test_an_estimate_saves_nothing(tmp_path, config, capsys):
    runs([SOUPS], config=config, out=tmp_path / "out", only=[1], estimate=True)
    assert "step 5 of 12, about" in capsys.readouterr().err
    assert not list((tmp_path / "out").iterdir())


def test_a_trial_shows_the_loss_and_the_time_and_saves_nothing(tmp_path, config, capsys, monkeypatch):
    monkeypatch.setattr("train.runs.fit._STEPS_A_LOSS", 4)
    runs([SOUPS], config=config, out=tmp_path / "out", only=[1], trial=7)
    said = capsys.readouterr().err
    assert re.findall(r"steps (\d+) to (\d+), mean loss 0\.\d+; all 12 steps", said) == [
        ("1", "4"),
        ("5", "7"),
    ]
    assert "validation loss" not in said and not list((tmp_path / "out").iterdir())


def test_several_gpus_without_torchrun_keep_the_batch_size(tmp_path, config, monkeypatch):
    settings = load_settings(config)
    job = Job(DESIGNS["run1"], tmp_path, settings, mine(read_recipes(SOUPS), settings))
    setup = SentenceTransformerTrainingArguments.__post_init__

    def with_four_gpus(arguments):
        setup(arguments)
        arguments._n_gpu = 4

    monkeypatch.setattr(SentenceTransformerTrainingArguments, "__post_init__", with_four_gpus)
    trainer = _trainer(job, to_dataset(job.mined.train, "raw", settings), tmp_path, fresh=True)
    assert trainer.args.train_batch_size == settings.batch_size


def test_a_killed_run_resumes_to_the_same_weights(tmp_path, trained, config, capsys):
    command = [
        sys.executable,
        "-m",
        "train",
        "runs",
        SOUPS,
        "--config",
        config,
        "--only",
        "3",
        "--out",
        tmp_path,
    ]
    with subprocess.Popen(command, cwd=ROOT, env=ONE_THREAD) as process:
        while process.poll() is None and not any(tmp_path.glob(".run3-*/checkpoint-*/whole")):
            time.sleep(0.002)
        process.kill()
    (next(tmp_path.glob(".run3-*")) / "checkpoint-99").mkdir()

    runs([SOUPS], config=config, out=tmp_path, only=[3])
    assert "resuming from step" in capsys.readouterr().err
    assert Run.read(tmp_path / "run3") == Run.read(trained / "run3")
    resumed, whole = (load_file(out / "run3" / "adapter_model.safetensors") for out in (tmp_path, trained))
    for name, weights in whole.items():
        np.testing.assert_allclose(resumed[name], weights, atol=1e-3)


def test_two_cpu_processes_share_the_steps(tmp_path, trained, config):
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        port = listener.getsockname()[1]
    launch = [
        "-m",
        "torch.distributed.run",
        "--nproc-per-node=2",
        "--master-addr=127.0.0.1",
        f"--master-port={port}",
    ]
    train = [
        "-m",
        "train",
        "runs",
        SOUPS,
        "--config",
        config,
        "--only",
        "3",
        "--only",
        "4",
        "--out",
        tmp_path,
    ]
    subprocess.run([sys.executable, *launch, *train], cwd=ROOT, env=ONE_THREAD, check=True, timeout=600)
    for name in ("run3", "run4"):
        record = Run.read(tmp_path / name).training
        assert record["steps"] == Run.read(trained / name).training["steps"] // 2
        assert load_transformer(str(tmp_path / name)).encode_queries(["soup"]).shape == (1, 16)


def test_the_report_keeps_per_query_scores_and_the_tab_draws_it(tmp_path, trained, monkeypatch):
    monkeypatch.setattr("train.stats.RESAMPLES", 99)
    evaluate(SOUPS, [str(trained / "run1"), str(trained / "run4")], tmp_path / "runs.json")
    (task,) = json.loads((tmp_path / "runs.json").read_text())["tasks"]
    assert [system["name"] for system in task["systems"]] == [
        "BM25", "TF-IDF", "fast", "untuned base on raw text", "untuned base on ordered text", "run1", "run4",
    ]  # fmt: skip
    for system in task["systems"]:
        assert np.mean(system["mrr"]["per_query"]) == pytest.approx(system["mrr"]["mean"], abs=1e-3)
    assert all(test["adjusted_p"] >= test["p"] for test in task["tests"])
    assert "run4: cleaned and ordered text" in runs_report.show(tmp_path / "runs.json")


def test_the_report_gives_every_seed_and_refuses_what_is_not_another(tmp_path, trained, config, monkeypatch):
    monkeypatch.setattr("train.stats.RESAMPLES", 99)
    names, report = [str(trained / "run1"), str(trained / "run2")], tmp_path / "runs.json"
    runs([SOUPS], config=config, out=tmp_path / "seed1", only=[1, 2], seed=1)
    evaluate(SOUPS, names, report, other_seed=[tmp_path / "seed1"], bfloat16=True)
    written = json.loads(report.read_text())
    (task,) = written["tasks"]
    (claim,), (raw, cleaned) = task["claims"], (system["mrr"] for system in task["systems"][-2:])
    assert (written["seeds"], claim["name"], raw["seeds"][0]) == ([0, 1], "Cleaning", raw["mean"])
    assert claim["seeds"] == pytest.approx(np.subtract(cleaned["seeds"], raw["seeds"]), abs=2e-4)
    assert claim["verdict"] in runs_report.show(report)

    runs([SOUPS], config=config, out=tmp_path / "short", only=[1], seed=2, max_steps=1)
    for folder, cause in (
        (trained, "repeats seed 0"),
        (tmp_path, "not a run"),
        (tmp_path / "short", "max_steps"),
    ):
        with pytest.raises(RecipeSearchError, match=cause):
            evaluate(SOUPS, names, report, other_seed=[folder])


@pytest.mark.parametrize(
    ("gains", "verdict"),
    [
        ((0.1, 0.2, 0.1), "helps"),
        ((-0.1, -0.2, -0.1), "hurts"),
        ((0.3, 0.3, -0.1), "depends on the seed"),
        ((0.001, 0.001, 0.001), "makes no measurable difference"),
    ],
)
def test_a_claim_needs_the_queries_and_every_seed(gains, verdict):
    before, noise = np.full((3, 60), 0.5), np.tile([0.1, -0.1], 30)
    after = before + noise + np.array(gains)[:, None]
    (claim,) = measure_claims({DESIGNS["run2"].label: before, DESIGNS["run4"].label: after})
    assert (claim["name"], claim["verdict"], claim["seeds"]) == ("Ordering", verdict, list(gains))


def test_findings_say_when_run_4_is_not_the_best():
    means = {"BM25": 0.1, "run1": 0.2, "run2": 0.5, "run4": 0.49}
    tests = [("run1", "run2", 0.01), ("run2", "run4", 0.4), ("run4", "BM25", 0.01)]
    task = {
        "name": "titles",
        "metric": "mrr",
        "systems": [{"name": name, "mrr": {"mean": mean}} for name, mean in means.items()],
        "tests": [{"a": a, "b": b, "adjusted_p": p} for a, b, p in tests],
    }
    assert list(findings(task, ["run1", "run2", "run4"])) == [
        "Titles: run2 has the best MRR@10 of the runs, not run4. "
        "It is above run1; it cannot be told apart from run4.",
        "Titles: run4 is above BM25.",
    ]
