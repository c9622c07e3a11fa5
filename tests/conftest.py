import os
import socket
from pathlib import Path

import pytest

from recipe_search import Collection, Recipe, RecipeSearchError
from recipe_search.models.hub import BASE, BASE_REVISION, model_folder

NO_DATA = "RECIPE_SEARCH_TEST_DATA is not set"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a test may not skip for want of the browser, the base model or data that is said to be there."""
    report = yield
    if report.skipped and os.environ.get("RECIPE_SEARCH_NO_SKIPS") and NO_DATA not in str(report.longrepr):
        report.outcome, report.longrepr = "failed", f"CI allows no skips: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets an empty data folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("RECIPE_SEARCH_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("RECIPE_SEARCH_TEST_DATA")
    if not folder:
        pytest.skip(NO_DATA)
    if not Path(folder).is_dir():
        pytest.skip(f"{folder} is not a folder of real recipes")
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


@pytest.fixture(scope="session")
def with_starter(starter):
    """Search some recipes among the starter's, so that they have real competition."""
    return lambda *recipes: Collection.in_memory([*starter.recipes(), *recipes], "test")


@pytest.fixture
def soups():
    return [
        Recipe("Leek Soup", ("3 leeks", "2 potatoes", "1 litre vegetable stock"), id="leek", minutes=30),
        Recipe("Crème de tomate", ("1 kg tomatoes", "100 ml cream"), id="tomato", rating=4.5, votes=12),
        Recipe("Ham and Pea Soup", ("1 ham hock", "300 g split peas"), id="ham", steps=("Simmer.",)),
    ]


@pytest.fixture(scope="session")
def free_port():
    def find():
        with socket.socket() as listener:
            listener.bind(("127.0.0.1", 0))
            return listener.getsockname()[1]

    return find


@pytest.fixture(scope="session")
def app_url(free_port, tmp_path_factory):
    from recipe_search.ui.server import launch

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RECIPE_SEARCH_HOME", str(tmp_path_factory.mktemp("home")))
        app = launch(port=free_port())
    yield app.local_url
    app.close(verbose=False)
