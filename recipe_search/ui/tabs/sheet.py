"""A caterer's sheet on the Vegetarian tab: a dish a row, and a diet or an allergen a column."""

from collections import Counter
from pathlib import Path

import gradio as gr
from gradio.processing_utils import save_bytes_to_cache

from recipe_search.errors import RecipeSearchError
from recipe_search.food.diets import allergens
from recipe_search.kitchen.batch import Row, check_all, to_csv
from recipe_search.kitchen.check import ALLERGEN_LABELS, CAUTION, FIT_LABELS
from recipe_search.kitchen.classify import LABELS, Verdict
from recipe_search.server.queues import SLOW
from recipe_search.sources.upload import read_upload
from recipe_search.ui.panel import Asked, Panel, Updates, announce
from recipe_search.ui.render import render
from recipe_search.ui.suitability import FIT_OF

MOST_RECIPES = 2_500

_CHOSEN_FIELDS = {"name": "The dish’s name", "ingredients": "Its ingredients"}


def build(strict: gr.Checkbox) -> None:
    """Lay the sheet out where this is called."""
    file = gr.File(label="Recipe file", height=140, elem_id="verdict-file")
    download = gr.DownloadButton("Download the table (CSV)", visible=False, elem_id="verdict-table")
    panel = Panel("sheet")

    def answer(asked: Asked) -> tuple[str, Updates]:
        hidden = {download: gr.update(visible=False)}
        if not (path := asked.inputs[file]):
            return "", hidden
        html, rows = _checked(path, asked, strict=asked.inputs[strict])
        if not rows:
            return html, hidden
        table = save_bytes_to_cache(to_csv(rows).encode("utf-8-sig"), "verdicts.csv", download.GRADIO_CACHE)
        return html, {download: gr.update(value=table, visible=True)}

    panel.on("ask", answer, [file, strict], [download], **SLOW, show_progress="full")
    file.change(None, js=announce("sheet-given"))


def _checked(path: str, asked: Asked, *, strict: bool) -> tuple[str, list[Row]]:
    """The page and its rows. The choice of sheets and columns stays on view when a choice fails."""
    columns = {name: chosen for name in _CHOSEN_FIELDS if (chosen := asked.fields.get(name))}
    sheets = asked.fields.getlist("sheet") if "has_sheets" in asked.fields else None
    batch, rows, problem = None, [], None
    try:
        if not Path(path).exists():
            raise RecipeSearchError("The file is no longer held. Upload it again.")
        batch = read_upload([path], columns=columns or None, sheets=sheets)
        if len(batch.items) > MOST_RECIPES:
            raise RecipeSearchError(f"That is more than {MOST_RECIPES:,} recipes. Split the file.")
        for row in check_all(batch.items, strict=strict, avoid=asked.household.avoid):
            rows.append(row)
            asked.progress("Checking recipes", len(rows), len(batch.items))
    except RecipeSearchError as error:
        problem, rows = error, []
        if batch is None and (columns or sheets is not None) and Path(path).exists():
            batch = read_upload([path])
    counts = Counter(
        LABELS[r.verdict.verdict] if isinstance(r.verdict, Verdict) else "Not checked" for r in rows
    )
    html = render(
        "vegetarian/sheet",
        batch=batch,
        rows=rows,
        counts=counts,
        problem=problem,
        columns=columns,
        chosen_fields=_CHOSEN_FIELDS,
        household=asked.household,
        allergens=allergens(),
        labels=LABELS | FIT_LABELS | ALLERGEN_LABELS,
        fit_of=FIT_OF,
        caution=CAUTION,
    )
    return html, rows
