"""A recipe, rewritten to fit diets and foods to avoid."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from recipe_search.analysis.analysis import Analysis, analyse
from recipe_search.analysis.diets import Presence, presence
from recipe_search.analysis.suggestions import with_suggestions
from recipe_search.errors import RecipeSearchError
from recipe_search.food.diets import Diet, food_list
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.restrictions import Names, avoided_foods, named_diets
from recipe_search.kitchen.adapting.choose import Chooser, Fix, obstacles
from recipe_search.kitchen.adapting.method import rewrite
from recipe_search.kitchen.adapting.references import named_in
from recipe_search.kitchen.check import CAUTION, check_analysis
from recipe_search.kitchen.reading import analyse_input
from recipe_search.recipe import UNTITLED, Recipe

_MOST_ROUNDS = 6
"""A round changes one food of each line, and a line may have several."""
_MOST_FOODS = 150
_MOST_CHARS = 30_000


@dataclass(frozen=True, slots=True)
class Change:
    """A line, a step or the title, as it was and as it is now."""

    before: str
    after: str
    """Empty if it was left out."""
    reason: str


@dataclass(frozen=True, slots=True)
class Adaptation:
    """A recipe after its swaps."""

    recipe: Recipe
    original: Recipe
    fits: bool
    """Whether `check` finds that the new recipe fits everything that was asked for."""
    changes: tuple[Change, ...]
    """The ingredient lines first."""
    notes: tuple[str, ...]
    search: str = ""
    """Where a food has no honest swap, a query for dishes like this one that fit."""

    def to_dict(self) -> dict[str, Any]:
        """The answer as JSON-ready data."""
        return {
            "recipe": self.recipe.to_dict(),
            "fits": self.fits,
            "changes": list(map(asdict, self.changes)),
            "notes": list(self.notes),
            "search": self.search,
        }


def adapt(recipe: str | Recipe, diets: Names = (), avoid: Names = ()) -> Adaptation:
    """Rewrite a recipe, or pasted text, for these diets and foods to avoid.

    Raises `RecipeSearchError` if neither is named, and for text that is no recipe or not in English.
    """
    analysis = analyse_input(recipe)
    if _is_too_long(analysis):
        raise RecipeSearchError(
            f"“{analysis.recipe.name}” has over {_MOST_FOODS} foods or {_MOST_CHARS:,} characters, "
            "which is more than can be adapted. Give one recipe at a time."
        )
    return _adapt(analysis, restrictions(diets, avoid))


def one_swap(recipe: Recipe, diets: Names = (), avoid: Names = ()) -> Change | None:
    """The change to a single line that makes the recipe fit, if one does."""
    analysis, wanted = analyse(recipe), restrictions(diets, avoid)
    if _is_too_long(analysis) or sum(line in analysis.lines for line in obstacles(analysis, wanted)) != 1:
        return None
    adapted = _adapt(analysis, wanted)
    changes = [change for change in adapted.changes if change.before in recipe.ingredients]
    return changes[0] if adapted.fits and len(changes) == 1 else None


def restrictions(diets: Names, avoid: Names) -> list[Diet]:
    """What a recipe is to be adapted to. Raises `RecipeSearchError` if that is nothing."""
    if not (wanted := [*named_diets(diets), *avoided_foods(avoid)]):
        raise RecipeSearchError("Name a diet or a food to avoid, for the recipe to be adapted to.")
    return wanted


def _is_too_long(analysis: Analysis) -> bool:
    """Each swap is judged beside all the rest, so the work grows with the square of the length."""
    recipe = analysis.recipe
    texts = (recipe.name, recipe.description, recipe.notes, *recipe.ingredients, *recipe.steps)
    foods = sum(len(line.mentions) for line in analysis.all_lines)
    return foods > _MOST_FOODS or sum(map(len, texts)) > _MOST_CHARS


def _adapt(analysis: Analysis, diets: Sequence[Diet]) -> Adaptation:
    original = analysis.recipe
    changes: list[Change] = []
    fixes: list[Fix] = []
    for _ in range(_MOST_ROUNDS):
        latest = list(Chooser(with_suggestions(analysis), diets).fixes())
        if refused := [fix for fix in latest if fix.refuses]:
            search = _search_for(original, diets)
            notes = (
                *(fix.reason for fix in refused),
                f"Search for “{search}” to find dishes like it that fit.",
            )
            return Adaptation(original, original, False, (), notes, search)
        fixes = [*(fix for fix in fixes if fix.draft), *latest]
        recipe, made = _applied(analysis, [fix for fix in latest if fix.draft], diets)
        if not made or not recipe.ingredients:
            break
        changes, analysis = _merged(changes, made), analyse(recipe)
    found = check_analysis(analysis, diets)
    stuck = [fix for fix in fixes if not fix.draft]
    search = _search_for(original, diets) if stuck and not found.fits else ""
    explained = {fix.use.line.text for fix in stuck}
    notes = (
        *([] if changes or not found.fits else ["Nothing had to change."]),
        *(fix.reason for fix in stuck if not found.fits),
        *(
            item.reason
            for diet in found.diets.values()
            for item in diet.evidence
            if item.line not in explained
        ),
        *([f"Search for “{search}” to find dishes like it that fit."] if search else []),
        *(fix.draft.tip for fix in fixes if fix.draft and fix.draft.tip),
        *(note for note in found.notes if note != CAUTION),
        CAUTION,
    )
    changes.sort(key=lambda change: change.before not in original.ingredients)
    return Adaptation(
        analysis.recipe, original, found.fits, tuple(changes), tuple(dict.fromkeys(notes)), search
    )


def _applied(analysis: Analysis, fixes: list[Fix], diets: Sequence[Diet]) -> tuple[Recipe, list[Change]]:
    """The recipe with these fixes made, and each text that changed."""
    recipe = analysis.recipe
    listed = [(line, mention) for line in analysis.lines for mention in line.mentions]
    listed += [(fix.use.line, fix.use.mention) for fix in fixes if fix.use.line not in analysis.lines]
    by_text = {fix.use.line.text: fix for fix in fixes}
    changes: list[Change] = []

    def changed(text: str, new: str, reason: str) -> str:
        changes.extend([Change(text, new, reason)] if new != text else [])
        return new

    def line(text: str) -> str:
        fix = by_text.get(text)
        return changed(text, fix.draft.text, fix.reason) if fix and fix.draft else text

    def prose(text: str, title: bool = False) -> str:
        new = text
        for fix in fixes:
            if fix.draft and not fix.renames and fix.use.line not in analysis.lines:
                new = new.replace(fix.use.line.text, fix.draft.text)
        new = rewrite(new, fixes, listed, title=title)
        return changed(text, _titled(new, diets) if title else new, "It names a food that was replaced.")

    adapted = replace(
        recipe,
        ingredients=tuple(filter(None, map(line, recipe.ingredients))),
        steps=tuple(filter(None, map(prose, recipe.steps))),
        name=prose(recipe.name, title=True) if fixes else recipe.name,
        description=prose(recipe.description),
        notes=prose(recipe.notes),
        other_text=tuple(
            replace(passage, text=line(passage.text) if passage.text in by_text else prose(passage.text))
            if passage.kind != "outside"
            else passage
            for passage in recipe.other_text
        ),
    )
    # What was measured or said of the old dish is not true of the new one.
    tags = tuple(tag for tag in recipe.tags if rewrite(tag, fixes, listed) == tag)
    return replace(adapted, id="", tags=tags, calories=None, rating=None, votes=0), changes


def _titled(title: str, diets: Sequence[Diet]) -> str:
    """A title that still names what is ruled out, as "Carbonara" does, says which kind the dish now is."""
    for diet in diets:
        if (
            diet.claim
            and diet.claim not in title.lower()
            and any(_ruled_out(title, [diet], skip_qualified=True))
        ):
            title = f"{diet.claim.capitalize()} {title}"
    return title or UNTITLED


def _ruled_out(text: str, diets: Sequence[Diet], skip_qualified: bool = False) -> Iterator[tuple[int, int]]:
    for named in named_in(text):
        contents = load_lexicon().contents(named.food)
        is_out = any(presence(contents, diet.excludes) is Presence.CERTAIN for diet in diets)
        if is_out and not (skip_qualified and named.qualified):
            yield named.start, named.end


def _merged(earlier: list[Change], later: list[Change]) -> list[Change]:
    """Both rounds' changes, with a text that changed twice as one."""
    again = {change.before: change for change in later}
    merged = []
    for change in earlier:
        if second := again.pop(change.after, None):
            reason = " ".join(dict.fromkeys((change.reason, second.reason)))
            change = Change(change.before, second.after, reason)
        merged.append(change)
    return [*merged, *again.values()]


def _search_for(recipe: Recipe, diets: Sequence[Diet]) -> str:
    """The title without what is ruled out, between the diets and the foods to avoid."""
    dish = "" if recipe.name == UNTITLED else recipe.name
    for start, end in reversed(list(_ruled_out(dish, diets))):
        ways = (word for word in dish[start:end].lower().split() if word in food_list("heat", "verbs"))
        dish = dish[:start] + " ".join(ways) + dish[end:]
    words = [
        word for word in re.findall(r"\w[\w'’-]*", dish.lower()) if word not in ("whole", "of", "with", "and")
    ]
    avoided = [diet.name for diet in diets if diet.label != diet.name.capitalize()]
    named = [diet.name for diet in diets if diet.name not in avoided]
    without = f" without {' or '.join(avoided)}" if avoided else ""
    return " ".join((*named, *(words or ["dinner"]))) + without
