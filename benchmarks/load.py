"""`python -m benchmarks.load`: eight clients search, alone and then beside a comparison and an upload.

The clients speak Gradio's HTTP protocol directly, since they share the server's cores and must be light.
"""

import itertools
import json
import secrets
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated, Any

import httpx
import numpy as np
import typer

from benchmarks.processes import COMMAND
from recipe_search.collection.collection import starter_recipes

QUERIES = (
    "beef steak dinner",
    "chicken italian pasta",
    "vegetarian salad healthy",
    "pancakes without eggs",
    "vegan curry under 40 minutes",
    "I have eggs, potatoes and onion",
    "gluten-free chocolate cake",
    "a hearty stew for the weekend",
)


class WrongAnswerError(Exception):
    """The app failed, or answered with something other than what this client asked for."""


class Visitor:
    """One client, with a session of its own."""

    def __init__(self, url: str) -> None:
        self._http = httpx.Client(base_url=url, timeout=600)
        self._session = secrets.token_hex(8)
        self._listeners = {
            row["api_name"]: row["id"] for row in self._http.get("/config").json()["dependencies"]
        }

    def call(self, name: str, *data: Any) -> list[Any]:
        request = {"data": data, "fn_index": self._listeners[name], "session_hash": self._session}
        self._http.post("/gradio_api/queue/join", json=request).raise_for_status()
        stream = self._http.get("/gradio_api/queue/data", params={"session_hash": self._session})
        for line in stream.raise_for_status().text.split("\n"):
            message = json.loads(line.removeprefix("data: ") or "{}")
            if message.get("msg") == "process_completed" and message["success"]:
                return list(message["output"]["data"])
        raise WrongAnswerError(f"{name} failed: {stream.text[-400:]}")

    def search(self, query: str, collection: str = "") -> list[str]:
        [answer] = self.call("search", query, 10, collection, None, None, None, None, None, False)
        return [hit["name"] for hit in answer["hits"]]

    def compare(self, query: str) -> None:
        if self.call("compare", query, 5, "")[0]["query"] != query:
            raise WrongAnswerError("A comparison was for another query.")

    def upload(self) -> None:
        """Upload the starter cookbook and one recipe that nobody else has, then find that one."""
        own = {"name": f"Stew {secrets.token_hex(4)}", "ingredients": ["2 quinces"]}
        lines = "\n".join(map(json.dumps, [own, *(recipe.to_dict() for recipe in starter_recipes())]))
        sent = self._http.post("/gradio_api/upload", files={"files": ("mine.jsonl", lines.encode())})
        files = [
            {"path": path, "meta": {"_type": "gradio.FileData"}} for path in sent.raise_for_status().json()
        ]
        *_, picker = self.call("upload", files, None, "starter")
        if self.search(str(own["name"]), picker["value"])[0] != own["name"]:
            raise WrongAnswerError("An upload did not hold its own recipe.")


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    def repeat(self, task: Callable[[str], None], offset: int, until: float) -> None:
        for query in itertools.islice(itertools.cycle(QUERIES), offset, None):
            if (started := time.perf_counter()) > until:
                return
            try:
                task(query)
                self.seconds.append(time.perf_counter() - started)
            except (WrongAnswerError, httpx.HTTPError) as error:
                self.errors.append(repr(error))

    def row(self, label: str, duration: float) -> str:
        p50, p99 = np.percentile(self.seconds or [np.nan], [50, 99]) * 1000
        done = len(self.seconds)
        return (
            f"| {label} | {done:,} | {done / duration:.1f} | {p50:,.0f} | {p99:,.0f} | {len(self.errors)} |"
        )


@contextmanager
def served(collection: str) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*COMMAND, "serve", "--collection", collection, "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
        try:
            if not any("is running at" in line for line in app.stdout or ()):
                raise SystemExit("The app did not start.")
            yield f"http://127.0.0.1:{port}"
        finally:
            app.terminate()


def main(
    collection: Annotated[str, typer.Option(help="The collection to serve.")] = "starter",
    clients: Annotated[int, typer.Option(min=1)] = 8,
    seconds: Annotated[float, typer.Option(min=1, help="The length of each phase.")] = 20,
) -> None:
    """Print throughput and latency as a Markdown table. Any error or mixed-up answer fails the run."""
    with served(collection) as url:
        searchers = [Visitor(url) for _ in range(clients)]
        comparer, uploader = Visitor(url), Visitor(url)
        expected = {query: searchers[0].search(query) for query in QUERIES}
        comparer.compare(QUERIES[0])  # Loading the models and encoding the sample happen once.

        def searching(visitor: Visitor) -> Callable[[str], None]:
            def search(query: str) -> None:
                if visitor.search(query) != expected[query]:
                    raise WrongAnswerError(f"The answer to {query!r} differs from the one given alone.")

            return search

        searches = [searching(visitor) for visitor in searchers]
        phases: list[dict[str, list[Callable[[str], None]]]] = [
            {"Search, 1 client": searches[:1]},
            {f"Search, {clients} clients": searches},
            {
                f"Search, {clients} clients, beside the two below": searches,
                "Comparison": [comparer.compare],
                "Upload and search it": [lambda _: uploader.upload()],
            },
        ]
        print("| Work | Requests | A second | p50, ms | p99, ms | Errors |\n" + "| --- " * 6 + "|")
        errors = [error for phase in phases for error in _measure(phase, seconds)]
    if errors:
        raise SystemExit(f"{len(errors)} requests failed. The first: {errors[0]}")


def _measure(phase: dict[str, list[Callable[[str], None]]], seconds: float) -> list[str]:
    tallies, started = {label: Tally() for label in phase}, time.perf_counter()
    work = [(tallies[label], task) for label, tasks in phase.items() for task in tasks]
    with ThreadPoolExecutor(len(work)) as pool:
        jobs = [pool.submit(tally.repeat, task, n, started + seconds) for n, (tally, task) in enumerate(work)]
        for job in jobs:
            job.result()
    for label, tally in tallies.items():
        print(tally.row(label, seconds), flush=True)
    return [error for tally in tallies.values() for error in tally.errors]


if __name__ == "__main__":
    typer.run(main)
