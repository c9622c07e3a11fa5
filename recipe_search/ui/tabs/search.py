"""The Search tab: its controls, and the listeners that keep them, the results and the address in step."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import gradio as gr

from recipe_search import limits
from recipe_search.collection.collection import Collection
from recipe_search.errors import RecipeSearchError
from recipe_search.food.diets import all_diets
from recipe_search.models.encoders import FAST
from recipe_search.models.runs import available_runs
from recipe_search.paths import ASSETS
from recipe_search.progress import Progress
from recipe_search.server.open_collections import is_upload
from recipe_search.ui import wording
from recipe_search.ui.events import BAR, QUICK, reporting_to
from recipe_search.ui.picker import CollectionPicker
from recipe_search.ui.tabs import search_page
from recipe_search.ui.tabs.search_link import MOST_VOTES, PAGE, Search

Updates = dict[Any, Any]

_TIMES = (15, 30, 45, 60, 120)
_TOGGLE = "() => document.querySelector('#search-body').toggleAttribute('data-filters')"


class SearchTab:
    """Lays itself out inside the current `gr.Tab`."""

    def __init__(self, app: gr.Blocks, picker: CollectionPicker) -> None:
        self._picker = picker
        # Kept in the browser, so that an event carries it and the controls as they were at one moment.
        self._current = gr.Textbox(visible=False)
        with gr.Row(elem_id="search-bar"):
            self._query = gr.Textbox(
                label="Search recipes",
                show_label=False,
                placeholder="A dish, or what you have",
                max_lines=1,
                max_length=limits.QUERY_CHARS,
                autofocus=True,
                container=False,
                elem_id="query",
            )
            go = gr.Button("Search", variant="primary", scale=0, elem_id="go")
        gr.Button("Filters", size="sm", elem_id="filters-toggle").click(None, js=_TOGGLE)
        with gr.Row(elem_id="search-body"):
            with gr.Column(elem_id="filters", min_width=0):
                self._lay_out_filters()
            self._page = gr.HTML(
                js_on_load=(ASSETS / "js" / "search.js").read_text(encoding="utf-8"),
                apply_default_css=False,
                elem_id="results",
            )

        typed = [self._exclude, self._votes]
        chosen = [self._minutes, self._stars, self._model, self._rerank]
        # The page applies outputs in order, so the current search is up to date when a control changes.
        form = [self._current, self._query, self._diets, *typed, *chosen, picker.dropdown]
        listener = QUICK | {
            "outputs": [*form, self._ratings, self._page],
            "trigger_mode": "always_last",
            "show_progress": "minimal",
            "show_progress_on": self._page,
        }
        edits = [*(box.blur for box in typed), *(control.input for control in chosen)]
        gr.on([go.click, *(box.submit for box in (self._query, *typed))], self._submit, set(form), **listener)
        gr.on(edits, self._edit, set(form), **listener)
        self._diets.change(self._edit_diets, set(form), **listener)
        picker.dropdown.change(self._pick, set(form), **listener)
        self._page.select(self._follow, picker.inputs, **listener)
        app.load(self._arrive, **listener)

    def _lay_out_filters(self) -> None:
        self._diets = gr.Dropdown(
            list(all_diets()), value=[], multiselect=True, label="Diet", elem_id="diets"
        )
        self._exclude = gr.Textbox(
            label="Leave out", placeholder="nuts, coriander", max_lines=1, max_length=limits.QUERY_CHARS
        )
        self._minutes = gr.Dropdown(_times(None), value=0, label="Time", filterable=False)
        with gr.Column(visible=False, min_width=0, elem_id="ratings") as self._ratings:
            self._stars = gr.Dropdown(_stars(0), value=0, label="Rating", filterable=False)
            self._votes = gr.Number(0, label="Fewest ratings", precision=0)
        with gr.Accordion("Ranking", open=False, elem_id="ranking"):
            self._model = gr.Dropdown(_models(FAST), value=FAST, label="Model", filterable=False)
            self._rerank = gr.Checkbox(label="Re-rank the best with a transformer")

    def _arrive(self, request: gr.Request, bar: gr.Progress = BAR) -> Updates:
        """Open the search in the page's address, and list the collections as they are now."""
        link = str(request.request.query_params)
        search, updates = self._open(link, self._picker.collections.names()[0], reporting_to(bar))
        if not search.query:
            del updates[self._query]  # The visitor may be typing already.
        return updates | {self._picker.dropdown: self._picker.showing(search.collection)}

    def _follow(self, picked: str, event: gr.EventData, bar: gr.Progress = BAR) -> Updates:
        search, updates = self._open(str(event.link), picked, reporting_to(bar))
        return updates | {self._picker.dropdown: search.collection}

    def _submit(self, form: Updates, bar: gr.Progress = BAR) -> Updates:
        search = self._read(form)
        return self._show(search if search.like else search.asking(search.query), reporting_to(bar))

    def _edit(self, form: Updates, bar: gr.Progress = BAR) -> Updates:
        """Merely leaving a control is no reason to search again."""
        if (search := self._read(form)) == self._shown(form):
            return gr.skip()
        return self._show(replace(search, shown=PAGE), reporting_to(bar))

    def _edit_diets(self, form: Updates, bar: gr.Progress = BAR) -> Updates:
        """Backspace takes a diet off with no `input` event, and `change` also fires when a link sets them."""
        is_set_by_link = tuple(form[self._diets] or ()) == self._shown(form).diets
        return gr.skip() if is_set_by_link else self._edit(form, bar)

    def _pick(self, form: Updates, bar: gr.Progress = BAR) -> Updates:
        """The picker also changes when a link sets it, and that link's answer is on view already."""
        if self._shown(form).collection in ("", form[self._picker.dropdown]):
            return gr.skip()
        search = self._read(form)
        return self._collection_controls(search) | self._show(search, reporting_to(bar))

    def _shown(self, form: Updates) -> Search:
        return Search.from_link(form[self._current] or "")

    def _read(self, form: Updates) -> Search:
        """The search on view, as the controls now have it."""
        search, typed = self._shown(form), form[self._query] or ""
        search = replace(
            search if typed == search.query else search.asking(typed),
            diets=tuple(form[self._diets] or ()),
            exclude=form[self._exclude] or "",
            minutes=form[self._minutes] or None,
            rerank=bool(form[self._rerank]),
        )
        if (picked := form[self._picker.dropdown]) != search.collection:
            return replace(search, collection=picked, rating=None, model=None, like="", shown=PAGE)
        rating = (form[self._stars] or 0, int(min(max(form[self._votes] or 0, 0), MOST_VOTES)))
        return self._checked(replace(search, rating=rating, model=form[self._model]))

    def _open(self, link: str, picked: str, progress: Progress) -> tuple[Search, Updates]:
        """Set every control from a link. One that names no collection means the one that is picked."""
        search, refusal = Search(picked), {}
        try:
            asked = Search.from_link(link)
            if asked.collection and not is_upload(asked.collection):
                picked = self._picker.resolve(asked.collection).name
            search = self._checked(replace(asked, collection=picked))
        except RecipeSearchError as error:
            refusal = {self._page: search_page.refusal(search, error)}
        controls = {
            self._query: search.query,
            self._diets: list(search.diets),
            self._exclude: search.exclude,
            self._minutes: gr.update(choices=_times(search.minutes), value=search.minutes or 0),
            self._rerank: search.rerank,
        }
        return search, controls | self._collection_controls(search) | self._show(search, progress) | refusal

    def _checked(self, search: Search) -> Search:
        """Put None for the collection's own settings. Refuse a strange model, which would be downloaded."""
        own_rating, own_model = self._defaults(search.collection)
        if search.model not in (None, *_models(own_model)):
            raise RecipeSearchError(
                f"The link names an unknown model. Choose from: {', '.join(_models(own_model))}."
            )
        return replace(
            search,
            rating=None if search.rating == own_rating else search.rating,
            model=None if search.model == own_model else search.model,
        )

    def _defaults(self, key: str) -> tuple[tuple[float, int], str]:
        """A collection's own rating rule and model."""
        try:
            collection = self._picker.resolve(key)
        except RecipeSearchError:
            return (0, 0), FAST
        rule = collection.rating_rule
        return (rule.min_rating, rule.min_votes) if rule else (0, 0), collection.encoder_name

    def _collection_controls(self, search: Search) -> Updates:
        own_rating, own_model = self._defaults(search.collection)
        stars, votes = search.rating or own_rating
        is_rated = False
        with suppress(RecipeSearchError):
            is_rated = self._picker.resolve(search.collection).has_ratings
        return {
            self._ratings: gr.update(visible=is_rated),
            self._stars: gr.update(choices=_stars(stars), value=stars),
            self._votes: votes,
            self._model: gr.update(choices=_models(own_model), value=search.model or own_model),
        }

    def _show(self, search: Search, progress: Progress) -> Updates:
        try:
            page = _page(search, self._picker.resolve(search.collection), progress)
        except RecipeSearchError as error:
            page = search_page.refusal(search, error)
        return {self._current: search.private_link, self._page: page}


def _page(search: Search, collection: Collection, progress: Progress) -> str:
    if search.is_blank:
        return search_page.opening(search, collection)
    if search.model:
        collection = collection.with_encoder(search.model, progress)
    filters: dict[str, Any] = {
        "diets": search.diets,
        "exclude": [search.exclude],
        "max_minutes": search.minutes,
    }
    if search.like:
        results = collection.similar(search.like, search.shown, **filters)
    else:
        min_rating, min_votes = search.rating or (None, None)
        results = collection.search(
            search.query,
            search.shown,
            min_rating=min_rating,
            min_votes=min_votes,
            rerank=search.rerank,
            ignore=search.ignored,
            **filters,
        )
    return search_page.answer(search, collection, results)


def _times(chosen: int | None) -> list[tuple[str, int]]:
    times = sorted({*_TIMES, chosen or _TIMES[0]})
    return [("Any", 0), *((f"{wording.duration(minutes)} or less", minutes) for minutes in times)]


def _stars(chosen: float) -> list[tuple[str, float]]:
    return [
        (f"{stars:g} stars or more" if stars else "Any", stars)
        for stars in sorted({0, 3, 3.5, 4, 4.5, chosen})
    ]


def _models(own: str) -> list[str]:
    return list(dict.fromkeys([FAST, *available_runs(), own]))
