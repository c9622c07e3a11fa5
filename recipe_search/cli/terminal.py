"""Talking to a terminal: answers on standard output, everything else on standard error."""

import json
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from recipe_search.progress import Progress

_SECONDS_BETWEEN_LINES = 5


def printable(text: str) -> str:
    """A recipe's text on one line, without the control codes that a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)


def tell(message: object) -> None:
    print(printable(str(message)), file=sys.stderr)


def print_json(value: Any) -> None:
    print(json.dumps(value), flush=True)


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """Bars on a terminal. Elsewhere a line every few seconds, so that quick work says nothing."""
    if not sys.stderr.isatty():
        yield _lines()
        return
    from rich import progress as rich
    from rich.console import Console

    columns = (
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(),
        rich.TaskProgressColumn(),
    )
    tasks: dict[str, rich.TaskID] = {}
    lock = threading.Lock()
    with rich.Progress(
        *columns,
        rich.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bars:

        def report(stage: str, done: int, total: int | None) -> None:
            with lock:
                if stage not in tasks:
                    tasks[stage] = bars.add_task(printable(stage))
            bars.update(tasks[stage], completed=done, total=total)

        yield report


def _lines() -> Progress:
    last = time.monotonic()

    def report(stage: str, done: int, total: int | None) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            tell(f"{stage}: {done / total:.0%}" if total else f"{stage}: {done:,}")

    return report
