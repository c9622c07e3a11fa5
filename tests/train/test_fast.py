from dataclasses import replace

import numpy as np
import pytest

from recipe_search import Collection
from recipe_search.models.static import recipe_words, unit
from train.evaluate.baselines import encoder_rankings
from train.evaluate.tasks import title_task
from train.fast.command import CONFIG
from train.fast.distil import place_unseen
from train.fast.fit import FastConfig, fit, save


def test_training_improves_on_its_start_and_the_folder_indexes_a_collection(starter, tmp_path, monkeypatch):
    from recipe_search.models.encoders import load_encoder

    monkeypatch.setattr("torch.cuda.device_count", lambda: 4)
    monkeypatch.setattr("torch.nn.DataParallel.__init__", lambda *_: pytest.fail("It would split the batch"))
    recipes = starter.recipes(range(0, 400, 4))
    vocabulary = ["[UNK]", *sorted({word for recipe in recipes for word in recipe_words(recipe)})]
    start = unit(np.random.default_rng(0).normal(size=(len(vocabulary), 32)).astype(np.float32))
    config = replace(FastConfig.read(CONFIG), epochs=4, batch_size=64, learning_rate=0.05)
    save(tmp_path / "before", vocabulary, start, config, 0)
    save(tmp_path / "after", vocabulary, fit([recipes], vocabulary, start, config), config, len(recipes))

    task = title_task(recipes)
    before, after = (
        task.scores(encoder_rankings(load_encoder(str(tmp_path / name)), task))["mrr"].mean()
        for name in ("before", "after")
    )
    assert after > before + 0.2
    Collection.build(recipes, "mine", encoder=str(tmp_path / "after"))
    assert Collection.open("mine").encoder_name == str(tmp_path / "after")


def test_unseen_tokens_follow_the_trained_ones():
    chance = np.random.default_rng(0)
    taught, turn = chance.normal(size=(500, 8)), chance.normal(size=(8, 8))
    seen = np.where(np.arange(500) < 400, 100, 0)
    trained = np.where(seen[:, None], taught @ turn, taught)
    assert np.allclose(place_unseen(trained, taught, seen)[400:], taught[400:] @ turn, atol=0.1)
