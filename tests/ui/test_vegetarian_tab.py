import csv

import pytest

from recipe_search.kitchen import classify as verdict
from recipe_search.ui.tabs import vegetarian_page

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect


@pytest.fixture(autouse=True)
def lexicon_alone(monkeypatch):
    monkeypatch.setattr(verdict, "load_classifier", lambda: "No model in this test.")


def test_the_ingredient_is_marked_and_not_the_same_word_in_the_story():
    text = (
        "Toast\n\nI have always said that bacon is overrated, you know.\n\nIngredients\nbread\nbacon\nbutter"
    )
    html = vegetarian_page.answer(text, verdict.classify(text))
    assert 'bread\n<mark class="rs-not_vegetarian">bacon</mark>\nbutter' in html
    assert html.count("<mark") == 1


def test_pasting_a_recipe_and_checking_a_file(page, tmp_path):
    page.goto("/")
    page.get_by_role("tab", name="Vegetarian").click()
    box, check, answer = page.locator("#paste textarea"), page.locator("#check"), page.locator("#verdict")

    check.click()
    expect(answer.get_by_role("alert")).to_contain_text("Paste a recipe")

    box.fill("Risotto <img src=x onerror=alert(1)>\n300g arborio\n1 litre chicken stock\n2 beef tomatoes")
    check.click()
    expect(answer.get_by_role("heading")).to_have_text("Not vegetarian")
    expect(answer.locator("mark")).to_have_text(["chicken stock"])
    expect(answer).to_contain_text("Swap: use vegetable stock")
    expect(answer).to_contain_text("<img src=x")
    expect(page.locator("#alike article")).to_have_count(3)

    box.fill("200g spaghetti\n100g Parmesan")
    check.click()
    expect(answer.get_by_role("status")).to_contain_text("but not vegan")
    page.locator("#strict input").check()
    expect(answer.locator("mark")).to_have_text(["Parmesan"])

    recipes = tmp_path / "recipes.csv"
    recipes.write_text("name,ingredients\n=1+1,2 rashers bacon\nToast,1 slice bread\n")
    page.get_by_role("button", name="Check a file").click()
    page.locator("#verdict-file input[type=file]").set_input_files(recipes)
    expect(answer).to_contain_text("2 recipes checked")
    with page.expect_download() as download:
        page.locator("#verdict-table").click()
    rows = list(csv.reader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert [row[:2] for row in rows[1:]] == [["'=1+1", "not_vegetarian"], ["Toast", "vegetarian"]]
