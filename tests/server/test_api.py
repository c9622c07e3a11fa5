import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from gradio_client import Client
from gradio_client.exceptions import AppError

from recipe_search import limits
from recipe_search.collection.collection import Collection
from recipe_search.kitchen import classify as verdict
from recipe_search.kitchen.adapt import adapt
from recipe_search.kitchen.check import check
from recipe_search.kitchen.nutrition import nutrition
from recipe_search.kitchen.scale import scale
from recipe_search.recipe import Recipe
from recipe_search.server.endpoints import NAMES


@pytest.fixture(scope="module")
def client(app_url):
    client = Client(app_url, verbose=False, analytics_enabled=False)
    yield client
    client.close()


def test_only_the_documented_endpoints_are_public(client):
    assert set(client.view_api(return_format="dict")["named_endpoints"]) == {f"/{name}" for name in NAMES}


@pytest.mark.parametrize(
    ("ask", "flags"),
    [
        (check, {"diets": ["vegan"], "avoid": ["garlic"]}),
        (adapt, {"diets": ["vegetarian"]}),
        (nutrition, {}),
        (scale, {"servings": 4, "units": "us"}),
    ],
)
def test_a_recipe_gets_the_librarys_answer_by_every_way_in(client, app_url, ask, flags):
    lines = ("200 g spaghetti", "4 rashers bacon", "1 clove garlic")
    recipe, paste = Recipe("Carbonara", lines, servings="2"), "\n".join(("Carbonara", "Serves 2", *lines))
    for given, sent in ((paste, {"text": paste}), (recipe, {"recipe": recipe.to_dict()})):
        expected = json.loads(json.dumps(ask(given, **flags).to_dict()))
        assert client.predict(**sent, **flags, api_name=f"/{ask.__name__}") == expected
        assert httpx.post(f"{app_url}v1/{ask.__name__}", json=sent | flags).json() == expected


def test_search_answers_as_the_library_does(client):
    expected = Collection.open().search("lentil soup", 3, diets=["vegan"]).to_dict()
    assert client.predict("lentil soup", k=3, diets=["vegan"], api_name="/search") == expected


def test_classify_needs_only_the_text(client, monkeypatch):
    monkeypatch.setattr(verdict, "load_classifier", lambda: "No model in this test.")
    assert (
        client.predict("200 g spaghetti\n4 rashers bacon", api_name="/classify")["verdict"]
        == "not_vegetarian"
    )


@pytest.mark.parametrize(
    ("route", "body"), [("search", {"data": ["soup"]}), ("v2/search", {"query": "soup"})]
)
def test_curl_needs_only_the_text(app_url, route, body):
    address = f"{app_url}gradio_api/call/{route}"
    stream = httpx.get(f"{address}/{httpx.post(address, json=body).json()['event_id']}").text
    [answer] = json.loads(stream.rpartition("data: ")[2])
    assert (answer["query"], len(answer["hits"])) == ("soup", 10)


@pytest.mark.parametrize(
    ("endpoint", "arguments", "message"),
    [
        ("/search", {"query": "x" * (limits.QUERY_CHARS + 1)}, "Shorten it"),
        ("/search", {"query": ""}, "query is empty"),
        ("/search", {"query": ["soup"]}, "query: Input should be a valid string"),
        ("/search", {"query": "soup", "k": 10**6}, "1 to 100"),
        ("/search", {"query": "soup", "collection": "../x"}, "no collection called"),
        ("/search", {"query": "soup", "collection": "upload:guess"}, "no longer held"),
        ("/classify", {"text": "x" * (limits.PASTE_CHARS + 1)}, "characters"),
        ("/compare", {"query": "soup", "k": 0}, "1 to 100"),
    ],
)
def test_mistakes_are_explained(client, endpoint, arguments, message):
    with pytest.raises(AppError, match=message):
        client.predict(**arguments, api_name=endpoint)


def test_eight_callers_at_once_get_their_own_answers(client):
    queries = ["soup", "cake", "curry", "salad", "pasta", "bread", "tacos", "stew"]
    with ThreadPoolExecutor(8) as callers:
        answers = list(callers.map(lambda query: client.predict(query, api_name="/search"), queries))
    assert answers == [Collection.open().search(query).to_dict() for query in queries]


@pytest.mark.parametrize(
    ("route", "body", "message"),
    [("v2/search", {"query": "cake", "exclud": ["nuts"]}, "exclud"), ("compare", {"data": [0] * 4}, "only")],
)
def test_an_argument_too_many_is_refused(app_url, route, body, message):
    refusal = httpx.post(f"{app_url}gradio_api/call/{route}", json=body)
    assert refusal.status_code == 400
    assert message in refusal.json()["detail"]


def test_a_call_without_the_newer_arguments_still_joins_the_queue(app_url):
    numbers = {row["api_name"]: row["id"] for row in httpx.get(f"{app_url}config").json()["dependencies"]}
    data = ["soup", 2, "", None, None, None, None, None, False]
    call = {"data": data, "fn_index": numbers["search"], "session_hash": "older"}
    httpx.post(f"{app_url}gradio_api/queue/join", json=call).raise_for_status()
    assert '"hits"' in httpx.get(f"{app_url}gradio_api/queue/data?session_hash=older").text
