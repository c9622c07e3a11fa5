"""The app's look: paper, ink and paprika, in fonts that Gradio bundles or the visitor already has."""

from pathlib import Path

import gradio as gr

from recipe_search.paths import ASSETS

_PAPER = gr.themes.Color(
    "#faf6ef", "#f3ece0", "#e6dccb", "#d3c5af", "#b3a48e", "#6f6252",
    "#5b4f42", "#40372e", "#2b251f", "#231e19", "#1a1613", name="paper",
)  # fmt: skip
_PAPRIKA = gr.themes.Color(
    "#fdf1ea", "#fae1d3", "#f5c3a9", "#f0a581", "#e68558", "#cc5f2e",
    "#b0451b", "#923715", "#6e2b13", "#4a2313", "#33190e", name="paprika",
)  # fmt: skip

# Each of Gradio's variables, in light and in dark.
_COLOURS = {
    "body_background_fill": ("*neutral_50", "*neutral_950"),
    "body_text_color": ("*neutral_800", "*neutral_100"),
    "body_text_color_subdued": ("*neutral_500", "*neutral_400"),
    "background_fill_primary": ("#fffdf9", "*neutral_900"),
    "background_fill_secondary": ("*neutral_100", "*neutral_800"),
    "block_background_fill": ("#fffdf9", "*neutral_900"),
    "block_title_text_color": ("*neutral_700", "*neutral_200"),
    "border_color_primary": ("*neutral_200", "*neutral_700"),
    "color_accent_soft": ("*primary_100", "*primary_900"),
    "input_background_fill": ("#fffdf9", "*neutral_900"),
    "input_border_color": ("*neutral_300", "*neutral_700"),
    "input_border_color_focus": ("*primary_600", "*primary_300"),
    "input_placeholder_color": ("*neutral_500", "*neutral_400"),
    "link_text_color": ("*primary_600", "*primary_300"),
    "link_text_color_hover": ("*primary_700", "*primary_200"),
    "link_text_color_visited": ("*primary_600", "*primary_300"),
    "link_text_color_active": ("*primary_700", "*primary_200"),
    "button_primary_background_fill": ("*primary_600", "*primary_300"),
    "button_primary_background_fill_hover": ("*primary_700", "*primary_200"),
    "button_primary_text_color": ("white", "*neutral_950"),
    "button_secondary_background_fill": ("*neutral_100", "*neutral_800"),
    "button_secondary_background_fill_hover": ("*neutral_200", "*neutral_700"),
    "button_secondary_text_color": ("*neutral_800", "*neutral_100"),
    "checkbox_background_color_selected": ("*primary_600", "*primary_500"),
    "checkbox_border_color": ("*neutral_400", "*neutral_500"),
    "slider_color": ("*primary_600", "*primary_300"),
}


def theme() -> gr.themes.Base:
    base = gr.themes.Base(
        primary_hue=_PAPRIKA,
        secondary_hue=_PAPRIKA,
        neutral_hue=_PAPER,
        radius_size="lg",
        font=[gr.themes.LocalFont("IBM Plex Sans", weights=(400, 700)), "system-ui", "sans-serif"],
        font_mono=["ui-monospace", "Consolas", "monospace"],
    )
    return base.set(
        **{name: light for name, (light, _) in _COLOURS.items()},
        **{f"{name}_dark": dark for name, (_, dark) in _COLOURS.items()},
        block_title_text_weight="600",
        input_border_width="1px",
    )


def stylesheets() -> list[Path]:
    return sorted((ASSETS / "css").glob("*.css"))
