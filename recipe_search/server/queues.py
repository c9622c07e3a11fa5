"""How much work the server takes on at once. Each kind has a lane of its own, so none waits for another."""

import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from functools import partial, wraps
from typing import Any, TypeVar

import gradio as gr
from cachetools import LRUCache
from gradio.context import LocalContext

from recipe_search.server.access import Allowance, AnyRequest, is_the_host, visitor
from recipe_search.server.messages import BusyError
from recipe_search.sources.links import is_link

WAITING_REQUESTS = 128
SESSIONS = 1_000
QUICK_CHARS = 20_000

SLOW: dict[str, Any] = {"api_visibility": "private", "concurrency_id": "slow", "concurrency_limit": None}
"""Options for a listener that runs a transformer or reads files. `set_up` puts it in the heavy lane."""

T = TypeVar("T")

_HAS_TURN = ContextVar("has_turn", default=False)


class Lane:
    """Threads for one kind of work, in order of arrival. `room` counts what runs and what waits."""

    def __init__(
        self, at_once: int, room: int, room_each: int | None = None, allowance: Allowance | None = None
    ) -> None:
        self.room, self._room_each, self._allowance = room, room_each or room, allowance
        self._threads = ThreadPoolExecutor(at_once)
        self._held: Counter[str] = Counter()
        self._lock = threading.Lock()

    def submit(self, work: Callable[[], T], request: AnyRequest | None) -> Future[T]:
        """Queue the work. Raises `BusyError` if there is no room for it."""
        who = visitor(request) if request else ""
        with self._lock:
            if self._held.total() >= self.room:
                raise BusyError("The server is busy.", 503)
            if self._held[who] >= self._room_each:
                raise BusyError("The server is busy with your other requests.", 429)
            if self._allowance and request and not is_the_host(request):
                self._allowance.spend(request)
            self._held[who] += 1
        context = copy_context()
        context.run(_HAS_TURN.set, True)
        future = self._threads.submit(context.run, work)
        future.add_done_callback(lambda _: self._leave(who))
        return future

    def run(self, work: Callable[[], T]) -> T:
        """What the work returns, for a listener of the page. Work within work has its turn already."""
        return work() if _HAS_TURN.get() else self.submit(work, LocalContext.request.get(None)).result()

    def close(self) -> None:
        """Drop what still waits, which would otherwise keep the process from ending."""
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _leave(self, who: str) -> None:
        with self._lock:
            self._held -= Counter([who])


SEARCHES = Lane(4, WAITING_REQUESTS)
RECIPES = Lane(2, WAITING_REQUESTS)
EDITS = Lane(1, 32)
HEAVY = Lane(2, 16, 8, Allowance("60 per minute", "The server is busy: you have made many heavy requests."))
LANES = (SEARCHES, RECIPES, EDITS, HEAVY)


def lane_for(text: str) -> Lane:
    """The lane for an answer about one pasted recipe or link."""
    return HEAVY if len(text) > QUICK_CHARS or is_link(text) else RECIPES


def set_up(app: gr.Blocks) -> None:
    """Bound Gradio's queue, which stands in front of the lanes, and send slow listeners to the heavy one."""
    for listener in app.fns.values():
        if listener.concurrency_id == SLOW["concurrency_id"]:
            listener.fn = _heavy(listener.fn)
    # A listener that is only sometimes heavy has places left even when the heavy lane is full of its calls.
    app.queue(api_open=False, max_size=WAITING_REQUESTS, default_concurrency_limit=HEAVY.room + 4)
    # Gradio keeps an entry here for every session that there has ever been.
    app._queue.pending_event_ids_session = LRUCache(10 * SESSIONS)


def _heavy(listener: Callable[..., T]) -> Callable[..., T]:
    @wraps(listener)
    def in_turn(*arguments: Any, **named: Any) -> T:
        try:
            return HEAVY.run(partial(listener, *arguments, **named))
        except BusyError as busy:
            raise gr.Error(str(busy), title="Busy", print_exception=False) from None

    return in_turn
