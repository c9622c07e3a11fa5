"""The one reading of a recipe, which search's filters, the pantry and the verdict all consult."""

from dataclasses import dataclass, field, replace

from recipe_search.analysis.diets import Finding, Presence, breaches, presence
from recipe_search.analysis.mentions.ambiguous_names import resolve_ambiguous_names
from recipe_search.analysis.mentions.ingredient_list import read_lines
from recipe_search.analysis.mentions.links import with_links
from recipe_search.analysis.mentions.unlisted import unlisted_foods
from recipe_search.food.lines.line import Line, Mention, Role
from recipe_search.food.nutrients.weigh import LineAmount, weigh_lines
from recipe_search.recipe import Recipe


@dataclass(frozen=True, slots=True)
class SetAside:
    """A food that the text names and that was not counted."""

    text: str
    """The food as it was written."""
    reason: str
    line: str
    start: int
    """Where in the line or sentence it stands."""

    @classmethod
    def of(cls, line: Line, mention: Mention) -> "SetAside":
        start, end = line.span(mention)
        return cls(line.text[start:end], mention.role.value, line.text, start)


@dataclass(frozen=True, slots=True)
class Analysis:
    """What a recipe is made of."""

    recipe: Recipe
    lines: tuple[Line, ...]
    """One for each of `recipe.ingredients`, in order."""
    added: tuple[Line, ...]
    """Text outside the list that puts further food into the dish, with only those mentions."""
    _read_whole: list[Line] = field(default_factory=list, compare=False, repr=False)

    @property
    def set_aside(self) -> tuple[SetAside, ...]:
        """The foods that were named and not counted, each with its reason."""
        lines = self._everything()
        return tuple(dict.fromkeys(SetAside.of(line, m) for line in lines for m in line.set_aside))

    @property
    def traces(self) -> tuple[Line, ...]:
        """The warnings of traces, each with the foods that it names as its mentions."""
        found = (
            replace(line, mentions=tuple(m for m in line.set_aside if m.role is Role.TRACES), heading=False)
            for line in self._everything()
            if line.set_aside
        )
        return tuple(line for line in found if line.mentions)

    @property
    def amounts(self) -> tuple[LineAmount, ...]:
        """The quantity, unit and grams of each of `lines`."""
        return weigh_lines(self.lines)

    @property
    def all_lines(self) -> tuple[Line, ...]:
        return self.lines + self.added

    @property
    def has_ingredients(self) -> bool:
        return not all(line.heading for line in self.all_lines)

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

    def _everything(self) -> tuple[Line, ...]:
        """The list, and all other text that names a further food, whether or not it puts that in."""
        if not self._read_whole:
            listed = (*self.lines, *(line for line in self.added if line.origin == "link"))
            self._read_whole.extend((*listed, *unlisted_foods(self.recipe, listed, with_talk=True)))
        return tuple(self._read_whole)


def analyse(recipe: Recipe) -> Analysis:
    """Read a recipe."""
    lines = resolve_ambiguous_names(recipe, read_lines(recipe.ingredients))
    lines, linked = with_links(recipe, lines) if recipe.other_text else (lines, [])
    added = [line for line in unlisted_foods(recipe, [*lines, *linked]) if line.mentions]
    added = resolve_ambiguous_names(recipe, [*lines, *added])[len(lines) :] if added else []
    return Analysis(recipe, tuple(lines), (*linked, *added))
