"""Who is asking: which visitor, from where, and how much of an allowance is left to them."""

import ipaddress
import math
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Protocol

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from recipe_search.server.messages import BusyError

_FORWARDED = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


class AnyRequest(Protocol):
    """What Starlette's requests and Gradio's have in common."""

    @property
    def client(self) -> Any: ...
    @property
    def headers(self) -> Mapping[str, str]: ...


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    return host.lower() == "localhost"


def is_cross_site(headers: Mapping[str, str]) -> bool:
    """Whether a browser sent this for a page other than the app's own. Other programs send neither header."""
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    return "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host")


def is_from_this_machine(headers: Mapping[str, str]) -> bool:
    """False for a request that a proxy, a tunnel or another site's page brought to a loopback port."""
    host = headers.get("host", "")
    name = host if host.endswith("]") else host.rsplit(":", 1)[0]
    is_forwarded = any(header in headers for header in _FORWARDED)
    return is_loopback(name) and not is_forwarded and not is_cross_site(headers)


def is_the_host(request: AnyRequest) -> bool:
    """Whether this is whoever runs the app, for whom a visitor's allowances are not meant."""
    return is_loopback(request.client.host) and is_from_this_machine(request.headers)


def may_fetch(headers: Mapping[str, str], *, is_private: bool, fetch_links: bool) -> bool:
    """Whether this request may give a link. `is_private` says that only this machine can reach the app."""
    return fetch_links or (is_private and is_from_this_machine(headers))


def visitor(request: AnyRequest) -> str:
    """The address that limits are counted by. With IPv6 it is the network, since one household has a /64."""
    with suppress(ValueError):
        address = ipaddress.IPv6Address(request.client.host)
        return str(address.ipv4_mapped or ipaddress.IPv6Network((address, 64), strict=False))
    return str(request.client.host)


class Allowance:
    """How much each visitor may do in a while, such as "10 per 5 minutes". Past it, `BusyError` is raised."""

    def __init__(self, rate: str, refusal: str) -> None:
        self._rate, self._refusal = parse(rate), refusal
        self._counts = FixedWindowRateLimiter(MemoryStorage())

    def check(self, request: AnyRequest, cost: int = 1) -> None:
        if not self._counts.test(self._rate, visitor(request), cost=cost):
            reset = self._counts.get_window_stats(self._rate, visitor(request)).reset_time
            raise BusyError(self._refusal, 429, max(1, math.ceil(reset - time.time())))

    def spend(self, request: AnyRequest, cost: int = 1) -> None:
        self.check(request, cost)
        self._counts.hit(self._rate, visitor(request), cost=cost)
