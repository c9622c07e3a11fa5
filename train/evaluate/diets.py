"""Scoring `check` on labelled recipes, and on ingredient names as food labels give them."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen.check import check
from recipe_search.recipe import Recipe

Cases = Annotated[list[Path], typer.Argument(exists=True, dir_okay=False, help="JSON Lines of cases.")]
ShowMisses = Annotated[bool, typer.Option("--misses", help="Print each case that was missed.")]


def read_cases(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def share(count: int, total: int) -> str:
    return f"{count}/{total} ({count / max(total, 1):.1%})"


def diets(paths: Cases, misses: ShowMisses = False) -> None:
    """Score check's verdicts. A case has text, diet, verdict and the deciding ingredient."""
    for path in paths:
        pairs: Counter[tuple[str, str]] = Counter()
        for case in read_cases(path):
            try:
                (found,) = check(case["text"], case["diet"]).diets.values()
                verdict, why = str(found.verdict), [item.reason for item in found.evidence]
            except RecipeSearchError as error:
                verdict, why = "refused", [str(error)]
            pairs[case["verdict"], verdict] += 1
            if misses and verdict != case["verdict"]:
                print(f"  {case['diet']}: {verdict}, not {case['verdict']} ({case['ingredient']}): {why[:3]}")
                print(f"    {case['text']!r}")
        right = sum(count for (expected, got), count in pairs.items() if expected == got)
        breaking = sum(count for (expected, _), count in pairs.items() if expected == "breaks")
        print(
            f"{path.name}: right {share(right, pairs.total())}; "
            f"breaks the diet but passed {share(pairs['breaks', 'fits'], breaking)}"
        )


def allergens(paths: Cases, misses: ShowMisses = False) -> None:
    """Score check's allergens. A case has an ingredient's name and the allergens that it has."""
    for path in paths:
        answers: Counter[str] = Counter()
        needless = 0
        for case in read_cases(path):
            try:
                found = check(Recipe("Label", (case["name"], "water")), "vegan").allergens
            except RecipeSearchError:
                found = {}
            got = {name: found.get(name, "refused") for name in case["allergens"]}
            answers.update(got.values())
            needless += sum(answer == "contains" and name not in got for name, answer in found.items())
            if misses and set(got.values()) - {"contains"}:
                print(f"  {case['name']}: {got}")
        figures = (
            f"{answer} {share(answers[answer], answers.total())}"
            for answer in ("contains", "may_contain", "not_found", "refused")
        )
        print(f"{path.name}: {'; '.join(figures)}; contains though not labelled {needless}")
