"""`python -m train`: each command imports its heavy libraries only when it runs."""

import sys

import typer

from recipe_search.errors import RecipeSearchError
from train.classifier.command import classifier
from train.coverage import coverage
from train.evaluate.adapt import adapt
from train.evaluate.amounts import amounts, nutrition
from train.evaluate.diets import allergens, diets
from train.evaluate.facets import facets as evaluate_facets
from train.evaluate.mpr import mpr
from train.evaluate.notebooks import notebooks
from train.evaluate.pastes import pastes
from train.evaluate.queries import queries
from train.evaluate.requests import requests
from train.evaluate.runs import runs as evaluate_runs
from train.evaluate.safety import safety
from train.evaluate.search import search
from train.evaluate.vegetarian import vegetarian
from train.evaluate.wishes import wishes
from train.facets.command import facets
from train.fast.command import fast
from train.nutrients import nutrients
from train.runs.command import runs, starter_vectors
from train.sizes.command import study_sizes
from train.study.command import predict, study
from train.tagger.command import tagger

app = typer.Typer(
    help="Train and measure the models.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
app.command()(runs)
app.command()(starter_vectors)
app.command()(fast)
app.command()(facets)
app.command()(classifier)
app.command()(tagger)
app.command()(coverage)
app.command()(nutrients)
app.command()(study)
app.command()(study_sizes)
app.command("study-predict")(predict)

evaluate = typer.Typer(help="Measure a model or the product.", no_args_is_help=True)
app.add_typer(evaluate, name="evaluate")
evaluate.command()(search)
evaluate.command("runs")(evaluate_runs)
evaluate.command()(queries)
evaluate.command()(safety)
evaluate.command()(wishes)
evaluate.command()(requests)
evaluate.command()(mpr)
evaluate.command()(amounts)
evaluate.command()(nutrition)
evaluate.command("facets")(evaluate_facets)
evaluate.command()(vegetarian)
evaluate.command()(pastes)
evaluate.command()(notebooks)
evaluate.command()(diets)
evaluate.command()(allergens)
evaluate.command()(adapt)


def main() -> None:
    try:
        app(prog_name="python -m train")
    except RecipeSearchError as error:
        print(error, file=sys.stderr)
        sys.exit(1)


if __name__ == "__main__":
    main()
