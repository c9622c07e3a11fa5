import re

import pytest

from recipe_search.collection.collection import Collection
from recipe_search.recipe import Recipe

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect

MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>${alert(3)}{{7}}"


def choose(page, label, option):
    page.get_by_label(label, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()


def test_a_cook_searches_filters_and_goes_back(page):
    page.goto("/")
    results, chips = page.locator("#results"), page.locator(".rs-chip")
    expect(results).to_contain_text("model-written and untested in a kitchen")
    page.get_by_label("Search recipes").fill("pancakes without eggs")
    page.keyboard.press("Enter")
    expect(chips).to_have_text(["no eggs×"])
    expect(results).to_contain_text("still read the labels")
    first = page.locator(".rs-card").first
    expect(first.locator("h3")).to_contain_text("Pancakes")
    first.locator("summary").press("Enter")
    expect(first.locator("ol li").first).to_be_visible()

    choose(page, "Time", "30 min or less")
    expect(chips).to_have_text(["no eggs×", "30 minutes or less×"])
    expect(page.locator("#results details[open]")).to_have_count(0)
    page.get_by_label("Remove: no eggs").click()
    expect(chips).to_have_text(["30 minutes or less×"])
    page.get_by_role("link", name="Show more").click()
    expect(page.locator(".rs-card")).to_have_count(20)
    first.get_by_text("More like this").click()
    expect(page.locator("#results h2")).to_contain_text("More like")
    expect(page.locator("#results h2")).to_be_focused()

    page.go_back()
    expect(page.locator(".rs-card")).to_have_count(20)
    expect(page.get_by_label("Search recipes")).to_have_value("pancakes without eggs")

    page.set_viewport_size({"width": 360, "height": 740})
    expect(page.get_by_label("Leave out")).to_be_hidden()
    expect(first.locator("h3")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Filters").click()
    choose(page, "Diet", "vegan")
    expect(chips).to_have_text(["vegan×", "30 minutes or less×"])
    page.get_by_label("Diet", exact=True).press("Backspace")
    expect(chips).to_have_text(["30 minutes or less×"])


def test_a_link_reopens_a_search_and_the_rating_rule_can_be_lifted(page):
    liked = [Recipe(f"Bean stew {n}", ("beans", f"{n} g salt"), rating=4, votes=9) for n in range(1000)]
    Collection.build([*liked, Recipe("Leek pie", ("leeks",), rating=1, votes=9, rated_source=True)], "rated")
    page.goto("/?q=leeks&collection=rated&diet=vegan&exclude=nuts")
    chips, first = page.locator(".rs-chip"), page.locator(".rs-card h3").first
    expect(chips).to_have_text(["vegan×", "no nuts×", "rated 3 or more by at least 5 people×"])
    expect(page.get_by_label("Leave out")).to_have_value("nuts")
    expect(first).to_contain_text("Bean stew")
    page.get_by_label("Remove: no nuts").click()
    expect(page.get_by_label("Leave out")).to_have_value("")
    choose(page, "Rating", "Any")
    expect(first).to_have_text("Leek pie")
    expect(page).to_have_url(re.compile(r"\?q=leeks&collection=rated&diet=vegan&rating=0&votes=5"))

    choose(page, "Collection", "Starter cookbook")
    expect(chips).to_have_text(["vegan×"])
    expect(page.get_by_label("Fewest ratings")).to_be_hidden()


def test_markup_stays_text_and_a_bad_link_is_explained(page):
    Collection.build([Recipe(f"Soup {MARKUP}", (MARKUP,), steps=(MARKUP,), url="javascript:alert(4)")], "odd")
    page.goto("/?q=soup&model=someone/model")
    expect(page.locator("#results [role=alert]")).to_contain_text("unknown model")
    page.get_by_label("Search recipes").fill(f"Soup {MARKUP}")
    page.get_by_role("button", name="Search", exact=True).click()
    expect(page.locator(".rs-card h3")).to_have_text(f"Soup {MARKUP}")
    page.get_by_text("More like this").click()
    expect(page.locator("#results h2")).to_have_text("No recipe fits")
    assert page.locator("#results img, #results script, #results a[href^=javascript]").count() == 0
