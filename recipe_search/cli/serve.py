"""The `serve` command."""

from typing import Annotated

import typer


def serve(
    collection: Annotated[
        str | None, typer.Option(help="By default the one built last, else starter.")
    ] = None,
    host: Annotated[str | None, typer.Option(help="The address to listen on; 127.0.0.1 by default.")] = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default the first free from 7860.")
    ] = None,
    share: Annotated[bool, typer.Option("--share", help="Also make a public Gradio link.")] = False,
    auth: Annotated[str | None, typer.Option(metavar="USER:PASS", help="Ask for this login.")] = None,
    mcp: Annotated[bool, typer.Option("--mcp", help="Offer the API as MCP tools.")] = False,
    writable: Annotated[
        bool, typer.Option("--writable", help="Let REST change recipes. Beyond this machine it needs --auth.")
    ] = False,
    fetch_links: Annotated[
        bool, typer.Option("--fetch-links", help="Let visitors give links, which this machine then fetches.")
    ] = False,
) -> None:
    """Run the app."""
    from recipe_search.ui.server import launch, run

    run(
        launch(
            collection,
            host=host,
            port=port,
            share=share,
            auth=auth,
            mcp=mcp,
            writable=writable,
            fetch_links=fetch_links,
        )
    )
