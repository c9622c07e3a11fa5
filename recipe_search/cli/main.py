"""The entry point: the table of commands, and how an error reaches the user."""

import io
import logging
import sys

import typer

from recipe_search.cli import amounts, check, classify, collections, deploy, recipes, search, serve
from recipe_search.cli.terminal import tell
from recipe_search.errors import RecipeSearchError

app = typer.Typer(
    help="Search recipes by meaning, and learn whether a recipe is vegetarian and why.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(serve.serve)
app.command()(search.search)
app.command()(classify.classify)
app.command()(check.check)
app.command()(check.adapt)
app.command()(amounts.nutrition)
app.command()(amounts.scale)
app.command()(search.compare)
app.command()(collections.index)
app.command()(recipes.show)
app.command()(recipes.delete)
app.command()(collections.download)
app.command("list")(collections.list_collections)
app.command()(collections.export)
app.command()(collections.reindex)
app.command()(collections.remove)
app.command()(deploy.deploy)


def main() -> None:
    logging.basicConfig(format="%(message)s", handlers=[_Notices(logging.WARNING)])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="recipe-search")
    except (RecipeSearchError, OSError) as error:
        tell(error)
        sys.exit(1)


class _Notices(logging.Handler):
    """Writes to whatever standard error is at the time, so that a notice stands above any progress bar."""

    def emit(self, record: logging.LogRecord) -> None:
        print(self.format(record), file=sys.stderr)
