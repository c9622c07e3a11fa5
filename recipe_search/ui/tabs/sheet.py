"""A caterer's sheet on the Vegetarian tab: a dish a row, and a diet or an allergen a column."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import gradio as gr
from gradio.processing_utils import save_bytes_to_cache

from recipe_search.errors import RecipeSearchError
from recipe_search.food.diets import allergens
from recipe_search.kitchen.batch import Row, check_all, to_csv
from recipe_search.kitchen.check import ALLERGEN_LABELS, FIT_LABELS
from recipe_search.kitchen.classify import LABELS, Verdict
from recipe_search.server.access import may_fetch
from recipe_search.server.queues import SLOW
from recipe_search.sources.batch import Batch
from recipe_search.sources.links import is_link
from recipe_search.sources.upload import read_upload
from recipe_search.ui.panel import Asked, Panel, Updates, announce
from recipe_search.ui.render import render
from recipe_search.ui.suitability import FIT_OF

MOST_RECIPES = 2_500

_CHOSEN_FIELDS = {"name": "The dish’s name", "ingredients": "Its ingredients"}


def build(strict: gr.Checkbox, *, can_save: bool, fetch_links: bool) -> None:
    """Lay the sheet out where this is called."""
    file = gr.File(label="Recipe file", height=140, elem_id="verdict-file")
    if can_save or fetch_links:
        hint = "Or give the file’s link, and press Enter"
        link = gr.Textbox(label=hint, placeholder=hint, show_label=False, container=False, max_lines=1)
        link.submit(None, link, js=announce("sheet-given"))
    download = gr.DownloadButton("Download the table (CSV)", visible=False, elem_id="verdict-table")
    panel = Panel("sheet")

    def answer(asked: Asked) -> tuple[str, Updates]:
        hidden = {download: gr.update(visible=False)}
        if not (asked.link or asked.inputs[file]):
            return "", hidden
        links = may_fetch(asked.headers, is_private=can_save, fetch_links=fetch_links)
        read = partial(_read, asked.link, asked.inputs[file], links=links)
        html, rows = _checked(read, asked, strict=asked.inputs[strict])
        if not rows:
            return html, hidden
        table = save_bytes_to_cache(to_csv(rows).encode("utf-8-sig"), "verdicts.csv", download.GRADIO_CACHE)
        return html, {download: gr.update(value=table, visible=True)}

    panel.on("ask", answer, [file, strict], [download], **SLOW, show_progress="full")
    file.change(None, js=announce("sheet-given"))


def _read(link: str, path: str, **options: Any) -> Batch:
    if link and not is_link(link):
        raise RecipeSearchError("That is not a link. It should start with https://.")
    if not (link or Path(path).exists()):
        raise RecipeSearchError("The file is no longer held. Upload it again.")
    return read_upload([link.strip() or path], **options)


def _checked(read: Callable[..., Batch], asked: Asked, *, strict: bool) -> tuple[str, list[Row]]:
    """The page and its rows. The choice of sheets and columns stays on view when a choice fails."""
    columns = {name: chosen for name in _CHOSEN_FIELDS if (chosen := asked.fields.get(name))}
    sheets = asked.fields.getlist("sheet") if "has_sheets" in asked.fields else None
    batch, rows, problem = None, [], None
    try:
        batch = read(columns=columns or None, sheets=sheets)
        if len(batch.items) > MOST_RECIPES:
            raise RecipeSearchError(f"That is more than {MOST_RECIPES:,} recipes. Split the file.")
        for row in check_all(batch.items, strict=strict, avoid=asked.household.avoid):
            rows.append(row)
            asked.progress("Checking recipes", len(rows), len(batch.items))
    except RecipeSearchError as error:
        problem, rows = error, []
        if batch is None and (columns or sheets is not None):
            with suppress(RecipeSearchError):
                batch = read()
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
    )
    return html, rows
