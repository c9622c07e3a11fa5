"""What a visitor is told when something is wrong."""

import re

from starlette.responses import JSONResponse

from recipe_search.errors import RecipeSearchError
from recipe_search.paths import ASSETS, home

RETRY_SECONDS = 2

_FOLDERS = re.compile(r"""(?<![^\s"'(\[=])(?:[A-Za-z]:|~|\\)?[/\\]+(?:[^\s/\\"']+[/\\]+)+""")


class BusyError(RecipeSearchError):
    """The same request would work later. `status` is 503 for a full server and 429 for a visitor's limit."""

    def __init__(self, cause: str, status: int, seconds: int = RETRY_SECONDS) -> None:
        super().__init__(f"{cause} Try again in {seconds} second{'s' * (seconds > 1)}.")
        self.status, self.seconds = status, seconds

    def response(self, *keys: str) -> JSONResponse:
        """The HTTP answer, with the message under each of these keys."""
        return JSONResponse(dict.fromkeys(keys, str(self)), self.status, {"Retry-After": str(self.seconds)})


def without_paths(message: object) -> str:
    """A message in which the server's folders are "…". A file keeps its name."""
    text = str(message)
    for folder in (home(), ASSETS.parent):  # These are known, so their names may hold spaces.
        if folder.is_absolute() and folder.name:
            text = re.sub(rf"(?<![\w/]){re.escape(str(folder))}(?![\w-])", "…", text)
    return _FOLDERS.sub("…/", text)
