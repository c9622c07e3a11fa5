"""The recipe view's state, and the address that reopens it."""

import base64
import zlib
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import urlsplit

from pydantic import TypeAdapter
from starlette.datastructures import QueryParams

from recipe_search.errors import RecipeSearchError
from recipe_search.limits import PASTE_CHARS
from recipe_search.recipe import Recipe
from recipe_search.ui.links import link_to, number
from recipe_search.ui.needs import Needs

UNITS = {"": "As written", "metric": "Metric", "us": "US"}
MOST_SERVINGS = 1_000

_RECIPE = TypeAdapter(Recipe)
_FRAGMENT = "recipe="


@dataclass(frozen=True, slots=True)
class View:
    """A stored recipe by its id, or any other as `packed`, which the link itself carries."""

    collection: str = ""
    recipe_id: str = ""
    packed: str = ""
    servings: float | None = None
    times: float | None = None
    units: str = ""
    needs: Needs = field(default_factory=Needs)
    is_fitted: bool = False
    """Whether the recipe is rewritten for `needs`, and not only checked against them."""

    @classmethod
    def from_link(cls, link: str) -> "View":
        address = urlsplit(link)
        parts = QueryParams(address.query)
        return cls(
            parts.get("collection", ""),
            parts.get("recipe", ""),
            address.fragment.removeprefix(_FRAGMENT),
            needs=Needs.of(parts),
            is_fitted=parts.get("fit") == "1",
        ).sized(parts)

    @property
    def link(self) -> str:
        return link_to(
            recipe=self.recipe_id,
            collection=self.collection,
            servings=self.servings and f"{self.servings:g}",
            times=self.times and f"{self.times:g}",
            units=self.units,
            diet=self.needs.diets,
            exclude=", ".join(self.needs.avoid),
            fit=int(self.is_fitted),
        ) + (f"#{_FRAGMENT}{self.packed}" if self.packed else "")

    def but(self, **changes: Any) -> "View":
        return replace(self, **changes)

    def sized(self, parts: QueryParams) -> "View":
        """The same view with the servings and units of a form or a link."""
        servings, times = (number(parts, name, 0.1, MOST_SERVINGS) for name in ("servings", "times"))
        units = parts.get("units", "")
        return self.but(
            servings=servings,
            times=None if servings or times == 1 else times,
            units=units if units in UNITS else "",
        )


def pack(recipe: Recipe) -> str:
    """The whole recipe as text that fits in a link."""
    return base64.urlsafe_b64encode(zlib.compress(_RECIPE.dump_json(recipe, exclude_defaults=True))).decode()


def unpack(packed: str, most_bytes: int = 2 * PASTE_CHARS) -> Recipe:
    """The recipe that was packed. A `most_bytes` of 0 sets no bound."""
    try:
        packed_bytes = base64.urlsafe_b64decode(packed)
        return _RECIPE.validate_json(zlib.decompressobj().decompress(packed_bytes, most_bytes))
    except (ValueError, zlib.error) as error:
        raise RecipeSearchError(
            "This link does not hold a whole recipe. It may have been cut short: copy it again."
        ) from error
