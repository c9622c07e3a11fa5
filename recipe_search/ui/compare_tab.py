"""The Compare tab: one query through each run, side by side, above the runs' measured report."""

from functools import partial
from html import escape

import gradio as gr

from recipe_search import limits
from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import title_case
from recipe_search.search.compare import Column, Comparison, compare
from recipe_search.search.results import Hit
from recipe_search.server.queues import SLOW
from recipe_search.ui import cards, runs_report
from recipe_search.ui.events import reporting_to
from recipe_search.ui.picker import CollectionPicker

EXAMPLES = ("beef steak dinner", "chicken italian pasta", "vegetarian salad healthy")
SHOWN = 5

_OPENING = (
    '<div class="rs-page"><p>Four copies of one transformer were trained on the same examples. Run 1 read '
    "raw text, run 2 cleaned text, run 3 had an extra layer as well, and run 4 read cleaned and ordered "
    "text. Each answers here alone, with no keyword search and no filters.</p></div>"
)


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
    page = gr.HTML(_OPENING, apply_default_css=False, js_on_load=None, elem_id="comparison")
    gr.HTML(runs_report.show(), js_on_load=None, elem_id="runs-report")

    def answer(text: str | None, key: str | None, bar: gr.Progress = gr.Progress()) -> str:  # noqa: B008
        try:
            return show(compare(text or "", picker.resolve(key), SHOWN, reporting_to(bar)))
        except RecipeSearchError as error:
            return cards.error(error)

    listener = SLOW | {"fn": answer, "inputs": [query, *picker.inputs], "outputs": page}
    gr.on([go.click, query.submit], **listener)
    for text, button in examples.items():
        button.click(
            partial(str, text), outputs=query, api_visibility="private", show_progress="hidden"
        ).then(**listener)
    picker.dropdown.change(lambda: _OPENING, outputs=page, api_visibility="private", show_progress="hidden")


def show(comparison: Comparison) -> str:
    """A recipe that several runs found has the same letter and colour in each of their columns."""
    marks = {
        recipe_id: (place, f"{chr(ord('A') + place % 26)} · in {count} of {len(comparison.columns)}")
        for place, (recipe_id, count) in enumerate(comparison.shared().items())
    }
    columns = "".join(_column(column, marks) for column in comparison.columns)
    return (
        f'<div class="rs-page">{"".join(map(cards.note, comparison.notes))}'
        f'<div class="rs-runs">{columns}</div>'
        '<p class="rs-small">A letter marks a recipe that more than one run found. The figure is its cosine '
        "similarity to the query, which cannot be compared between runs.</p></div>"
    )


def _column(column: Column, marks: dict[str, tuple[int, str]]) -> str:
    hits = "".join(
        _hit(hit, text, column.max_tokens, marks.get(hit.recipe.id))
        for hit, text in zip(column.hits, column.texts, strict=True)
    )
    return (
        f'<section class="rs-run"><header><h3>{escape(column.run)}</h3>'
        f"<p>{escape(column.label.capitalize())}</p>"
        f'<p class="rs-small">Query as read: <code>{escape(column.query_text)}</code></p></header>'
        f"<ol>{hits}</ol></section>"
    )


def _hit(hit: Hit, text: str, max_tokens: int, mark: tuple[int, str] | None) -> str:
    shared = f'<span class="rs-shared" style="--hue: {mark[0] * 137 % 360}">{mark[1]}</span>' if mark else ""
    return (
        f"<li><h4>{escape(title_case(hit.recipe.name))}</h4>"
        f'<p class="rs-likeness"><span>{hit.score:.3f}</span>{shared}</p>'
        f'<details><summary title="Show all of the text">{escape(text)}</summary>'
        f'<p class="rs-small">The run reads the first {max_tokens} tokens of this text.</p></details></li>'
    )
