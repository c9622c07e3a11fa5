"""The files of a stored collection: writing them, checking them and reading them back."""
