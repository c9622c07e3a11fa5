"""The Vegetarian tab: paste one recipe, or upload a file of them."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import gradio as gr
from gradio.processing_utils import save_bytes_to_cache

from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen.batch import Answer, classify_all, to_csv
from recipe_search.kitchen.classify import classify
from recipe_search.limits import UPLOADS
from recipe_search.progress import Progress
from recipe_search.server.queues import SLOW
from recipe_search.sources.free_text.paste import parse_paste
from recipe_search.sources.read import read_entries
from recipe_search.ui.events import BAR, QUICK, reporting_to
from recipe_search.ui.picker import CollectionPicker
from recipe_search.ui.render import error, render
from recipe_search.ui.tabs import vegetarian_page

MOST_RECIPES = 2_500

_SIMILAR = 3
_EXAMPLES = {
    "Mushroom risotto": "Meat-free Monday risotto\n300 g arborio rice\n250 g oyster mushrooms\n"
    "1.2 litres chicken stock\n40 g butter\n50 g Parmesan",
    "Green curry": "Aubergine curry\n2 aubergines\n3 tbsp Thai green curry paste\n400 ml coconut milk\n"
    "1 tbsp fish sauce (or soy sauce)",
    "Bangers and mash": "Bangers and mash\n6 meat-free sausages\n1 kg Maris Pipers\n50 g butter\n"
    "2 beef tomatoes",
}
_TO_ANSWER = "() => document.querySelector('#verdict').scrollIntoView({block: 'nearest', behavior: 'smooth'})"


def build(picker: CollectionPicker) -> None:
    """Lay the tab out inside the current `gr.Tab`."""
    with gr.Row(elem_id="vegetarian-body"):
        with gr.Column(elem_id="vegetarian-form"):
            paste = gr.Textbox(
                label="Recipe",
                placeholder="Paste a recipe, or just its ingredients",
                show_label=False,
                container=False,
                lines=11,
                max_lines=18,
                elem_id="paste",
            )
            strict = gr.Checkbox(
                label="Strict: count cheeses made with animal rennet against it",
                container=False,
                elem_id="strict",
            )
            check = gr.Button("Check this recipe", variant="primary", elem_id="check")
            with gr.Row(elem_id="paste-examples"):
                examples = {gr.Button(name, size="sm", min_width=0): text for name, text in _EXAMPLES.items()}
            with gr.Accordion("Check a file of many recipes", open=False):
                file = gr.File(label="Recipe file", height=140, elem_id="verdict-file")
        with gr.Column():
            download = gr.DownloadButton("Download the table (CSV)", visible=False, elem_id="verdict-table")
            page = gr.HTML(
                render("vegetarian/opening"), apply_default_css=False, js_on_load=None, elem_id="verdict"
            )
    alike = gr.HTML(apply_default_css=False, js_on_load=None, elem_id="alike")

    def check_paste(text: str | None, is_strict: bool, picked: str) -> tuple[Any, ...]:
        try:
            verdict = classify(text := text or "", strict=is_strict)
        except RecipeSearchError as problem:
            return error(problem), "", gr.update(visible=False)
        return vegetarian_page.answer(text, verdict), _alike(text, picker, picked), gr.update(visible=False)

    def check_file(path: str | None, is_strict: bool, bar: gr.Progress = BAR) -> tuple[Any, ...]:
        try:
            answers = _answers(path or "", is_strict, reporting_to(bar))
        except RecipeSearchError as problem:
            return error(problem), "", gr.update(visible=False)
        table = save_bytes_to_cache(
            to_csv(answers).encode("utf-8-sig"), "verdicts.csv", download.GRADIO_CACHE
        )
        return vegetarian_page.table(answers), "", gr.update(value=table, visible=True)

    def check_again(
        text: str | None, path: str | None, is_strict: bool, picked: str, bar: gr.Progress = BAR
    ) -> Any:
        """What is on the page must not outlast the setting that it was made under."""
        if path:
            return check_file(path, is_strict, bar)
        return check_paste(text, is_strict, picked) if text else gr.skip()

    answering = {"outputs": [page, alike, download], "show_progress_on": page}
    # A paste is quick once the model is loaded, so it does not queue behind files.
    pasted = answering | {"inputs": [paste, strict, *picker.inputs], "api_visibility": "private"}
    asked = [gr.on([check.click, paste.submit], lambda: None, outputs=file, **QUICK)]
    asked += (
        button.click(lambda text=text: (text, None), outputs=[paste, file], **QUICK)
        for button, text in examples.items()
    )
    for event in asked:
        event.then(check_paste, **pasted).then(None, js=_TO_ANSWER)
    file.upload(check_file, [file, strict], **answering, **SLOW)
    strict.input(
        check_again, [paste, file, strict, *picker.inputs], trigger_mode="always_last", **answering, **SLOW
    )


def _alike(text: str, picker: CollectionPicker, picked: str) -> str:
    try:
        found = picker.resolve(picked).resembling(parse_paste(text), k=_SIMILAR, diets=["vegetarian"])
    except RecipeSearchError as problem:
        return error(problem)
    return render("vegetarian/similar", hits=found.hits)


def _answers(path: str, strict: bool, progress: Progress) -> Sequence[Answer]:
    entries = list(islice(read_entries(path, limits=UPLOADS, progress=progress), UPLOADS.recipes))
    total = sum(getattr(entry, "skipped", True) for entry in entries)
    if total > MOST_RECIPES:
        raise RecipeSearchError(
            f"That is more than {MOST_RECIPES:,} recipes. "
            "Split the file, or run `recipe-search classify --csv` on your own machine."
        )
    answers = []
    for answer in classify_all(entries, strict=strict):
        answers.append(answer)
        progress("Checking recipes", len(answers), total)
    if total == 1 and isinstance(answers[0], RecipeSearchError):
        raise answers[0]
    return answers
