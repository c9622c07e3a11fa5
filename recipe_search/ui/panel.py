"""A part of the page that is drawn whole from a template, its links and forms included.

assets/js/panel.js is the other half. Every click sends all of the panel's fields, and only the answer to
the newest click is drawn, so the controls and what they control cannot drift apart.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import gradio as gr
from pydantic import BaseModel
from starlette.datastructures import QueryParams

from recipe_search.errors import RecipeSearchError
from recipe_search.paths import ASSETS
from recipe_search.progress import Progress
from recipe_search.server.access import is_from_this_machine
from recipe_search.server.messages import without_paths
from recipe_search.ui.events import BAR, QUICK, reporting_to
from recipe_search.ui.needs import Needs

Updates = dict[Any, Any]


class _Sent(BaseModel):
    turn: int = 0
    link: str = ""
    action: str = ""
    fields: str = ""
    drawn: str = ""
    household: str = ""


@dataclass(frozen=True)
class Asked:
    """One click on a panel."""

    link: str
    """The link that was followed, or else the panel's own."""
    action: str
    """The value of the button that was pressed, if any."""
    fields: QueryParams
    drawn: QueryParams
    """The fields as they were drawn, before the visitor changed any."""
    household: Needs
    inputs: Mapping[Any, Any]
    """The value of each Gradio component that the listener reads."""
    headers: Mapping[str, str]
    progress: Progress

    @property
    def is_local(self) -> bool:
        return is_from_this_machine(self.headers)


class Panel:
    """Lays itself out where it is made. Its script is assets/js/NAME.js."""

    def __init__(self, name: str, html: str = "", **options: Any) -> None:
        self._name = name
        script = "".join((ASSETS / "js" / f"{part}.js").read_text("utf-8") for part in ("panel", name))
        self._html = gr.HTML(
            {"html": html},
            html_template="",
            js_on_load=script,
            apply_default_css=False,
            elem_id=name,
            **options,
        )

    def on(
        self,
        event: str,
        answer: Callable[[Asked], str | tuple[str, Updates]],
        inputs: Sequence[Any] = (),
        outputs: Sequence[Any] = (),
        **options: Any,
    ) -> None:
        """Draw what `answer` returns. If it raises `RecipeSearchError`, say so and keep what was typed."""

        def listener(
            event: gr.EventData, request: gr.Request, bar: gr.Progress = BAR, *values: Any
        ) -> Updates:
            sent = _Sent.model_validate(event._data or {})
            asked = Asked(
                sent.link,
                sent.action,
                QueryParams(sent.fields),
                QueryParams(sent.drawn),
                Needs.of(QueryParams(sent.household)),
                dict(zip(inputs, values, strict=True)),
                request.headers,
                reporting_to(bar),
            )
            try:
                answered = answer(asked)
            except RecipeSearchError as error:
                return {self._html: {"turn": sent.turn, "error": without_paths(error)}}
            html, updates = (answered, {}) if isinstance(answered, str) else answered
            return {self._html: {"turn": sent.turn, "html": html}} | updates

        shared = {"api_name": f"{self._name}_{event}", "trigger_mode": "always_last"}
        getattr(self._html, event)(
            listener,
            list(inputs),
            [self._html, *outputs],
            show_progress_on=self._html,
            **QUICK | shared | options,
        )


def announce(event: str) -> str:
    """JavaScript for a Gradio listener that tells the panels of `event`, with the listener's input."""
    return f"(detail) => {{ window.dispatchEvent(new CustomEvent('{event}', {{ detail }})) }}"
