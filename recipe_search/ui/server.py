"""Starting the app, safely by default."""

import os
import signal
import sys
import tempfile
from functools import cache
from importlib.util import find_spec

import gradio as gr
from starlette.middleware import Middleware

from recipe_search.errors import RecipeSearchError
from recipe_search.limits import UPLOADS
from recipe_search.paths import ASSETS
from recipe_search.server import api, queues
from recipe_search.server.access import is_loopback
from recipe_search.server.gate import Gate
from recipe_search.server.open_collections import OpenCollections
from recipe_search.server.rest import app as rest
from recipe_search.server.service import Service
from recipe_search.ui import theme
from recipe_search.ui.app import build

_PRIVATE_NETWORKS = "127.0.0.1,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16"


def launch(
    collection: str | None = None,
    *,
    host: str | None = None,
    port: int | None = None,
    share: bool | None = None,
    auth: str | None = None,
    mcp: bool | None = None,
    writable: bool = False,
    fetch_links: bool = False,
) -> gr.Blocks:
    """Start serving in the background. What is left as None comes from Gradio's own variables.

    `auth` is "USER:PASS", and defaults to `RECIPE_SEARCH_AUTH`. `writable` lets REST change recipes, and
    `fetch_links` lets visitors give links; `RECIPE_SEARCH_WRITABLE` and `RECIPE_SEARCH_FETCH_LINKS` do too.
    """
    on_space = bool(os.environ.get("SPACE_ID"))
    host = host or os.environ.get("GRADIO_SERVER_NAME") or "127.0.0.1"
    share = not on_space and (_is_on("GRADIO_SHARE") if share is None else share)
    mcp = _is_on("GRADIO_MCP_SERVER") if mcp is None else mcp
    login = _login(os.environ.get("RECIPE_SEARCH_AUTH") or None if auth is None else auth)
    writable = writable or _is_on("RECIPE_SEARCH_WRITABLE")
    fetch_links = fetch_links or _is_on("RECIPE_SEARCH_FETCH_LINKS")
    is_private = is_loopback(host) and not (share or on_space)
    if writable and not (is_private or login):
        raise RecipeSearchError(
            "--writable would let anyone who reaches this app change its recipes. Add --auth USER:PASS."
        )
    if mcp and not find_spec("mcp"):
        raise RecipeSearchError('MCP needs one more package. Run: pip install "gradio[mcp]"')

    collections = OpenCollections(collection)
    if collection is not None:
        collections.get(collection)
    os.environ.setdefault("GRADIO_TEMP_DIR", _private_folder().name)
    # Monitoring is off, yet after every request Gradio would tabulate the last 10,000 with pandas.
    os.environ.setdefault("GRADIO_ANALYTICS_CACHE_FREQUENCY", str(sys.maxsize))
    os.environ.setdefault("GRADIO_ANALYTICS_MAX_EVENTS", str(queues.WAITING_REQUESTS))
    if on_space:  # Otherwise every visitor would have the address of the Space's proxy, and share its limits.
        os.environ.setdefault("FORWARDED_ALLOW_IPS", _PRIVATE_NETWORKS)
    service = Service(collections, is_private, fetch_links)
    app = build(collections, fetch_links=fetch_links, can_save=is_private)
    api.build(app, service)
    queues.set_up(app)
    routes = rest.routes(service, writable=writable, has_login=login is not None)
    try:
        app.launch(
            server_name=f"[{host}]" if ":" in host and not host.startswith("[") else host,
            server_port=port,
            share=share,
            auth=login,
            mcp_server=mcp,
            app_kwargs={"middleware": [Middleware(Gate, auth=login)], "routes": routes},
            max_threads=queues.WAITING_REQUESTS,
            state_session_capacity=queues.SESSIONS,
            max_file_size=UPLOADS.file_bytes,
            theme=theme.theme(),
            css_paths=theme.stylesheets(),
            favicon_path=ASSETS / "icon.svg",
            footer_links=["api"],
            run_history=False,
            enable_monitoring=False,
            ssr_mode=False,
            num_workers=0,  # Gradio's file workers would not pass through the gate.
            pwa=False,
            quiet=True,
            prevent_thread_lock=True,
            _frontend=False,  # Gradio would give up if a busy machine took 3 seconds over the first page.
        )
    except OSError as error:
        raise RecipeSearchError(
            f"The app cannot listen on {host}{f', port {port}' if port else ''}. "
            "Stop what is using the port, or choose another with --port or --host."
        ) from error
    if share and not app.share_url:
        app.close(verbose=False)
        raise RecipeSearchError(
            "No share link could be made: Gradio's tunnel needs the internet. "
            "Run without --share, or use --host 0.0.0.0 to reach the app from your own network."
        )
    collections.open_in_background()
    return app


def run(app: gr.Blocks) -> None:
    """Say where a launched app is, and serve until it is interrupted or told to stop."""
    print(f"Recipe Search is running at {app.local_url} (Ctrl+C stops it).", flush=True)
    if (app.share_url or not is_loopback(app.server_name)) and not app.auth:
        print("Anyone who can reach it can use it. --auth USER:PASS asks for a password.", file=sys.stderr)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that uploaded files are removed
    # A search takes Python's lock back dozens of times, and beside long work would wait 5 ms for each.
    sys.setswitchinterval(0.0005)
    app.block_thread()
    for lane in queues.LANES:
        lane.close()


def _is_on(variable: str) -> bool:
    return os.environ.get(variable, "").lower() in ("true", "1")


def _login(auth: str | None) -> tuple[str, str] | None:
    if auth is None:
        return None
    user, _, password = auth.partition(":")
    if not (user.strip() and password):
        raise RecipeSearchError("The login needs a name and a password, as in --auth cook:secret.")
    return user.strip(), password


@cache
def _private_folder() -> tempfile.TemporaryDirectory[str]:
    """Gradio serves all of its temporary folder, and by default shares one with every other Gradio app."""
    return tempfile.TemporaryDirectory(prefix="recipe-search-")
