"""The `runs` command."""

import os
import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from recipe_search.errors import RecipeSearchError


def runs(
    paths: Annotated[list[Path], Argument(help="Recipes, in any format that `index` reads.")],
    interactions: Annotated[Path | None, Option(help="A CSV file of ratings.")] = None,
    config: Annotated[str, Option(help="A TOML file, or a preset: cpu, paper.")] = "cpu",
    base: Annotated[str | None, Option(help="Start from this Hub model or folder instead.")] = None,
    only: Annotated[list[int] | None, Option(min=1, max=4, help="Train only this run; repeatable.")] = None,
    name: Annotated[str, Option(help="The app lists the runs as NAME-run1 to NAME-run4.")] = "my",
    out: Annotated[Path | None, Option(help="Write OUT/run1 to OUT/run4, not to the app's folder.")] = None,
    held_out: Annotated[
        Path | None,
        Option("--hold-out", help="Leave this file's test and validation splits out of training."),
    ] = None,
    min_tags: Annotated[int | None, Option(min=0, help="Drop recipes with fewer tags than this.")] = None,
    max_steps: Annotated[int | None, Option(min=1, help="End each run after this many steps.")] = None,
    jobs: Annotated[int, Option(min=1, help="Runs at once.")] = 1,
    replace: Annotated[bool, Option("--replace", help="Train over finished runs of the same name.")] = False,
    estimate: Annotated[bool, Option("--estimate", help="Time a few steps of each run, then stop.")] = False,
    seed: Annotated[int | None, Option(min=0, help="Use this seed, not the config's.")] = None,
    trial: Annotated[
        int | None,
        Option(min=1, help="Show the loss over this many steps and the time for all; save nothing."),
    ] = None,
    bfloat16: Annotated[
        bool | None, Option(help="Use mixed precision, or not, whatever the config says.")
    ] = None,
) -> None:
    """Train runs 1-4 with TripletLoss on the same triplets. Run it again to resume."""
    from recipe_search.models.hub import model_folder
    from recipe_search.models.runs import DESIGNS, own_runs_folder
    from recipe_search.sources.read import read_recipes
    from train.runs.config import load_settings
    from train.runs.mining import mine
    from train.split import hold_out

    if not re.fullmatch(r"\w[\w.-]{0,59}", name):
        raise RecipeSearchError(
            f"{name!r} cannot name a run. Use up to 60 letters, digits, dots and hyphens."
        )
    if jobs > 1 and "WORLD_SIZE" in os.environ:
        raise RecipeSearchError("torchrun already starts the processes. Leave out --jobs.")
    settings = load_settings(
        config, base=base, min_tags=min_tags, max_steps=max_steps, seed=seed, bfloat16=bfloat16
    )
    recipes = read_recipes(*paths, interactions=interactions)
    mined = mine(hold_out(held_out).training(recipes, keep_validation=False), settings)
    settings = settings.pinned_to(model_folder(settings.base, settings.revision))

    from train.runs.fit import Job, say
    from train.runs.workers import fit_all

    say(", ".join(f"{count:,} {what.replace('_', ' ')}" for what, count in mined.sizes.items()))
    chosen = [f"run{number}" for number in dict.fromkeys(only)] if only else list(DESIGNS)
    folders = {one: out / one if out else own_runs_folder() / f"{name}-{one}" for one in chosen}
    estimate |= trial is not None
    fit_all(
        [Job(DESIGNS[one], folders[one], settings, mined, replace, estimate, trial) for one in chosen], jobs
    )


def starter_vectors() -> None:
    """Encode the starter cookbook with each shipped run, and store the vectors beside its weights."""
    from recipe_search.collection.collection import starter_recipes
    from recipe_search.models.runs import DESIGNS, MODELS
    from recipe_search.models.transformer import RunEncoder
    from recipe_search.models.vector_cache import ship_vectors

    for name in DESIGNS:
        print(f"Wrote {ship_vectors(RunEncoder(name, MODELS / name), starter_recipes())}")
