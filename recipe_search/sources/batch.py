"""What one reading found: each recipe with its place in the user's file, and the tables that were read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from recipe_search.recipe import Recipe
from recipe_search.sources.problem import Entry, Problem, quote


class Link(NamedTuple):
    """A line that points to another recipe, by its name, its id or its file's name."""

    line: str
    target: str
    may_be_food: bool = False
    """In a notebook, "[[Carrot]]" is as often a plain ingredient as a recipe."""


class Item(NamedTuple):
    """A recipe, or the reason why a row or file was skipped."""

    entry: Entry
    file: str = ""
    member: str = ""
    row: int | None = None
    warnings: tuple[str, ...] = ()
    cells: tuple[tuple[str, str], ...] = ()
    """The user's own columns, each with its text."""
    links: tuple[Link, ...] = ()
    origin: str = ""
    """The file's whole path or link, and the member's name. It is not for a visitor's eyes."""

    @property
    def where(self) -> str:
        return Problem(self.file, "", self.member, self.row).where


@dataclass(frozen=True, slots=True)
class Table:
    """A CSV file or a sheet, and which of its columns were read as which field."""

    file: str
    sheet: str
    headers: tuple[str, ...]
    used: dict[str, tuple[str, ...]]

    @property
    def is_read(self) -> bool:
        return bool(self.used)

    def __str__(self) -> str:
        where = f"{self.file}, sheet {self.sheet}" if self.sheet else self.file
        parts = [
            f"the {field} from {' and '.join(map(quote, self.used[field]))}"
            for field in ("name", "ingredients", "steps", "text")
            if field in self.used
        ]
        return f"{where}: read {', '.join(parts)}." if parts else f"{where}: not read."


Finding = Item | Problem | Table
"""A `Problem` on its own is a warning about a whole file or sheet."""


@dataclass(frozen=True, slots=True)
class Batch:
    """The findings of one reading, in input order."""

    findings: tuple[Finding, ...]

    @property
    def items(self) -> list[Item]:
        return [found for found in self.findings if isinstance(found, Item)]

    @property
    def recipes(self) -> list[Recipe]:
        return [item.entry for item in self.items if isinstance(item.entry, Recipe)]

    @property
    def problems(self) -> list[Problem]:
        """Every warning, and everything that was skipped."""
        return [entry for found in self.findings for entry in entries_of(found) if isinstance(entry, Problem)]

    @property
    def warnings(self) -> list[Problem]:
        """The warnings that belong to no one item."""
        return [found for found in self.findings if isinstance(found, Problem)]

    @property
    def tables(self) -> list[Table]:
        return [found for found in self.findings if isinstance(found, Table)]


def entries_of(found: Finding) -> Iterator[Entry]:
    """A finding as plain recipes and problems. A warning comes just before its recipe."""
    if isinstance(found, Item):
        for warning in found.warnings:
            yield Problem(found.file, warning, found.member, found.row, skipped=False)
        yield found.entry
    elif isinstance(found, Problem):
        yield found
