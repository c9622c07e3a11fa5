"""Where shipped assets and the user's own state live."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).parent

# A wheel carries the assets inside the package; a checkout keeps them beside it.
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent / "assets"


def home() -> Path:
    """The folder for collections, caches and the user's trained models."""
    chosen = os.environ.get("RECIPE_SEARCH_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("recipe-search", appauthor=False)
