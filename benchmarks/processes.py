"""Timing the product as its users start it: in a process of its own."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from dataclasses import dataclass

import psutil

COMMAND = [sys.executable, "-m", "recipe_search"]
_GIB = 2**30
_PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Cost:
    seconds: float
    gib: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.gib:.2f} GiB"


def run(*arguments: object) -> Cost:
    """The wall time and peak resident memory of one command."""
    started = time.perf_counter()
    process = subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"recipe-search {arguments[0]} failed.")
    return Cost(
        time.perf_counter() - started, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / _GIB
    )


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
