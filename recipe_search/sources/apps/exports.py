"""Recognise the JSON that needs more than renaming its keys."""

from collections import defaultdict

from recipe_search.sources.apps import mealie, wikibooks
from recipe_search.sources.records.values import Object, objects_in, text_of


def records_in(value: Object) -> list[Object] | None:
    """Plain records, or None if the value is in none of these forms."""
    if "recipes" in value and "recipes_ingredients" in value:
        return list(mealie.backup_records(value))
    if isinstance(value.get("recipe_data"), dict) and "text_lines" in value["recipe_data"]:
        return [wikibooks.page_record(value["recipe_data"])]
    steps = objects_in(value.get("steps"))
    if not value.get("ingredients") and any("ingredients" in step for step in steps):  # Tandoor
        return [value | {"ingredients": [step.get("ingredients") for step in steps]}]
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
