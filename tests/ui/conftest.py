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
    playwright.expect.set_options(timeout=90_000)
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
    """A blank tab. A dialog, a script's error or an outside request fails the test."""
    tab, strays = context.new_page(), []
    tab.on("dialog", lambda dialog: (strays.append(f"dialog: {dialog.message}"), dialog.dismiss()))
    own = (app_url, "data:", "blob:")
    tab.on("request", lambda request: request.url.startswith(own) or strays.append(request.url))
    tab.on("pageerror", lambda error: strays.append(str(error)))
    yield tab
    tab.evaluate("localStorage.clear()")
    tab.close()
    assert not strays


@pytest.fixture
def settled(page):
    """Wait until every panel has its answer."""
    return lambda: page.wait_for_function("!document.querySelector('[aria-busy=true]')")
