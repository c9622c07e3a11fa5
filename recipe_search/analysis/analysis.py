"""The one reading of a recipe, which search's filters, the pantry and the verdict all consult."""

from dataclasses import dataclass

from recipe_search.analysis.ambiguous_names import resolve_ambiguous_names
from recipe_search.analysis.diets import Finding, Presence, breaches, presence
from recipe_search.analysis.ingredient_list import read_lines
from recipe_search.analysis.steps import added_in_steps
from recipe_search.food.lines.line import Line
from recipe_search.recipe import Recipe


@dataclass(frozen=True, slots=True)
class Analysis:
    """What a recipe is made of."""

    recipe: Recipe
    lines: tuple[Line, ...]
    """One for each of `recipe.ingredients`, in order."""
    added: tuple[Line, ...]
    """Text outside the list that puts further food into the dish, with only those mentions."""

    @property
    def all_lines(self) -> tuple[Line, ...]:
        return self.lines + self.added

    @property
    def has_ingredients(self) -> bool:
        return not all(line.heading for line in self.lines)

    @property
    def unrecognised(self) -> list[Line]:
        """The lines that the lexicon cannot vouch for, each once."""
        return list(dict.fromkeys(line for line in self.all_lines if not line.recognised))

    def findings(self, excludes: frozenset[str], *, rennet: bool = False) -> list[Finding]:
        """Every food that breaks a diet which rules out these families, or may."""
        lines = dict.fromkeys(self.all_lines)
        return [finding for line in lines for finding in breaches(line, excludes, rennet=rennet)]

    def doubts(self, excludes: frozenset[str]) -> tuple[str, ...]:
        """The lines that might hide one of these families, or that the lexicon does not know."""
        return tuple(
            line.text
            for line in self.all_lines
            if not line.recognised
            or any(presence(mention.contents, excludes) is Presence.POSSIBLE for mention in line.mentions)
        )

    def needs(self) -> list[Line]:
        """The lines that a cook has to shop for: one for each food, and none for salt or water."""
        by_food: dict[str, Line] = {}
        for line in self.lines:
            foods = [m.food.name for m in line.mentions if not m.food.staple and not m.optional]
            if foods or not (line.mentions or line.heading):
                by_food.setdefault(foods[0] if foods else line.text, line)
        return list(by_food.values())


def analyse(recipe: Recipe) -> Analysis:
    """Read a recipe."""
    lines = resolve_ambiguous_names(recipe, read_lines(recipe.ingredients))
    return Analysis(recipe, tuple(lines), tuple(added_in_steps(recipe, lines)))
