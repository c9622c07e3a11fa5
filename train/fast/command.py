"""The `fast` command."""

from pathlib import Path
from typing import Annotated

import typer

from recipe_search.models.static import MARKER
from recipe_search.sources.read import read_recipes
from train.publish import publishing
from train.settings import PRESETS
from train.split import hold_out

CONFIG = PRESETS / "fast.toml"


def fast(
    paths: Annotated[list[Path], typer.Argument(help="Recipe files or folders, one for each source.")],
    out: Annotated[Path, typer.Option(help="The folder to write the model to.")] = Path("out/fast"),
    held_out: Annotated[
        Path | None, typer.Option("--hold-out", help="Leave this file's test split out of training.")
    ] = None,
    tuning: Annotated[bool, typer.Option("--tuning", help="Leave its validation split out too.")] = False,
    config: Annotated[Path, typer.Option(help="The settings.")] = CONFIG,
) -> None:
    """Distil a static encoder from MiniLM and train it on recipes."""
    from train.fast.fit import FastConfig, distil, fit, save

    settings, split = FastConfig.read(config), hold_out(held_out)
    sources = [split.training(read_recipes(path), keep_validation=not tuning) for path in paths]
    with publishing(out, MARKER) as draft:
        vocabulary, taught = distil(sources, settings)
        save(draft, vocabulary, fit(sources, vocabulary, taught, settings), settings, sum(map(len, sources)))
    print(f"Saved to {out}. Use it with: recipe-search index PATH --name NAME --encoder {out}")
