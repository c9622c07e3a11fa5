import re
import threading

import pytest

from recipe_search.collection.collection import Collection
from recipe_search.recipe import Recipe
from recipe_search.ui.tabs import search_page

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect

MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>${alert(3)}{{7}}"


def test_words_chips_controls_and_address_agree(page, settled):
    page.goto("/")
    words, time = page.get_by_label("Search recipes"), page.get_by_label("Time", exact=True)
    chips, leave_out = page.locator(".rs-chip span"), page.get_by_label("Leave out")
    vegetarian = page.locator("#filters").get_by_label("vegetarian", exact=True)
    expect(page.locator("#results")).to_contain_text("model-written and untested in a kitchen")
    words.fill("vegetarian pasta in 30 minutes, no walnuts")
    words.press("Enter")
    expect(chips).to_have_text(["vegetarian", "no walnuts", "30 minutes or less"])
    expect(vegetarian).to_be_checked()
    expect(time).to_have_value("30")
    expect(leave_out).to_have_value("walnuts")

    page.get_by_label("Remove: 30 minutes").click()
    expect(time).to_have_value("0")
    time.select_option("45")
    vegetarian.uncheck()
    expect(chips).to_have_text(["no walnuts", "45 minutes or less"])
    page.get_by_role("button", name="Search", exact=True).click()
    settled()
    page.reload()
    expect(chips).to_have_text(["no walnuts", "45 minutes or less"])
    expect(page.locator(".rs-removed span")).to_have_text(["vegetarian", "30 minutes or less"])
    page.go_back()
    expect(vegetarian).to_be_checked()

    words.fill("soup")
    words.press("Enter")
    page.get_by_role("link", name="Keep from the last search: vegetarian, no walnuts").click()
    expect(leave_out).to_have_value("walnuts")
    page.get_by_label("Cuisine").select_option("italian")
    page.get_by_label("Remove: italian").click()
    expect(page.get_by_label("Cuisine")).to_have_value("")

    page.set_viewport_size({"width": 360, "height": 740})
    expect(leave_out).to_be_hidden()
    expect(page.locator(".rs-card h3").first).to_be_in_viewport()
    assert page.locator(".rs-chip").first.bounding_box()["height"] >= 44
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Filters").click()
    expect(leave_out).to_be_visible()


def test_no_click_loses_a_constraint(page):
    page.goto("/?q=vegetarian+cake+under+900+calories")
    chips, leave_out = page.locator(".rs-chip span"), page.get_by_label("Leave out")
    expect(chips).to_have_text(["vegetarian", "900 calories or less"])
    clicks = {"nuts": "Show more", "figs": "Remove: vegetarian", "dates": "More like this"}
    for count, (food, link) in enumerate(clicks.items(), 1):
        leave_out.fill(", ".join(list(clicks)[:count]))
        page.get_by_role("link", name=link).first.click(delay=300)
        expect(page.get_by_label(f"Remove: no {food}")).to_be_visible()
    expect(page.locator("#results h2").first).to_contain_text("More like")
    expect(chips).to_have_text(
        [re.compile("like "), "no nuts", "no figs", "no dates", "900 calories or less"]
    )
    expect(leave_out).to_have_value("nuts, figs, dates")
    assert not re.search(
        r"almond|walnut|pecan", " ".join(page.locator("#hits .rs-glance").all_text_contents())
    )


def test_ratings_paging_and_a_collection_without_times(page):
    liked = [Recipe(f"Bean stew {n}", ("beans", f"{n} g salt"), rating=4, votes=9) for n in range(1000)]
    Collection.build([*liked, Recipe("Leek pie", ("leeks",), rating=1, votes=9, rated_source=True)], "rated")
    page.goto("/?q=leeks+in+20+minutes&collection=rated&diet=vegan&k=100")
    chips, first = page.locator(".rs-chip span"), page.locator(".rs-card h3").first
    page.get_by_role("link", name="without the time limit").click()
    expect(chips).to_have_text(["vegan", "rated 3 or more by at least 5 people"])
    expect(first).to_contain_text("Bean stew")
    page.get_by_label("Rating", exact=True).select_option("0")
    expect(first).to_have_text("Leek pie")
    page.get_by_label("More like this: Leek pie").click()
    expect(chips).to_have_text(["like Leek pie", "vegan", "rated by at least 5 people"])

    page.goto("/?q=stew&collection=rated&diet=vegan&k=100&sort=rating")
    expect(page.get_by_label("Sort")).to_have_value("rating")
    page.get_by_role("link", name="Next page").click()
    expect(page.locator("#results h2")).to_have_text("Recipes 101 to 200")
    page.get_by_label("Collection", exact=True).click()
    page.get_by_role("option", name="Starter cookbook").click()
    expect(chips).to_have_text(["vegan"])
    expect(page).to_have_url(re.compile(r"\?q=stew&collection=starter&diet=vegan&sort=rating$"))


def test_quick_results_come_before_the_re_ranked(page, monkeypatch):
    search, may_end = Collection.search, threading.Event()

    def slowly(self, query, k, *, rerank, **filters):
        return search(self, "brownies" if rerank and may_end.wait(60) else query, k, **filters)

    monkeypatch.setattr(Collection, "search", slowly)
    monkeypatch.setattr(search_page, "download_megabytes", lambda: 0 if may_end.is_set() else 123)
    page.goto("/?q=pancakes")
    page.get_by_text("Ranking").click()
    expect(page.locator("#ranking")).to_contain_text("downloads 123 MB")
    page.get_by_label("Re-rank").check()
    expect(page.locator("#results h2")).to_contain_text("Downloading")
    expect(page.locator(".rs-card h3").first).to_contain_text("Pancakes")
    page.get_by_label("Leave out").fill("half-typ")
    may_end.set()
    expect(page.locator(".rs-card h3").first).to_contain_text("Brownies")
    expect(page.get_by_label("Leave out")).to_have_value("half-typ")
    expect(page.get_by_label("Leave out")).to_be_focused()


def test_markup_stays_text_and_a_bad_link_keeps_its_query(page):
    Collection.build([Recipe(f"Soup {MARKUP}", (MARKUP,), steps=(MARKUP,), url="javascript:alert(4)")], "odd")
    page.goto("/?q=soup&model=someone/model&collection=gone&diet=veggan&rerank=0")
    results = page.locator("#results")
    for said in ("no collection called “gone”", "unknown model", "no diet called 'veggan'"):
        expect(results).to_contain_text(said)
    page.get_by_label("veggan").click()
    expect(page.get_by_label("Search recipes")).to_have_value("soup")
    page.locator(".rs-card h3 a").click()
    expect(page.locator(".rs-view h2")).to_have_text(f"Soup {MARKUP}")
    assert page.locator(".rs-page :is(img, script, a[href^=javascript])").count() == 0
