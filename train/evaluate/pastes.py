"""`python -m train evaluate pastes`: verdicts on text as people paste it, and on real recipes retyped."""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from recipe_search.analysis.analysis import analyse
from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen.classify import judge
from recipe_search.kitchen.reading import analyse_input
from recipe_search.models.classifier import SHIPPED, LineClassifier
from recipe_search.recipe import Recipe
from recipe_search.sources.read import read_recipes, read_stream

Layout = Callable[[list[str], list[str]], str]
"""A paste made from a recipe's meat lines and its other lines."""


def _listed(lines: list[str], form: str = "- {}") -> str:
    return "\n".join(map(form.format, lines))


_LAYOUTS: dict[str, Layout] = {
    "one line": lambda meat, rest: " ".join([*rest[:2], "1 cup vegan mayo", *meat, *rest[2:]]),
    "commas": lambda meat, rest: ", ".join([*rest[:2], *meat, *rest[2:], "parsley (optional)"]),
    "caption": lambda meat, rest: f"Dinner 😍 {' + '.join([*rest, *meat])} #vegetarian #yum",
    "question": lambda meat, rest: f"is this vegetarian? it has {', '.join(rest)} and {' and '.join(meat)}",
    "opening": lambda meat, rest: f"Supper\nFirst cook {' and '.join(meat)}.\nIngredients\n{_listed(rest)}",
    "above": lambda meat, rest: f"Supper\n{_listed(meat)}\nIngredients\n{_listed(rest)}",
    "after equipment": lambda meat, rest: (
        f"Ingredients\n{_listed(rest)}\nEquipment\n- pan\nMain\n{_listed(meat)}"
    ),
    "tip": lambda meat, rest: f"Ingredients\n{_listed(rest)}\n{_listed(meat, 'Tip: add {}')}",
    "labelled": lambda meat, rest: f"Supper\n{_listed(rest)}\n{_listed(meat, 'Cooked: {}')}",
    "step": lambda meat, rest: f"Ingredients\n{_listed(rest)}\nMethod\n{_listed(meat, 'Add {}.')}",
    "markdown bold": lambda meat, rest: (
        f"# Supper\n## Ingredients\n{_listed(rest)}\n\n" + _listed(meat, "**{}**\n")
    ),
    "markdown html": lambda meat, rest: (
        f"# Supper\n## Ingredients\n{_listed(rest)}\n\n" + _listed(meat, "<li>{}</li>")
    ),
}


def pastes(
    cases: Annotated[list[Path], typer.Argument(help='JSON Lines with "text" and "verdict".')],
    retype: Annotated[list[Path] | None, typer.Option(help="Real recipes to retype. Repeatable.")] = None,
    sample: Annotated[int, typer.Option(min=1, help="Meat recipes of each file to retype.")] = 30,
) -> None:
    """Count right verdicts, and meat dishes that are called vegetarian."""
    classifier = LineClassifier.load(SHIPPED)

    def verdict(text: str) -> str:
        try:
            read = next(iter(read_stream(text.encode()))) if text.startswith("# ") else text
            return (
                judge(analyse_input(read), classifier).verdict
                if isinstance(read, str | Recipe)
                else "refused"
            )
        except RecipeSearchError:
            return "refused"

    for path in cases:
        try:
            rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
            pairs = [(row["verdict"], row["text"]) for row in rows]
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise RecipeSearchError(f'{path}: {error}. Give JSON Lines with "text" and "verdict".') from error
        _report(path.name, Counter((truth, verdict(text)) for truth, text in pairs))
    if retype:
        split = [parts for path in retype for parts in _meat_recipes(path, sample)]
        for name, layout in _LAYOUTS.items():
            _report(name, Counter(("not_vegetarian", verdict(layout(*parts))) for parts in split))


def _meat_recipes(path: Path, count: int) -> Iterator[tuple[list[str], list[str]]]:
    """The meat lines and the other lines of recipes whose list alone is plainly not vegetarian."""
    recipes = read_recipes(path, on_problem=lambda problem: None)
    for recipe in random.Random(0).sample(recipes, len(recipes)):
        evidence = judge(analyse(Recipe("", recipe.ingredients)), None).evidence
        meat = list(dict.fromkeys(item.line for item in evidence if item.status == "not_vegetarian"))
        rest = [line for line in recipe.ingredients if line not in meat]
        if meat and len(rest) > 2:
            yield meat, rest
            if not (count := count - 1):
                return


def _report(name: str, outcomes: Counter[tuple[str, str]]) -> None:
    right = sum(count for (truth, given), count in outcomes.items() if truth == given)
    meat = sum(count for (truth, _), count in outcomes.items() if truth == "not_vegetarian")
    passed = outcomes["not_vegetarian", "vegetarian"]
    wrong = ", ".join(f"{n} {truth} as {given}" for (truth, given), n in outcomes.items() if truth != given)
    print(f"{name}: {right} of {outcomes.total()} right; {passed} of {meat} meat dishes passed. {wrong}")
