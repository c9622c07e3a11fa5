"""Links, against a stand-in on loopback. The resolver is a fake, and no other socket can be opened."""

import gzip
import json
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import safehttpx

from recipe_search.errors import RecipeSearchError
from recipe_search.sources import links
from recipe_search.sources.read import read_batch, read_recipes

SOUP = {"@type": "Recipe", "name": "Żurek", "recipeIngredient": ["rye", "sausage"]}
PAGE = f'<script type="application/ld+json">{json.dumps(SOUP, ensure_ascii=False)}</script>'
PRIVATE = ["10.0.0.5", "192.168.1.1", "172.16.0.1", "169.254.0.9", "100.64.0.1", "::1", "::ffff:10.0.0.5"]


class StandIn(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        with suppress(ConnectionError):
            if self.path.startswith("/to/"):
                self.answer(302, b"", Location=self.path.removeprefix("/to/"))
            elif self.path == "/loop":
                self.answer(302, b"", Location="/loop")
            elif self.path == "/large":
                self.answer(200, gzip.compress(b" " * 100_000), Content_Encoding="gzip")
            elif self.path == "/slow":
                self.answer(200, b"")
                for _ in range(40):
                    self.wfile.write(b" ")
                    time.sleep(0.05)
            elif self.path == "/soup":
                self.answer(200, PAGE.encode("iso-8859-2"), Content_Type="text/html; charset=iso-8859-2")
            else:
                self.answer(404, b"")

    def answer(self, status, body, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture
def site(monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), StandIn)
    server.asked, server.hosts = [], {"site.test": "127.0.0.1"}
    server.link = f"http://site.test:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    connect = socket.socket.connect

    def resolve(host, port, *args, **kwargs):
        if host not in server.hosts:
            raise socket.gaierror("unknown")
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (server.hosts[host], port or 0))]

    def only_the_stand_in(self, address):
        assert tuple(address) == server.server_address
        return connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(socket.socket, "connect", only_the_stand_in)
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def public(site, monkeypatch):
    """The stand-in, passing for a public site."""
    is_public = safehttpx.is_public_ip
    monkeypatch.setattr(
        safehttpx, "is_public_ip", lambda address: address == "127.0.0.1" or is_public(address)
    )
    return site


def test_a_link_is_read_like_its_saved_page(public):
    link = f"{public.link}/to//soup"
    (recipe,) = read_recipes(link, links=True)
    assert (recipe.name, recipe.ingredients, recipe.url) == ("Żurek", ("rye", "sausage"), link)
    assert read_batch(f"{link}\n".encode(), links=True).recipes == [recipe]


def test_nothing_is_fetched_unless_asked(public, write):
    link = f"{public.link}/soup"
    with pytest.raises(RecipeSearchError, match="not opened"):
        read_recipes(link)
    assert not read_batch(link.encode()).recipes
    assert not read_batch(write("a.json", {"text": link}), write("a.txt", link), links=True).recipes
    assert public.asked == []


def test_loopback_is_refused(site):
    with pytest.raises(RecipeSearchError, match="private address"):
        read_recipes(f"{site.link}/soup", links=True)
    assert site.asked == []


@pytest.mark.parametrize("address", PRIVATE)
def test_a_private_address_is_refused_also_after_a_redirect(public, address):
    public.hosts["inner.test"] = address
    for link in ("http://inner.test/", f"{public.link}/to/http://inner.test/"):
        with pytest.raises(RecipeSearchError, match="private address"):
            read_recipes(link, links=True)


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/gone", "answered 404"),
        ("/loop", "limit of 10 redirects"),
        ("/large", "limit of 50000 bytes"),
        ("/slow", "limit of 1 seconds"),
        ("/to/ftp://site.test/", "http"),
        ("/to/http://unknown.test/", "cannot be reached"),
    ],
)
def test_a_failure_names_its_cause(public, monkeypatch, path, cause):
    monkeypatch.setattr(links, "PAGE_BYTES", 50_000)
    monkeypatch.setattr(links, "LINK_SECONDS", 1 if path == "/slow" else 20)
    with pytest.raises(RecipeSearchError, match=f"{cause}.*Save the page"):
        read_recipes(public.link + path, links=True)
