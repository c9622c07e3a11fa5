import pytest

from recipe_search.search.aspects import MOST_ASPECTS, aspects


@pytest.mark.parametrize(
    ("request_text", "wanted", "unwanted"),
    [
        ("I'd like a creamy pasta with mushrooms", {"creamy pasta", "mushrooms"}, set()),
        ("Can I have beef, but not a stew?", {"beef"}, {"stew"}),
        ("I don't want pork or lamb but I would like noodles", {"noodles"}, {"pork", "lamb"}),
        ("what would you like?", set(), set()),
    ],
)
def test_a_request_is_split_into_what_it_wants_and_does_not(request_text, wanted, unwanted):
    found = {(aspect.words, aspect.wanted) for aspect in aspects(request_text)}
    assert found == {(words, words in wanted) for words in wanted | unwanted}


def test_a_long_request_costs_no_more_than_a_short_one():
    assert len(aspects("rice and peas and ham and leeks and eggs and cheese")) == MOST_ASPECTS
