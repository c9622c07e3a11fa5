import pytest

from recipe_search import RecipeSearchError
from recipe_search.search.hub import model_folder
from recipe_search.search.runs import BASE, BASE_REVISION


@pytest.fixture(autouse=True)
def base_model():
    try:
        model_folder(BASE, BASE_REVISION)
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
