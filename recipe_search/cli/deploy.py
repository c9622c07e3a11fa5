"""The `deploy` command."""

from pathlib import Path
from typing import Annotated

import typer

from recipe_search.cli.terminal import tell

_CPU_BASIC = (
    "This Space needs CPU Basic hardware (2 vCPU, 16 GB), which may need a paid Hugging Face plan. "
    "With a free account, add --zerogpu."
)


def deploy(
    space: Annotated[str, typer.Argument(metavar="OWNER/SPACE", help="The Space to create or update.")],
    collection: Annotated[
        str | None, typer.Option(help="A collection to publish beside the starter.")
    ] = None,
    private: Annotated[bool, typer.Option("--private", help="Make the Space private.")] = False,
    zerogpu: Annotated[
        bool, typer.Option("--zerogpu", help="Stage for ZeroGPU, the only hardware of a free account.")
    ] = False,
    any_size: Annotated[bool, typer.Option("--any-size", help="Try to upload even over 1 GB.")] = False,
    dry_run: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Only stage the files, in this new folder.")
    ] = None,
) -> None:
    """Publish the app as a Hugging Face Space: on CPU Basic, which may need a paid plan, or on ZeroGPU."""
    from recipe_search.server.deploy import publish, size_problem
    from recipe_search.server.staging import stage

    if not zerogpu:
        tell(_CPU_BASIC)
    if dry_run is None:
        address = publish(space, collection, private=private, zerogpu=zerogpu, any_size=any_size)
        print(f"Uploaded. The Space builds in a few minutes: {address}")
        return
    size = stage(dry_run, space, collection, private=private, zerogpu=zerogpu)
    if not any_size and (problem := size_problem(size)):
        tell(problem)
    print(f"Staged in {dry_run}. Nothing was uploaded.")
