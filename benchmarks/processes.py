"""Timing the product as its users start it: in a process of its own."""

import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

COMMAND = [sys.executable, "-m", "recipe_search"]
_GIB = 2**30
_PATIENCE_SECONDS = 120
_SAMPLE_SECONDS = 0.1


@dataclass(frozen=True)
class Cost:
    seconds: float
    gib: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.gib:.2f} GiB"


def run(*arguments: object, folder: Path, environment: dict[str, str], memory: bool = False) -> Cost:
    """The wall time of one command and, if asked for, the peak resident memory of all its processes."""
    started, peak = time.perf_counter(), 0
    command = [*COMMAND, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=folder, env=environment) as process:
        while memory and process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                parent = psutil.Process(process.pid)
                peak = max(peak, sum(each.memory_info().rss for each in (parent, *parent.children())))
            time.sleep(_SAMPLE_SECONDS)
    if process.returncode:
        raise SystemExit(f"recipe-search {arguments[0]} failed.")
    return Cost(time.perf_counter() - started, peak / _GIB)


def start_app(collection: str) -> Cost:
    """The time until the app serves its page, and the memory that it then holds."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    started = time.perf_counter()
    command = [*COMMAND, "serve", "--collection", collection, "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as app:
        try:
            while app.poll() is None and time.perf_counter() - started < _PATIENCE_SECONDS:
                try:
                    urllib.request.urlopen(f"http://127.0.0.1:{port}/", timeout=10).close()
                except OSError:
                    time.sleep(0.1)
                else:
                    return Cost(
                        time.perf_counter() - started, psutil.Process(app.pid).memory_info().rss / _GIB
                    )
            raise SystemExit("The app did not start.")
        finally:
            app.terminate()
