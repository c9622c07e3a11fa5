"""The Vegetarian tab: paste one recipe, or upload a file of them."""

from functools import partial

import gradio as gr
from cachetools.func import ttl_cache

from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen.adapt import adapt
from recipe_search.kitchen.classify import LABELS, classify
from recipe_search.kitchen.marked_paste import mark_paste
from recipe_search.kitchen.reading import analyse_input
from recipe_search.recipe import Recipe
from recipe_search.server import queues
from recipe_search.server.access import may_fetch
from recipe_search.sources.links import is_link
from recipe_search.sources.upload import read_upload
from recipe_search.ui.needs import Needs
from recipe_search.ui.panel import Asked, Panel, announce
from recipe_search.ui.picker import CollectionPicker
from recipe_search.ui.recipe.view_link import View, pack
from recipe_search.ui.render import error, render
from recipe_search.ui.suitability import Suitability
from recipe_search.ui.tabs import sheet
from recipe_search.ui.wording import as_text

_SIMILAR = 3
_EXAMPLES = {
    "Mushroom risotto": "Meat-free Monday risotto\nServes 4\n300 g arborio rice\n250 g oyster mushrooms\n"
    "1.2 litres chicken stock\n40 g butter\n50 g Parmesan",
    "Green curry": "Aubergine curry\nServes 2\n2 aubergines\n3 tbsp Thai green curry paste\n"
    "400 ml coconut milk\n1 tbsp fish sauce (or soy sauce)",
    "Bangers and mash": "Bangers and mash\nServes 3\n6 meat-free sausages\n1 kg Maris Pipers\n50 g butter\n"
    "2 beef tomatoes",
}


def build(picker: CollectionPicker, *, can_save: bool, fetch_links: bool) -> None:
    """Lay the tab out inside the current `gr.Tab`."""
    with gr.Tabs(elem_id="how-many"):
        with gr.Tab("One recipe"):
            _lay_out_paste(picker, can_save=can_save, fetch_links=fetch_links)
        with gr.Tab("Check a file of many recipes"):
            sheet.build(_strict("strict-sheet"), can_save=can_save, fetch_links=fetch_links)


def _strict(name: str) -> gr.Checkbox:
    label = "Strict: count cheeses made with animal rennet against it"
    box = gr.Checkbox(label=label, container=False, elem_id=name, elem_classes="rs-strict")
    box.input(None, js=announce(f"{name}-changed"))
    return box


def _lay_out_paste(picker: CollectionPicker, *, can_save: bool, fetch_links: bool) -> None:
    with gr.Row(elem_id="vegetarian-body"):
        with gr.Column(elem_id="vegetarian-form", scale=2):
            paste = gr.Textbox(
                label="Recipe",
                placeholder="Paste a recipe"
                + (", its link," if can_save or fetch_links else ",")
                + " or just its ingredients",
                show_label=False,
                container=False,
                lines=9,
                max_lines=18,
                elem_id="paste",
            )
            strict = _strict("strict")
            check = gr.Button("Check this recipe", variant="primary", elem_id="check")
            with gr.Row(elem_id="paste-examples"):
                examples = {gr.Button(name, size="sm", min_width=0): text for name, text in _EXAMPLES.items()}
        with gr.Column(scale=3):
            verdict = Panel("verdict", render("vegetarian/opening"))

    def answer(asked: Asked) -> str:
        text = asked.inputs[paste] or ""
        links = may_fetch(asked.headers, is_private=can_save, fetch_links=fetch_links)
        page = partial(_page, text, asked, picker, strict=asked.inputs[strict], links=links)
        try:
            return queues.lane_for(text).run(page)
        except RecipeSearchError as problem:
            return error(problem)  # An earlier verdict must not stay beside another recipe.

    verdict.on("ask", answer, [paste, strict, picker.dropdown], api_name="page_check")
    gr.on([check.click, paste.submit], None, js=announce("paste-given"))
    for button, text in examples.items():
        fill = button.click(partial(str, text), None, paste, api_visibility="private", show_progress="hidden")
        fill.then(None, js=announce("paste-given"))


def _page(text: str, asked: Asked, picker: CollectionPicker, *, strict: bool, links: bool) -> str:
    given = _fetched(text.strip(), links) if is_link(text) else text
    recipe = analyse_input(given).recipe
    verdict, adaptation = classify(given, strict=strict), None
    needs = asked.household | Needs(() if verdict.verdict == "vegetarian" else ("vegetarian",))
    if asked.action == "fit":
        needs = Needs.of(asked.fields).require()
        adaptation = adapt(given, needs.diets, needs.avoid)
    suits = Suitability.of(given, asked.household)
    picked, wanted = asked.inputs[picker.dropdown], Needs(("vegetarian",)) | asked.household
    try:
        alike = (
            picker.resolve(picked).resembling(recipe, _SIMILAR, diets=wanted.diets, exclude=wanted.avoid).hits
        )
    except RecipeSearchError:
        alike = ()  # The verdict stands without them, and the Search tab says what is wrong.
    return render(
        "vegetarian/verdict",
        verdict=verdict,
        labels=LABELS,
        suits=suits,
        pieces=mark_paste(as_text(recipe) if is_link(text) else text, suits.marks),
        statuses={(item.line, item.start): item.status for item in reversed(verdict.evidence)},
        needs=needs,
        adaptation=adaptation,
        view=View(packed=pack(recipe)),
        alike=[(hit, View(picked, hit.recipe.id).link) for hit in alike],
    )


@ttl_cache(maxsize=32, ttl=600)
def _fetched(link: str, links: bool) -> Recipe:
    """The one recipe at a link, kept a while so that "Make it fit" need not fetch it again."""
    found = read_upload([link], links=links)
    if len(found.recipes) > 1:
        raise RecipeSearchError(
            f"That link holds {len(found.recipes):,} recipes. Give it under “Check a file of many recipes”."
        )
    if not found.recipes:
        raise RecipeSearchError(str(found.problems[0]))
    return found.recipes[0]
