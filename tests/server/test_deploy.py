import json
from functools import partial

import huggingface_hub
import pytest

from recipe_search import Collection, Recipe, RecipeSearchError
from recipe_search.server import deploy


class Hub:
    """As much of the Hub as its real client needs. It keeps the names of the files that it is offered."""

    def __init__(self):
        self.url, self.created, self.files, self.refusals = "", None, set(), {}
        self.space = {"id": "me/recipes", "visibility": "public"}

    def answer(self, path, body):
        if refusals := [refusal for route, refusal in self.refusals.items() if route in path]:
            return refusals[0]
        address = f"{self.url}/spaces/me/recipes"
        if path.endswith("/repos/create"):
            self.created = json.loads(body)
            return 200, {"url": address}
        if "/preupload/" in path:
            files = json.loads(body)["files"]
            self.files |= {file["path"] for file in files}
            modes = [{"uploadMode": "regular", "shouldIgnore": file["size"] > 1000} | file for file in files]
            return 200, {"files": modes}
        if "/commit/" in path:
            return 200, {"commitUrl": f"{address}/commit/1", "commitOid": "1"}
        return 200, [] if "/tree/" in path else self.space


@pytest.fixture
def hub(monkeypatch, stand_in):
    hub = Hub()
    hub.url = stand_in(hub.answer)
    monkeypatch.setattr(huggingface_hub, "HfApi", partial(huggingface_hub.HfApi, endpoint=hub.url))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_DISABLE_XET", True)
    monkeypatch.setenv("HF_TOKEN", "stand-in")
    return hub


def test_food_com_goes_only_to_a_space_that_is_private(hub):
    Collection.build([Recipe("Leek soup", ("2 leeks",), url="https://www.food.com/recipe/soup-1")], "renamed")
    with pytest.raises(RecipeSearchError, match="not ours to republish"):
        deploy.publish("me/recipes", "renamed")
    for visibility in ("public", "protected", None):
        hub.space |= {"visibility": visibility, "private": visibility != "public"}
        with pytest.raises(RecipeSearchError, match=f"exists and is {visibility or 'not known'}"):
            deploy.publish("me/recipes", "renamed", private=True)
    assert not hub.files
    hub.space["visibility"] = "private"
    assert deploy.publish("me/recipes", "renamed", private=True).endswith("me/recipes")
    assert hub.created["visibility"] == "private"
    assert {"app.py", "requirements.txt", "home/default", "assets/icon.svg"} <= hub.files


def test_zerogpu_is_asked_for_and_not_deployed_to_by_mistake(hub):
    hub.space["runtime"] = {"stage": "RUNNING", "hardware": {"requested": "zero-a10g"}}
    with pytest.raises(RecipeSearchError, match="Add --zerogpu"):
        deploy.publish("me/recipes")
    assert not hub.files
    deploy.publish("me/recipes", zerogpu=True)
    assert hub.created["hardware"] == "zero-a10g"


def test_the_size_is_checked_before_anything_is_made(hub, monkeypatch):
    monkeypatch.setattr(deploy, "SPACE_BYTES", 10**6)
    with pytest.raises(RecipeSearchError, match=r"would take \d+ MB, and the Hub gives one 1 MB"):
        deploy.publish("me/recipes")
    assert hub.created is None
    deploy.publish("me/recipes", any_size=True)
    assert hub.files


@pytest.mark.parametrize(
    ("route", "status", "said", "remedy"),
    [
        ("/api/", 402, "Subscribe first", "--zerogpu"),
        ("/commit/", 403, "Storage limit reached", "too large"),
    ],
)
def test_the_hubs_message_is_passed_on(hub, route, status, said, remedy):
    hub.refusals[route] = status, {"error": said}
    with pytest.raises(RecipeSearchError, match=f"{remedy}.* The Hub said: {said}"):
        deploy.publish("me/recipes")


def test_a_missing_login_is_explained(hub, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "get_token", lambda: None)
    with pytest.raises(RecipeSearchError, match="hf auth login"):
        deploy.publish("me/recipes")
