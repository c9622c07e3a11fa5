"""`evaluate queries`: how many of the top five fit what a cook asked, and how many break it."""

import json
import random
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from recipe_search.collection.collection import Collection
from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import Recipe
from recipe_search.sources.read import read_recipes

PATTERNS = Path(__file__).parent.parent / "cases" / "patterns.json"
TOP = 5


@dataclass(frozen=True)
class Case:
    """A query, and the patterns that judge a result. `train/cases/README.md` gives the format."""

    query: str
    kind: str
    must_have: list[list[str]]
    must_not: list[str]
    max_minutes: int | None

    def breaks(self, recipe: Recipe) -> bool:
        too_slow = self.max_minutes is not None and (
            recipe.minutes is None or recipe.minutes > self.max_minutes
        )
        return too_slow or any(
            re.search(p, line.lower()) for p in self.must_not for line in recipe.ingredients
        )

    def fits(self, recipe: Recipe) -> bool:
        text = " | ".join((recipe.name, *recipe.ingredients)).lower()
        return not self.breaks(recipe) and all(
            any(re.search(p, text) for p in group) for group in self.must_have
        )


def read_cases(path: Path) -> list[Case]:
    named = json.loads(PATTERNS.read_text(encoding="utf-8"))

    def expand(patterns: list[str]) -> list[str]:
        return [each for p in patterns for each in named.get(p) or named.get(p.removeprefix("@"), [p])]

    try:
        rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]
        return [
            Case(
                r["query"],
                r["kind"],
                list(map(expand, r["must_have"])),
                expand(r["must_not"]),
                r["max_minutes"],
            )
            for r in rows
        ]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise RecipeSearchError(
            f"{path} is no file of query cases ({error}). See train/cases/README.md."
        ) from error


def queries(
    cases: Annotated[Path, typer.Argument(help="Queries with their patterns, as in train/cases.")],
    paths: Annotated[list[Path], typer.Argument(help="The recipes to search.")],
    each: Annotated[int, typer.Option(min=1, help="Take at most this many recipes from each path.")] = 10_000,
    misses: Annotated[bool, typer.Option("--misses", help="Print each result that does not fit.")] = False,
) -> None:
    """Measure query understanding beside BM25. An empty place in the top five does not fit."""
    from train.evaluate.baselines import Bm25

    judged, sources = read_cases(cases), [read_recipes(path) for path in paths]
    recipes = [r for source in sources for r in random.Random(0).sample(source, min(each, len(source)))]
    collection = Collection.in_memory(recipes, "queries")
    pages = {
        "BM25": [
            [recipes[p] for p in top[:TOP]] for top in Bm25(recipes).rank([case.query for case in judged])
        ],
        "product": [[hit.recipe for hit in collection.search(case.query, TOP).hits] for case in judged],
    }
    print(f"{len(judged)} queries over {len(recipes):,} recipes")
    for system, found in pages.items():
        fitting: dict[str, list[int]] = defaultdict(list)
        broken: list[bool] = []
        for case, page in zip(judged, found, strict=True):
            fitting[case.kind].append(sum(map(case.fits, page)))
            if case.must_not or case.max_minutes:
                broken += map(case.breaks, page)
            if misses and system == "product" and fitting[case.kind][-1] < TOP:
                wrong = [r.name + " (breaks)" * case.breaks(r) for r in page if not case.fits(r)]
                print(f"  {case.query}: {'; '.join(wrong) or 'a short page'}")
        fit = sum(map(sum, fitting.values())) / TOP / len(judged)
        kinds = ", ".join(
            f"{kind} {sum(fits) / TOP / len(fits):.0%}" for kind, fits in sorted(fitting.items())
        )
        print(
            f"{system}: {fit:.1%} fit, {sum(broken) / max(len(broken), 1):.1%} break a constraint ({kinds})"
        )
