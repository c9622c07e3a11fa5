"""Starting the app."""

import gradio as gr

from recipe_search.ui import theme
from recipe_search.ui.app import build
from recipe_search.ui.shelf import Shelf


def launch(port: int | None = None) -> gr.Blocks:
    app = build(Shelf(), can_save=True)
    app.launch(server_port=port, share=False, prevent_thread_lock=True, theme=theme.theme(),
               css_paths=theme.stylesheets(), ssr_mode=False, quiet=True)
    return app
