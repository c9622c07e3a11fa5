"""The commands that run a study and use the model that it chose."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import Recipe


def study(
    recipes: Annotated[Path, Argument(help="Labelled recipes, in any format that `index` reads.")],
    config: Annotated[str, Option(help="A TOML file, or a preset: cpu, paper, architectures.")] = "cpu",
    label_tag: Annotated[str, Option(help="The tag that means yes.")] = "vegetarian",
    label_column: Annotated[str | None, Option(help="Take the label from this column instead.")] = None,
    positive: Annotated[list[str] | None, Option(help="A value of that column that means yes.")] = None,
    held_out: Annotated[Path | None, Option(help="Hold out this file, not a share of RECIPES.")] = None,
    out: Annotated[Path, Option(help="The folder for finished fits and the report.")] = Path("out/study"),
    report: Annotated[Path | None, Option(help="Write the report here, not to OUT/report.json.")] = None,
    save: Annotated[Path | None, Option(help="Save the chosen model in this folder.")] = None,
    jobs: Annotated[int, Option(min=1, help="Fits at once, on one core each.")] = 1,
    estimate: Annotated[
        bool, Option("--estimate", help="Time a few steps of each model, then stop.")
    ] = False,
) -> None:
    """Cross-validate a grid of classifiers, and say which differences are real. Run it again to resume."""
    if positive and label_column is None:
        raise RecipeSearchError("--positive names a value of a column. Add --label-column HEADER.")

    from train.study.config import load_study
    from train.study.data import Label, load_corpus

    design = load_study(config)
    label = Label(label_tag, label_column, tuple(positive or ()))
    corpus = load_corpus(recipes, held_out, label, design)

    from train.study.workflow import Outputs, conduct

    conduct(design, corpus, Outputs(out / "fits", report or out / "report.json", save), jobs, estimate)


def predict(
    model: Annotated[Path, Argument(help="A folder written by `study --save`.")],
    recipes: Annotated[Path, Argument(help="Recipes, in any format that `index` reads.")],
) -> None:
    """Label each recipe with a study's saved model, as JSON Lines in input order."""
    from recipe_search.sources.read import read_entries
    from train.study.saved import predict_with

    entries = [entry for entry in read_entries(recipes) if isinstance(entry, Recipe) or entry.skipped]
    chances = iter(predict_with(model, [entry for entry in entries if isinstance(entry, Recipe)]))
    for entry in entries:
        if isinstance(entry, Recipe):
            chance = next(chances)
            print(
                json.dumps({"id": entry.id, "name": entry.name, "label": chance > 0.5, "probability": chance})
            )
        else:
            print(json.dumps({"error": str(entry)}))
