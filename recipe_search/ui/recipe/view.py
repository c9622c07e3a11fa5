"""The recipe view: one recipe to cook from, at any size, rewritten to fit if that is asked for."""

from collections.abc import Callable
from typing import Any, TypeVar

from recipe_search.collection.collection import Collection
from recipe_search.errors import RecipeSearchError
from recipe_search.food.amounts.servings import read_servings
from recipe_search.kitchen.adapt import adapt
from recipe_search.kitchen.marked_paste import mark_paste
from recipe_search.kitchen.nutrition import nutrition
from recipe_search.kitchen.scale import scale
from recipe_search.paths import ASSETS
from recipe_search.recipe import Recipe
from recipe_search.server import queues
from recipe_search.server.open_collections import is_upload
from recipe_search.ui.needs import Needs
from recipe_search.ui.panel import Asked, Panel, Updates
from recipe_search.ui.picker import CollectionPicker
from recipe_search.ui.recipe import editing
from recipe_search.ui.recipe.view_link import UNITS, View, pack, unpack
from recipe_search.ui.render import render
from recipe_search.ui.suitability import Suitability

_Part = TypeVar("_Part")


class RecipeView:
    """Lays itself out where it is made. `can_save` lets someone at this machine change collections."""

    def __init__(self, picker: CollectionPicker, *, can_save: bool) -> None:
        self._picker, self._can_save = picker, can_save
        printed = (ASSETS / "css" / "print" / "recipe.css").read_text("utf-8")
        panel = Panel("recipe", head=f'<style media="print">{printed}</style>')
        panel.on("ask", self._answer, [picker.dropdown, picker.upload], [picker.dropdown])

    def _answer(self, asked: Asked) -> str | tuple[str, Updates]:
        view, may_edit = View.from_link(asked.link), self._can_save and asked.is_local
        if asked.fields != asked.drawn and "units" in asked.fields:
            view = view.sized(asked.fields)
        if asked.action == "fit":
            view = view.but(needs=Needs.of(asked.fields), is_fitted=True)
            view.needs.require()
        if asked.action in ("edit", "save", "delete", "undo", "keep"):
            if not may_edit:
                raise RecipeSearchError(editing.ONLY_HERE)
            change = self._keep if asked.action == "keep" else self._edit
            return queues.EDITS.run(lambda: change(view, asked))
        return self._show(view, asked)

    def _edit(self, view: View, asked: Asked) -> str:
        collection = self._collection(view, asked)
        if asked.action == "undo":
            collection.update(unpack(asked.fields.get("deleted", ""), most_bytes=0))
            return self._show(view, asked, "It is back.")
        recipe = collection.get(view.recipe_id)
        if asked.action == "edit":
            return render("recipe/editor", view=view, recipe=recipe)
        if asked.action == "delete":
            collection.delete(recipe.id)
            return render(
                "recipe/deleted", view=view, recipe=recipe, packed=pack(recipe), name=collection.name
            )
        collection.update(editing.corrected(recipe, asked.drawn, asked.fields))
        return self._show(View(view.collection, view.recipe_id), asked, "Your changes are saved.")

    def _keep(self, view: View, asked: Asked) -> tuple[str, Updates]:
        """Store a recipe that is in no collection that can be changed, as it is on view."""
        recipe = _as_viewed(self._recipe(view, asked), view)["recipe"]
        collection, added = editing.keep([recipe], asked.fields)
        if not added:
            raise RecipeSearchError(f"“{collection.name}” has this recipe already.")
        html = self._show(View(collection.name, added[0]), asked, f"Added to “{collection.name}”.")
        picked, upload = (asked.inputs[box] for box in (self._picker.dropdown, self._picker.upload))
        return html, {self._picker.dropdown: self._picker.showing(picked, upload)}

    def _show(self, view: View, asked: Asked, done: str = "") -> str:
        try:
            recipe = self._recipe(view, asked)
        except RecipeSearchError as error:
            return render("recipe/missing", view=view, problem=error)
        collection = None if view.packed else self._collection(view, asked)
        if collection is not None:
            view = view.but(collection=view.collection or asked.inputs[self._picker.dropdown])
        # Nobody else can open an upload, so its link to share carries the recipe.
        shared = view.but(recipe_id="", packed=pack(recipe)) if is_upload(view.collection) else view
        servings = read_servings(recipe.servings)
        page: dict[str, Any] = {
            "view": view.but(servings=None) if view.servings == servings else view,
            "shared": shared,
            "own_servings": servings,
            "household": asked.household,
            "may_edit": self._can_save and asked.is_local,
            "is_editable": collection is not None and collection.editable,
            "names": self._picker.collections.names(),
            "done": done,
        }
        return queues.lane_for(repr(recipe)).run(lambda: _page(recipe, **page))

    def _collection(self, view: View, asked: Asked) -> Collection:
        named = "" if is_upload(view.collection) else view.collection
        return self._picker.resolve(named or asked.inputs[self._picker.dropdown])

    def _recipe(self, view: View, asked: Asked) -> Recipe:
        return unpack(view.packed) if view.packed else self._collection(view, asked).get(view.recipe_id)


def _page(recipe: Recipe, *, view: View, household: Needs, **page: Any) -> str:
    shown = _as_viewed(recipe, view)
    recipe, problems = shown["recipe"], shown["problems"]
    return render(
        "recipe/view",
        **page | shown,
        view=view,
        household=household,
        wanted=view.needs | household,
        units=UNITS,
        suits=_attempt(lambda: Suitability.of(recipe, view.needs | household), problems),
        nutrition=_attempt(lambda: nutrition(recipe), problems),
        mark_paste=mark_paste,
    )


def _as_viewed(recipe: Recipe, view: View) -> dict[str, Any]:
    """The `recipe` scaled and rewritten, its `adaptation`, and the `problems` that stopped either."""
    problems: dict[str, None] = {}
    adaptation = None
    if view.servings or view.times or view.units:
        size: dict[str, Any] = {"servings": view.servings, "times": view.times, "units": view.units or None}
        recipe = _attempt(lambda: scale(recipe, **size), problems) or recipe
    if view.is_fitted:
        adaptation = _attempt(lambda: adapt(recipe, view.needs.diets, view.needs.avoid), problems)
    return {
        "recipe": adaptation.recipe if adaptation else recipe,
        "adaptation": adaptation,
        "problems": problems,
    }


def _attempt(part: Callable[[], _Part], problems: dict[str, None]) -> _Part | None:
    """A recipe that cannot be analysed, such as one in French, is still shown."""
    try:
        return part()
    except RecipeSearchError as error:
        problems[str(error)] = None
        return None
