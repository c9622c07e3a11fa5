"""The checks that stand in front of every route, since Gradio's own leave gaps."""

import json
import math
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from gradio_client.utils import is_file_obj, is_http_url_like, traverse
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from recipe_search.errors import RecipeSearchError
from recipe_search.limits import MB, UPLOADS
from recipe_search.server.access import Allowance, is_the_host
from recipe_search.server.api import completed_call
from recipe_search.server.login import FORM_ROUTES, Login
from recipe_search.server.messages import RETRY_SECONDS, BusyError

BODY_BYTES = 2 * MB
UPLOAD_BYTES = UPLOADS.file_bytes + MB  # with room for the form around the files
STORED_UPLOAD_BYTES = 2_000 * MB

_API = "/gradio_api"
_UNUSED = tuple(
    f"{_API}/{route}" for route in ("proxy=", "process_recording", "deep_link", "vibe-", "undo-vibe")
)


class Gate:
    """ASGI middleware. It asks for the password, bounds requests, and keeps Gradio from fetching anything."""

    def __init__(self, app: ASGIApp, auth: tuple[str, str] | None) -> None:
        self._app = app
        self._login = Login(*auth) if auth else None
        self._megabytes = Allowance("500 per 30 minutes", "The server is busy: you have uploaded a lot.")
        self._arriving_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        keys = ("error",) if path.startswith("/v1") else ("error", "detail")  # Gradio's clients read "detail"
        arriving = 0
        try:
            if self._login:
                await self._login.require(Request(scope), path)
            _check_route(path)
            request = Request(scope, receive)
            if path == f"{_API}/upload":
                arriving = self._admit_upload(request)
            elif request.method not in ("GET", "HEAD"):
                receive = _replaying(await self._checked_body(request, path), receive)
            if path.startswith(f"{_API}/mcp") and request.client and not is_the_host(request):
                # A tool is run by a second request, from loopback, which carries this one's headers.
                MutableHeaders(scope=scope)["x-forwarded-for"] = request.client.host
        except BusyError as busy:
            await busy.response(*keys)(scope, receive, send)
        except HTTPException as refusal:
            answer = JSONResponse(dict.fromkeys(keys, refusal.detail), refusal.status_code, refusal.headers)
            await answer(scope, receive, send)
        except ClientDisconnect:
            pass
        else:
            await self._app(scope, receive, partial(_with_retry_after, send))
        finally:
            self._arriving_bytes -= arriving

    async def _checked_body(self, request: Request, path: str) -> bytes:
        body = await _body(request)
        if self._login and path in FORM_ROUTES:
            await self._login.count_form(Request(request.scope, _replaying(body, request.receive)))
        if not path.startswith(_API):
            return body
        try:
            sent = json.loads(body)
            traverse(sent, _refuse_remote, is_file_obj)
            completed = completed_call(request.app.get_blocks(), path.removeprefix(_API), sent)
        except RecursionError:
            raise HTTPException(400, "The request is nested too deeply.") from None
        except RecipeSearchError as mistake:
            raise HTTPException(400, str(mistake)) from None
        except ValueError:
            return body
        return body if completed is sent else json.dumps(completed).encode()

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
        if not is_the_host(request):
            self._megabytes.spend(request, math.ceil(size / MB))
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


def _refuse_remote(file: dict[str, Any]) -> None:
    if is_http_url_like(file["path"]):
        raise HTTPException(403, "Upload the file itself. An address cannot stand in for a file.")


def _replaying(body: bytes, receive: Receive) -> Receive:
    unsent: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unsent.pop() if unsent else await receive()

    return replay


async def _with_retry_after(send: Send, message: Message) -> None:
    """Gradio says that its queue is full, but not when to come back."""
    if message.get("status") == 503:
        MutableHeaders(scope=message).setdefault("Retry-After", str(RETRY_SECONDS))
    await send(message)


def _size(folder: Path) -> int:
    total = 0
    for path in folder.glob("*/*"):
        with suppress(OSError):  # Gradio sweeps old files away meanwhile.
            total += path.stat().st_size
    return total
