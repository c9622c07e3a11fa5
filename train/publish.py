"""Putting a trained model in its folder only once all of it is written."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from recipe_search.errors import RecipeSearchError


@contextmanager
def publishing(folder: Path, marker: str) -> Iterator[Path]:
    """Yield an empty folder, whose files replace those of `folder` if the block ends without an error.

    Enter it before training, so that a folder that cannot be written costs no time. `marker` is the file
    by which a loader knows the model: it is removed first and arrives last, so old and new files never
    pass for one model. Other files, such as a model card, stay.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(prefix=".draft-", dir=folder))
    except OSError as error:
        raise RecipeSearchError(f"{folder}: {error.strerror}. Name another folder with --out.") from error
    try:
        yield draft
        (folder / marker).unlink(missing_ok=True)
        for path in sorted(draft.iterdir(), key=lambda path: path.name == marker):
            path.chmod(0o644)
            path.replace(folder / path.name)
    finally:
        shutil.rmtree(draft)
