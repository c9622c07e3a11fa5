"""`python -m benchmarks.load`: a hundred clients on REST and on the page, alone and beside heavy work."""

import itertools
import json
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPException
from typing import Annotated, Any

import numpy as np
import psutil
import typer

from benchmarks.processes import COMMAND
from benchmarks.visitor import TurnedAwayError, Visitor, WrongAnswerError
from recipe_search.collection.collection import starter_recipes
from recipe_search.kitchen.plain_text import text_lines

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
STARVED_SECONDS = 1
GROWTH_MIB = 200

_MIB = 2**20


@dataclass
class Work:
    """One kind of request, and what each of its inputs gives a client that has the app to itself."""

    label: str
    ask: Callable[[Visitor, str], Any]
    inputs: tuple[str, ...] = QUERIES
    expected: dict[str, Any] = field(default_factory=dict)


@dataclass
class Tally:
    work: Work
    clients: int
    seconds: list[float] = field(default_factory=list)
    refusals: list[int] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    ended: float = 0

    def repeat(self, visitor: Visitor, offset: int, until: float) -> None:
        visitor.hang_up()
        for text in itertools.islice(itertools.cycle(self.work.inputs), offset, None):
            if (started := time.perf_counter()) > until:
                self.ended = started
                return
            try:
                if self.work.ask(visitor, text) != self.work.expected[text]:
                    raise WrongAnswerError(f"The answer to {text[:40]!r} differs from the one given alone.")
                self.seconds.append(time.perf_counter() - started)
            except TurnedAwayError as busy:
                self.refusals.append(busy.seconds)
                visitor.hang_up()
                time.sleep(min(busy.seconds, max(0, until - time.perf_counter())))
            except (WrongAnswerError, HTTPException, OSError) as error:
                self.errors.append(f"{self.work.label}: {error!r}")
                visitor.hang_up()

    def percentile(self, share: int) -> float:
        return float(np.percentile(self.seconds or [np.nan], share))

    def row(self, started: float) -> str:
        duration = self.ended - started
        return (
            f"{self.work.label} | {self.clients} | {len(self.seconds) / duration:.1f} | "
            f"{self.percentile(50) * 1000:,.0f} | {self.percentile(99) * 1000:,.0f} | "
            f"{len(self.refusals):,} | {len(self.errors):,}"
        )


@dataclass
class App:
    process: psutil.Process
    visitors: list[Visitor]
    seconds: float
    faults: list[str] = field(default_factory=list)

    def measure(self, phase: str, *crowds: tuple[Work, int]) -> tuple[list[Tally], float]:
        """Run one phase and print its rows. Returns its tallies, and the server's peak memory in MiB."""
        tallies, peak, started = [Tally(work, clients) for work, clients in crowds], 0, time.perf_counter()
        clients = [tally for tally in tallies for _ in range(tally.clients)]
        with ThreadPoolExecutor(len(clients)) as pool:
            jobs = [
                pool.submit(tally.repeat, self.visitors[n], n, started + self.seconds)
                for n, tally in enumerate(clients)
            ]
            while wait(jobs, timeout=0.2).not_done:
                peak = max(peak, self.process.memory_info().rss)
            for job in jobs:
                job.result()
        for tally in tallies:
            is_first = tally is tallies[0]
            memory = f"{peak / _MIB:,.0f}" * is_first
            print(f"| {phase * is_first} | {tally.row(started)} | {memory} |", flush=True)
            self.faults += tally.errors
        return tallies, peak / _MIB


@contextmanager
def served(collection: str) -> Iterator[tuple[int, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*COMMAND, "serve", "--collection", collection, "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as app:
        try:
            if not any("is running at" in line for line in app.stdout or ()):
                raise SystemExit("The app did not start.")
            yield port, psutil.Process(app.pid)
        finally:
            app.terminate()


def main(
    collection: Annotated[str, typer.Option(help="The collection to serve.")] = "starter",
    clients: Annotated[int, typer.Option(min=10)] = 100,
    seconds: Annotated[float, typer.Option(min=1, help="The length of each phase.")] = 30,
) -> None:
    """Print a table. An error, a crossed answer, a starved search or growing memory fails the run."""
    quick, heavy = _kinds_of_work()
    with served(collection) as (port, process):
        app = App(process, [Visitor(port, number, collection) for number in range(clients)], seconds)
        _prepare(app.visitors, [*quick.values(), *heavy])
        print("| Phase | Work | Clients | A second | p50, ms | p99, ms | Busy | Errors | Peak MiB |")
        print("| --- " * 9 + "|")
        app.measure("Alone", (quick["rest"], 1))
        app.measure("REST", (quick["rest"], clients))
        app.measure("The page", (quick["page"], clients))

        labouring = [(work, max(1, clients // 20)) for work in heavy]
        (search, *_), _ = app.measure("Beside heavy work", (quick["rest"], 1), *labouring)
        if search.refusals or not search.percentile(99) < STARVED_SECONDS:
            app.faults.append("Heavy work starved a search.")

        each = (clients - sum(count for _, count in labouring)) // len(quick)
        everything = [*((work, each) for work in quick.values()), *labouring]
        _, before = app.measure("Everything", *everything)
        _, after = app.measure("And again", *everything)
        if after - before > GROWTH_MIB:
            app.faults.append(f"Memory grew by {after - before:,.0f} MiB under the same work.")
    if app.faults:
        raise SystemExit("\n".join([f"{len(app.faults):,} faults:", *list(dict.fromkeys(app.faults))[:10]]))


def _kinds_of_work() -> tuple[Mapping[str, Work], list[Work]]:
    recipes = starter_recipes()
    pastes = tuple("\n".join(text_lines(recipe)) for recipe in recipes[::50])
    banquet = "Banquet\n\nIngredients\n" + "\n".join(
        line for recipe in recipes for line in recipe.ingredients
    )
    quick = {
        "rest": Work("REST search", Visitor.rest_search),
        "page": Work("Page search", Visitor.page_search),
        "api": Work("Gradio API search", Visitor.api_search),
        "check": Work("REST check", Visitor.rest_check, pastes),
        "verdict": Work("Page verdict", Visitor.page_check, pastes),
    }
    heavy = [
        Work("Re-ranking", Visitor.rest_rerank, QUERIES[:3]),
        Work("Comparison", Visitor.rest_compare, QUERIES[:3]),
        Work("Check of a very long paste", Visitor.rest_check, (banquet,)),
        Work("Upload, and search it", Visitor.page_upload, ("",), {"": True}),
    ]
    return quick, heavy


def _prepare(visitors: list[Visitor], kinds: list[Work]) -> None:
    """Learn the page's listeners and the right answers, which also loads the models."""
    first = visitors[0]
    listeners = {row["api_name"]: row["id"] for row in json.loads(first.request("/config"))["dependencies"]}
    for visitor in visitors:
        visitor.listeners = listeners
    for work in kinds:
        work.expected = {text: work.ask(first, text) for text in work.inputs} | work.expected


if __name__ == "__main__":
    typer.run(main)
