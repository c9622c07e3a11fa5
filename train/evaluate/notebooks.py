"""Scoring the readers on people's notebooks: titles, times, counts of lines, and which pages are recipes."""

from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from recipe_search.recipe import Recipe
from recipe_search.sources.read import stream_recipes
from recipe_search.text.words import words
from train.evaluate.diets import ShowMisses, read_cases, share

Folder = Annotated[Path, typer.Argument(exists=True, file_okay=False, help="Notes, and expected.jsonl.")]


def notebooks(folder: Folder, misses: ShowMisses = False) -> None:
    """Score the reading of notes. Titles are compared by their words, without case or marks."""
    scores: dict[str, list[bool]] = defaultdict(list)
    by_file: dict[str, list[Recipe]] = defaultdict(list)
    for recipe, origin in stream_recipes(folder, on_problem=lambda _: None):
        by_file[origin].append(recipe)
    for case in read_cases(folder / "expected.jsonl"):
        found = by_file[str((folder / case["file"]).resolve())]
        if case["name"] is None:
            tests: dict[str, tuple[object, object]] = {"other pages skipped": (len(found), 0)}
        else:
            name, minutes, lines = next(((r.name, r.minutes, r.ingredients) for r in found), ("", None, ()))
            tests = {
                "recipes loaded": (len(found), 1),
                "titles": (" ".join(words(name)), " ".join(words(case["name"]))),
                "stated times" if case["minutes"] else "no time invented": (minutes, case["minutes"]),
                "counts of lines": (len(lines), case["ingredients"]),
            }
        for test, (read, wanted) in tests.items():
            scores[test].append(read == wanted)
            if misses and read != wanted:
                print(f"  {case['file']}, {test}: {read!r}, wanted {wanted!r}")
    for test, results in scores.items():
        print(f"{test}: {share(sum(results), len(results))}")
