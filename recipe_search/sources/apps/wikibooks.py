"""The Wikibooks Cookbook's parsed pages."""

from collections import defaultdict
from urllib.parse import unquote

from recipe_search.recipe import Passage
from recipe_search.sources.records.leftovers import with_further_food
from recipe_search.sources.records.values import Object, objects_in, text_of
from recipe_search.text.headings import section_of

_CREDIT = "From the Wikibooks Cookbook, by its contributors, under CC BY-SA 4.0."


def page_record(page: Object) -> Object:
    """Sort a page's lines by their section, or by their kind of list under a heading such as "Sauce"."""
    parts: dict[str, list[str]] = defaultdict(list)
    for line in objects_in(page.get("text_lines")):
        section, kind = text_of(line.get("section")).lower(), text_of(line.get("line_type"))
        part = section_of(section)
        if not part or (part == "ingredients" and kind == "p"):
            part = {"ul": "ingredients", "ol": "steps"}.get(kind, "notes" if section else "description")
        parts[part].append(text_of(line.get("text")))

    box = page["infobox"] if isinstance(page.get("infobox"), dict) else {}
    # A category that has no page yet links to "index.php?title=Category:Soup_recipes&action=edit".
    address = unquote(text_of(box.get("category")).partition("&action=")[0])
    category = address.rpartition("Category:")[2].replace("_", " ")
    unplaced = with_further_food(parts["equipment"], parts["ingredients"])
    return {
        "name": text_of(page.get("title")).removeprefix("Cookbook:"),
        "ingredients": parts["ingredients"],
        "steps": parts["steps"],
        "description": parts["description"],
        "notes": [*parts["notes"], _CREDIT],
        "tags": [category.removesuffix(" recipes")],
        "time": box.get("time"),
        "servings": box.get("servings"),
        "url": page.get("url"),
        "other_text": [Passage(line, label="Equipment") for line in unplaced],
    }
