"""The error that the package raises for anything a user can put right."""


class RecipeSearchError(Exception):
    """A mistake or a missing resource. The message gives the cause and the remedy in one line."""
