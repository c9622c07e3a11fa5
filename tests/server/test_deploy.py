import os
import subprocess
import sys
from importlib.metadata import PathDistribution
from pathlib import Path
from types import SimpleNamespace

import huggingface_hub
import pytest
from packaging.requirements import Requirement

from recipe_search.collection.collection import Collection
from recipe_search.errors import RecipeSearchError
from recipe_search.models.hub import BASE_REVISION
from recipe_search.recipe import Recipe
from recipe_search.server import deploy

ROOT = Path(__file__).parents[2]


def build(name, url):
    Collection.build([Recipe("Leek soup", ("2 leeks",), url=url)], name)


@pytest.fixture
def hub(monkeypatch):
    """A stand-in for the Hub's client, which keeps the names of the files that it is sent."""

    def upload_folder(folder_path, **_):
        hub.files = {str(path.relative_to(folder_path)) for path in Path(folder_path).rglob("*")}

    hub = SimpleNamespace(
        files=None,
        private=False,
        create_repo=lambda space, **_: f"https://hub.invalid/{space}",
        space_info=lambda _: hub,
        upload_folder=upload_folder,
    )
    monkeypatch.setattr(huggingface_hub, "HfApi", lambda: hub)
    monkeypatch.setattr(huggingface_hub, "get_token", lambda: "stand-in")
    return hub


def test_the_front_matter_agrees_with_the_requirements():
    settings = deploy.front_matter((ROOT / "README.md").read_text(encoding="utf-8"))
    lines = [line.partition("#")[0].strip() for line in (ROOT / "requirements.txt").read_text().splitlines()]
    # Parsing refuses `.`, `-e` and `-r`, which fail on a Space since the code is not there yet.
    needed = {requirement.name: requirement for requirement in map(Requirement, filter(None, lines))}
    assert settings["sdk"] == "gradio"
    assert str(needed["gradio"].specifier) == f"=={settings['sdk_version']}"
    assert "pydantic" not in needed or "==" not in str(needed["pydantic"].specifier)
    assert settings["python_version"] == "3.12"
    assert (ROOT / settings["app_file"]).is_file()
    assert len(settings["short_description"]) <= 60


def test_a_staged_folder_searches_its_collection_by_itself(tmp_path):
    build("wiki", "https://en.wikibooks.org/wiki/Cookbook:Leek_Soup")
    build("secret", "")
    deploy.stage(space := tmp_path / "space", "me/recipes", "wiki")
    readme = (space / "README.md").read_text(encoding="utf-8")
    assert "CC BY-SA 4.0" in readme
    assert any(BASE_REVISION in line for line in deploy.front_matter(readme)["preload_from_hub"])
    assert [path.name for path in (space / "home" / "collections").iterdir()] == ["wiki"]
    assert not list(space.rglob("*.pyc"))
    search = subprocess.run(
        [sys.executable, "-m", "recipe_search", "search", "leeks"],
        cwd=space,
        env=os.environ | {"RECIPE_SEARCH_HOME": "home"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "Leek soup" in search.stdout
    assert "Rebuilding" not in search.stderr


def test_an_installed_wheel_stages_from_its_metadata(tmp_path, monkeypatch):
    package, record = tmp_path / "recipe_search", tmp_path / "recipe_search-1.dist-info"
    needs = "Requires-Dist: gradio==6\nRequires-Dist: pytest; extra == 'dev'\n"
    for path, text in {
        package / "assets" / "icon.svg": "",
        record / "METADATA": f"Name: recipe-search\n{needs}\n---\nsdk: gradio\n---\n\n# Title\n",
        record / "licenses" / "LICENSE": "MIT",
    }.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    monkeypatch.setattr(deploy, "_PACKAGE", package)
    monkeypatch.setattr(deploy, "ASSETS", package / "assets")
    monkeypatch.setattr(deploy.metadata, "distribution", lambda _: PathDistribution(record))
    deploy.stage(space := tmp_path / "space", "me/recipes")
    assert (space / "requirements.txt").read_text() == "gradio==6\n"
    assert deploy.front_matter((space / "README.md").read_text())["sdk"] == "gradio"
    assert (space / "recipe_search" / "assets" / "icon.svg").exists()


def test_food_com_goes_only_to_a_space_that_is_private(hub):
    build("renamed", "https://www.food.com/recipe/leek-soup-1")
    with pytest.raises(RecipeSearchError, match="not ours to republish"):
        deploy.publish("me/recipes", "renamed")
    with pytest.raises(RecipeSearchError, match="exists and is public"):
        deploy.publish("me/recipes", "renamed", private=True)
    assert hub.files is None
    hub.private = True
    assert deploy.publish("me/recipes", "renamed", private=True).endswith("me/recipes")
    assert {"app.py", "requirements.txt", "home/collections/renamed", "assets/cookbook"} <= hub.files


def test_a_missing_login_and_a_refusal_are_explained(hub, monkeypatch):
    def refuse(*_, **__):
        error = OSError()
        error.response = SimpleNamespace(status_code=402)
        raise error

    hub.create_repo = refuse
    with pytest.raises(RecipeSearchError, match="your plan"):
        deploy.publish("me/recipes")
    monkeypatch.setattr(huggingface_hub, "get_token", lambda: None)
    with pytest.raises(RecipeSearchError, match="hf auth login"):
        deploy.publish("me/recipes")


def test_staging_overwrites_nothing_and_checks_the_name(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(RecipeSearchError, match="not an empty folder"):
        deploy.stage(tmp_path, "me/recipes")
    with pytest.raises(RecipeSearchError, match="OWNER/SPACE"):
        deploy.stage(tmp_path / "new", "recipes")
