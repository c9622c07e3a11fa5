import os
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets an empty data folder of its own."""
    folder = tmp_path / "home"
    monkeypatch.setenv("RECIPE_SEARCH_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def real_data():
    folder = os.environ.get("RECIPE_SEARCH_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("RECIPE_SEARCH_TEST_DATA does not name a folder of real recipes")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def starter():
    from recipe_search.search.collection import Collection

    return Collection.open("starter")
