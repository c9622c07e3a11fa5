"""What the tabs' event listeners share."""

from typing import Any

import gradio as gr

from recipe_search.progress import Progress

QUICK: dict[str, Any] = {"api_visibility": "private", "show_progress": "hidden"}
"""Options for a listener that answers in milliseconds."""

BAR = gr.Progress()
"""Gradio gives a listener its own progress bar in place of this default argument."""


def reporting_to(bar: gr.Progress) -> Progress:
    """The library's progress, shown in the page."""
    return lambda stage, done, total: bar((done, total), desc=stage)
