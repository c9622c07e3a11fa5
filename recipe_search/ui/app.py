"""The page: a masthead with the collection picker, and the tabs."""

import gradio as gr

from recipe_search.server.open_collections import OpenCollections
from recipe_search.ui.picker import CollectionPicker
from recipe_search.ui.render import render
from recipe_search.ui.tabs import compare, study, upload, vegetarian
from recipe_search.ui.tabs.search import SearchTab

_FILE_SECONDS = 30 * 60


def build(collections: OpenCollections, *, can_save: bool = False) -> gr.Blocks:
    """The whole app. `can_save` lets a visitor store an upload as a collection."""
    sweep = (_FILE_SECONDS // 6, _FILE_SECONDS)
    with gr.Blocks(title="Recipe Search", analytics_enabled=False, delete_cache=sweep) as app:
        with gr.Row(elem_id="masthead"):
            gr.HTML(render("masthead"), apply_default_css=False, js_on_load=None)
            picker = CollectionPicker(collections)
        with gr.Tabs(elem_id="tabs") as tabs:
            with gr.Tab("Search", id="search"):
                SearchTab(app, picker)
            with gr.Tab("Vegetarian", id="vegetarian"):
                vegetarian.build(picker)
            with gr.Tab("Compare", id="compare"):
                compare.build(picker)
            with gr.Tab("Study", id="study"):
                study.build()
            with gr.Tab("Your recipes", id="upload"):
                upload.build(picker, tabs, can_save=can_save)
    return app
