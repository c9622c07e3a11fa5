from starlette.datastructures import QueryParams

from recipe_search.ui.needs import Needs
from recipe_search.ui.tabs.search_link import Search


def edited(search, drawn, fields):
    return search.edited(QueryParams(drawn), QueryParams(fields))


def test_a_link_reopens_the_same_search():
    search = Search(
        "Mum's soups", "mac & cheese? #1 100%", Needs(("vegan", "nut-free"), ("kale", "figs")), 20, (0, 0),
        "run4", True, "id/7", ("minutes", "spelling:chese"), 30, 100, "time", False, ("thai", "soup"),
    )  # fmt: skip
    assert Search.from_link(search.link) == search


def test_an_uploads_key_is_never_in_a_link():
    assert Search("upload:secret", "soup").link == "?q=soup"


def test_bad_numbers_are_left_out_but_a_misspelt_diet_is_kept_to_be_refused():
    assert Search.from_link("?q=soup&k=1e9&minutes=nan&rating=-1&votes=many&sort=x") == Search(query="soup")
    assert Search.from_link("?diet=veggan&diet=Gluten+free").needs.diets == ("veggan", "gluten-free")


def test_removing_a_chip_clears_its_control_alone():
    search = Search(query="cake", needs=Needs(("vegan",), ("nuts and eggs", "raisins")), minutes=30)
    assert search.without("exclude:nut").needs == Needs(("vegan",), ("egg", "raisins"))
    assert search.without("exclude:raisins").needs.avoid == ("nuts and eggs",)
    assert search.without("diet:vegan").needs.diets == ()
    assert search.without("minutes").minutes is None


def test_untouched_controls_change_nothing():
    search, drawn = (
        Search(query="cake, no nuts", ignore=("minutes",), shown=30),
        "q=cake,+no+nuts&exclude=nuts",
    )
    assert edited(search, drawn, drawn) == search


def test_a_control_overrules_the_words_and_copies_nothing_from_them():
    search, drawn = Search(query="vegan cake, no nuts, 30 min"), "diet=vegan&exclude=nuts&minutes=30"
    assert edited(search, drawn, "exclude=nuts,+figs&minutes=45") == search.but(
        needs=Needs(avoid=("figs",)), minutes=45, ignore=("diet:vegan", "minutes")
    )


def test_new_words_keep_the_controls_but_their_own_time_limit_wins():
    search = Search(query="cake", needs=Needs(avoid=("nuts",)), minutes=30, ignore=("exclude:eggs",))
    assert edited(search, "q=cake", "q=pie") == search.but(query="pie", ignore=())
    assert edited(search, "q=cake", "q=pie+in+an+hour").minutes is None
