"""How much work the server takes on at once."""

from typing import Any

WAITING_REQUESTS = 64
SEARCHES_AT_ONCE = 4

SLOW: dict[str, Any] = {"api_visibility": "private", "concurrency_id": "slow", "concurrency_limit": 2}
"""Options for a listener that runs a transformer or reads files. Searches never wait for these."""
