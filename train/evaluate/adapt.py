"""Scoring `adapt`: whether a swap suits the dish, and whether the new recipe passes `check`."""

import re

from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen.adapt import adapt as adapt_recipe
from recipe_search.kitchen.check import check
from train.evaluate.diets import Cases, ShowMisses, read_cases, share


def adapt(paths: Cases, misses: ShowMisses = False) -> None:
    """Score adapt's swaps. In a case, the replacement for line must match accept and not reject."""
    for path in paths:
        cases, suited, passed = read_cases(path), 0, 0
        for case in cases:
            try:
                found = adapt_recipe(case["text"], case["diet"])
            except RecipeSearchError as error:
                print(f"  refused: {error}")
                continue
            after = next((c.after or "omit" for c in found.changes if c.before == case["line"]), "")
            suits = bool(re.search(case["accept"], after.lower())) and not (
                case["reject"] and re.search(case["reject"], after.lower())
            )
            fits = check(found.recipe, case["diet"]).fits
            suited, passed = suited + suits, passed + fits
            if misses and not (suits and fits):
                print(f"  {found.original.name} ({case['diet']}): {case['line']!r} -> {after!r}")
                print(f"    wanted {case['accept']}" if fits else f"    {found.notes[:-1]}")
        print(
            f"{path.name}: swap suits {share(suited, len(cases))}; passes check {share(passed, len(cases))}"
        )
