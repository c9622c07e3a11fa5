"""The entry point: the table of commands, and how an error reaches the user."""

import gc
import io
import logging
import sys
from pkgutil import resolve_name
from typing import Any

import typer
from typer.core import TyperGroup

from recipe_search.cli.terminal import tell
from recipe_search.errors import RecipeSearchError

_COMMANDS = {
    "serve": "serve:serve",
    "search": "search:search",
    "classify": "classify:classify",
    "check": "check:check",
    "adapt": "check:adapt",
    "nutrition": "amounts:nutrition",
    "scale": "amounts:scale",
    "compare": "search:compare",
    "index": "collections:index",
    "show": "recipes:show",
    "delete": "recipes:delete",
    "download": "collections:download",
    "list": "collections:list_collections",
    "export": "collections:export",
    "reindex": "collections:reindex",
    "remove": "collections:remove",
    "deploy": "deploy:deploy",
}
_NEW_OBJECTS_BETWEEN_COLLECTIONS = 500_000


class _Commands(TyperGroup):
    """Imports only the command that is run, so that a search does not wait for every file reader."""

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        for name in [cmd_name] if cmd_name in _COMMANDS else _COMMANDS:  # All of them, to suggest one.
            single = typer.Typer(add_completion=False, rich_markup_mode=None)
            single.command(name)(resolve_name(f"recipe_search.cli.{_COMMANDS[name]}"))
            self.add_command(typer.main.get_command(single), name)
        return self.commands.get(cmd_name)


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.callback()
def _about() -> None:
    """Search recipes by meaning, and learn whether a recipe suits a diet and why."""


def main() -> None:
    # A command makes many objects that stay alive, which the collector would keep walking. The app needs it
    # to close what edits have replaced.
    if sys.argv[1:2] != ["serve"]:
        gc.set_threshold(_NEW_OBJECTS_BETWEEN_COLLECTIONS)
    logging.basicConfig(format="%(message)s", handlers=[_Notices(logging.WARNING)])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="recipe-search")
    except (RecipeSearchError, OSError) as error:
        tell(error)
        sys.exit(1)
    finally:
        gc.freeze()  # Spares the last collection, as the process is about to end.


class _Notices(logging.Handler):
    """Writes to whatever standard error is at the time, so that a notice stands above any progress bar."""

    def emit(self, record: logging.LogRecord) -> None:
        print(self.format(record), file=sys.stderr)
