"""The "Your recipes" tab: upload files, see what loaded, search them, and perhaps keep them."""

from collections.abc import Sequence
from typing import Any

import gradio as gr

from recipe_search.collection.collection import Collection
from recipe_search.errors import RecipeSearchError
from recipe_search.limits import MB, UPLOADS
from recipe_search.progress import Progress
from recipe_search.recipe import Recipe
from recipe_search.server.access import is_from_this_machine
from recipe_search.server.open_collections import UPLOAD_CHARS, UPLOAD_SECONDS, characters
from recipe_search.server.queues import SLOW
from recipe_search.sources.problem import ACCEPTED
from recipe_search.sources.read import Problem, read_entries
from recipe_search.ui import wording
from recipe_search.ui.events import BAR, QUICK, reporting_to
from recipe_search.ui.picker import CollectionPicker
from recipe_search.ui.render import error, note, render

MOST_FILES = 500
_NAME = "your upload"
_START_AGAIN = "() => window.dispatchEvent(new Event('search-start-again'))"
_TOO_MUCH = "Upload less at once, or run `recipe-search index` on your own machine."


def build(picker: CollectionPicker, tabs: gr.Tabs, *, can_save: bool) -> None:
    """Lay the tab out inside the current `gr.Tab`. Without `can_save`, no listener that saves exists."""
    uploads = picker.collections.uploads
    held = gr.State(None, delete_callback=uploads.drop)
    introduction = render(
        "upload/introduction",
        can_save=can_save,
        accepted=ACCEPTED,
        limits=UPLOADS,
        MB=MB,
        seconds=UPLOAD_SECONDS,
    )
    with gr.Row(elem_id="upload-body"):
        with gr.Column():
            gr.HTML(introduction, apply_default_css=False, js_on_load=None)
            files = gr.File(label="Recipe files", file_count="multiple", height=220, elem_id="upload")
        with gr.Column():
            report = gr.HTML(apply_default_css=False, js_on_load=None, min_height=48, elem_id="upload-report")
            with gr.Column(visible=False) as loaded:
                search = gr.Button("Search these recipes", variant="primary")
                if can_save:
                    _lay_out_saving(picker, held)

    def load(
        paths: list[str] | None,
        previous: str | None,
        picked: str,
        bar: gr.Progress = BAR,
    ) -> tuple[Any, ...]:
        uploads.drop(previous)
        key, html = None, ""
        try:
            if paths:
                recipes, problems = _read(paths, reporting_to(bar))
                key = uploads.add(Collection.in_memory(recipes, _NAME)) if recipes else None
                html = render("upload/report", recipes=recipes, problems=problems)
        except RecipeSearchError as problem:
            html = error(problem)
        otherwise = picker.collections.names()[0] if picked == previous else picked
        return key, html, gr.update(visible=bool(key)), picker.showing(key or otherwise, key)

    files.change(
        load,
        [files, held, *picker.inputs],
        [held, report, loaded, picker.dropdown],
        trigger_mode="always_last",
        show_progress_on=report,
        api_name="upload",
        **SLOW,
    )
    search.click(
        lambda key: (gr.Tabs(selected="search"), key or gr.skip()), held, [tabs, picker.dropdown], **QUICK
    ).then(None, js=_START_AGAIN)


def _lay_out_saving(picker: CollectionPicker, held: gr.State) -> None:
    with gr.Row(elem_id="save-row"):
        name = gr.Textbox(
            label="Keep them as a collection called", placeholder="family favourites", max_lines=1
        )
        button = gr.Button("Save", scale=0)
    outcome = gr.HTML(apply_default_css=False, js_on_load=None, elem_id="save-outcome")

    def save(chosen: str | None, key: str | None, request: gr.Request) -> tuple[Any, ...]:
        try:
            if not is_from_this_machine(request.headers):
                raise RecipeSearchError(
                    "Only someone at the machine that runs this app can save a collection."
                )
            recipes = picker.collections.uploads.get(key or "").recipes()
            if (chosen := (chosen or "").strip()) in picker.collections.names():
                raise RecipeSearchError(
                    f"There is already a collection called “{chosen}”. Choose another name."
                )
            saved = Collection.build(recipes, chosen)
        except RecipeSearchError as problem:
            return error(problem), gr.skip()
        said = f"Saved {wording.count(len(saved), 'recipe')} as “{saved.name}”."
        return note(said), picker.showing(saved.name, key)

    gr.on(
        [button.click, name.submit],
        save,
        [name, held],
        [outcome, picker.dropdown],
        show_progress_on=outcome,
        **SLOW,
    )


def _read(paths: Sequence[str], progress: Progress) -> tuple[list[Recipe], list[Problem]]:
    if len(paths) > MOST_FILES:
        raise RecipeSearchError(f"That is more than {MOST_FILES} files. Put them in one zip.")
    recipes, problems, size = [], [], 0
    for entry in read_entries(*paths, limits=UPLOADS, progress=progress):
        if isinstance(entry, Problem):
            problems.append(entry)
            continue
        recipes.append(entry)
        if (size := size + characters(entry)) > UPLOAD_CHARS:
            raise RecipeSearchError(f"These files hold over {UPLOAD_CHARS // MB} MB of text. {_TOO_MUCH}")
    return recipes, problems
