"""Finding and loading a pretrained model, without the network whenever it is already here."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from recipe_search.errors import RecipeSearchError

BASE = "sentence-transformers/all-MiniLM-L6-v2"
BASE_REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
"""The one model that the shipped runs, the re-ranker and the classifier are all built on."""

_SECONDS_TO_ANSWER = 5
_SMALL_FILES = ["*.json", "*.txt", "*.model"]
_OTHER_RUNTIMES = ["onnx/*", "openvino/*", "coreml/*"]
_WEIGHTS = ("*.safetensors", "*pytorch_model*.bin")
_VOCABULARIES = ("tokenizer.json", "vocab.*", "*.model")

_log = logging.getLogger(__name__)
_loading = threading.RLock()


def model_folder(name: str, revision: str | None = None) -> Path:
    """A folder as it is, else a Hub model from the local cache, else that model once it is downloaded."""
    if (folder := Path(name).expanduser()).is_dir():
        return folder.resolve()
    from huggingface_hub import errors, get_hf_file_metadata, hf_hub_url, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(name, "config.json", revision=revision)
        if isinstance(cached, str) and _is_whole(Path(cached).parent):
            return Path(cached).parent
        # A download retries for a minute or more, so one short request goes first.
        get_hf_file_metadata(hf_hub_url(name, "config.json", revision=revision), timeout=_SECONDS_TO_ANSWER)
        return _download(name, revision)
    except Exception as error:  # The client raises its HTTP library's errors as well as its own.
        status = getattr(getattr(error, "response", None), "status_code", None)
        if isinstance(error, errors.HFValidationError) or status in (401, 403, 404):
            raise RecipeSearchError(
                f"{name!r} is not a run, a folder, or a model that the Hugging Face Hub will give you. "
                "Check the name."
            ) from error
        raise RecipeSearchError(
            f"The model {name} is not on this machine, and the Hugging Face Hub cannot be reached. "
            "Go online once, with HF_HUB_OFFLINE unset, to fetch it."
        ) from error


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Load a model without progress bars and notices, and say in one line if its files are unusable.

    transformers changes global state while it is imported and while it loads, so one thread goes at a time.
    """
    with _loading:
        from safetensors import SafetensorError
        from transformers.utils import logging as transformers_logging

        transformers_logging.set_verbosity_error()
        transformers_logging.disable_progress_bar()
        try:
            yield
        except (OSError, ValueError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
            cause = str(error).strip().partition("\n")[0][:200].rstrip(".")
            raise RecipeSearchError(
                f"{name} cannot be loaded: {cause}. Name another model, or restore its damaged files."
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
