"""One client of a running app. It speaks bare HTTP, since a hundred share the server's cores."""

import json
import random
import secrets
from http.client import HTTPConnection
from string import ascii_lowercase
from typing import Any
from urllib.parse import urlencode

from urllib3 import encode_multipart_formdata

from recipe_search.collection.collection import starter_recipes
from recipe_search.server.messages import RETRY_SECONDS

_CALLS_A_SESSION = 5
_BUSY = "The server is busy"


class WrongAnswerError(Exception):
    """The app failed, or answered with something other than what this client asked for."""


class TurnedAwayError(Exception):
    """The app said clearly that it is busy."""

    def __init__(self, seconds: int = RETRY_SECONDS) -> None:
        self.seconds = seconds


class Visitor:
    """Each has an address of its own, as a proxy would report it, and now and then a new session."""

    def __init__(self, port: int, number: int, collection: str) -> None:
        self._http = HTTPConnection("127.0.0.1", port, timeout=600)
        self._address, self._collection = f"2001:db8:{number:x}::1", collection
        self._session, self._calls = "", 0
        self.listeners: dict[str, int] = {}

    def request(self, route: str, body: Any = None, kind: str = "application/json") -> str:
        """The text of a 200 answer. A body that is not bytes is sent as JSON."""
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Content-Type": kind, "X-Forwarded-For": self._address}
        self._http.request("GET" if body is None else "POST", route, data, headers)
        response = self._http.getresponse()
        text = response.read().decode()
        if response.status in (429, 503) and "Retry-After" in response.headers:
            raise TurnedAwayError(int(response.headers["Retry-After"]))
        if response.status != 200:
            raise WrongAnswerError(f"{route} gave {response.status}: {text[:400]}")
        return text

    def hang_up(self) -> None:
        """The server closes an idle connection, and the next request opens a new one."""
        self._http.close()

    def rest_search(self, query: str) -> Any:
        return self._get("search", q=query)

    def rest_rerank(self, query: str) -> Any:
        return self._get("search", q=query, rerank="true")["hits"][0]["id"]

    def rest_compare(self, query: str) -> Any:
        return {run: hits[0]["id"] for run, hits in self._get("compare", q=query)["runs"].items()}

    def rest_check(self, paste: str) -> Any:
        return self.request("/v1/check", {"text": paste})

    def api_search(self, query: str) -> Any:
        return self._call("search", query, 10, self._collection)

    def page_search(self, query: str) -> Any:
        return self._click("page_search", self._collection, "", link=urlencode({"q": query}))

    def page_check(self, paste: str) -> Any:
        return self._click("page_check", paste, False, self._collection)

    def page_upload(self, _text: str) -> Any:
        """Upload the starter cookbook and one recipe that nobody else has. True if a search finds it."""
        own = {"name": f"Stew {''.join(random.choices(ascii_lowercase, k=10))}", "ingredients": ["2 quinces"]}
        lines = "\n".join(map(json.dumps, [own, *(recipe.to_dict() for recipe in starter_recipes())]))
        [path] = json.loads(
            self.request("/gradio_api/upload", *encode_multipart_formdata({"files": ("mine.jsonl", lines)}))
        )
        file = {"path": path, "meta": {"_type": "gradio.FileData"}}
        key, report, *_ = self._call("upload", [file], "", "starter")
        if _BUSY in str(report):
            raise TurnedAwayError
        if not key:
            raise WrongAnswerError(f"An upload was not read: {str(report)[:400]}")
        return self._get("search", q=own["name"], collection=key)["hits"][0]["name"] == own["name"]

    def _get(self, name: str, **arguments: Any) -> Any:
        return json.loads(self.request(f"/v1/{name}?{urlencode(arguments)}"))

    def _click(self, name: str, *data: Any, **event: str) -> str:
        """The HTML that the page draws for a click."""
        turn = secrets.randbelow(10**9)
        drawn, *_ = self._call(name, *data, event=event | {"turn": turn})
        if _BUSY in str(drawn):
            raise TurnedAwayError
        if drawn["turn"] != turn or "html" not in drawn:
            raise WrongAnswerError(f"{name} gave {str(drawn)[:400]}")
        return str(drawn["html"])

    def _call(self, name: str, *data: Any, event: dict[str, Any] | None = None) -> list[Any]:
        if not self._calls % _CALLS_A_SESSION:
            self._session = secrets.token_hex(8)
        self._calls += 1
        call = {"fn_index": self.listeners[name], "session_hash": self._session}
        self.request("/gradio_api/queue/join", call | {"data": data, "event_data": event})
        stream = self.request(f"/gradio_api/queue/data?session_hash={self._session}")
        for line in stream.split("\n"):
            message = json.loads(line.removeprefix("data: ") or "{}")
            if message.get("msg") == "process_completed" and message["success"]:
                return list(message["output"]["data"])
        if _BUSY in stream:
            raise TurnedAwayError
        raise WrongAnswerError(f"{name} failed: {stream[-400:]}")
