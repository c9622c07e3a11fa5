"""The `deploy` command."""

from pathlib import Path
from typing import Annotated

import typer

from recipe_search.cli.terminal import tell


def deploy(
    space: Annotated[str, typer.Argument(metavar="OWNER/SPACE", help="The Space to create or update.")],
    collection: Annotated[
        str | None, typer.Option(help="A collection to publish beside the starter.")
    ] = None,
    private: Annotated[bool, typer.Option("--private", help="Make the Space private.")] = False,
    dry_run: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Only stage the files, in this new folder.")
    ] = None,
) -> None:
    """Publish the app as a Hugging Face Space. It needs CPU Basic hardware, which may need a paid plan."""
    from recipe_search.server.deploy import HARDWARE, publish, stage

    tell(HARDWARE)
    if dry_run is None:
        print(f"Uploaded. The Space builds in a few minutes: {publish(space, collection, private=private)}")
    else:
        stage(dry_run, space, collection, private=private)
        print(f"Staged in {dry_run}. Nothing was uploaded.")
