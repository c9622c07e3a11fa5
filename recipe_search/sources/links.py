"""Fetch a link, from public addresses only."""

import mimetypes
import re
from pathlib import PurePosixPath

from recipe_search.limits import LINK_SECONDS, PAGE_BYTES
from recipe_search.sources.problem import UnreadableError

_LINK = re.compile(r"\s*https?://\S{1,2000}\s*", re.IGNORECASE)
_BY_HAND = "Save the page from your browser, and use that file."
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; recipe-search)"}


def is_link(text: str) -> bool:
    """Whether the text is one web address and nothing else."""
    return bool(_LINK.fullmatch(text))


def fetch_link(link: str) -> tuple[bytes, str]:
    """What is at a link, and the ending that a file of it would have."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    import httpx

    try:
        with ThreadPoolExecutor(1) as thread:  # the caller's own may be running an event loop already
            return thread.submit(asyncio.run, asyncio.wait_for(_fetch(link), LINK_SECONDS)).result()
    except (TimeoutError, httpx.TimeoutException):
        reason = f"it took longer than the limit of {LINK_SECONDS} seconds."
    except httpx.HTTPStatusError as error:
        reason = f"its site answered {error.response.status_code}."
    except (httpx.HTTPError, OSError):
        reason = "its site cannot be reached."
    except (ValueError, OverflowError, httpx.InvalidURL) as error:
        reason = f"it could not be fetched ({error})."
    raise UnreadableError(f"{reason} {_BY_HAND}")


async def _fetch(link: str) -> tuple[bytes, str]:
    import asyncio

    import httpx
    import safehttpx

    class PublicOnly(httpx.AsyncBaseTransport):
        """safehttpx's own check would go on to ask Google about a private host's name."""

        async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
            found = await asyncio.get_running_loop().getaddrinfo(request.url.raw_host.decode(), None)
            addresses = list(dict.fromkeys(str(address[4][0]) for address in found))
            if not all(map(safehttpx.is_public_ip, addresses)):
                raise UnreadableError(f"it leads to a private address, which is never opened. {_BY_HAND}")
            return await safehttpx.AsyncSecureTransport(addresses[:3]).handle_async_request(request)

    response = await safehttpx.get(
        link,
        _transport=PublicOnly(),
        follow_redirects=True,
        max_bytes=PAGE_BYTES,
        headers=_HEADERS | {"Connection": "close"},
        timeout=LINK_SECONDS,
    )
    response.raise_for_status()
    stated = mimetypes.guess_extension(response.headers.get("content-type", "").partition(";")[0].strip())
    named = PurePosixPath(response.url.path).suffix.lower()
    kind = stated if stated and stated not in (".txt", ".bin") else named or ".txt"
    is_text = kind in (".html", ".txt") and response.charset_encoding
    return response.text.encode("utf-8-sig", "replace") if is_text else response.content, kind
