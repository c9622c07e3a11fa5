"""Read a visitor's files in a process of their own, so that no file can hold up the server."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from recipe_search.errors import RecipeSearchError
from recipe_search.limits import LINK_SECONDS, MB, UPLOAD_CPU_SECONDS, UPLOAD_TEXT_CHARS, UPLOADS
from recipe_search.sources.batch import Batch
from recipe_search.sources.read import read_batch
from recipe_search.sources.records.columns import Columns

_TOO_MUCH = "Upload less at once, or use recipe-search on your own machine."
_BUSY = "The server is busy. Try again in a minute."
_SLOWER_WHEN_BUSY = 6


def read_upload(
    paths: Sequence[str | Path],
    *,
    columns: Mapping[str, str] | None = None,
    sheets: Iterable[str] | None = None,
    links: bool = False,
) -> Batch:
    """Like `read_batch`, within the limits on uploads. No message names a flag."""
    # Gradio's paths are a subclass of str, and unpickling one would make the child import all of Gradio.
    plain = [path if isinstance(path, Path) else str(path) for path in paths]
    request = (plain, dict(columns or {}), list(sheets or ()), links, UPLOAD_CPU_SECONDS)
    too_long = f"Reading this takes longer than the limit of {UPLOAD_CPU_SECONDS} seconds. {_TOO_MUCH}"
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-c", f"from {__name__} import answer_parent; answer_parent()"],
            input=pickle.dumps(request),
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "OPENBLAS_NUM_THREADS": "1"},
            timeout=_SLOWER_WHEN_BUSY * UPLOAD_CPU_SECONDS + LINK_SECONDS * links,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise RecipeSearchError(too_long if sys.platform == "win32" else _BUSY) from None
    if done.returncode:
        was_stopped = done.returncode < 0
        raise RecipeSearchError(
            too_long if was_stopped else "These files could not be read. Save them again."
        )
    answer: Batch | RecipeSearchError = pickle.loads(done.stdout)
    if isinstance(answer, RecipeSearchError):
        raise answer
    return answer


def answer_parent() -> None:
    """The child's side of `read_upload`."""
    paths, columns, sheets, links, seconds = pickle.load(sys.stdin.buffer)
    parent, sys.stdout = sys.stdout.buffer, sys.stderr
    if sys.platform != "win32":  # there, the parent's clock is the only limit
        import resource

        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        os.nice(5)
    try:
        batch = read_batch(*paths, columns=Columns(columns, sheets, flags=False), limits=UPLOADS, links=links)
        if sum(len(repr(recipe)) for recipe in batch.recipes) > UPLOAD_TEXT_CHARS:
            raise RecipeSearchError(
                f"These files hold more than the limit of {UPLOAD_TEXT_CHARS // MB} MB of text. {_TOO_MUCH}"
            )
    except RecipeSearchError as error:
        pickle.dump(error, parent)
    else:
        pickle.dump(batch, parent)
    parent.flush()
