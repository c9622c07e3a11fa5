"""Mealie's backup, which holds the tables of its database."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from recipe_search.sources.records.values import Object, objects_in, text_of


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
                    "food": foods.get(text_of(line.get("food_id")))
                    or titles.get(text_of(line.get("referenced_recipe_id"))),
                    "unit": units.get(text_of(line.get("unit_id"))),
                }
                for line in lines.pop(key, [])
            ],
            "steps": steps.pop(key, []),
            "notes": notes.pop(key, []),
            "tags": [tags.get(text_of(row.get("tag_id"))) for row in tagged.pop(key, [])],
            "categories": [categories.get(text_of(row.get("category_id"))) for row in filed.pop(key, [])],
            "nutrition": next(iter(nutrition.pop(key, [])), None),
        }
