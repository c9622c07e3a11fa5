"""Fetch the public data sets, with their hosts' own clients and into those clients' caches."""

import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from pathlib import Path
from typing import NamedTuple

from recipe_search.errors import RecipeSearchError
from recipe_search.progress import Progress, silent
from recipe_search.recipe import Recipe
from recipe_search.sources.read import Problem, stream_recipes

_FOODCOM = "shuyangli94/food-com-recipes-and-user-interactions"
_WIKIBOOKS = "gossminn/wikibooks-cookbook"
_WIKIBOOKS_REVISION = "49fb73ea07d2a1380c15197db5589934937457ed"
_PATIENCE_SECONDS = 5


class _DataSet(NamedTuple):
    download: Callable[[str], str]
    page: str
    recipes: str
    ratings: str = ""


def fetch(
    name: str, progress: Progress = silent, on_problem: Callable[[Problem], object] | None = None
) -> Iterator[tuple[Recipe, str]]:
    """Download "foodcom" or "wikibooks", unless it is cached already, and stream its recipes."""
    if name not in _DATA_SETS:
        raise RecipeSearchError(f'There is no data set called "{name}". Choose {" or ".join(_DATA_SETS)}.')
    data_set = _DATA_SETS[name]
    files = list(filter(None, (data_set.recipes, data_set.ratings)))
    paths = {}
    for done, file in enumerate(files):
        progress("Downloading", done, len(files))
        try:
            with redirect_stdout(sys.stderr):  # standard output is kept for answers
                paths[file] = data_set.download(file)
        except Exception as error:  # each client raises its own errors, and those of its HTTP library
            flag = f" --interactions {data_set.ratings}" if data_set.ratings else ""
            raise RecipeSearchError(
                f"{file} could not be downloaded ({_cause(error)}). "
                f"Get {' and '.join(files)} from {data_set.page} by hand, "
                f"then run: recipe-search index {data_set.recipes}{flag} --name {name}"
            ) from error
    progress("Downloading", len(files), len(files))
    return stream_recipes(
        paths[data_set.recipes],
        interactions=paths.get(data_set.ratings),
        on_problem=on_problem,
        progress=progress,
    )


def _from_kaggle(file: str) -> str:
    import kagglehub
    from kagglesdk.kaggle_env import get_endpoint, get_env

    if cached := _in_kaggle_cache(file):
        return cached
    _reach(get_endpoint(get_env()))
    return str(kagglehub.dataset_download(_FOODCOM, path=file))


def _in_kaggle_cache(file: str) -> str | None:
    """The newest whole copy. kagglehub itself asks its host for the latest version before it looks."""
    from kagglehub.cache import Cache
    from kagglehub.handle import parse_dataset_handle

    cache, handle = Cache(), parse_dataset_handle(_FOODCOM)
    folders = Path(cache.get_path(handle.with_version(1))).parent.glob("*")
    versions = sorted((int(folder.name) for folder in folders if folder.name.isdecimal()), reverse=True)
    return next(filter(None, (cache.load_from_cache(handle.with_version(n), file) for n in versions)), None)


def _from_hugging_face(file: str) -> str:
    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

    where = {"repo_type": "dataset", "revision": _WIKIBOOKS_REVISION}
    if isinstance(cached := try_to_load_from_cache(_WIKIBOOKS, file, **where), str):
        return cached
    if constants.HF_HUB_OFFLINE:
        raise RecipeSearchError("HF_HUB_OFFLINE is set")
    _reach(constants.ENDPOINT)
    return str(hf_hub_download(_WIKIBOOKS, file, **where))


def _reach(address: str) -> None:
    """Fail at once when offline: left alone, the clients wait without a limit or retry for minutes."""
    import requests

    try:
        requests.head(address, timeout=_PATIENCE_SECONDS)
    except requests.RequestException as error:
        raise RecipeSearchError("its host cannot be reached") from error


def _cause(error: Exception) -> str:
    if isinstance(error, RecipeSearchError):
        return str(error)
    if status := getattr(getattr(error, "response", None), "status_code", None):
        return f"its host answered {status}"
    return getattr(error, "strerror", None) or "the transfer failed"


_DATA_SETS = {
    "foodcom": _DataSet(
        _from_kaggle, f"https://www.kaggle.com/datasets/{_FOODCOM}", "RAW_recipes.csv", "RAW_interactions.csv"
    ),
    "wikibooks": _DataSet(
        _from_hugging_face, f"https://huggingface.co/datasets/{_WIKIBOOKS}", "recipes_parsed.mini.json"
    ),
}
