import shutil
from pathlib import Path
from types import SimpleNamespace

import huggingface_hub
import numpy as np
import pytest

from recipe_search import Recipe, RecipeSearchError
from recipe_search.models import hub
from recipe_search.models.transformer import TransformerEncoder

COMMIT = "a" * 40


@pytest.fixture(scope="module")
def published(tiny_bert, tmp_path_factory):
    """A sentence model with CLS pooling and prompts."""
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Pooling, Transformer

    folder = tmp_path_factory.mktemp("published")
    modules = [Transformer(tiny_bert(["ask", "dish", "rice"])), Pooling(16, "cls")]
    model = SentenceTransformer(modules=modules, prompts={"query": "ask ", "document": "dish "})
    model.save(str(folder), create_model_card=False)
    return folder


@pytest.fixture
def stand_in(published, tmp_path, monkeypatch):
    """A Hub with one model, and an empty cache. Set `status` to make it refuse."""
    repository = tmp_path / "cache" / "models--sentence-transformers--tiny"
    state = SimpleNamespace(status=None, snapshot=repository / "snapshots" / COMMIT, downloads=0)
    (repository / "refs").mkdir(parents=True)
    (repository / "refs" / "main").write_text(COMMIT)

    def metadata(url, **_):
        if status := state.status or ("/sentence-transformers/tiny/" not in url and 404):
            error = OSError("refused")
            error.response = SimpleNamespace(status_code=status)
            raise error

    def download(*_, **__):
        state.downloads += 1
        return shutil.copytree(published, state.snapshot, dirs_exist_ok=True)

    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(huggingface_hub, "get_hf_file_metadata", metadata)
    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    return state


def test_a_bare_name_is_fetched_once(stand_in):
    assert not hub.is_cached("sentence-transformers/tiny")
    assert hub.sentence_model_folder("tiny") == hub.sentence_model_folder("tiny") == stand_in.snapshot
    assert stand_in.downloads == 1
    assert hub.is_cached("sentence-transformers/tiny")


@pytest.mark.parametrize("missing", ["modules.json", "1_Pooling"])
def test_a_partly_cached_model_is_completed_or_refused(stand_in, published, missing):
    shutil.copytree(published, stand_in.snapshot, ignore=shutil.ignore_patterns(missing))
    stand_in.status = 503
    with pytest.raises(RecipeSearchError, match="not all of it"):
        hub.sentence_model_folder("sentence-transformers/tiny")
    stand_in.status = None
    assert (hub.sentence_model_folder("sentence-transformers/tiny") / missing).exists()


@pytest.mark.parametrize(
    ("name", "status", "message"),
    [
        ("tiny", 429, "too many requests"),
        ("other", None, "'other' is not"),
        ("a b/c/d", None, "Check the name"),
    ],
)
def test_a_refusal_names_its_cause(stand_in, name, status, message):
    stand_in.status = status
    with pytest.raises(RecipeSearchError, match=message):
        hub.sentence_model_folder(name)


def test_a_models_prompts_are_used(published):
    encoder = TransformerEncoder(str(published))
    found = encoder.encode_queries(["rice"])[0], encoder.encode_recipes([Recipe("rice", ())])[0]
    expected = encoder._loaded().encode(["ask rice", "dish rice"], normalize_embeddings=True)
    assert np.allclose(found, expected, atol=1e-6) and not np.array_equal(*found)


def test_pooling_is_part_of_the_fingerprint(published, tmp_path):
    copy = Path(shutil.copytree(published, tmp_path / "copy"))
    assert TransformerEncoder(str(copy)).fingerprint == TransformerEncoder(str(published)).fingerprint
    shutil.rmtree(copy / "1_Pooling")
    assert TransformerEncoder(str(copy)).fingerprint != TransformerEncoder(str(published)).fingerprint
