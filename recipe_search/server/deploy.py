"""Publishing the app as a Hugging Face Space."""

import tempfile
from pathlib import Path
from typing import Any

from recipe_search.errors import RecipeSearchError
from recipe_search.limits import MB
from recipe_search.server.staging import HOME, stage

SPACE_BYTES = 1_000 * MB


def publish(
    space: str,
    collection: str | None = None,
    *,
    private: bool = False,
    zerogpu: bool = False,
    any_size: bool = False,
) -> str:
    """Create or update the Space, and return its address."""
    from huggingface_hub import HfApi, SpaceHardware, get_token

    with tempfile.TemporaryDirectory() as staged:
        size = stage(Path(staged), space, collection, private=private, zerogpu=zerogpu)
        if not any_size and (problem := size_problem(size)):
            raise RecipeSearchError(f"Nothing was uploaded. {problem}")
        if get_token() is None:
            raise RecipeSearchError(
                "You are not logged in to Hugging Face. Run `hf auth login`, or set HF_TOKEN."
            )
        hub = HfApi()
        try:
            address = hub.create_repo(
                space,
                repo_type="space",
                space_sdk="gradio",
                space_hardware=SpaceHardware.ZERO_A10G if zerogpu else None,
                private=private,
                exist_ok=True,
            )
            found = hub.space_info(space, expand=["visibility", "runtime"])
            if not (mismatch := _mismatch(found, private, zerogpu)):
                hub.upload_folder(
                    repo_id=space,
                    repo_type="space",
                    folder_path=staged,
                    commit_message="Deploy recipe-search",
                    delete_patterns=[f"{name}/*" for name in ("recipe_search", "assets", HOME)],
                )
        except Exception as error:  # The client raises its HTTP library's errors as well as its own.
            raise RecipeSearchError(f"{space} could not be published: {_explained(error)}") from error
    if mismatch:
        raise RecipeSearchError(f"Nothing was uploaded: {space} {mismatch}")
    return str(address)


def size_problem(size: int) -> str:
    """Why the Hub would refuse so many bytes, or nothing."""
    if size <= SPACE_BYTES:
        return ""
    return (
        f"The Space would take {size / MB:,.0f} MB, and the Hub gives one {SPACE_BYTES // MB:,} MB. "
        "Publish a smaller collection, or add --any-size if your plan allows more."
    )


def _mismatch(found: Any, private: bool, zerogpu: bool) -> str:
    """Creating a Space that exists leaves its settings as they were."""
    # A protected Space hides its files, but serves its app, and so its recipes, to everyone.
    if private and found.visibility != "private":
        return (
            f"exists and is {found.visibility or 'not known to be private'}, so anyone could read its "
            "recipes. Make it private, or choose another name."
        )
    if not zerogpu and found.runtime and str(found.runtime.requested_hardware).startswith("zero"):
        return "runs on ZeroGPU, where it would not start like this. Add --zerogpu."
    return ""


def _explained(error: Exception) -> str:
    """The remedy, and what the Hub itself said."""
    said = " ".join((getattr(error, "server_message", None) or "").split())
    match getattr(getattr(error, "response", None), "status_code", None):
        case None:
            remedy = f"the transfer failed ({type(error).__name__}). Check your connection and try again."
        case status if status == 413 or "storage" in said.lower():
            remedy = (
                "it is too large, with what was deployed before. Use a new Space, or a smaller collection."
            )
        case 401:
            remedy = "the Hub refused your token. Run `hf auth login` with one that can write."
        case 402 | 403:
            remedy = (
                "the Hub refused. Check the owner, that your token can write, and that your plan allows it. "
                "A free account needs --zerogpu."
            )
        case status:
            remedy = f"the Hub answered {status}. Check the name, and try again later."
    return f"{remedy} The Hub said: {said}" if said else remedy
