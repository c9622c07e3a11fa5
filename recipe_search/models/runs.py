"""The trained runs: where they are and what each one is. Nothing here loads a model."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, get_args

from recipe_search.errors import RecipeSearchError
from recipe_search.models.recipe_text import Form
from recipe_search.paths import ASSETS, home

MODELS = ASSETS / "models"
MARKER = "recipe-search-run.json"
"""The file that tells a folder written by `python -m train runs` from any other model."""


@dataclass(frozen=True, slots=True)
class Design:
    """One row of the study's table: all that differs between the runs."""

    form: Form
    extra_layer: bool
    label: str


DESIGNS = {
    "run1": Design("raw", False, "raw text"),
    "run2": Design("cleaned", False, "cleaned text"),
    "run3": Design("cleaned", True, "cleaned text, extra layer"),
    "run4": Design("ordered", False, "cleaned and ordered text"),
}


EARLIER_RUNS = {
    "d122ac5329d34f9f": "run1-v1",
    "cf7b3db39f2ac1bb": "run2-v1",
    "e29cc4d3f6e29124": "run3-v1",
    "5f03304b2dec08fd": "run4-v1",
}
"""By fingerprint, the weights that once shipped as run1 to run4. They stay for the collections they made."""


@dataclass(frozen=True, slots=True)
class Run:
    """What a run's folder says about itself, beside the files that sentence-transformers saves."""

    label: str
    form: Form
    base: str
    revision: str | None
    max_tokens: int
    recipes_per_second: float
    training: dict[str, Any]
    """The settings, the size of the data and each epoch's losses."""

    @classmethod
    def read(cls, folder: Path) -> "Run":
        try:
            run = cls(**json.loads((folder / MARKER).read_text(encoding="utf-8")))
            if run.form not in get_args(Form):
                raise ValueError(run.form)
        except (OSError, TypeError, ValueError) as error:
            raise RecipeSearchError(
                f"{folder / MARKER}: it is missing or damaged. Train the run again."
            ) from error
        return run

    def write(self, folder: Path) -> None:
        (folder / MARKER).write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")


def own_runs_folder() -> Path:
    return home() / "runs"


def available_runs() -> list[str]:
    """The names of the shipped runs, then of the user's own."""
    own = sorted(marker.parent.name for marker in own_runs_folder().glob(f"[!.]*/{MARKER}"))
    return [*DESIGNS, *(name for name in own if name not in DESIGNS)]


def run_folder(name: str) -> Path | None:
    """The folder of the run with this name, if there is one."""
    if name in DESIGNS or name in EARLIER_RUNS.values():
        return MODELS / name
    return own_runs_folder() / name if name in available_runs() else None


def encoder_that_made(name: str, fingerprint: object) -> str:
    """Today's name for the encoder that made some vectors, given its name and fingerprint at the time."""
    return EARLIER_RUNS.get(str(fingerprint), name) if name in DESIGNS else name
