import csv
from dataclasses import replace

import openpyxl
import pytest

from recipe_search.kitchen import classify as verdict
from recipe_search.recipe import Recipe
from recipe_search.sources.batch import Batch, Item
from recipe_search.ui.tabs import vegetarian

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect

RISOTTO = (
    "Risotto <img src=x onerror=alert(1)>\nIngredients\n300g rice\n1 litre chicken stock\n40 g butter\n"
    "Method\nStir well.\nMy nan swore by bacon, but I skip it."
)


@pytest.fixture(autouse=True)
def lexicon_alone(monkeypatch):
    monkeypatch.setattr(verdict, "load_classifier", lambda: "No model in this test.")


def test_a_paste_is_judged_marked_rewritten_and_opened(page, monkeypatch):
    monkeypatch.setattr(
        vegetarian, "classify", lambda *a, **named: replace(verdict.classify(*a, **named), probability=0.93)
    )
    page.goto("/")
    page.get_by_role("tab", name="Vegetarian").click()
    box, check, answer = page.locator("#paste textarea"), page.locator("#check"), page.locator("#verdict")
    check.click()
    expect(answer.get_by_role("alert")).to_contain_text("Paste a recipe")

    box.fill("200g spaghetti\n100g Parmesan")
    check.click()
    expect(answer.locator(".rs-verdict")).to_contain_text("but not vegan")
    expect(answer).to_contain_text("93%")
    page.locator("#strict input").check()
    expect(answer.locator("mark:not(.rs-fits)")).to_have_text(["Parmesan"])

    box.fill(RISOTTO)
    check.click()
    expect(answer.locator("h2")).to_have_text("Not vegetarian")
    expect(answer.locator("mark")).to_have_text(["rice", "chicken stock", "butter"])
    expect(answer.locator("mark.rs-breaks")).to_have_text(["chicken stock"])
    expect(answer.locator(".rs-allergens")).to_contain_text("Contains milk butter")
    expect(answer.locator("s")).to_have_text(["bacon"])
    expect(answer.locator("#set-aside")).to_contain_text("bacon")
    expect(answer).not_to_contain_text("93%")
    expect(page.locator("#alike article")).to_have_count(3)

    answer.get_by_role("button", name="Make it fit").click()
    expect(answer.locator("del")).to_have_text(["chicken"])
    expect(answer.locator("ins")).to_have_text(["vegetable"])
    answer.get_by_role("link", name="Open the rewritten recipe").click()
    expect(page.locator(".rs-view .rs-rewritten")).to_have_text(["1 litre vegetable stock"])
    page.go_back()
    expect(answer.locator("ins")).to_be_visible()
    page.go_forward()
    page.reload()
    expect(page.locator(".rs-view h2")).to_contain_text("Risotto")


def test_a_link_is_checked_in_place_of_a_paste(page, app_url, monkeypatch):
    def stand_in(links_given, *, links):
        assert (links_given, links) == ([f"{app_url}soup"], True)
        return Batch((Item(Recipe("Pea soup", ("300 g peas", "1 ham hock"))),))

    monkeypatch.setattr(vegetarian, "read_upload", stand_in)
    page.goto("/")
    page.get_by_role("tab", name="Vegetarian").click()
    page.locator("#paste textarea").fill(f" {app_url}soup\n")
    page.locator("#check").click()
    expect(page.locator("#verdict mark.rs-breaks")).to_have_text(["ham hock"])


def test_the_household_is_kept_and_used_by_search_and_check(page):
    page.goto("/?q=walnuts")
    household, cards = page.locator("#household"), page.locator("#hits")
    expect(cards).to_contain_text("walnuts")
    household.locator("summary").click()
    household.get_by_label("Foods to avoid").fill("walnuts")
    household.get_by_label("egg-free").check()
    household.get_by_role("button", name="Done").click()
    expect(page.locator(".rs-chip span")).to_have_text(["household: egg-free, no walnuts"])
    page.reload()
    expect(household.locator("summary span")).to_have_text("egg-free, no walnuts")
    expect(cards.locator("article").first).to_be_visible()
    expect(cards).not_to_contain_text("walnuts")
    assert "egg-free" not in page.url

    page.get_by_role("tab", name="Vegetarian").click()
    page.locator("#paste textarea").fill("2 apples\n50 g walnuts")
    page.locator("#check").click()
    expect(page.locator("#verdict .rs-needed")).to_contain_text("Does not fit: no walnuts")
    expect(page.locator("#verdict mark.rs-breaks")).to_have_text(["walnuts"])


def test_a_caterers_sheet(page, tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ("Dish", "Ingredients", "Cost"),
        ("+1 stew", "bacon", 4),
        ("Toast", "bread", 1),
        ("Odd", None, 2),
    ):
        book.active.append(row)
    puddings = book.create_sheet("Puddings")
    for row in (("Dish", "What is in it"), ("Jelly", "gelatine, sugar")):
        puddings.append(row)
    book.save(tmp_path / "menu.xlsx")

    page.goto("/")
    page.get_by_role("tab", name="Vegetarian").click()
    page.get_by_role("tab", name="Check a file").click()
    page.locator("#verdict-file input[type=file]").set_input_files(tmp_path / "menu.xlsx")
    sheet = page.locator("#sheet")
    for said in ("2 recipes checked", "sheet Puddings: not read", "Not checked: 1"):
        expect(sheet).to_contain_text(said)
    expect(sheet).not_to_contain_text("--")
    expect(sheet.locator("tbody tr").nth(1).get_by_title("Contains: bread")).to_be_visible()
    with page.expect_download() as download:
        page.locator("#verdict-table").click()
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["name"], row["row"], row["Gluten"], row["Cost"]) for row in rows[1:2]] == [
        ("Toast", "3", "contains", "1")
    ]

    page.get_by_role("tab", name="One recipe").click()
    page.get_by_role("button", name="Green curry").click()
    expect(page.locator(".rs-verdict")).to_be_visible()
    page.get_by_role("tab", name="Check a file").click()
    sheet.get_by_text("Choose other sheets or columns").click()
    sheet.get_by_label("Puddings").check()
    sheet.get_by_label("Its ingredients").select_option("What is in it")
    expect(sheet.locator("tbody tr", has_text="Jelly")).to_contain_text("Not vegetarian")
