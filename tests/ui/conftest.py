"""One app on loopback and one browser for all the tests of the page.

The app runs in this process, so it sees each test's own data folder and monkeypatches: build a
collection in the test, then open `?collection=NAME`.
"""

import shutil

import pytest


@pytest.fixture(scope="session")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("there is no chromium on PATH")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def context(browser, app_url):
    """Shared, so that Gradio's scripts are fetched and compiled once."""
    return browser.new_context(base_url=app_url, viewport={"width": 1280, "height": 900})


@pytest.fixture
def page(context, app_url):
    """A blank tab, for `page.goto("/?q=soup")`. A dialog or an outside request fails the test."""
    tab, strays = context.new_page(), []
    tab.on("dialog", lambda dialog: (strays.append(f"dialog: {dialog.message}"), dialog.dismiss()))
    own = (app_url, "data:", "blob:")
    tab.on("request", lambda request: request.url.startswith(own) or strays.append(request.url))
    yield tab
    tab.close()
    assert not strays
