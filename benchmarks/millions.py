"""`python -m benchmarks.millions RECIPES...`: the product at ten times Food.com's size."""

import os
import shutil
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Annotated

import numpy as np
import psutil
import typer

from benchmarks import queries
from benchmarks.commands import Product, build, edit_ratio, in_turns
from benchmarks.corpus import FOODCOM_RECIPES
from recipe_search import Collection, read_recipes

DISK_BYTES_A_RECIPE = 9_000


def main(
    paths: Annotated[list[Path], typer.Argument(help="Real recipes, to extend with crosses.")],
    size: Annotated[int, typer.Option(min=1_000, help="Recipes in the corpus.")] = 10 * FOODCOM_RECIPES,
) -> None:
    """Index a corpus and a tenth of it, then time queries and an edit. Use a quiet machine."""
    if shutil.disk_usage(tempfile.gettempdir()).free < (needed := size * DISK_BYTES_A_RECIPE):
        raise SystemExit(f"This needs {needed / 2**30:.0f} GiB of disk. Set TMPDIR to a folder with room.")
    real = read_recipes(*paths, on_problem=lambda _: None)
    with tempfile.TemporaryDirectory() as scratch:
        ours = Product(Path(__file__).parents[1], Path(scratch) / "home")
        os.environ["RECIPE_SEARCH_HOME"] = str(ours.home)
        print("The `index` command")
        tenth = build({"ours": ours}, "tenth", real, size // 10, matched=True)["ours"]
        ours.run("remove", "tenth")
        whole = build({"ours": ours}, "whole", real, size, matched=True)["ours"]
        print("Cold commands")
        in_turns({"search": partial(ours.search, "whole")}, 3)

        asked, before = queries.sample_queries(real), psutil.Process().memory_info().rss
        started = time.perf_counter()
        collection = Collection.open("whole")
        print(f"  `Collection.open`: {time.perf_counter() - started:.1f} s")
        print(f"{len(asked)} queries: half cooks' requests, half real titles")
        times = queries.search_times(collection, asked)
        held = (psutil.Process().memory_info().rss - before) / 2**30
        print("Recall@10 against exact search")
        recall = queries.recall(collection, asked[::4])
        print("Edits")
        edit = edit_ratio(ours, "whole", 3)
    print(
        f"\nAt {size:,} recipes",
        f"The `index` command: {whole}, {whole.seconds / tenth.seconds:.1f} times as long as a tenth of them",
        f"A query: mean {times.mean():.1f} ms, p99 {np.percentile(times, 99):.1f} ms, at recall {recall:.3f}",
        f"An open collection holds {held:.2f} GiB, mapped files included",
        f"Changing one recipe: {edit:.2f} times a cold `search`",
        sep="\n  ",
    )


if __name__ == "__main__":
    typer.run(main)
