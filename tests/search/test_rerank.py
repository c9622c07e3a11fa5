import pytest

pytestmark = pytest.mark.usefixtures("base_model")


def test_reranking_reorders_within_the_same_constraints(starter):
    query = "I'd love something warming for a winter night, but no meat, within an hour"
    plain, reranked = (starter.search(query, 16, rerank=on) for on in (False, True))
    assert {hit.recipe for hit in reranked.hits} == {hit.recipe for hit in plain.hits}
    assert [hit.recipe for hit in reranked.hits] != [hit.recipe for hit in plain.hits]
    assert [hit.score for hit in reranked.hits] == sorted((hit.score for hit in reranked.hits), reverse=True)


def test_an_exact_title_stays_first(starter):
    assert starter.search("beef stroganoff", rerank=True).hits[0].recipe.name == "Beef Stroganoff"
