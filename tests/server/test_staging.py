import os
import subprocess
import sys
from importlib.metadata import PathDistribution
from pathlib import Path

import httpx
import pytest
from packaging.requirements import Requirement

from recipe_search.collection.collection import Collection
from recipe_search.errors import RecipeSearchError
from recipe_search.models.hub import BASE_REVISION
from recipe_search.recipe import Recipe
from recipe_search.server import staging

ROOT = Path(__file__).parents[2]
# `spaces` uses these three, which torch's CPU build lacks.
AS_IF_WITH_CUDA = """
import runpy, torch
torch.version.cuda, torch._C._cuda_init, torch.cuda._is_in_bad_fork = "13.0", None, bool
runpy.run_path("app.py", run_name="__main__")
"""


def build(name, url):
    Collection.build([Recipe("Leek soup", ("2 leeks",), url=url)], name)


def test_the_front_matter_agrees_with_the_requirements():
    settings = staging.front_matter((ROOT / "README.md").read_text(encoding="utf-8"))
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
    staging.stage(space := tmp_path / "space", "me/recipes", "wiki")
    readme = (space / "README.md").read_text(encoding="utf-8")
    assert "CC BY-SA 4.0" in readme
    assert any(BASE_REVISION in line for line in staging.front_matter(readme)["preload_from_hub"])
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
    monkeypatch.setattr(staging, "_PACKAGE", package)
    monkeypatch.setattr(staging, "ASSETS", package / "assets")
    monkeypatch.setattr(staging.metadata, "distribution", lambda _: PathDistribution(record))
    staging.stage(space := tmp_path / "space", "me/recipes")
    assert (space / "requirements.txt").read_text() == "gradio==6\n"
    assert staging.front_matter((space / "README.md").read_text())["sdk"] == "gradio"
    assert (space / "recipe_search" / "assets" / "icon.svg").exists()


def test_staging_overwrites_nothing_and_checks_the_name(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(RecipeSearchError, match="not an empty folder"):
        staging.stage(tmp_path, "me/recipes")
    with pytest.raises(RecipeSearchError, match="OWNER/SPACE"):
        staging.stage(tmp_path / "new", "recipes")


def test_the_users_own_foods_go_with_their_collection(tmp_path, home):
    build("mine", "")
    (home / "lexicon.toml").write_text(text := '[sauce]\n"house sauce" = { contains = ["peanut"] }\n')
    staging.stage(space := tmp_path / "space", "me/recipes", "mine")
    assert (space / "home" / "lexicon.toml").read_text() == text


def test_a_zerogpu_space_reports_its_start_and_keeps_its_models_on_the_cpu(
    tmp_path, stand_in, free_port, base_model
):
    staging.stage(space := tmp_path / "space", "me/recipes", zerogpu=True)
    assert (
        staging.front_matter((space / "README.md").read_text(encoding="utf-8"))["python_version"] == "3.12.12"
    )
    needed = (space / "requirements.txt").read_text().splitlines()
    assert [line for line in needed if line.startswith(("torch", "spaces"))] == ["torch==2.11.0", "spaces"]

    asked, port = [], free_port()
    variables = {
        "SPACES_ZERO_GPU": "true",
        "SPACES_ZERO_DEVICE_API_URL": stand_in(lambda path, _: (asked.append(path), (200, {}))[1]),
        "GRADIO_SERVER_PORT": str(port),
    }
    command = [sys.executable, "-c", AS_IF_WITH_CUDA]
    with subprocess.Popen(
        command, cwd=space, env=os.environ | variables, stdout=subprocess.PIPE, text=True
    ) as app:
        try:
            assert any("is running at" in line for line in app.stdout)
            with httpx.Client(base_url=f"http://127.0.0.1:{port}/v1", timeout=300) as rest:
                assert len(rest.get("/compare?q=beef steak dinner").json()["runs"]) == 4
                assert rest.get("/search?q=soup&rerank=true").json()["hits"]
                assert (
                    rest.post("/classify", json={"text": "4 rashers bacon"}).json()["probability"] is not None
                )
        finally:
            app.terminate()
    assert asked == ["/startup-report"]
