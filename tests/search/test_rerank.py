import pytest
import torch
from transformers import DebertaV2Config, DebertaV2Model

from recipe_search import Collection, Recipe, RecipeSearchError
from recipe_search.models import entailment
from recipe_search.models.hub import model_folder
from recipe_search.search.rerank import download_megabytes


@pytest.fixture(autouse=True)
def models(base_model):
    try:
        model_folder(entailment.MODEL, entailment.REVISION)
    except RecipeSearchError as error:
        pytest.skip(str(error))


def test_reranking_reorders_within_the_same_constraints(starter):
    query = "I'd love something warming for a winter night, but no meat, within an hour"
    plain, reranked = (starter.search(query, 16, rerank=on) for on in (False, True))
    assert {hit.recipe for hit in reranked.hits} == {hit.recipe for hit in plain.hits}
    assert [hit.recipe for hit in reranked.hits] != [hit.recipe for hit in plain.hits]
    assert [hit.score for hit in reranked.hits] == sorted((hit.score for hit in reranked.hits), reverse=True)


def test_an_exact_title_stays_first(starter):
    assert starter.search("beef stroganoff", rerank=True).hits[0].recipe.name == "Beef Stroganoff"


def test_a_request_is_reasoned_about():
    dishes = ["Carrot cupcakes with cream cheese frosting", "Three layer carrot cake", "Carrot sheet cake"]
    collection = Collection.in_memory([Recipe(dish, (dish,)) for dish in dishes], "dishes")
    request = "Like carrot cake but small enough to hold"
    plain, reranked = (collection.search(request, rerank=on).hits[0].recipe.name for on in (False, True))
    assert plain != reranked == dishes[0]


def test_dropping_far_positions_changes_no_answer():
    shape = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    relative = {"relative_attention": True, "position_buckets": 256, "pos_att_type": ["p2c", "c2p"]}
    config = DebertaV2Config(vocab_size=9, share_att_key=True, initializer_range=0.3, **shape, **relative)
    model, ids = DebertaV2Model(config).eval(), torch.randint(9, (2, entailment._TOKENS))
    before = model(ids).last_hidden_state
    entailment._drop_far_positions(model.encoder)
    assert torch.allclose(model(ids).last_hidden_state, before, atol=1e-5)


def test_the_size_is_that_of_what_is_still_to_fetch(monkeypatch, tmp_path):
    assert download_megabytes() == 0
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    assert download_megabytes() == 469


def test_without_the_larger_model_it_still_reorders_and_says_so(starter, monkeypatch, caplog):
    def offline():
        raise RecipeSearchError("The Hub cannot be reached.")

    monkeypatch.setattr(entailment, "_load", offline)
    assert starter.search("I would like something warming", rerank=True).hits
    assert "meaning alone. The Hub cannot be reached." in caplog.text
