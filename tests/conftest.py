import os
from pathlib import Path

import pytest

from recipe_search import Collection, RecipeSearchError
from recipe_search.hub import BASE, BASE_REVISION, model_folder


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
    return Collection.open("starter")


@pytest.fixture(scope="session")
def base_model():
    """The shipped models' base, fetched once."""
    try:
        return model_folder(BASE, BASE_REVISION)
    except RecipeSearchError as error:
        pytest.skip(str(error))
