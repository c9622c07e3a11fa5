"""Reading a command's settings: a preset in `train/configs`, or the user's own TOML file."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from recipe_search.errors import RecipeSearchError

PRESETS = Path(__file__).parent / "configs"

Settings = TypeVar("Settings")


def read_settings(name: str | Path, command: str, build: Callable[[dict[str, Any]], Settings]) -> Settings:
    """What `build` makes of a file's table. The preset "cpu" of the command "runs" is `runs-cpu.toml`."""
    presets = {
        path.stem.removeprefix(f"{command}-"): path for path in sorted(PRESETS.glob(f"{command}*.toml"))
    }
    path = presets.get(str(name), Path(name))
    try:
        return build(tomllib.loads(path.read_text(encoding="utf-8")))
    except OSError as error:
        raise RecipeSearchError(
            f"{path}: {error.strerror}. Name a TOML file or a preset: {', '.join(presets)}."
        ) from error
    except (TypeError, ValueError) as error:
        first = error.errors()[0] if isinstance(error, ValidationError) else None
        cause = f"{first['loc'][0]}: {first['msg']}" if first else error
        raise RecipeSearchError(
            f"{path}: {cause}. Start from a copy of a preset in train/configs."
        ) from error
