"""The real Kaggle and Hugging Face clients, pointed at a stand-in on loopback."""

import json
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from recipe_search.errors import RecipeSearchError
from recipe_search.sources import download

PAGE = {
    "title": "Leek Soup",
    "url": "https://example.org/wiki/Cookbook:Leek_Soup",
    "infobox": {
        "category": "/w/index.php?title=Category:Soup_recipes&action=edit&redlink=1",
        "servings": "4",
        "time": "Prep: 20 minutesCooking: 40 minutes",
        "difficulty": 2,
    },
    "text_lines": [
        {"text": "A warm bowl.", "line_type": "p", "section": None},
        {"text": "2 leeks", "line_type": "ul", "section": "Ingredients"},
        {"text": "1 slice bread", "line_type": "ul", "section": "Croutons"},
        {"text": "Pan", "line_type": "ul", "section": "Equipment"},
        {"text": "Simmer.", "line_type": "ol", "section": "Procedure"},
        {"text": "Try ham.", "line_type": "ul", "section": "Notes, tips, and variations"},
    ],
}
FILES = {
    "RAW_recipes.csv": "name,id,nutrition,n_steps,ingredients\ntoast,7,[90.0],1,['bread']\n",
    "RAW_interactions.csv": "recipe_id,rating\n7,5\n7,4\n",
    "recipes_parsed.mini.json": json.dumps([{"recipe_data": PAGE}]),
}


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.answer(FILES[asked["fileName"]] if "fileName" in asked else '{"currentVersionNumber": 2}')

    def do_GET(self):
        self.answer(FILES.get(self.path.rpartition("/")[2], ""))

    def do_HEAD(self):
        self.do_GET()

    def answer(self, text):
        self.send_response(self.server.status)
        self.send_header("Content-Length", str(len(text.encode())))
        self.send_header("ETag", '"1"')
        self.send_header("X-Repo-Commit", self.path.partition("/resolve/")[2][:40])
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(text.encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def host(monkeypatch, tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), StandIn)
    server.status = 200
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"

    look_up = socket.getaddrinfo

    def only_the_stand_in(name, port, *args, **kwargs):
        if (name, port) != server.server_address:
            pytest.fail(f"{name}:{port} is not the stand-in")
        return look_up(name, port, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", only_the_stand_in)
    monkeypatch.setenv("no_proxy", "*")
    for variable in ("HOME", "KAGGLE_CONFIG_DIR", "KAGGLEHUB_CACHE"):
        monkeypatch.setenv(variable, str(tmp_path))
    for variable in ("KAGGLE_API_TOKEN", "KAGGLE_USERNAME", "KAGGLE_KEY", "KAGGLE_API_ENVIRONMENT"):
        monkeypatch.delenv(variable, raising=False)

    from huggingface_hub import constants
    from kagglesdk import kaggle_env

    monkeypatch.setitem(kaggle_env._env_to_endpoint, kaggle_env.KaggleEnv.PROD, address)
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    yield server
    switch_off(server)


def fetch(name):
    return [recipe for recipe, _ in download.fetch(name)]


def switch_off(server):
    server.shutdown()
    server.server_close()


def test_foodcom(host, capsys):
    (recipe,) = fetch("foodcom")
    assert (recipe.name, recipe.rating, recipe.votes, recipe.calories) == ("toast", 4.5, 2, 90)
    assert capsys.readouterr().out == ""
    switch_off(host)
    assert fetch("foodcom") == [recipe]


def test_wikibooks_keeps_its_credit_and_is_cached(host, one):
    (recipe,) = fetch("wikibooks")
    assert (recipe.ingredients, recipe.steps) == (("2 leeks", "1 slice bread"), ("Simmer.",))
    assert (recipe.tags, recipe.minutes, recipe.url) == (("Soup",), 60, PAGE["url"])
    assert "Try ham." in recipe.notes and "CC BY-SA 4.0" in recipe.notes
    assert one("by-hand.json", FILES["recipes_parsed.mini.json"]) == recipe
    switch_off(host)
    assert fetch("wikibooks") == [recipe]


@pytest.mark.parametrize("name", ["foodcom", "wikibooks"])
def test_offline_fails_at_once_and_says_how_to_do_it_by_hand(host, name):
    switch_off(host)
    started = time.monotonic()
    with pytest.raises(
        RecipeSearchError, match=rf"cannot be reached.*by hand.*recipe-search index .* --name {name}$"
    ):
        fetch(name)
    assert time.monotonic() - started < 5


@pytest.mark.parametrize("name", ["foodcom", "wikibooks"])
def test_a_refusal_by_the_host(host, name):
    host.status = 403
    with pytest.raises(RecipeSearchError, match=r"could not be downloaded.*by hand"):
        fetch(name)


def test_an_unknown_data_set():
    with pytest.raises(RecipeSearchError, match="foodcom or wikibooks"):
        fetch("cookbook")
