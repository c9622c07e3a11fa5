import pytest

from recipe_search.errors import RecipeSearchError
from recipe_search.query.understand import understand
from recipe_search.ui.tabs.search_link import Search


def test_a_link_reopens_the_same_search():
    search = Search(
        "my soups", "mac & cheese? #1 100%", ("vegan", "nut-free"), "kale, figs", 20, (0, 0), "run4", True,
        "id/7", ("minutes", "spelling:chese"), 30,
    )  # fmt: skip
    assert Search.from_link(search.link) == search


def test_an_uploads_key_is_never_in_a_link():
    search = Search("upload:secret", "soup")
    assert search.link == "?q=soup"
    assert Search.from_link(search.private_link) == search


def test_bad_numbers_are_left_out_but_a_misspelt_diet_is_refused():
    assert Search.from_link("?q=soup&k=1e9&minutes=nan&rating=-1&votes=many") == Search(query="soup")
    with pytest.raises(RecipeSearchError, match="no diet called"):
        Search.from_link("?diet=veggan")


def test_removing_a_chip_clears_its_control_alone():
    search = Search(query="cake", diets=("vegan",), exclude="nuts, raisins", minutes=30)
    without = search.without("exclude:nuts")
    assert (without.diets, without.exclude, without.minutes) == (("vegan",), "raisins", 30)
    assert search.without("diet:vegan").diets == ()
    assert search.without("minutes").minutes is None


def test_a_control_binds_even_after_its_chip_was_removed():
    assert Search(query="cake", exclude="nuts", ignore=("exclude:nuts", "minutes")).ignored == ["minutes"]


def test_more_like_this_keeps_the_constraints_that_were_in_the_words():
    query = "vegan cake without nuts under 30 minutes"
    similar = Search(query=query).similar_to("7", understand(query))
    assert similar == Search(like="7", diets=("vegan",), exclude="nuts", minutes=30)
