import os
from pathlib import Path

import pytest

from recipe_search import Collection, RecipeSearchError
from recipe_search.hub import BASE, BASE_REVISION, model_folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets an empty data folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("RECIPE_SEARCH_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("RECIPE_SEARCH_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("RECIPE_SEARCH_TEST_DATA does not name a folder of real recipes")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def starter():
    return Collection.open("starter")


@pytest.fixture(scope="session")
def base_model():
    """The shipped models' base, fetched once."""
    try:
        return model_folder(BASE, BASE_REVISION)
    except RecipeSearchError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """Save a random one-layer BERT that knows some words, and give its folder."""
    import torch
    import transformers

    def save(words):
        folder = tmp_path_factory.mktemp("base")
        tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
        tokenizer = transformers.BertTokenizer(vocab={token: place for place, token in enumerate(tokens)})
        tokenizer.save_pretrained(folder)
        torch.manual_seed(0)
        shape = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
        config = transformers.BertConfig(vocab_size=len(tokens), **shape)
        transformers.BertModel(config).save_pretrained(folder)
        return str(folder)

    return save
