import json
import re
import socket
from pathlib import Path

import gradio
import httpx
import pytest
from gradio_client import Client

from recipe_search.errors import RecipeSearchError
from recipe_search.server import access, gate, queues
from recipe_search.server.endpoints import NAMES
from recipe_search.ui import server

LOGIN = ("cook", "sec:ret")


@pytest.fixture(scope="module")
def shared(free_port, tmp_path_factory):
    """An app with a login and MCP, shared through a stand-in for the tunnel."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RECIPE_SEARCH_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setattr(gradio.networking, "setup_tunnel", lambda **_: "https://stand-in.invalid")
        app = server.launch(port=free_port(), share=True, auth=":".join(LOGIN), mcp=True)
    yield app
    app.close(verbose=False)


def can_save(app):
    return any(listener.api_name == "save" for listener in app.fns.values())


def test_a_shared_app_has_its_link_and_cannot_save(shared):
    assert (shared.share_url, shared.server_name) == ("https://stand-in.invalid", "127.0.0.1")
    assert not can_save(shared)


@pytest.mark.parametrize(
    ("variables", "saves"),
    [
        ({}, True),
        ({"GRADIO_SERVER_NAME": "0.0.0.0"}, False),
        ({"GRADIO_SHARE": "True"}, False),
        ({"SPACE_ID": "me/recipes"}, False),
    ],
)
def test_gradios_variables_also_switch_saving_off(monkeypatch, variables, saves):
    def stop_before_listening(collections, can_save, **_):
        raise SystemExit(can_save)

    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(server, "build", stop_before_listening)
    with pytest.raises(SystemExit) as stopped:
        server.launch()
    assert stopped.value.code is saves


def test_every_route_but_the_login_page_needs_the_login(shared):
    with httpx.Client(base_url=shared.local_url) as visitor:
        routes = {re.sub("{.*?}", "x", path) for path in shared.app.openapi()["paths"]}
        routes |= {"/gradio_api/mcp/", "/gradio_api/mcp/schema", "/openapi.json", "/v1/health", "/v1/docs"}
        assert len(routes) > 40
        answered = {
            route
            for route in routes
            for method in ("GET", "POST")
            if visitor.request(method, route).status_code != 401
        }
        assert {route.split("/")[1] for route in answered} <= {
            "", "login", "assets", "static", "theme.css", "favicon.ico", "manifest.json", "robots.txt"
        }  # fmt: skip
        assert "Starter cookbook" not in visitor.get("/").text
        assert visitor.get("/config", auth=("cook", "wrong")).status_code == 401
        assert visitor.get("/config", auth=LOGIN).status_code == 200


def test_gradios_client_logs_in(shared):
    client = Client(shared.local_url, auth=LOGIN, verbose=False, analytics_enabled=False)
    assert client.predict("soup", api_name="/search")["hits"]
    client.close()


def test_the_endpoints_are_mcp_tools(shared):
    def call(method, **params):
        response = httpx.post(
            f"{shared.local_url}gradio_api/mcp/",
            json={"jsonrpc": "2.0", "id": 1, "method": method, "params": params},
            headers={"Accept": "application/json, text/event-stream"},
            auth=LOGIN,
            timeout=60,
        )
        return json.loads(response.text.rpartition("data: ")[2])["result"]

    tools = {tool["name"]: tool for tool in call("tools/list")["tools"]}
    assert set(tools) == set(NAMES)
    assert "pancakes without eggs" in tools["search"]["inputSchema"]["properties"]["query"]["description"]
    answer = call("tools/call", name="search", arguments={"query": "lentil soup", "k": 1})
    assert not answer["isError"]
    assert "Lentil" in json.loads(answer["content"][0]["text"])["hits"][0]["name"]
    recipe = {"name": "Toast", "ingredients": ["1 slice bread", "10 g butter"]}
    answer = call("tools/call", name="check", arguments={"recipe": recipe, "diets": ["vegan"]})
    assert json.loads(answer["content"][0]["text"])["diets"]["vegan"]["verdict"] == "breaks"
    misspelt = call("tools/call", name="search", arguments={"query": "cake", "exclud": ["nuts"]})
    assert misspelt["isError"]
    assert "exclud" in misspelt["content"][0]["text"]


def test_no_file_but_the_apps_own_is_served_or_fetched(app_url, tmp_path):
    (private := tmp_path / "private.txt").write_text("mine")
    own = f"{app_url}theme.css"
    for name in (private, Path(server.__file__), own):
        assert httpx.get(f"{app_url}gradio_api/file={name}").status_code == 403
    remote = {"data": [[{"path": own, "meta": {"_type": "gradio.FileData"}}]], "fn_index": 0}
    assert httpx.post(f"{app_url}gradio_api/queue/join", json=remote).status_code == 403


def test_the_queue_cannot_be_skipped(app_url):
    assert httpx.post(f"{app_url}gradio_api/run/search", json={"data": ["soup"]}).status_code == 404


@pytest.mark.parametrize(
    ("bound", "route", "status"),
    [
        ("BODY_BYTES", "queue/join", 413),
        ("UPLOAD_BYTES", "upload", 413),
        ("STORED_UPLOAD_BYTES", "upload", 507),
    ],
)
def test_requests_are_bounded(app_url, monkeypatch, bound, route, status):
    monkeypatch.setattr(gate, bound, 1000)
    assert httpx.post(f"{app_url}gradio_api/{route}", files={"files": b"x" * 2000}).status_code == status


@pytest.mark.parametrize(
    ("host", "is_local"),
    [("localhost:7860", True), ("[::1]:7860", True), ("127.0.0.1", True), ("site.test", False)],
)
def test_a_request_for_another_host_name_is_not_local(host, is_local):
    assert access.is_from_this_machine({"host": host}) is is_local


def test_a_share_link_that_cannot_be_made_stops_the_app(monkeypatch, free_port):
    def offline(**_):
        raise ValueError("no tunnel")

    monkeypatch.setattr(gradio.networking, "setup_tunnel", offline)
    with pytest.raises(RecipeSearchError, match="No share link could be made"):
        server.launch(port=free_port(), share=True)


def test_a_busy_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(RecipeSearchError, match="--port"):
        server.launch(port=busy.getsockname()[1], share=False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"auth": "cook"}, "name and a password"),
        ({"collection": "x"}, "no collection called"),
        ({"host": "0.0.0.0", "writable": True}, "Add --auth"),
        ({"share": True, "writable": True}, "Add --auth"),
    ],
)
def test_bad_options_are_refused_before_listening(options, message):
    with pytest.raises(RecipeSearchError, match=message):
        server.launch(**options)


@pytest.mark.parametrize(
    ("headers", "is_local"),
    [
        ({"origin": "http://localhost:7860", "sec-fetch-site": "same-origin"}, True),
        ({"origin": "http://localhost:7860"}, True),
        ({"origin": "http://localhost:3000"}, False),
        ({"origin": "null"}, False),
        ({"sec-fetch-site": "same-site"}, False),
        ({"x-forwarded-for": "192.0.2.1"}, False),
    ],
)
def test_another_sites_page_is_not_local(headers, is_local):
    assert access.is_from_this_machine({"host": "localhost:7860"} | headers) is is_local


@pytest.mark.parametrize("is_form", [True, False])
def test_wrong_passwords_are_limited_for_each_visitor(shared, is_form):
    def attempt(address, password):
        headers = {"X-Forwarded-For": address}
        if is_form:
            form = {"username": "cook", "password": password}
            return httpx.post(f"{shared.local_url}login", data=form, headers=headers)
        return httpx.get(f"{shared.local_url}v1/health", auth=("cook", password), headers=headers)

    guesser, other = f"192.0.2.{1 + is_form}", "192.0.2.9"
    assert {attempt(guesser, "wrong").status_code for _ in range(10)} == {400 if is_form else 401}
    refused = attempt(guesser, LOGIN[1])
    assert refused.status_code == 429
    assert 200 < int(refused.headers["Retry-After"]) <= 300
    assert {attempt(other, LOGIN[1]).status_code for _ in range(11)} == {200}


def test_a_full_queue_says_when_to_come_back(shared, monkeypatch):
    monkeypatch.setattr(shared._queue, "max_size", 0)
    busy = httpx.post(f"{shared.local_url}gradio_api/call/search", json={"data": ["soup"]}, auth=LOGIN)
    assert (busy.status_code, busy.headers["Retry-After"]) == (503, "2")


def test_sessions_are_bounded(shared):
    assert shared.state_holder.capacity == queues.SESSIONS
