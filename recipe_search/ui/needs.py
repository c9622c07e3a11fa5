"""The diets and foods to avoid of a household, a search or one dish."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from starlette.datastructures import QueryParams

from recipe_search.errors import RecipeSearchError
from recipe_search.food.diets import diets_by_keys
from recipe_search.text.words import keys


@dataclass(frozen=True, slots=True)
class Needs:
    """An unknown diet is kept, so that the library refuses it by name and the visitor can untick it."""

    diets: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()

    @classmethod
    def of(cls, fields: QueryParams) -> "Needs":
        """The needs in a form or a link."""
        named = filter(None, fields.getlist("diet"))
        diets = (known.name if (known := diets_by_keys().get(keys(name))) else name for name in named)
        listed = ",".join(fields.getlist("exclude"))
        foods = (" ".join(food.split()) for food in re.split("[,;\n]", listed))
        return cls(_once(diets), _once(filter(None, foods)))

    def require(self) -> "Needs":
        """These needs, which must not be none."""
        if not self:
            raise RecipeSearchError("Tick a diet, or name a food to do without.")
        return self

    def __bool__(self) -> bool:
        return bool(self.diets or self.avoid)

    def __or__(self, other: "Needs") -> "Needs":
        return Needs(_once(self.diets + other.diets), _once(self.avoid + other.avoid))

    def __sub__(self, other: "Needs") -> "Needs":
        return Needs(
            tuple(diet for diet in self.diets if diet not in other.diets),
            tuple(food for food in self.avoid if food not in other.avoid),
        )

    def __str__(self) -> str:
        return ", ".join([*self.diets, *(f"no {food}" for food in self.avoid)])


def _once(items: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(items))
