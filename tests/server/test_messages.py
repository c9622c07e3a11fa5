import pytest

from recipe_search.server.messages import without_paths


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("/srv/models/run5/run.json: it is missing.", "…/run.json: it is missing."),
        ("No room ([Errno 28] '/tmp/x/vectors.npy').", "No room ([Errno 28] '…/vectors.npy')."),
        (r"C:\Users\cook\recipes.sqlite is damaged.", "…/recipes.sqlite is damaged."),
        (r"\\server\share\recipes.sqlite is damaged.", "…/recipes.sqlite is damaged."),
    ],
)
def test_folders_are_left_out(message, shown):
    assert without_paths(message) == shown


def test_the_data_folder_may_have_spaces(monkeypatch):
    monkeypatch.setenv("RECIPE_SEARCH_HOME", "/Users/A Cook/Application Support/data")
    assert without_paths("/Users/A Cook/Application Support/data/x is damaged.") == "…/x is damaged."


def test_recipes_and_links_are_left_alone(monkeypatch):
    monkeypatch.setenv("RECIPE_SEARCH_HOME", "/data")
    message = (
        "“1/2 cup salt/pepper/oil” and 100g / 3oz, from https://site.test/data/soup/1 in soups/leek/a.md"
    )
    assert without_paths(message) == message
