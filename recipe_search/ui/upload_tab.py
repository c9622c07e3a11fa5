"""The "Your recipes" tab: upload files, see what loaded, search them, and perhaps keep them."""

from collections.abc import Sequence
from typing import Any

import gradio as gr

from recipe_search.collection.collection import Collection
from recipe_search.errors import RecipeSearchError
from recipe_search.limits import MB, UPLOADS
from recipe_search.progress import Progress
from recipe_search.recipe import Recipe, title_case
from recipe_search.server.access import is_from_this_machine
from recipe_search.server.open_collections import UPLOAD_CHARS, UPLOAD_SECONDS, characters
from recipe_search.server.queues import SLOW
from recipe_search.sources.problem import ACCEPTED
from recipe_search.sources.read import Problem, read_entries
from recipe_search.ui import cards
from recipe_search.ui.events import BAR, QUICK, reporting_to
from recipe_search.ui.picker import CollectionPicker

MOST_FILES = 500
_LISTED = 50
_NAME = "your upload"
_START_AGAIN = "() => window.dispatchEvent(new Event('search-start-again'))"
_TOO_MUCH = "Upload less at once, or run `recipe-search index` on your own machine."


def build(picker: CollectionPicker, tabs: gr.Tabs, *, can_save: bool) -> None:
    """Lay the tab out inside the current `gr.Tab`. Without `can_save`, no listener that saves exists."""
    uploads = picker.collections.uploads
    held = gr.State(None, delete_callback=uploads.drop)
    with gr.Row(elem_id="upload-body"):
        with gr.Column():
            gr.HTML(_introduction(can_save), apply_default_css=False, js_on_load=None)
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
                html = _report(recipes, problems)
        except RecipeSearchError as error:
            html = cards.error(error)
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
        except RecipeSearchError as error:
            return cards.error(error), gr.skip()
        said = f"Saved {cards.count(len(saved), 'recipe')} as “{saved.name}”."
        return cards.note(said), picker.showing(saved.name, key)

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


def _introduction(can_save: bool) -> str:
    privacy = (
        "They stay on this machine, and last until you reload the page unless you save them."
        if can_save
        else f"No other visitor can see them. They last until you reload the page, or for "
        f"{UPLOAD_SECONDS // 3600} hours unused."
    )
    return (
        f'<div class="rs-page"><h2 class="rs-title">Search your own recipes</h2><p>{ACCEPTED} {privacy}</p>'
        f'<p class="rs-small">Up to {UPLOADS.file_bytes // MB} MB and {UPLOADS.recipes:,} recipes. '
        "Zip a folder to upload it.</p></div>"
    )


def _report(recipes: Sequence[Recipe], problems: Sequence[Problem]) -> str:
    skipped = [problem for problem in problems if problem.skipped]
    warnings = [problem for problem in problems if not problem.skipped]
    heading = f"{cards.count(len(recipes), 'recipe')} loaded" if recipes else "No recipe could be read"
    return (
        f'<div class="rs-page" role="status"><h2 class="rs-title">{heading}</h2>'
        + _listing("Left out", skipped, is_open=True)
        + _listing("Loaded with a warning", warnings, is_open=False)
        + _listing("Loaded", [title_case(recipe.name) for recipe in recipes], is_open=len(recipes) <= 10)
        + "</div>"
    )


def _listing(label: str, lines: Sequence[object], *, is_open: bool) -> str:
    if not lines:
        return ""
    rest = [f"and {len(lines) - _LISTED:,} more"] if len(lines) > _LISTED else []
    return (
        f'<details class="rs-listing"{" open" if is_open else ""}><summary>{label} ({len(lines):,})</summary>'
        f"<ul>{cards.items([*lines[:_LISTED], *rest])}</ul></details>"
    )
