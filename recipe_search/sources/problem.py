"""What a reader says about input that it could not use as it stood."""

from dataclasses import dataclass

from recipe_search.recipe import Recipe

ACCEPTED = (
    "Use CSV, TSV, xlsx, JSON, JSON Lines, Parquet, a saved web page, Markdown, text, Word, PDF, Cooklang, "
    "an export from Paprika, Mealie, Nextcloud Cookbook, Tandoor, Recipe Keeper, Copy Me That or "
    "Meal-Master, or a folder or zip of these."
)


@dataclass(frozen=True, slots=True)
class Problem:
    """Something wrong at one place in the input.

    `skipped` is true when a recipe or a file was left out, and false for a mere warning.
    `row` counts as a spreadsheet or an editor does: from 1, the header included.
    """

    file: str
    reason: str
    member: str = ""
    row: int | None = None
    skipped: bool = True

    @property
    def where(self) -> str:
        """The place, such as "export.zip, soups.csv, row 12"."""
        parts = (self.file, self.member, f"row {self.row}" if self.row else "")
        return _one_line(", ".join(filter(None, parts)))

    def __str__(self) -> str:
        return f"{self.where}: {_one_line(self.reason)}"


Entry = Recipe | Problem


class UnreadableError(Exception):
    """A file, member or row cannot be used. Whoever knows the place turns this into a `Problem`."""


class TooLargeError(Exception):
    """A bound on a whole file is passed, so none of its members is used."""


def quote(value: object) -> str:
    """A piece of the user's file, short enough for a message."""
    text = str(value)
    return f'"{text}"' if len(text) <= 60 else f'"{text[:59]}…"'


def _one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
