"""What the commands cost on a generated corpus, for this checkout or for another release's."""

import json
import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks import processes
from benchmarks.corpus import write_corpus
from recipe_search import Recipe

SEARCH = "lentil soup without onions"
PASTE = (
    "Leek soup\n\nIngredients\n3 leeks\n2 potatoes\n1 litre vegetable stock\n\nMethod\nSimmer and blend.\n"
)


@dataclass(frozen=True)
class Product:
    """A checkout, with a data folder of its own."""

    checkout: Path
    home: Path

    def run(self, *arguments: object, memory: bool = False) -> processes.Cost:
        own = {"RECIPE_SEARCH_HOME": str(self.home), "PYTHONPATH": str(self.checkout)}
        return processes.run(*arguments, folder=self.checkout, environment=os.environ | own, memory=memory)

    def index(self, name: str, files: tuple[Path, Path]) -> processes.Cost:
        return self.run("index", files[0], "--interactions", files[1], "--name", name, memory=True)

    def search(self, name: str) -> processes.Cost:
        return self.run("search", SEARCH, "--collection", name)

    def judge(self, command: str) -> processes.Cost:
        """`classify` or `check`, for one paste."""
        paste = self.home / "paste.txt"
        paste.write_text(PASTE, encoding="utf-8")
        return self.run(command, paste)

    def update(self, name: str, minutes: int) -> processes.Cost:
        edited = self.home / "edited.json"
        record = {"id": "1", "name": "Leek Soup", "ingredients": ["3 leeks"], "minutes": minutes}
        edited.write_text(json.dumps(record), encoding="utf-8")
        return self.run("index", edited, "--name", name, "--update")

    def disk_gib(self, name: str) -> float:
        return sum(path.stat().st_size for path in (self.home / "collections" / name).rglob("*")) / 2**30


def build(
    products: dict[str, Product], name: str, real: Sequence[Recipe], size: int, *, matched: bool = False
) -> dict[str, processes.Cost]:
    """Index one corpus with each product. The corpus's files are deleted afterwards."""
    folder = next(iter(products.values())).home.with_name("corpus")
    files, costs = write_corpus(folder, real, size, matched), {}
    for label, product in products.items():
        costs[label] = product.index(name, files)
        print(
            f"  {size:,} recipes{' (matched)' * matched}, {label}: {costs[label]}; "
            f"{product.disk_gib(name):.2f} GiB on disk",
            flush=True,
        )
    shutil.rmtree(folder)
    return costs


def in_turns(commands: dict[str, Callable[[], processes.Cost]], repeats: int) -> dict[str, float]:
    """Each command's median seconds. They take turns, after a round that fills the system's caches."""
    rounds = [{label: command().seconds for label, command in commands.items()} for _ in range(repeats + 1)]
    seconds = {label: median(times[label] for times in rounds[1:]) for label in commands}
    for label, taken in seconds.items():
        print(f"  {label}: {taken:.2f} s", flush=True)
    return seconds


def edit_ratio(product: Product, name: str, repeats: int) -> float:
    """The time to change one recipe, over that of a cold search."""
    minutes = count(1)
    seconds = in_turns(
        {
            f"`index --update` of one recipe in {name}": lambda: product.update(name, next(minutes)),
            "a cold `search` after it": lambda: product.search(name),
        },
        repeats,
    )
    edit, search = seconds.values()
    return edit / search
