import json

import pytest

from recipe_search.collection.collection import Collection, collection_names

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect

MARKUP = "<img src=x onerror=alert(1)>"


def test_an_upload_is_reported_searched_kept_private_and_saved(page, app_url):
    from gradio_client import Client

    rows = [{"name": f"Quince stew {MARKUP}", "ingredients": ["2 quinces"]}, {"name": MARKUP}]
    files = {f"{MARKUP}.jsonl": "\n".join(map(json.dumps, rows)), "empty.csv": ""}
    page.goto("/?q=pancakes")
    expect(page.locator(".rs-card").first).to_be_visible()
    page.get_by_role("tab", name="Your recipes").click()
    page.locator("#upload input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()]
    )
    report = page.locator("#upload-report")
    for said in ("1 recipe loaded", "Left out (2)", "row 2", "empty.csv", f"Quince stew {MARKUP}"):
        expect(report).to_contain_text(said)

    page.get_by_role("button", name="Search these recipes").click()
    expect(page.locator("#results h2")).to_have_text("Ideas for today from 1 recipe")
    page.get_by_label("Search recipes").fill("quince")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{app_url}?q=quince")
    expect(page.locator(".rs-card h3")).to_have_text(f"Quince stew {MARKUP}")
    assert page.locator("img[src=x]").count() == 0

    other = Client(app_url, verbose=False, analytics_enabled=False)
    assert "upload:" not in json.dumps(other.config)
    assert other.predict("quince", api_name="/search")["collection"] == "starter"
    other.close()
    assert collection_names() == ["starter"]

    page.get_by_role("tab", name="Your recipes").click()
    name, keep = page.get_by_label("Its name"), page.locator("#keep")

    def save_as(text):
        name.fill(text)
        name.press("Enter")

    page.set_extra_http_headers({"X-Forwarded-For": "127.0.0.1"})
    save_as("mine")
    expect(keep).to_contain_text("Only someone at the machine")
    page.set_extra_http_headers({})
    save_as("../mine")
    expect(keep).to_contain_text("cannot name a collection")
    save_as("Mum's recipes")
    expect(keep).to_contain_text("Saved 1 recipe in “Mum's recipes”.")
    expect(page.get_by_label("Collection", exact=True)).to_have_value("Mum's recipes")

    page.get_by_label("Or paste one recipe").fill("Toast\n1 slice bread\n10 g butter")
    page.get_by_role("button", name="Read this recipe").click()
    expect(report).to_contain_text("Toast")
    expect(keep).not_to_contain_text("Saved")
    keep.get_by_label("Collection to keep in").select_option("Mum's recipes")
    keep.get_by_role("button", name="Save").click()
    expect(keep).to_contain_text("Saved 1 recipe")
    expect(page.get_by_label("Collection", exact=True)).to_have_value("Mum's recipes")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    exported = [json.loads(line) for line in download.value.path().read_text(encoding="utf-8").splitlines()]
    assert exported == [recipe.to_dict() for recipe in Collection.open("Mum's recipes").recipes()]
    assert len(exported) == 2

    page.set_extra_http_headers({"X-Forwarded-For": "127.0.0.1"})
    page.get_by_label("Or paste one recipe").fill(app_url)
    page.get_by_role("button", name="Read this recipe").click()
    expect(report).to_contain_text("links are not opened here")
