"""The collection picker above the tabs."""

from typing import Any

import gradio as gr

from recipe_search.collection.collection import Collection
from recipe_search.collection.folder import STARTER
from recipe_search.server.open_collections import OpenCollections
from recipe_search.ui.panel import announce


class CollectionPicker:
    """A tab puts `inputs` last among a listener's inputs, and passes their values to `resolve`."""

    def __init__(self, collections: OpenCollections) -> None:
        self.collections = collections
        self.dropdown = gr.Dropdown(
            self._choices(None),
            value=collections.names()[0],
            label="Collection",
            filterable=False,
            interactive=True,
            elem_id="collection",
            min_width=0,
        )
        # Gradio would check the key against the session's own list, which a busy server forgets.
        self.dropdown.preprocess = lambda key: key
        self.inputs = [self.dropdown]
        # The key of this visitor's upload. A `gr.State` would expire after a dropped heartbeat, even in use.
        self.upload = gr.Textbox(visible=False)
        self.dropdown.change(None, self.dropdown, js=announce("collection-picked"))

    def resolve(self, key: str | None) -> Collection:
        """This visitor's collection, a private upload included. Raises `RecipeSearchError` if it has gone."""
        return self.collections.get(key)

    def showing(self, key: str, upload: str | None = None) -> dict[str, Any]:
        """An update that lists the collections as they are now, with this visitor's upload, and picks one."""
        return gr.update(choices=self._choices(upload), value=key)

    def _choices(self, upload: str | None) -> list[tuple[str, str]]:
        stored = [
            ("Starter cookbook" if name == STARTER else name, name) for name in self.collections.names()
        ]
        return [("Your upload", upload), *stored] if upload else stored
