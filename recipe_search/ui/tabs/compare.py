"""The Compare tab: one query through each run, side by side, above the runs' measured report."""

from functools import partial

import gradio as gr

from recipe_search import limits
from recipe_search.errors import RecipeSearchError
from recipe_search.search.compare import Comparison, compare
from recipe_search.server.queues import SLOW
from recipe_search.ui.events import reporting_to
from recipe_search.ui.picker import CollectionPicker
from recipe_search.ui.render import error, render
from recipe_search.ui.tabs import runs_report

EXAMPLES = ("beef steak dinner", "chicken italian pasta", "vegetarian salad healthy")
SHOWN = 5


def build(picker: CollectionPicker) -> None:
    """Lay the tab out inside the current `gr.Tab`."""
    with gr.Row(elem_id="compare-bar"):
        query = gr.Textbox(
            label="Query to compare",
            show_label=False,
            placeholder="One query for all the runs",
            max_lines=1,
            max_length=limits.QUERY_CHARS,
            container=False,
            elem_id="compare-query",
        )
        go = gr.Button("Compare", variant="primary", scale=0, elem_id="compare-go")
    with gr.Row(elem_id="compare-examples"):
        examples = {text: gr.Button(text, size="sm", scale=0, min_width=0) for text in EXAMPLES}
    page = gr.HTML(show(None), apply_default_css=False, js_on_load=None, elem_id="comparison")
    gr.HTML(runs_report.show(), js_on_load=None, elem_id="runs-report")

    def answer(text: str | None, key: str | None, bar: gr.Progress = gr.Progress()) -> str:  # noqa: B008
        try:
            return show(compare(text or "", picker.resolve(key), SHOWN, reporting_to(bar)))
        except RecipeSearchError as problem:
            return error(problem)

    listener = SLOW | {"fn": answer, "inputs": [query, *picker.inputs], "outputs": page}
    gr.on([go.click, query.submit], **listener)
    for text, button in examples.items():
        button.click(
            partial(str, text), outputs=query, api_visibility="private", show_progress="hidden"
        ).then(**listener)
    picker.dropdown.change(lambda: show(None), outputs=page, api_visibility="private", show_progress="hidden")


def show(comparison: Comparison | None) -> str:
    return render("compare", comparison=comparison)
