"""What a reader says about input that it could not use as it stood."""

from dataclasses import dataclass

from recipe_search.recipe import Recipe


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
        return ", ".join(filter(None, parts))

    def __str__(self) -> str:
        line = f"{self.where}: {self.reason}"
        return "".join(character if character.isprintable() else " " for character in line)


Entry = Recipe | Problem
