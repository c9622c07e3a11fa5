"""The Search tab: from a click to the search that it asks for."""

from dataclasses import replace
from functools import partial

from recipe_search.collection.collection import Collection
from recipe_search.errors import RecipeSearchError
from recipe_search.server.open_collections import is_upload
from recipe_search.server.queues import HEAVY, SEARCHES
from recipe_search.ui.needs import Needs
from recipe_search.ui.panel import Asked, Panel, Updates
from recipe_search.ui.picker import CollectionPicker
from recipe_search.ui.tabs.search_link import Search
from recipe_search.ui.tabs.search_page import SearchPage, models_for


def build(picker: CollectionPicker) -> None:
    """Lay the tab out inside the current `gr.Tab`."""
    panel = Panel("search", SearchPage(Search(), Needs()).waiting())
    panel.on(
        "ask",
        partial(_answer, picker),
        [picker.dropdown, picker.upload],
        [picker.dropdown],
        api_name="page_search",
    )
    panel.on("refine", partial(_refine, picker), [picker.dropdown])


def _answer(picker: CollectionPicker, asked: Asked) -> tuple[str, Updates]:
    """The page for a click, without the slow ranking that it may ask for."""
    picked, notes = asked.inputs[picker.dropdown], []
    followed = Search.from_link(asked.link)
    search = followed.edited(asked.drawn, asked.fields)
    if asked.action == "follow":
        search = replace(search, like=followed.like)

    named = "" if is_upload(search.collection) else search.collection
    names = picker.collections.names()
    is_missing = named and named not in names
    if is_missing:
        notes.append(f"There is no collection called “{named[:64]}” here, so this searches another.")
    usual = names[0] if asked.action == "load" else picked
    if is_missing or asked.action == "pick":
        search = search.but(collection=usual, like="")
    else:
        search = replace(search, collection=named or usual)

    page = SearchPage(search, asked.household, notes=notes)
    if search.query != followed.query:
        page.earlier = Needs.of(asked.fields)
    try:
        page.collection = picker.resolve(search.collection)
        page.search = _settled(search, page.collection, notes)
        html = SEARCHES.run(page.quick)
    except RecipeSearchError as error:
        html = page.refusal(error)
    if search.collection == picked and asked.action != "load":
        return html, {}
    return html, {picker.dropdown: picker.showing(search.collection, asked.inputs[picker.upload])}


def _refine(picker: CollectionPicker, asked: Asked) -> str:
    """The page again, by the chosen model and re-ranker. If they fail, the quick results stay."""
    search = Search.from_link(asked.link)
    search = replace(search, collection=search.collection or asked.inputs[picker.dropdown])
    collection = picker.resolve(search.collection)
    page = SearchPage(_settled(search, collection, []), asked.household, collection)
    try:
        return HEAVY.run(lambda: page.refined(asked.progress))
    except RecipeSearchError as error:
        return SEARCHES.run(partial(page.quick, failure=error))


def _settled(search: Search, collection: Collection, notes: list[str]) -> Search:
    """Put None for the collection's own settings, and for a strange model, which would be downloaded."""
    rule, models = collection.rating_rule, models_for(collection)
    if search.model not in (None, *models):
        notes.append(f"The link names an unknown model, so {collection.encoder_name} ranks these.")
    own_rating = (rule.min_rating, rule.min_votes) if rule else (0, 0)
    return replace(
        search,
        rating=search.rating if collection.has_ratings and search.rating != own_rating else None,
        model=search.model if search.model in models and search.model != collection.encoder_name else None,
    )
