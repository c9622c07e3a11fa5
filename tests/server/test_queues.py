import inspect
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest
from gradio_client import Client
from gradio_client.exceptions import AppError

from recipe_search.server import queues
from recipe_search.server.access import Allowance
from recipe_search.server.messages import BusyError
from recipe_search.server.open_collections import OpenCollections
from recipe_search.ui.app import build


def coming_from(address):
    return SimpleNamespace(client=SimpleNamespace(host=address), headers={"host": "localhost"})


@pytest.fixture
def occupy():
    """Fill places in a lane until the test ends."""
    release, futures = threading.Event(), []

    def fill(lane, addresses):
        futures.extend(lane.submit(release.wait, coming_from(address)) for address in addresses)

    yield fill
    release.set()
    for future in futures:
        future.result()


def test_one_visitor_cannot_fill_a_lane(occupy):
    lane = queues.Lane(1, room=3, room_each=2)
    occupy(lane, ["2001:db8::1", "2001:db8::2"])
    with pytest.raises(BusyError, match="your other requests") as refusal:
        occupy(lane, ["2001:db8::3"])
    assert refusal.value.status == 429
    occupy(lane, ["192.0.2.1"])
    with pytest.raises(BusyError) as refusal:
        occupy(lane, ["192.0.2.2"])
    assert refusal.value.status == 503


def test_the_allowance_is_each_visitors_own_and_spares_the_host():
    lane = queues.Lane(1, room=9, allowance=Allowance("1 per minute", "Enough."))
    for address in ("192.0.2.1", "192.0.2.2", "127.0.0.1", "127.0.0.1"):
        assert lane.submit(lambda: "done", coming_from(address)).result() == "done"
    with pytest.raises(BusyError) as refusal:
        lane.submit(str, coming_from("192.0.2.1"))
    assert 50 < refusal.value.seconds <= 60


def test_work_within_work_does_not_wait_for_itself():
    lane = queues.Lane(1, room=1)
    assert lane.run(lambda: lane.run(lambda: "done")) == "done"


def test_searches_are_answered_while_heavy_work_is_turned_away(app_url, occupy):
    occupy(queues.HEAVY, (f"192.0.2.{n}" for n in range(queues.HEAVY.room)))
    for route in ("compare?q=soup", "search?q=soup&rerank=true"):
        busy = httpx.get(f"{app_url}v1/{route}")
        assert (busy.status_code, busy.headers["Retry-After"]) == (503, "2")
        assert "busy" in busy.json()["error"]
    assert httpx.post(f"{app_url}v1/classify", json={"text": "2 eggs\n" * 5000}).status_code == 503
    assert httpx.get(f"{app_url}v1/search?q=soup", timeout=60).json()["hits"]

    client = Client(app_url, verbose=False, analytics_enabled=False)
    with pytest.raises(AppError, match="busy"):
        client.predict("soup", rerank=True, api_name="/search")
    with ThreadPoolExecutor(4) as callers:
        assert all(callers.map(lambda query: client.predict(query, api_name="/search")["hits"], ["soup"] * 4))
    client.close()


def test_the_pages_slow_listeners_take_turns_in_the_heavy_lane(occupy):
    app = build(OpenCollections(), can_save=True)
    slow = [listener for listener in app.fns.values() if listener.concurrency_id == "slow"]
    assert slow
    assert not any(inspect.isgeneratorfunction(listener.fn) for listener in slow)
    queues.set_up(app)
    occupy(queues.HEAVY, (f"192.0.2.{n}" for n in range(queues.HEAVY.room)))
    for listener in slow:
        with pytest.raises(AppError, match="busy"):
            listener.fn()
