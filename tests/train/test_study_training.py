import json
import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import psutil
import pytest
import torch
import transformers

from recipe_search.errors import RecipeSearchError
from train.study import fit as fitting
from train.study import network
from train.study.command import predict, study
from train.study.config import Settings, load_study
from train.study.data import Label, Split, load_corpus
from train.study.fit import Task, fit
from train.study.lengths import Lengths
from train.study.runner import Runner, Trial

ROOT = Path(__file__).parents[2]
ONE_THREAD = os.environ | {"OMP_NUM_THREADS": "1"}
WORDS = ["[UNK]", "[PAD]", "[CLS]", "[SEP]", "[MASK]", "unused", ",", "rice", "salt", "leek", "tofu", "beef"]
SHAPE = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
SHAPES = {
    "bert": SHAPE,
    "roberta": SHAPE,
    "albert": SHAPE | {"embedding_size": 8},
    "distilbert": {"dim": 16, "n_layers": 2, "n_heads": 2, "hidden_dim": 16},
}


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    """A tiny random model of each architecture."""
    root = tmp_path_factory.mktemp("models")
    torch.manual_seed(0)
    for kind, shape in SHAPES.items():
        config = transformers.AutoConfig.for_model(
            kind, vocab_size=len(WORDS), pad_token_id=1, initializer_range=0.2, **shape
        )
        transformers.AutoModel.from_config(config).save_pretrained(root / kind)
        transformers.BertTokenizer(vocab={w: i for i, w in enumerate(WORDS)}).save_pretrained(root / kind)
    return {kind: str(root / kind) for kind in SHAPES}


@pytest.fixture(scope="module")
def recipes(tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "recipes.jsonl"
    rng = np.random.default_rng(0)
    with path.open("w") as file:
        for n in range(120):
            sides = rng.choice(["rice", "salt", "leek"], rng.integers(1, 4)).tolist()
            main, tag = ("beef", "easy") if n % 3 else ("tofu", "vegetarian")
            print(json.dumps({"name": f"Dish {n}", "ingredients": [main, *sides], "tags": [tag]}), file=file)
    return path


@pytest.fixture(scope="module")
def config(models, recipes):
    path = recipes.with_name("grid.toml")
    path.write_text(
        f"folds = 3\nseeds = 2\n[defaults]\nmodel = '{models['bert']}'\nbatch_size = 16\nmax_epochs = 4\n"
        "class_weights = true\nstop_on = 'log_loss'\n[[grid]]\nlearning_rate = [1e-9, 2e-2]"
    )
    return str(path)


@pytest.fixture(scope="module")
def finished(recipes, config, tmp_path_factory):
    """The folder of an uninterrupted study."""
    out = tmp_path_factory.mktemp("finished")
    study(recipes, config, out=out, save=out / "model")
    return out


def report_in(folder):
    return json.loads((folder / "report.json").read_text(encoding="utf-8"))


def task(model, labels=(True, False) * 8, **settings):
    rows = np.arange(len(labels))
    texts = tuple("tofu , rice" if label else "beef" for label in labels)
    chosen = Settings(model=model, max_tokens=16, batch_size=8, **settings)
    return Task(chosen, texts, np.array(labels), Split(rows, rows, rows), seed=0)


@pytest.mark.parametrize("kind", SHAPES)
def test_every_architecture_learns_through_the_same_code(models, kind):
    made = task(models[kind], learning_rate=2e-2, max_epochs=6, stop_on="log_loss")
    assert ((fit(made).validation[-1] > 0.5) == made.labels).all()


@pytest.mark.parametrize("kind", SHAPES)
def test_the_shortcuts_and_padding_change_no_answer(models, kind):
    model = network.new_classifier(Settings(model=models[kind])).eval()
    rows = network.tokenise(models[kind], ["tofu , rice , salt", "beef", "leek , beef"], 16)
    expected = [model(row[None]).logits.softmax(-1)[0, 1].item() for row in rows]
    network.skip_unread_outputs(model)
    assert network.probabilities(model, network.trim_vocabulary(model, rows)) == pytest.approx(
        expected, abs=1e-5
    )
    assert model.get_input_embeddings().num_embeddings < len(WORDS)


def test_training_stops_when_patience_runs_out(models):
    assert len(fit(task(models["bert"], learning_rate=1e-12, max_epochs=9, patience=2)).validation) == 3


def test_class_weights_lift_the_rare_class(models):
    def chance(class_weights):
        made = task(models["bert"], [True] + [False] * 7, learning_rate=2e-2, class_weights=class_weights)
        return fit(Task(made.settings, ("rice",) * 8, made.labels, made.split, 0)).validation[-1, 0]

    assert chance(False) < 0.25 < chance(True)


def test_several_gpus_without_torchrun_keep_the_batch_size(tmp_path, monkeypatch):
    monkeypatch.setattr(torch.accelerator, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 3)
    assert fitting._arguments(Settings(model="m", batch_size=16), 0, str(tmp_path)).train_batch_size == 16


def test_token_lengths_choose_the_limit():
    lengths = Lengths("m", np.array([40] * 80 + [126] * 19 + [556]), ceiling=512)
    assert lengths.complete(Settings(model="m")).max_tokens == 128
    assert lengths.complete(Settings(model="m", max_tokens=64)).max_tokens == 64
    with pytest.raises(RecipeSearchError, match="at most 512 tokens"):
        lengths.complete(Settings(model="m", max_tokens=513))


def test_unusable_models_are_named(models, recipes, tmp_path):
    with pytest.raises(RecipeSearchError, match="cannot be loaded"):
        network.new_classifier(Settings(model=str(tmp_path)))
    with pytest.raises(RecipeSearchError, match="has 2 layers, not 3"):
        network.new_classifier(Settings(model=models["bert"], layers=3))
    with pytest.raises(RecipeSearchError, match="no study saved a model here"):
        predict(Path(models["bert"]), recipes)


def test_the_estimate_comes_before_any_fit(recipes, config, tmp_path, capsys):
    study(recipes, config, out=tmp_path, estimate=True)
    assert "minutes for 7 fits" in capsys.readouterr().err
    assert not list(tmp_path.rglob("*.*"))


def test_the_study_chooses_the_rate_that_learns(finished):
    winner, loser = report_in(finished)["configurations"]
    assert winner["settings"]["learning_rate"] == 2e-2
    assert (
        winner["held_out"]["balanced_accuracy"]["mean"]
        > 0.95
        > loser["held_out"]["balanced_accuracy"]["mean"]
    )


def test_the_tab_opens_what_the_study_writes(finished):
    from recipe_search.ui.tabs.study import show

    assert "2 configurations in 3 folds" in show(str(finished / "report.json"))


def test_the_saved_model_is_the_one_that_was_scored(finished, recipes, config, capsys):
    predict(finished / "model", recipes)
    predicted = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    corpus = load_corpus(recipes, None, Label(), load_study(config))
    winner = report_in(finished)["configurations"][0]
    [scored] = Runner(corpus, finished / "fits").run([Trial(Settings(**winner["settings"]), 0, 0)])
    expected = scored.held_out[winner["curves"][0]["kept"] - 1]
    assert [predicted[row]["probability"] for row in corpus.held_out] == pytest.approx(expected, abs=1e-4)
    assert [answer["label"] for answer in predicted] == corpus.labels.tolist()


def test_an_unusable_recipe_keeps_its_place_among_the_predictions(finished, tmp_path, capsys):
    path = tmp_path / "new.jsonl"
    path.write_text('{"name": "Empty"}\n{"name": "Stew", "ingredients": ["tofu", "leek"]}\n')
    predict(finished / "model", path)
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert "new.jsonl" in first["error"]
    assert (second["name"], second["label"]) == ("Stew", True)


def test_fits_are_not_reused_for_other_labels(finished, recipes, config):
    trials = [Trial(Settings(**report_in(finished)["configurations"][0]["settings"]), 0, 0)]
    for tag, pending in (("vegetarian", []), ("easy", trials)):
        corpus = load_corpus(recipes, None, Label(tag), load_study(config))
        assert Runner(corpus, finished / "fits").pending(trials) == pending


def test_a_killed_study_resumes_to_the_same_scores(finished, recipes, config, tmp_path):
    command = [sys.executable, "-m", "train", "study", recipes, "--config", config, "--out", tmp_path]
    with psutil.Popen([*command, "--jobs", "2"], cwd=ROOT, env=ONE_THREAD) as process:
        while process.poll() is None and not list(tmp_path.glob("fits/*.npz")):
            time.sleep(0.005)
        workers = process.children()
        process.kill()
    _, alive = psutil.wait_procs(workers, timeout=20)
    assert workers and all(worker.status() == psutil.STATUS_ZOMBIE for worker in alive)
    before = {path: path.stat().st_mtime_ns for path in tmp_path.glob("fits/*.npz")}
    assert 0 < len(before) < 7

    study(recipes, config, out=tmp_path)

    assert {path: path.stat().st_mtime_ns for path in before} == before
    assert report_in(tmp_path)["findings"] == report_in(finished)["findings"]
    resumed, whole = (report_in(out)["configurations"][0]["curves"] for out in (tmp_path, finished))
    assert resumed == whole


def test_two_processes_share_a_study_under_torchrun(finished, recipes, config, tmp_path):
    launch = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", "2"]
    launch += ["--rdzv-backend", "c10d", "--rdzv-endpoint", "127.0.0.1:0", "--local-addr", "127.0.0.1"]
    command = [
        "-m",
        "train",
        "study",
        recipes,
        "--config",
        config,
        "--out",
        tmp_path,
        "--save",
        tmp_path / "m",
    ]
    run = subprocess.run(
        launch + command, cwd=ROOT, env=ONE_THREAD, capture_output=True, text=True, timeout=300
    )
    assert run.returncode == 0, run.stderr
    assert run.stdout.count("Validation chose") == 1
    assert report_in(tmp_path)["configurations"][0]["held_out"]["balanced_accuracy"]["mean"] > 0.95
    assert (tmp_path / "m" / "model.safetensors").is_file()


def test_a_fit_that_is_killed_midway_resumes_to_the_same_predictions(tiny_bert, tmp_path, monkeypatch):
    words, rng = ["beef", "tofu", "rice", "leek"], np.random.default_rng(0)
    texts = tuple(" ".join(rng.choice(words, rng.integers(2, 6))) for _ in range(40))
    settings = Settings(model=tiny_bert(words), max_tokens=8, batch_size=4, max_epochs=2, learning_rate=0.01)
    split = Split(*np.split(np.arange(40), [24, 32]))
    task = fitting.Task(settings, texts, np.array(["beef" in text for text in texts]), split, 0)
    whole, mark, saved = fitting.fit(task), fitting.mark_whole, []

    def mark_and_die(args, state, record):
        mark(args, state, record)
        saved.append(state.global_step)
        if state.global_step in (3, 8):
            raise KeyboardInterrupt

    monkeypatch.setattr(fitting, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(fitting, "mark_whole", mark_and_die)
    task = replace(task, checkpoints=tmp_path / "checkpoints")
    for _ in range(2):
        assert fitting.unfinished_fit(task.checkpoints) is None
        with pytest.raises(KeyboardInterrupt):
            fitting.fit(task)
    so_far = fitting.unfinished_fit(task.checkpoints)
    assert np.array_equal(so_far.held_out, whole.held_out[:1])
    assert (so_far.steps, so_far.train_loss.tolist()) == (8, whole.train_loss[:1].tolist())
    resumed = fitting.fit(task)
    assert saved == [1, 2, 3, 4, 5, 7, 8, 9, 10, 11]
    assert np.array_equal(resumed.held_out, whole.held_out)
    assert np.array_equal(resumed.train_loss, whole.train_loss)
