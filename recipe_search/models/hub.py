"""Finding and loading a pretrained model, without the network whenever it is already here."""

import json
import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from recipe_search.errors import RecipeSearchError

BASE = "sentence-transformers/all-MiniLM-L6-v2"
BASE_REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
"""The model that the shipped runs and the classifier are built on. The re-ranker uses it too."""
BASE_MEGABYTES = 91

_SECONDS_TO_ANSWER = 5
_SMALL_FILES = ["*.json", "*.txt", "*.model"]
_OTHER_RUNTIMES = ["onnx/*", "openvino/*", "coreml/*"]
_WEIGHTS = ("*.safetensors", "*pytorch_model*.bin")
_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model")
_HAS_NO_FILES = "Normalize"

_log = logging.getLogger(__name__)
_loading = threading.RLock()


class UnknownModelError(RecipeSearchError):
    """The Hub has no such model, or will not give it out."""


def model_folder(name: str, revision: str | None = None) -> Path:
    """A folder as it is, else a Hub model from the local cache, else that model once it is downloaded."""
    return _on_this_machine(name, revision, _is_whole) or _fetch(name, revision)


def is_cached(name: str, revision: str | None = None) -> bool:
    """Whether `model_folder` would answer without the network."""
    return _on_this_machine(name, revision, _is_whole) is not None


def sentence_model_folder(name: str) -> Path:
    """As `model_folder`, with the model's pooling and prompts too.

    A name without a publisher is first looked for among sentence-transformers' own models.
    """
    names = [name] if "/" in name else [f"sentence-transformers/{name}", name]
    for candidate in reversed(names):
        if folder := _on_this_machine(candidate, None, partial(_has_its_modules, candidate)):
            return folder
    for candidate in names[:-1]:
        with suppress(UnknownModelError):
            return _fetch(candidate, None)
    return _fetch(name, None)


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Say in one line if a model's files are unusable."""
    from safetensors import SafetensorError

    try:
        yield
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
        cause = str(error).strip().partition("\n")[0][:200].rstrip(".")
        raise RecipeSearchError(
            f"{name} cannot be loaded: {cause}. Name another model, or restore its damaged files."
        ) from error


@contextmanager
def loading(name: str) -> Iterator[None]:
    """As `reading`, for transformers, without its progress bars and notices.

    transformers changes global state while it is imported and while it loads, so one thread goes at a time.
    """
    with _loading, reading(name):
        from transformers.utils import logging as transformers_logging

        transformers_logging.set_verbosity_error()
        transformers_logging.disable_progress_bar()
        yield


def _on_this_machine(name: str, revision: str | None, is_whole: Callable[[Path], bool]) -> Path | None:
    if (folder := Path(name).expanduser()).is_dir():
        return folder.resolve()
    from huggingface_hub.constants import HF_HUB_CACHE

    # The cache's documented layout. Importing the client to look would add a fifth to a cold verdict.
    repository, revision = Path(HF_HUB_CACHE, f"models--{name.replace('/', '--')}"), revision or "main"
    with suppress(OSError, ValueError):
        branch = repository / "refs" / revision
        folder = (
            repository / "snapshots" / (branch.read_text(encoding="utf-8") if branch.exists() else revision)
        )
        if (folder / "config.json").is_file() and is_whole(folder):
            return folder
    return None


def _fetch(name: str, revision: str | None) -> Path:
    from huggingface_hub import errors, get_hf_file_metadata, hf_hub_url

    try:
        # A download retries for a minute or more, so one short request goes first.
        get_hf_file_metadata(hf_hub_url(name, "config.json", revision=revision), timeout=_SECONDS_TO_ANSWER)
        return _download(name, revision)
    except Exception as error:  # The client raises its HTTP library's errors as well as its own.
        responses = (getattr(fault, "response", None) for fault in (error, error.__cause__))
        status = next((response.status_code for response in responses if response is not None), None)
        if isinstance(error, errors.HFValidationError) or status in (401, 403, 404):
            raise UnknownModelError(
                f"{name!r} is not a run, a folder, or a model that the Hugging Face Hub will give you. "
                "Check the name."
            ) from error
        if status == 429:
            raise RecipeSearchError(
                f"The Hugging Face Hub has had too many requests from this address to send {name} now. "
                "Try again in five minutes, or set HF_TOKEN for a higher limit."
            ) from error
        raise RecipeSearchError(
            f"The model {name} is not on this machine, or not all of it, and the Hugging Face Hub cannot be "
            "reached. Go online once, with HF_HUB_OFFLINE unset, to fetch it."
        ) from error


def _download(name: str, revision: str | None) -> Path:
    """Safetensors weights, or PyTorch's own where the model has no others."""
    from huggingface_hub import snapshot_download

    _log.warning("Fetching %s from the Hugging Face Hub. This happens once.", name)
    for weights in _WEIGHTS:
        wanted = [*_SMALL_FILES, weights]
        folder = Path(
            snapshot_download(name, revision=revision, allow_patterns=wanted, ignore_patterns=_OTHER_RUNTIMES)
        )
        if _is_whole(folder):
            break
    return folder


def _is_whole(folder: Path) -> bool:
    return all(any(any(folder.glob(pattern)) for pattern in kinds) for kinds in (_WEIGHTS, _VOCABULARIES))


def _has_its_modules(name: str, folder: Path) -> bool:
    """Other libraries cache only the transformer, which would then load with the default pooling."""
    from huggingface_hub import errors, get_cached_repo_tree
    from huggingface_hub.utils import filter_repo_objects

    if not _is_whole(folder):
        return False
    try:
        listed = [file.path for file in get_cached_repo_tree(name, revision=folder.name)]
    except errors.CachedRepoTreeNotFoundError:
        if not (folder / "modules.json").is_file():
            return False
        modules = json.loads((folder / "modules.json").read_text(encoding="utf-8"))
        return all((folder / part["path"]).is_dir() or _HAS_NO_FILES in part["type"] for part in modules)
    wanted = filter_repo_objects(listed, allow_patterns=_SMALL_FILES, ignore_patterns=_OTHER_RUNTIMES)
    return all((folder / path).is_file() for path in wanted)
