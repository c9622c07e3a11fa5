"""Staging the app as a Hugging Face Space, from a checkout or an installed wheel."""

import re
import shutil
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import yaml

from recipe_search.collection.collection import Collection
from recipe_search.collection.folder import STARTER, Folder
from recipe_search.errors import RecipeSearchError
from recipe_search.food.own_lexicon import own_lexicon_path
from recipe_search.models import entailment, runs
from recipe_search.models.encoders import FAST
from recipe_search.models.hub import BASE, BASE_REVISION
from recipe_search.paths import ASSETS

_PACKAGE = Path(__file__).parents[1]
_DISTRIBUTION = "recipe-search"
_SPACE = re.compile(r"\w[\w.-]{0,95}/\w[\w.-]{0,95}", re.ASCII)
HOME = "home"
_LITTER = shutil.ignore_patterns("__pycache__", ".*")
_BASE_FILES = (
    "1_Pooling/config.json,config.json,config_sentence_transformers.json,model.safetensors,modules.json,"
    "sentence_bert_config.json,special_tokens_map.json,tokenizer.json,tokenizer_config.json,vocab.txt"
)
_ENTAILMENT_FILES = (
    "added_tokens.json,config.json,model.safetensors,special_tokens_map.json,tokenizer.json,"
    "tokenizer_config.json"
)
# The Space fetches the pretrained models while it builds, so that no visitor waits for them.
_PRELOAD = [
    f"{BASE} {_BASE_FILES} {BASE_REVISION}",
    f"{entailment.MODEL} {_ENTAILMENT_FILES} {entailment.REVISION}",
]

# ZeroGPU takes only certain releases of these.
_ZEROGPU_PYTHON = "3.12.12"
_ZEROGPU_TORCH = "torch==2.11.0"

_ENTRY_POINT = '''\
"""Written by `recipe-search deploy`."""

import os
from pathlib import Path

if __name__ == "__main__":
    os.environ["RECIPE_SEARCH_HOME"] = str(Path(__file__).resolve().parent / "{home}")
{preparation}
    from recipe_search.ui.server import launch, run

    run(launch())
'''
_ZEROGPU_PREPARATION = """
    import spaces
    import torch

    # ZeroGPU stops an app that has no such function. Nothing calls it, so no visitor's quota is used.
    @spaces.GPU
    def on_gpu():
        pass

    # `spaces` claims a GPU that exists only inside such functions, and the models would move to it.
    torch.cuda.is_available = lambda: False
"""
_ABOUT = """
# Recipe Search

Search recipes by meaning, and paste one to learn which diets it fits and why.
The starter cookbook is model-written and untested in a kitchen.
"""
_WIKIBOOKS = """
## Attribution

Recipes here come from the [Wikibooks Cookbook](https://en.wikibooks.org/wiki/Cookbook), by its contributors,
under [CC BY-SA 4.0](https://creativecommons.org/licenses/by-sa/4.0/). They were split into fields for
searching and are shared under the same licence. Each links to its page, whose history names its authors.
"""


def stage(
    folder: Path, space: str, collection: str | None = None, *, private: bool = False, zerogpu: bool = False
) -> int:
    """Write all that the Space needs into a new or empty folder, and return its size in bytes."""
    if not _SPACE.fullmatch(space):
        raise RecipeSearchError(f"{space!r} does not name a Space. Use OWNER/SPACE, such as me/recipes.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise RecipeSearchError(f"{folder} exists and is not an empty folder. Name a new one.")
    if any(folder.resolve().is_relative_to(source.resolve()) for source in (_PACKAGE, ASSETS)):
        raise RecipeSearchError(f"{folder} is inside the app's own files. Name a folder elsewhere.")
    opened = None if collection in (None, STARTER) else Collection.open(collection)
    sites = _publishable_sites(opened, private) if opened is not None else set()

    shutil.copytree(_PACKAGE, folder / _PACKAGE.name, ignore=_LITTER)
    if ASSETS.parent != _PACKAGE:
        shutil.copytree(ASSETS, folder / ASSETS.name, ignore=_LITTER)
    if opened is not None:
        stored = Folder(opened.name)
        with stored.locked():
            shutil.copytree(stored.path, folder / HOME / "collections" / opened.name)
        (folder / HOME / "default").write_text(opened.name, encoding="utf-8")
        if own_lexicon_path().is_file():  # Without it the Space would judge these recipes differently.
            shutil.copy(own_lexicon_path(), folder / HOME)

    readme, requirements, licence = _project_files()
    settings = front_matter(readme) | {"preload_from_hub": _PRELOAD}
    if zerogpu:
        settings["python_version"] = _ZEROGPU_PYTHON
        requirements = re.sub(r"(?m)^torch==.*", f"{_ZEROGPU_TORCH}\nspaces", requirements)
    header = yaml.safe_dump(settings, sort_keys=False, allow_unicode=True, width=1000)
    files = {
        "README.md": f"---\n{header}---\n{_ABOUT}{_WIKIBOOKS if 'wikibooks.org' in sites else ''}",
        "requirements.txt": requirements,
        "LICENSE": licence,
        "app.py": _ENTRY_POINT.format(home=HOME, preparation=_ZEROGPU_PREPARATION if zerogpu else ""),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def front_matter(readme: str) -> dict[str, Any]:
    """The Space's settings, from the top of a README."""
    return dict(yaml.safe_load(readme.split("---\n")[1]))


def _project_files() -> tuple[str, str, str]:
    """The README, requirements and licence: files in a checkout, and metadata in a wheel."""
    if ASSETS.parent != _PACKAGE:
        names = ("README.md", "requirements.txt", "LICENSE")
        readme, requirements, licence = (
            (_PACKAGE.parent / name).read_text(encoding="utf-8") for name in names
        )
        return readme, requirements, licence
    wheel = metadata.distribution(_DISTRIBUTION)
    needed = "".join(f"{line}\n" for line in wheel.requires or () if "extra ==" not in line)
    _, _, readme = (wheel.read_text("METADATA") or "").partition("\n\n")
    return readme, needed, wheel.read_text("licenses/LICENSE") or ""


def _publishable_sites(collection: Collection, private: bool) -> set[str]:
    """The sites that a collection's recipes come from, if it may be published and would work there."""
    encoder = collection.encoder_name
    is_local = Path(encoder).is_absolute() or encoder in runs.available_runs()
    if is_local and encoder not in (FAST, *runs.DESIGNS):
        raise RecipeSearchError(
            f"{collection.name!r} is indexed with {encoder}, which is only on this machine. "
            "Run `recipe-search reindex` on it with --encoder fast first."
        )
    sites = {_site(recipe.url) for recipe in collection.recipes()}
    if not private and ("food.com" in sites or collection.name == "foodcom"):
        raise RecipeSearchError(
            f"{collection.name!r} holds Food.com's recipes, which belong to their authors and are not ours "
            "to republish. Add --private, or publish another collection."
        )
    return sites


def _site(url: str) -> str:
    try:
        return ".".join((urlsplit(url).hostname or "").split(".")[-2:])
    except ValueError:
        return ""
