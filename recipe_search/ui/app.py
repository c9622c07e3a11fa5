"""The page: a masthead with the household and the collection picker, the tabs, and the recipe view."""

import gradio as gr

from recipe_search.server.open_collections import OpenCollections
from recipe_search.ui import household
from recipe_search.ui.picker import CollectionPicker
from recipe_search.ui.recipe.view import RecipeView
from recipe_search.ui.render import render
from recipe_search.ui.tabs import compare, search, study, upload, vegetarian

_FILE_SECONDS = 30 * 60


def build(collections: OpenCollections, *, can_save: bool = False, fetch_links: bool = False) -> gr.Blocks:
    """The whole app. `can_save` lets someone at this machine change collections and give links.

    `fetch_links` lets any visitor give a link.
    """
    sweep = (_FILE_SECONDS // 6, _FILE_SECONDS)
    with gr.Blocks(title="Recipe Search", analytics_enabled=False, delete_cache=sweep) as app:
        with gr.Row(elem_id="masthead"):
            gr.HTML(render("masthead"), apply_default_css=False, js_on_load=None)
            household.build()
            picker = CollectionPicker(collections)
        with gr.Tabs(elem_id="tabs") as tabs:
            with gr.Tab("Search", id="search"):
                search.build(picker)
            with gr.Tab("Vegetarian", id="vegetarian"):
                vegetarian.build(picker, can_save=can_save, fetch_links=fetch_links)
            with gr.Tab("Compare", id="compare"):
                compare.build(picker)
            with gr.Tab("Study", id="study"):
                study.build()
            with gr.Tab("Your recipes", id="upload"):
                upload.build(picker, tabs, can_save=can_save, fetch_links=fetch_links)
        RecipeView(picker, can_save=can_save)
    return app
