"""The pages that Recipe Keeper and Copy Me That export, each with a whole collection in it."""

import re
from collections import defaultdict
from typing import Any

from recipe_search.sources.records.values import Object

_KEEPER = "//div[contains(@class, 'recipe-details')][.//*[@itemprop='recipeIngredients']]"
_KEEPER_KEYS = {
    "recipeId": "id",
    "name": "name",
    "recipeCourse": "course",
    "recipeCategory": "category",
    "recipeCollection": "labels",
    "recipeSource": "source",
    "recipeYield": "yield",
    "prepTime": "prep time",
    "cookTime": "cook time",
    "recipeRating": "rating",
    "recipeIngredients": "ingredients",
    "recipeDirections": "steps",
    "recipeNotes": "notes",
    "recipeNutCalories": "calories",
}
_COPY_ME_THAT = "//div[@class='recipe'][.//*[@id='recipeIngredients']][.//*[@id='name']]"
_COPY_ME_THAT_KEYS = {
    "name": "name",
    "description": "description",
    "original_link": "url",
    "recipeYield": "yield",
    "ratingValue": "rating",
    "recipeCategory": "category",
    "recipeIngredient": "ingredients",
    "recipeIngredient_subheader": "ingredients",
    "instruction": "steps",
    "recipeNote": "notes",
}
_BLOCKS = ("p", "br", "li", "div")


def exported_records(page: Any) -> list[Object]:
    """A record for each recipe, or none if the page is from neither app."""
    return [
        *(_record(recipe, _KEEPER_KEYS, ("itemprop",)) for recipe in page.xpath(_KEEPER)),
        *(_record(recipe, _COPY_ME_THAT_KEYS, ("id", "class")) for recipe in page.xpath(_COPY_ME_THAT)),
    ]


def _record(recipe: Any, keys: dict[str, str], attributes: tuple[str, ...]) -> Object:
    values: dict[str, list[str]] = defaultdict(list)
    for element in recipe.iter("*"):
        if mark := next((mark for mark in map(element.get, attributes) if mark in keys), None):
            stated = element.get("content") or element.get("href")
            lines = [stated] if stated else _lines(element)
            values[keys[mark]] += (f"## {line}" if mark.endswith("subheader") else line for line in lines)
    return {key: lines for key, lines in values.items() if lines}


def _lines(element: Any) -> list[str]:
    for block in element.iterdescendants(*_BLOCKS):
        block.text, block.tail = f"\u2028{block.text or ''}", f"\u2028{block.tail or ''}"
    lines = (re.sub(r"\s+", " ", line).strip() for line in element.text_content().split("\u2028"))
    return list(filter(None, lines))
