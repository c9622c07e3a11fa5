"""The `facets` command."""

from pathlib import Path
from typing import Annotated

import typer

from recipe_search.errors import RecipeSearchError
from recipe_search.food.facets import facets_of_tag
from recipe_search.models.facets import MARKER
from recipe_search.sources.read import read_recipes
from train.publish import publishing
from train.settings import PRESETS, read_settings
from train.split import hold_out

CONFIG = PRESETS / "facets.toml"


def facets(
    paths: Annotated[list[Path], typer.Argument(help="Recipe files or folders, one for each source.")],
    out: Annotated[Path, typer.Option(help="The folder to write the model to.")] = Path("out/facets"),
    held_out: Annotated[
        list[Path] | None, typer.Option("--hold-out", help="Leave this file's test split out of training.")
    ] = None,
    tuning: Annotated[bool, typer.Option("--tuning", help="Leave its validation split out too.")] = False,
    config: Annotated[Path, typer.Option(help="The settings.")] = CONFIG,
) -> None:
    """Train the model that predicts a recipe's course, cuisine, method, occasion and season."""
    from train.facets.fit import FacetConfig, fit, save

    settings = read_settings(config, "facets", lambda table: FacetConfig(**table))
    sources = [read_recipes(path) for path in paths]
    for split in map(hold_out, held_out or ()):
        sources = [split.training(recipes, keep_validation=not tuning) for recipes in sources]
    if not any(facets_of_tag(tag) for recipes in sources for recipe in recipes for tag in recipe.tags):
        raise RecipeSearchError(
            "No recipe has a tag that assets/lexicon/tags.toml lists as a facet, "
            "so there is nothing to learn from. Add a file of tagged recipes."
        )
    with publishing(out, MARKER) as draft:
        save(draft, *fit(sources, settings), sum(map(len, sources)))
    print(f"Saved to {out}. Search uses the model in assets/models/facets.")
