"""The "Your recipes" tab: give files, a paste or a link, search them, and perhaps keep or export them."""

import json
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import gradio as gr

from recipe_search.collection.collection import Collection
from recipe_search.collection.manage import stored_recipes
from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen.reading import analyse_input
from recipe_search.limits import UPLOADS
from recipe_search.recipe import Recipe
from recipe_search.server.access import is_from_this_machine, may_fetch
from recipe_search.server.messages import without_paths
from recipe_search.server.open_collections import UPLOAD_SECONDS, is_upload
from recipe_search.server.queues import HEAVY, SLOW
from recipe_search.sources.links import is_link
from recipe_search.sources.problem import ACCEPTED, Problem
from recipe_search.sources.upload import read_upload
from recipe_search.ui.events import QUICK
from recipe_search.ui.panel import Asked, Panel, Updates, announce
from recipe_search.ui.picker import CollectionPicker
from recipe_search.ui.recipe import editing
from recipe_search.ui.render import error, note, render
from recipe_search.ui.wording import count

MOST_FILES = 500

_NAME = "your upload"
_DOWNLOAD = "(file) => { Object.assign(document.createElement('a'), {href: file.url, download: ''}).click() }"

_Read = tuple[Sequence[Recipe], Sequence[Problem]]


def build(picker: CollectionPicker, tabs: gr.Tabs, *, can_save: bool, fetch_links: bool) -> None:
    """Lay the tab out inside the current `gr.Tab`. Without `can_save`, no listener that saves exists."""
    uploads = picker.collections.uploads
    introduction = render(
        "upload/introduction", can_save=can_save, accepted=ACCEPTED, most=UPLOADS, seconds=UPLOAD_SECONDS
    )
    with gr.Row(elem_id="upload-body"):
        with gr.Column():
            gr.HTML(introduction, apply_default_css=False, js_on_load=None)
            files = gr.File(label="Recipe files", file_count="multiple", height=180, elem_id="upload")
            hint = "Or paste one recipe" + (", or a link" if can_save or fetch_links else "")
            paste = gr.Textbox(label=hint, placeholder=hint, show_label=False, container=False, lines=4)
            read = gr.Button("Read this recipe", elem_id="read-paste")
        with gr.Column():
            report = gr.HTML(apply_default_css=False, js_on_load=None, min_height=48, elem_id="upload-report")
            search = gr.Button("Search these recipes", variant="primary", visible=False)
            if can_save:
                _lay_out_saving(picker)
                _lay_out_export(picker)

    def hold(reading: Callable[[], _Read] | None, previous: str | None, picked: str) -> tuple[Any, ...]:
        """Put what is read in the place of this visitor's earlier upload."""
        uploads.drop(previous)
        key, html = "", ""
        try:
            if reading:
                recipes, problems = reading()
                if recipes:
                    key = uploads.add(Collection.in_memory(recipes, _NAME))
                html = render("upload/report", recipes=recipes, problems=problems)
        except RecipeSearchError as problem:
            html = error(problem)
        otherwise = picker.collections.names()[0] if picked == previous else picked
        return key, html, gr.update(visible=bool(key)), picker.showing(key or otherwise, key)

    def load_files(paths: list[str] | None, previous: str | None, picked: str) -> tuple[Any, ...]:
        return hold((lambda: _read_files(paths)) if paths else None, previous, picked)

    def load_paste(
        text: str | None, previous: str | None, picked: str, request: gr.Request
    ) -> tuple[Any, ...]:
        links = may_fetch(request.headers, is_private=can_save, fetch_links=fetch_links)
        return hold(lambda: _read_paste(text or "", links=links), previous, picked)

    held = [picker.upload, picker.dropdown]
    loading = SLOW | {
        "outputs": [picker.upload, report, search, picker.dropdown],
        "trigger_mode": "always_last",
        "show_progress_on": report,
    }
    for event in (
        files.change(load_files, [files, *held], api_name="upload", **loading),
        read.click(load_paste, [paste, *held], **loading),
    ):
        event.then(None, js=announce("upload-changed"))
    search.click(
        lambda key: (gr.Tabs(selected="search"), picker.showing(key, key)),
        picker.upload,
        [tabs, picker.dropdown],
        **QUICK,
    ).then(None, js=announce("search-start-again"))


def _read_files(paths: Sequence[str]) -> _Read:
    if len(paths) > MOST_FILES:
        raise RecipeSearchError(f"That is more than {MOST_FILES} files. Put them in one zip.")
    batch = read_upload(paths)
    return batch.recipes, batch.problems


def _read_paste(text: str, *, links: bool) -> _Read:
    if not is_link(text):
        return [analyse_input(text).recipe], ()
    batch = read_upload([text.strip()], links=links)
    return batch.recipes, batch.problems


def _lay_out_saving(picker: CollectionPicker) -> None:
    def save(asked: Asked) -> str | tuple[str, Updates]:
        key = asked.inputs[picker.upload]
        if asked.action != "keep":
            return render("upload/keep", names=picker.collections.names()) if key else ""
        if not asked.is_local:
            raise RecipeSearchError(editing.ONLY_HERE)
        recipes = picker.collections.uploads.get(key or "").recipes()
        saved, added = HEAVY.run(lambda: editing.keep(recipes, asked.fields))
        said = f"Saved {count(len(added), 'recipe')} in “{saved.name}”."
        said += (
            f" It had the other {len(recipes) - len(added):,} already." if len(added) < len(recipes) else ""
        )
        return note(said), {picker.dropdown: picker.showing(saved.name, key)}

    Panel("keep").on("ask", save, [picker.upload], [picker.dropdown], api_name="save")


def _lay_out_export(picker: CollectionPicker) -> None:
    button = gr.Button("Export the chosen collection (JSON Lines)", elem_id="export")
    file = gr.File(visible=False)

    def export(key: str, request: gr.Request) -> str:
        try:
            if not is_from_this_machine(request.headers):
                raise RecipeSearchError(editing.ONLY_HERE)
            collection = picker.resolve(key)
            path = Path(tempfile.mkdtemp(dir=file.GRADIO_CACHE)) / f"{collection.name}.jsonl"
            with path.open("w", encoding="utf-8") as lines:
                for recipe in collection.recipes() if is_upload(key) else stored_recipes(collection.name):
                    print(json.dumps(recipe.to_dict(), ensure_ascii=False), file=lines)
        except RecipeSearchError as problem:
            raise gr.Error(without_paths(problem), print_exception=False) from None
        return str(path)

    button.click(export, picker.dropdown, file, **SLOW).success(None, file, js=_DOWNLOAD)
