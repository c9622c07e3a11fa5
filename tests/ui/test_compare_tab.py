import pytest

from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import Recipe
from recipe_search.search.compare import Column, Comparison
from recipe_search.search.results import Hit
from recipe_search.ui.tabs import compare as compare_tab
from recipe_search.ui.tabs import runs_report

MARKUP = "<img src=x onerror=alert(1)>"


def comparison(query, *_):
    def column(run, *names):
        hits = tuple(Hit(Recipe(name, ("rice",), id=name), 0.5) for name in names)
        return Column(run, MARKUP, 64, query, hits, tuple(f"text of {name}" for name in names))

    return Comparison(
        query, "starter", (column("run1", "Pie", MARKUP), column("run2", "Stew", "Pie")), (MARKUP,)
    )


def test_only_shared_recipes_are_marked_and_text_stays_text():
    html = compare_tab.show(comparison(MARKUP))
    assert html.count("rs-shared") == html.count("A · in 2 of 2") == 2
    assert "text of Stew" in html
    assert "<img" not in html


def test_the_shipped_report_has_losses_curves_and_intervals():
    html = runs_report.show()
    assert html.count('<figure class="chart">') == 5
    assert all(words in html for words in ("Validation loss", "nDCG@10", "BM25", "TF-IDF", "untuned base"))


def test_a_missing_report_is_explained(tmp_path):
    assert "evaluate runs" in runs_report.show(tmp_path / "runs.json")


def test_an_example_fills_the_columns_and_a_failure_is_explained(page, monkeypatch):
    expect = pytest.importorskip("playwright.sync_api").expect
    monkeypatch.setattr(compare_tab, "compare", comparison)
    page.goto("/")
    page.get_by_role("tab", name="Compare").click()
    page.get_by_role("button", name="beef steak dinner").click()
    expect(page.locator(".rs-run header code")).to_have_text(["beef steak dinner"] * 2)

    def offline(*_):
        raise RecipeSearchError("The Hub cannot be reached.")

    monkeypatch.setattr(compare_tab, "compare", offline)
    page.locator("#compare-go").click()
    expect(page.locator("#comparison")).to_contain_text("The Hub cannot be reached.")
