"""The entry point for a Hugging Face Space or a bare checkout. Gradio's own variables configure it."""

import sys

from recipe_search.errors import RecipeSearchError
from recipe_search.ui.server import launch, run

if __name__ == "__main__":
    try:
        run(launch())
    except RecipeSearchError as error:
        sys.exit(str(error))
