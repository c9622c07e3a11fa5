"""Bounds on input, each well above real use."""

QUERY_CHARS = 1_000
RESULTS = 1_000
PASTE_CHARS = 200_000
