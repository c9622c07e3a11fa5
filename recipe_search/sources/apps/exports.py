"""JSON that needs more than renaming its keys: Mealie's backup, Tandoor, Wikibooks and pandas."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from recipe_search.sources.records.values import text_of

Object = dict[str, Any]

_WIKIBOOKS_CREDIT = "From the Wikibooks Cookbook, by its contributors, under CC BY-SA 4.0."
_WIKIBOOKS_SECTIONS = {
    "ingredients": ("ingredient",),
    "notes": ("note", "tip", "variation", "warning"),
    "steps": ("procedure", "preparation", "direction", "method", "instruction", "step"),
    "other": ("equipment", "reference", "see also", "link", "nutrition", "gallery"),
}


def records_in(value: Object) -> list[Object] | None:
    """Plain records, or None if the value is in none of these forms."""
    if "recipes" in value and "recipes_ingredients" in value:
        return list(_mealie_backup(value))
    if isinstance(value.get("recipe_data"), dict) and "text_lines" in value["recipe_data"]:
        return [_wikibooks(value["recipe_data"])]
    if not value.get("ingredients") and any("ingredients" in step for step in _objects(value.get("steps"))):
        return [
            value | {"ingredients": [step.get("ingredients") for step in _objects(value["steps"])]}
        ]  # Tandoor
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):  # orient="split"
        header = list(map(text_of, value["columns"]))
        return [dict(zip(header, row, strict=False)) for row in value["data"] if isinstance(row, list)]
    if len(value) > 1 and all(isinstance(column, dict) and "0" in column for column in value.values()):
        rows: dict[str, Object] = defaultdict(dict)  # what DataFrame.to_json writes by default
        for key, column in value.items():
            for row, cell in column.items():
                rows[row][key] = cell
        return list(rows.values())
    return None


def _objects(value: Any) -> list[Object]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _mealie_backup(database: Object) -> Iterator[Object]:
    """Join the tables of database.json. Those about users, and their passwords, are never looked at."""

    def names(table: str) -> dict[str, Any]:
        return {text_of(row.get("id")): row.get("name") for row in _objects(database.get(table))}

    def by_recipe(table: str) -> dict[str, list[Object]]:
        grouped = defaultdict(list)
        for row in sorted(
            _objects(database.get(table)), key=lambda row: text_of(row.get("position")).zfill(9)
        ):
            grouped[text_of(row.get("recipe_id"))].append(row)
        return grouped

    foods, units, titles = map(names, ("ingredient_foods", "ingredient_units", "recipes"))
    tags, categories = names("tags"), names("categories")
    lines, steps, notes = map(by_recipe, ("recipes_ingredients", "recipe_instructions", "notes"))
    tagged, filed, nutrition = map(
        by_recipe, ("recipes_to_tags", "recipes_to_categories", "recipe_nutrition")
    )
    for recipe in _objects(database["recipes"]):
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


def _wikibooks(page: Object) -> Object:
    """Sort a page's lines by their section, or by their kind of list under a heading such as "Sauce"."""
    parts: dict[str, list[str]] = defaultdict(list)
    for line in _objects(page.get("text_lines")):
        section, kind = text_of(line.get("section")).lower(), text_of(line.get("line_type"))
        part = next(
            (name for name, words in _WIKIBOOKS_SECTIONS.items() if any(w in section for w in words)), ""
        )
        if not part or (part == "ingredients" and kind == "p"):
            part = {"ul": "ingredients", "ol": "steps"}.get(kind, "notes" if section else "description")
        parts[part].append(text_of(line.get("text")))

    box = page["infobox"] if isinstance(page.get("infobox"), dict) else {}
    category = text_of(box.get("category")).rpartition("Category:")[2].replace("_", " ")
    return {
        "name": text_of(page.get("title")).removeprefix("Cookbook:"),
        "ingredients": parts["ingredients"],
        "steps": parts["steps"],
        "description": parts["description"],
        "notes": [*parts["notes"], _WIKIBOOKS_CREDIT],
        "tags": [category.removesuffix(" recipes")],
        "time": box.get("time"),
        "servings": box.get("servings"),
        "url": page.get("url"),
    }
