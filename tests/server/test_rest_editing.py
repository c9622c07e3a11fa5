import httpx
import pytest

from recipe_search import Collection, Recipe
from recipe_search.ui.server import launch

SOUPS = "v1/collections/soups/recipes"
STEW = {"name": "Quince stew", "ingredients": ["2 quinces", "1 onion"]}


@pytest.fixture(scope="module")
def writable(free_port):
    """Launch an app that can write, with a login or without, and give a client for it."""
    apps = {}

    def client(auth=None):
        if auth not in apps:
            apps[auth] = launch(port=free_port(), share=False, writable=True, auth=auth and ":".join(auth))
        return httpx.Client(base_url=apps[auth].local_url, auth=auth, timeout=60)

    yield client
    for app in apps.values():
        app.close(verbose=False)


@pytest.fixture(autouse=True)
def stored(home, soups):
    return Collection.build(soups, "soups")


def test_a_recipe_is_stored_found_changed_and_deleted(writable):
    rest, stew = writable(), f"{SOUPS}/winter/stew 1"
    made = rest.put(stew, json=STEW)
    assert (made.status_code, made.json()["id"]) == (201, "winter/stew 1")
    assert rest.get("v1/search?q=quince stew&k=1").json()["hits"][0]["id"] == "winter/stew 1"
    changed = made.json() | {"minutes": 50}
    assert rest.put(stew, json=changed).status_code == 200
    assert rest.get(stew).json() == changed == Collection.open("soups").get("winter/stew 1").to_dict()
    assert rest.delete(stew).json()["deleted"] == ["winter/stew 1"]
    assert (rest.get(stew).status_code, rest.delete(stew).status_code) == (404, 404)
    assert "Quince" not in rest.get("v1/search?q=quince stew").json()["hits"][0]["name"]


@pytest.mark.parametrize(
    "body", [{"recipe": STEW}, {"text": "Quince stew\n\nIngredients\n2 quinces\n1 onion"}]
)
def test_the_body_may_be_as_for_any_question(writable, body):
    assert writable().put(f"{SOUPS}/stew", json=body).json().items() >= STEW.items()


def test_what_could_not_be_read_is_reported(writable):
    answer = writable().put(f"{SOUPS}/stew", json={"ingredients": ["2 quinces"]}).json()
    assert "no name" in answer["warnings"][0]


def test_an_edit_from_elsewhere_reaches_the_next_request(writable, stored):
    assert writable().get(f"{SOUPS}/stew").status_code == 404
    stored.add(Recipe("Stew", ("2 quinces",), id="stew"))
    assert writable().get(f"{SOUPS}/stew").json()["name"] == "Stew"


@pytest.mark.parametrize(
    ("route", "body", "status", "message"),
    [
        (f"{SOUPS}/leek", {"recipe": STEW, "force": True}, 400, '"force"'),
        (f"{SOUPS}/leek?force=1", STEW, 400, '"force"'),
        (f"{SOUPS}/leek", STEW | {"id": "ham"}, 400, 'another "id"'),
        (f"{SOUPS}/leek", {"name": "Air"}, 400, "ingredients"),
        (f"{SOUPS}/leek", {"text": "Hello there."}, 400, "ingredient"),
        (f"{SOUPS}/leek", {"recipes": [STEW, STEW | {"name": "Pie"}]}, 400, "one at a time"),
        (f"{SOUPS}/", STEW, 400, "id"),
        ("v1/collections/sops/recipes/leek", STEW, 404, "no collection called"),
        ("v1/collections/starter/recipes/leek", STEW, 403, "cannot be changed"),
    ],
)
def test_a_mistake_changes_nothing(writable, stored, route, body, status, message):
    refusal = writable().put(route, json=body)
    assert refusal.status_code == status
    assert message in refusal.json()["error"]
    assert stored.is_current()


@pytest.mark.parametrize(
    ("auth", "headers"),
    [
        (None, {"Origin": "https://site.test"}),
        (None, {"Origin": "http://localhost:3000", "Sec-Fetch-Site": "same-site"}),
        (None, {"Host": "site.test", "Origin": "http://site.test", "Sec-Fetch-Site": "same-origin"}),
        (None, {"X-Forwarded-For": "192.0.2.1"}),
        (("cook", "secret"), {"Host": "recipes.test", "Origin": "https://site.test"}),
    ],
)
def test_no_other_site_can_write(writable, stored, auth, headers):
    for method in ("PUT", "DELETE"):
        assert writable(auth).request(method, f"{SOUPS}/leek", json=STEW, headers=headers).status_code == 403
    assert stored.is_current()


def test_a_login_lets_others_write(writable):
    rest, proxied = writable(("cook", "secret")), {"Host": "recipes.test", "X-Forwarded-For": "192.0.2.1"}
    assert rest.delete(f"{SOUPS}/leek", headers=proxied, auth=None).status_code == 401
    assert rest.delete(f"{SOUPS}/leek", headers=proxied).status_code == 200


def test_an_app_is_read_only_by_default(app_url):
    assert httpx.get(f"{app_url}{SOUPS}/leek").json()["name"] == "Leek Soup"
    for method in ("PUT", "DELETE"):
        refusal = httpx.request(method, f"{app_url}{SOUPS}/leek", json=STEW)
        assert refusal.status_code == 403
        assert "--writable" in refusal.json()["error"]
