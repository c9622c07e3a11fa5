"""Running an endpoint for a request: in the right lane, and with nothing private in the answer."""

import asyncio
from dataclasses import dataclass
from typing import Any

from recipe_search.server import queues
from recipe_search.server.access import AnyRequest, may_fetch
from recipe_search.server.endpoints import ABOUT_A_RECIPE, Answer, Endpoints
from recipe_search.server.messages import without_paths
from recipe_search.server.open_collections import OpenCollections


@dataclass(frozen=True)
class Service:
    """`is_private` says that only this machine can reach the app. `fetch_links` lets anyone give a link."""

    collections: OpenCollections
    is_private: bool = False
    fetch_links: bool = False

    def endpoints(self, request: AnyRequest) -> Endpoints:
        allowed = may_fetch(request.headers, is_private=self.is_private, fetch_links=self.fetch_links)
        return Endpoints(self.collections, may_fetch=allowed)

    async def answer(self, name: str, arguments: dict[str, Any], request: AnyRequest) -> Answer:
        endpoints = self.endpoints(request)
        work = _lane(name, arguments).submit(lambda: getattr(endpoints, name)(**arguments), request)
        answer = await asyncio.wrap_future(work)
        if isinstance(notes := answer.get("notes"), list):  # A recipe's own notes are one string.
            answer["notes"] = list(map(without_paths, notes))
        return answer | {"warnings": endpoints.warnings} if endpoints.warnings else answer


def _lane(name: str, arguments: dict[str, Any]) -> queues.Lane:
    if name in ABOUT_A_RECIPE:
        return queues.lane_for(arguments["text"] or str(arguments["recipe"]))
    return queues.HEAVY if name == "compare" or arguments["rerank"] else queues.SEARCHES
