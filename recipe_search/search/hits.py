"""A page's hits, each with its doubts, its figures and what the cook still needs."""

from collections.abc import Iterator
from dataclasses import replace

from recipe_search.analysis.analysis import Analysis
from recipe_search.analysis.diets import diet_findings, unvouched
from recipe_search.food.diets import all_diets
from recipe_search.index.filters import Filters
from recipe_search.query.understood import Term, Understood
from recipe_search.query.wishes.pantry import covers
from recipe_search.recipe import Recipe
from recipe_search.search.ranking import Ranked
from recipe_search.search.recipe_store import Snapshot
from recipe_search.search.results import Hit
from recipe_search.text.words import normalise


def explained(ranked: Ranked, understood: Understood, filters: Filters, now: Snapshot) -> list[Hit]:
    """A hit for each ranked recipe, in order."""
    hits = []
    for position, recipe, score in zip(
        ranked.positions, now.store.read(ranked.positions), ranked.scores, strict=True
    ):
        is_explained = filters.doubtful[position] or understood.pantry
        analysis = now.index.analyses.of(position, recipe) if is_explained else None
        missing = tuple(_missing(analysis, understood.pantry)) if analysis and understood.pantry else ()
        hits.append(
            Hit(
                recipe,
                float(score),
                missing,
                _doubts(analysis, understood) if analysis and filters.doubtful[position] else (),
                has_everything=bool(understood.pantry and recipe.ingredients and not missing),
                figures=tuple(dict.fromkeys(_figures(recipe, position, understood, now))),
            )
        )
    return hits


def clear_first(hits: list[Hit]) -> list[Hit]:
    """The hits with those that have a doubt moved to the end."""
    clear = [hit for hit in hits if not hit.doubts]
    ceiling = clear[-1].score if clear else float("inf")
    return clear + [replace(hit, score=min(hit.score, ceiling)) for hit in hits if hit.doubts]


def _doubts(analysis: Analysis, understood: Understood) -> tuple[str, ...]:
    families = frozenset(family for item in understood.exclude for family in item.families)
    lines = list(analysis.doubts(families)) if families else []
    for diet in map(all_diets().__getitem__, understood.diets):
        lines += [f.line.text for f in diet_findings(analysis, diet) if not (f.rule and f.rule.on_label)]
        lines += [line.text for line in unvouched(analysis, diet)]
    return tuple(dict.fromkeys(lines))


def _figures(recipe: Recipe, position: int, understood: Understood, now: Snapshot) -> Iterator[str]:
    for limit in understood.limits:
        if limit.nutrient == "kcal" and recipe.calories is not None:
            yield f"{limit.describe(round(recipe.calories))} a serving, by the source"
        else:
            amount = now.index.traits.estimated(limit.nutrient)[position]
            yield f"about {limit.describe(round(float(amount)))} a serving (estimated)"


def _missing(analysis: Analysis, pantry: tuple[Term, ...]) -> Iterator[str]:
    """The lines that call for anything which the pantry lacks, one for each such food."""
    listed: set[object] = set()
    for line in analysis.lines:
        if line.heading or any(not item.food and item.word in normalise(line.text) for item in pantry):
            continue
        owned = [
            m
            for m in line.mentions
            if m.food.staple or any(item.food and covers(item.food, m.food) for item in pantry)
        ]
        settled = {mention.choice for mention in owned if mention.choice}
        lacking: set[object] = {
            m.food for m in line.mentions if m not in owned and not m.optional and m.choice not in settled
        }
        if not line.mentions or (line.unknown and not any(m.optional for m in line.mentions)):
            lacking.add(line.text)
        if not lacking <= listed:
            listed |= lacking
            yield line.text
