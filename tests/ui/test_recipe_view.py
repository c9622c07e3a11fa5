import pytest
from starlette.datastructures import QueryParams

from recipe_search.collection.collection import Collection
from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import Passage, Recipe
from recipe_search.ui.needs import Needs
from recipe_search.ui.recipe.editing import corrected
from recipe_search.ui.recipe.view_link import View, pack, unpack

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect

SCONES = Recipe(
    "Scones",
    ("200 g plain flour", "50 g butter"),
    id="scones",
    steps=("Bake at 200°C.",),
    servings="4",
    rating=4.5,
    other_text=(Passage("2 rashers bacon", "linked", "Topping"),),
    extra=(("shelf", "B2"),),
)


def test_a_link_reopens_the_same_view_and_a_cut_one_is_explained():
    view = View("", "", pack(SCONES), 6, None, "us", Needs(("vegan",), ("figs",)), True)
    assert View.from_link(view.link) == view
    assert unpack(view.packed) == SCONES
    for damaged in (view.packed[:40], "é", pack(Recipe("x" * 500_000, ()))):
        with pytest.raises(RecipeSearchError, match="copy it again"):
            unpack(damaged)


def test_a_correction_changes_only_what_was_typed():
    drawn = QueryParams("name=Scones&time=&steps=Bake&extra-0=B2")
    after = corrected(SCONES, drawn, QueryParams("name=Scones&time=1+hr&steps=Bake&extra-0=C1"))
    assert after.to_dict() == SCONES.to_dict() | {"minutes": 60, "extra": {"shelf": "C1"}}
    with pytest.raises(RecipeSearchError, match="at least one ingredient"):
        corrected(SCONES, drawn, QueryParams("ingredients=+"))


def test_a_recipe_is_scaled_copied_printed_corrected_deleted_and_brought_back(page, context):
    collection = Collection.build([SCONES], "Mum's recipes")
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/?q=scones")
    page.get_by_role("link", name="Open: Scones").click()
    view, lines = page.locator("#recipe"), page.locator("#recipe .rs-recipe ul li")
    for said in ("shelf", "B2", "Nutrition, estimated", "Contains gluten", "2 rashers bacon"):
        expect(view).to_contain_text(said)
    view.get_by_role("button", name="More").dblclick()
    expect(lines).to_have_text(["300 g plain flour", "75 g butter"])
    view.get_by_label("US", exact=True).check()
    expect(view).to_contain_text("400°F")
    page.reload()
    view.get_by_role("button", name="Copy as text").click()
    expect(view.get_by_role("button", name="Copied")).to_be_visible()
    assert "Servings: 6" in page.evaluate("navigator.clipboard.readText()")
    page.emulate_media(media="print")
    expect(lines.first).to_be_visible()
    expect(page.locator(":is(#masthead, #tabs, button, input):visible")).to_have_count(0)
    page.emulate_media(media="screen")

    view.get_by_role("button", name="Edit").click()
    view.get_by_label("Ingredients").fill("200 g plain flour\n50 g lard")
    view.get_by_label("Total time").fill("soon")
    view.get_by_role("button", name="Save changes").click()
    expect(view.get_by_role("alert")).to_contain_text("not a time")
    view.get_by_label("Total time").fill("")
    view.get_by_role("button", name="Save changes").click()
    expect(lines).to_have_text(["200 g plain flour", "50 g lard"])
    saved = collection.latest().get("scones")

    page.set_extra_http_headers({"X-Forwarded-For": "127.0.0.1"})
    view.get_by_role("button", name="Delete").click()
    expect(view.get_by_role("alert")).to_contain_text("Only someone at the machine")
    page.set_extra_http_headers({})
    view.get_by_role("button", name="Delete").click()
    expect(view).to_contain_text("Deleted “Scones”")
    assert "scones" not in collection.latest()
    view.get_by_role("button", name="Undo").click()
    expect(view).to_contain_text("It is back")
    assert collection.latest().get("scones") == saved
    view.get_by_role("button", name="Back").click()
    expect(page.locator("#hits")).to_contain_text("50 g lard")
