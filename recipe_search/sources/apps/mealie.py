"""Mealie: its backup, which holds the tables of its database, and its links between recipes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from recipe_search.recipe import Passage
from recipe_search.sources.batch import Link
from recipe_search.sources.records.lists import ingredient_lines
from recipe_search.sources.records.values import Object, objects_in, pick, text_of
from recipe_search.sources.source import Record


def with_links(record: Record) -> Record:
    """The record with the recipes that its ingredients refer to. An export holds a copy of each."""
    links = list(record.links)
    passages: list[Passage] = []
    waiting = _ingredients(record.values)
    for line in waiting:
        if linked := _referenced(line):
            name, copy = text_of(linked.get("name")), _ingredients(linked)
            links.append(Link(" ".join(ingredient_lines(line)) or name, name))
            passages += (Passage(text, "linked", name) for text in ingredient_lines(copy))
            waiting += copy
    if not links:
        return record
    return record._replace(values={**record.values, "other_text": passages}, links=tuple(links))


def _ingredients(recipe: Mapping[str, Any]) -> list[Object]:
    """Tandoor keeps its lines step by step, and a step may stand for a whole recipe."""
    lines = objects_in(pick(recipe, "recipeIngredient", "recipe_ingredient", "ingredients"))
    steps = objects_in(recipe.get("steps"))
    used = (
        step.get("step_recipe_data") or {"name": "another recipe"}
        for step in steps
        if step.get("step_recipe")
    )
    lines = lines or [line for step in steps for line in objects_in(step.get("ingredients"))]
    return [*lines, *({"referencedRecipe": other} for other in used)]


def _referenced(line: Object) -> Object | None:
    """Tandoor hangs the recipe on the line's food."""
    food = line["food"] if isinstance(line.get("food"), dict) else {}
    linked = pick(line, "referencedRecipe", "referenced_recipe") or food.get("recipe")
    return linked if isinstance(linked, dict) else None


def backup_records(database: Object) -> Iterator[Object]:
    """Join the tables of database.json. Those about users, and their passwords, are never looked at."""

    def names(table: str) -> dict[str, Any]:
        return {text_of(row.get("id")): row.get("name") for row in objects_in(database.get(table))}

    def by_recipe(table: str) -> dict[str, list[Object]]:
        grouped = defaultdict(list)
        for row in sorted(
            objects_in(database.get(table)), key=lambda row: text_of(row.get("position")).zfill(9)
        ):
            grouped[text_of(row.get("recipe_id"))].append(row)
        return grouped

    foods, units, titles = map(names, ("ingredient_foods", "ingredient_units", "recipes"))
    tags, categories = names("tags"), names("categories")
    lines, steps, notes = map(by_recipe, ("recipes_ingredients", "recipe_instructions", "notes"))
    tagged, filed, nutrition = map(
        by_recipe, ("recipes_to_tags", "recipes_to_categories", "recipe_nutrition")
    )
    for recipe in objects_in(database["recipes"]):
        key = text_of(recipe.get("id"))
        yield recipe | {
            "ingredients": [
                line
                | {
                    "food": foods.get(text_of(line.get("food_id"))),
                    "unit": units.get(text_of(line.get("unit_id"))),
                    "referenced_recipe": (target := text_of(line.get("referenced_recipe_id")))
                    and {"name": titles.get(target) or "another recipe"},
                }
                for line in lines.pop(key, [])
            ],
            "steps": steps.pop(key, []),
            "notes": notes.pop(key, []),
            "tags": [tags.get(text_of(row.get("tag_id"))) for row in tagged.pop(key, [])],
            "categories": [categories.get(text_of(row.get("category_id"))) for row in filed.pop(key, [])],
            "nutrition": next(iter(nutrition.pop(key, [])), None),
        }
