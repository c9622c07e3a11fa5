"""How long work reports its progress, to a terminal, a web page or nobody."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with what is being done, how much of it is done, and the total where that is known."""


def silent(stage: str, done: int, total: int | None) -> None:
    """Report progress to nobody."""
