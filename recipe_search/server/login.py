"""The login in front of every route, since Gradio's own leaves some open and counts no wrong passwords."""

import base64
import secrets

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request

from recipe_search.server.access import Allowance

FORM_ROUTES = ("/login", "/login/")

# What the login page itself needs.
_OPEN = ("/", *FORM_ROUTES, "/theme.css", "/favicon.ico", "/manifest.json", "/robots.txt")
_OPEN_FOLDERS = ("/assets/", "/static/")
_CHALLENGE = {"WWW-Authenticate": 'Basic realm="Recipe Search", charset="UTF-8"'}


class Login:
    """One name and password. After too many wrong tries even the right one waits, or guessing would go on."""

    def __init__(self, user: str, password: str) -> None:
        self._user = user
        self._basic = base64.b64encode(f"{user}:{password}".encode())
        self._token = secrets.token_urlsafe(24)
        self._wrong_tries = Allowance("10 per 5 minutes", "Too many wrong passwords.")

    async def require(self, request: Request, path: str) -> None:
        """Accept the login page's cookie, or HTTP Basic, which curl and MCP clients can send."""
        server, headers = request.app, MutableHeaders(scope=request.scope)
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if scheme.lower() == "basic" and self._try(request, given.encode("latin-1")):
            server.tokens[self._token] = self._user
            headers["cookie"] = f"access-token-{server.cookie_id}={self._token}"
        is_starting = path == "/gradio_api/startup-events" and not server.startup_events_triggered
        is_open = is_starting or path in _OPEN or path.startswith(_OPEN_FOLDERS)
        if not (is_open or await server.is_authenticated(Request(request.scope))):
            # The challenge makes a browser ask for the password, which the page does in its own way.
            raise HTTPException(401, "Not authenticated", _CHALLENGE if path.startswith("/v1") else None)

    async def count_form(self, request: Request) -> None:
        """Count a try on the login page, which Gradio then answers."""
        async with request.form() as form:
            given = f"{str(form.get('username')).strip()}:{form.get('password')}"
        self._try(request, base64.b64encode(given.encode(errors="replace")))

    def _try(self, request: Request, basic: bytes) -> bool:
        self._wrong_tries.check(request)
        if not (is_right := secrets.compare_digest(basic, self._basic)):
            self._wrong_tries.spend(request)
        return is_right
