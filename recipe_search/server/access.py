"""Who may do what: the checks that stand in front of every route, since Gradio's own leave gaps."""

import base64
import ipaddress
import json
import secrets
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from gradio_client.utils import construct_args, is_file_obj, is_http_url_like, traverse
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from recipe_search.limits import MB, UPLOADS

BODY_BYTES = 2 * MB
UPLOAD_BYTES = UPLOADS.file_bytes + MB  # with room for the form around the files
STORED_UPLOAD_BYTES = 2_000 * MB

# What the login page itself needs.
_OPEN = ("/", "/login", "/login/", "/theme.css", "/favicon.ico", "/manifest.json", "/robots.txt")
_OPEN_FOLDERS = ("/assets/", "/static/")
_API = "/gradio_api"
_UNUSED = tuple(
    f"{_API}/{route}" for route in ("proxy=", "process_recording", "deep_link", "vibe-", "undo-vibe")
)
_FORWARDED = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    return host.lower() == "localhost"


def is_from_this_machine(headers: Mapping[str, str]) -> bool:
    """False for a request that a proxy or a tunnel brought to a loopback port."""
    host = headers.get("host", "")
    name = host if host.endswith("]") else host.rsplit(":", 1)[0]
    return is_loopback(name) and not any(header in headers for header in _FORWARDED)


class Gate:
    """ASGI middleware. It asks for the password, bounds requests, and fetches nothing for a visitor."""

    def __init__(self, app: ASGIApp, auth: tuple[str, str] | None) -> None:
        self._app = app
        self._auth = auth
        self._token = secrets.token_urlsafe(24)
        self._arriving_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        arriving = 0
        try:
            await self._check_login(scope, path)
            _check_route(path)
            request = Request(scope, receive)
            if path == f"{_API}/upload":
                arriving = self._admit_upload(request)
            elif request.method not in ("GET", "HEAD"):
                receive = _replaying(_checked_body(await _body(request), path, scope), receive)
        except HTTPException as refusal:
            await JSONResponse({"detail": refusal.detail}, refusal.status_code)(scope, receive, send)
            return
        except ClientDisconnect:
            return
        try:
            await self._app(scope, receive, send)
        finally:
            self._arriving_bytes -= arriving

    async def _check_login(self, scope: Scope, path: str) -> None:
        """Accept the login page's cookie, or HTTP Basic, which curl and MCP clients can send."""
        if self._auth is None:
            return
        server, headers = scope["app"], MutableHeaders(scope=scope)
        basic = b"Basic " + base64.b64encode(":".join(self._auth).encode())
        if secrets.compare_digest(headers.get("authorization", "").encode("latin-1"), basic):
            server.tokens[self._token] = self._auth[0]
            headers["cookie"] = f"access-token-{server.cookie_id}={self._token}"
        is_starting = path == f"{_API}/startup-events" and not server.startup_events_triggered
        is_open = is_starting or path in _OPEN or path.startswith(_OPEN_FOLDERS)
        if not (is_open or await server.is_authenticated(Request(scope))):
            raise HTTPException(401, "Not authenticated")

    def _admit_upload(self, request: Request) -> int:
        length = request.headers.get("content-length", "")
        if not length.isdecimal() or "transfer-encoding" in request.headers:
            raise HTTPException(411, "An upload must state its length.")
        if (size := int(length)) > UPLOAD_BYTES:
            raise HTTPException(
                413, f"An upload may be {UPLOADS.file_bytes // MB} MB at most. Upload less at once."
            )
        if size + self._arriving_bytes + _size(Path(request.app.uploaded_file_dir)) > STORED_UPLOAD_BYTES:
            raise HTTPException(507, "The server has no room for more uploads. Try again in half an hour.")
        self._arriving_bytes += size
        return size


def _check_route(path: str) -> None:
    """Given a web address as a file's name, Gradio would fetch it for the visitor."""
    if path.startswith(_UNUSED) or (path.startswith(f"{_API}/file") and "://" in path):
        raise HTTPException(403, "This app serves only its own files.")


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > BODY_BYTES:
            raise HTTPException(413, f"A request may be {BODY_BYTES // MB} MB at most.")
    return bytes(body)


def _checked_body(body: bytes, path: str, scope: Scope) -> bytes:
    """Refuse files given by address, and fill in the defaults that Gradio's curl route insists on."""
    try:
        sent = json.loads(body)
        traverse(sent, _refuse_remote, is_file_obj)
    except RecursionError:
        raise HTTPException(400, "The request is nested too deeply.") from None
    except ValueError:
        return body
    route, _, name = path.rstrip("/").rpartition("/")
    if route == f"{_API}/call" and isinstance(sent, dict) and isinstance(sent.get("data"), list):
        with suppress(KeyError, TypeError, IndexError):
            endpoint = scope["app"].get_blocks().get_api_info()["named_endpoints"][f"/{name}"]
            body = json.dumps(
                sent | {"data": construct_args(endpoint["parameters"], sent["data"], {})}
            ).encode()
    return body


def _refuse_remote(file: dict[str, Any]) -> None:
    if is_http_url_like(file["path"]):
        raise HTTPException(403, "Upload the file itself. This app does not fetch addresses.")


def _replaying(body: bytes, receive: Receive) -> Receive:
    unsent: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unsent.pop() if unsent else await receive()

    return replay


def _size(folder: Path) -> int:
    total = 0
    for path in folder.glob("*/*"):
        with suppress(OSError):  # Gradio sweeps old files away meanwhile.
            total += path.stat().st_size
    return total
