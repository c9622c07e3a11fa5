import httpx
import pytest

from recipe_search import Collection, RecipeSearchError, limits
from recipe_search.server import access, endpoints
from recipe_search.server.endpoints import ABOUT_A_RECIPE, Endpoints
from recipe_search.sources.read import read_batch


@pytest.fixture(scope="module")
def rest(app_url):
    with httpx.Client(base_url=f"{app_url}v1", timeout=60) as client:
        yield client


def test_search_answers_as_the_library_does(rest):
    expected = Collection.open().search("soup", 3, diets=["vegan", "nut-free"], exclude=["leek"]).to_dict()
    for diets in ("diets=vegan&diets=nut-free", "diets=vegan,nut-free"):
        assert rest.get(f"/search?q=soup&k=3&{diets}&exclude=leek&max_minutes=").json() == expected


def test_search_sorts_and_pages_as_the_library_does(rest):
    expected = Collection.open().search("soup", 3, sort="time", offset=3).to_dict()
    assert len(expected["hits"]) == 3
    assert rest.get("/search?q=soup&k=3&sort=time&offset=3").json() == expected


def test_health_and_the_collections(rest, soups):
    Collection.build(soups, "soups")
    assert rest.get("/health").json() == {"status": "ok"}
    listed = rest.get("/collections").json()
    assert (listed["default"], listed["collections"][0]) == ("soups", {"name": "soups", "recipes": 3})


@pytest.mark.parametrize(
    ("route", "body", "status", "message"),
    [
        ("/search?q=cake&exclud=nuts", None, 400, '"exclud". Choose from: q, k,'),
        ("/search?query=cake", None, 400, '"query"'),
        ("/search", None, 400, "q: Field required"),
        ("/search?q=cake&k=ten", None, 400, "k: Input should be a valid integer"),
        ("/search?q=cake&sort=price", None, 400, "relevance"),
        ("/search?q=cake&offset=-1", None, 400, "offset"),
        ("/search?q=cake&k=0", None, 400, "1 to 100"),
        ("/search?q=cake&k=1&k=2", None, 400, "Give it once"),
        ("/search?q=cake&min_rating=nan", None, 400, "min_rating"),
        pytest.param(f"/search?q=cake&max_minutes={10**400}", None, 400, "too large", id="huge number"),
        pytest.param(f"/search?q=cake&exclude={'nuts,' * 2000}", None, 400, "at most", id="long list"),
        ("/search?q=cake&diets=vegn,xyzzy", None, 400, "diet"),
        ("/search?q=cake&collection=../x", None, 404, "no collection called"),
        ("/health?verbose=1", None, 400, '"verbose"'),
        ("/serch", None, 404, "/v1/docs"),
        ("/classify", None, 405, "no GET"),
        ("/classify", '{"text": "2 eggs", "strikt": true}', 400, '"strikt"'),
        ("/classify?strict=true", '{"text": "2 eggs"}', 400, "strict: "),
        ("/classify", "2 eggs", 400, "not JSON"),
        ("/classify", '{"text": "\\ud800"}', 400, "not JSON"),
        pytest.param("/classify", "[" * 10**5, 400, "not JSON", id="deep"),
        ("/classify", '["2 eggs"]', 400, "JSON object"),
        ("/classify", "{}", 400, "No recipe"),
        ("/classify", '{"text": 2}', 400, "text: Input should be a valid string"),
        ("/classify", '{"text": "2 eggs", "recipe": {}}', 400, "not both"),
        ("/classify", '{"recipe": {"name": "Air"}}', 400, "ingredients"),
        pytest.param("/classify", f'{{"text": "{"x" * limits.PASTE_CHARS}x"}}', 400, "characters", id="long"),
        pytest.param("/classify", "x" * 3 * limits.MB, 413, "2 MB", id="too large"),
    ],
)
def test_a_mistake_is_named(rest, route, body, status, message):
    answer = rest.get(route) if body is None else rest.post(route, content=body)
    assert (answer.status_code, list(answer.json())) == (status, ["error"])
    assert message in answer.json()["error"]


@pytest.mark.parametrize(("failure", "status"), [(RecipeSearchError, 400), (OSError, 500)])
def test_no_error_holds_a_path_of_the_servers(app_url, monkeypatch, home, failure, status):
    def fail(*_, **__):
        raise failure(f"{home / 'collections' / 'recipes.sqlite'} is damaged.")

    monkeypatch.setattr(Endpoints, "search", fail)
    answer = httpx.get(f"{app_url}v1/search?q=soup")
    assert answer.status_code == status
    assert home.parent.name not in answer.json()["error"]


@pytest.mark.parametrize(
    ("headers", "is_fetched"),
    [({}, True), ({"X-Forwarded-For": "192.0.2.1"}, False), ({"Origin": "https://site.test"}, False)],
)
def test_only_this_machine_may_give_a_link(rest, monkeypatch, headers, is_fetched):
    asked, page = [], read_batch(b'{"name": "Omelette", "ingredients": ["2 eggs"]}')
    monkeypatch.setattr(endpoints, "read_upload", lambda paths, links: (asked.extend(paths), page)[1])
    answer = rest.post("/check", json={"text": " https://site.test/omelette "}, headers=headers).json()
    assert asked == ["https://site.test/omelette"] * is_fetched
    assert answer["name"] == "Omelette" if is_fetched else "not turned links on" in answer["error"]


@pytest.mark.parametrize("fetch_links", [True, False])
def test_beyond_this_machine_the_hosts_switch_decides_about_links(fetch_links):
    assert access.may_fetch({"host": "localhost"}, is_private=False, fetch_links=fetch_links) is fetch_links


def test_every_route_is_described(rest):
    paths = rest.get("/openapi.json").json()["paths"]
    names = ("health", "collections", "search", "compare", *ABOUT_A_RECIPE, "collections/{name}/recipes/{id}")
    assert set(paths) == {f"/v1/{name}" for name in names}
    query = paths["/v1/search"]["get"]["parameters"][0]
    assert (query["name"], query["required"]) == ("q", True)
    assert "pancakes" in query["description"]


def test_the_description_page_needs_no_other_site(rest):
    page = rest.get("/", follow_redirects=True).text
    assert "/v1/static/swagger-ui-bundle.js" in page
    assert "https://" not in page
    assert rest.get("/static/swagger-ui-bundle.js").status_code == 200
