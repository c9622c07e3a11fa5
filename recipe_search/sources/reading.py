"""One pass over the user's input: what its files share, and how their records become recipes."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import IO

from recipe_search.errors import RecipeSearchError
from recipe_search.limits import Limits
from recipe_search.progress import Progress
from recipe_search.recipe import Recipe
from recipe_search.sources.containers import open_source, unpack
from recipe_search.sources.formats.choose import read_source
from recipe_search.sources.problem import ACCEPTED, Entry, Problem, TooLargeError, UnreadableError
from recipe_search.sources.ratings import Ratings
from recipe_search.sources.records.columns import Columns
from recipe_search.sources.records.fields import Fields, recipe_fields
from recipe_search.sources.source import Record, Source

_REPORT_EVERY = 500


class Reading:
    """Each file is read to its end before any of it is given out, so that one can be refused whole."""

    def __init__(self, columns: Mapping[str, str] | None, limits: Limits, progress: Progress) -> None:
        self.columns = Columns(columns)
        self.rated_any = False
        self._limits = limits
        self._progress = progress
        self._ratings = Ratings()
        self._count = 0
        self._texts: dict[str, str] = {}

    def add_ratings(self, path: Path) -> list[Problem]:
        """Without its ratings a collection would be quietly worse, so an unreadable file stops everything."""
        warnings: list[Problem] = []
        try:
            with path.open("rb") as stream, open_source(stream, path.name, self._limits) as whole:
                for source in unpack(whole):
                    if isinstance(source, Problem):
                        raise UnreadableError(source.reason)
                    warnings += self._ratings.read(source, self._progress)
        except (UnreadableError, TooLargeError, OSError) as error:
            raise RecipeSearchError(str(Problem(path.name, _reason(error)))) from None
        return warnings

    def read_file(self, path: Path, name: str) -> list[Entry]:
        try:
            with path.open("rb") as stream:
                return self.read_stream(stream, name)
        except OSError as error:
            return [Problem(name, _reason(error))]

    def read_stream(self, stream: IO[bytes], name: str) -> list[Entry]:
        entries: list[Entry] = []
        counted = self._count
        try:
            with open_source(stream, name, self._limits) as whole:
                for source in unpack(whole):
                    entries += [source] if isinstance(source, Problem) else self._read(source)
        except TooLargeError as error:
            self._count = counted
            return [Problem(name, str(error))]
        return entries or [Problem(name, f"it holds no recipes. {ACCEPTED}")]

    def _read(self, source: Source) -> list[Entry]:
        entries: list[Entry] = []
        undecided: dict[int, Recipe] = {}  # by place; their source may yet prove to collect ratings
        is_rated = False
        try:
            for found in read_source(source, self.columns):
                self._tick()
                if isinstance(found, Problem):
                    entries.append(found)
                    continue
                fields = self._fields(source, found, entries)
                if fields is None:
                    continue
                is_rated = self._rate(fields) or is_rated
                is_open = not is_rated and "rated_source" not in fields
                fields.setdefault("rated_source", is_rated)
                entries.append(recipe := Recipe(**fields))
                if is_open:
                    undecided[len(entries) - 1] = recipe
        except UnreadableError as error:
            return [source.problem(error)]
        for place, recipe in undecided.items() if is_rated else ():
            entries[place] = replace(recipe, rated_source=True)
        if all(isinstance(entry, Problem) and not entry.skipped for entry in entries):
            return [source.problem("it has no recipes below its header.")]
        return entries

    def _fields(self, source: Source, record: Record, entries: list[Entry]) -> Fields | None:
        """The record's fields, after adding to `entries` whatever is wrong with it."""
        try:
            fields, warnings = recipe_fields(record, self.columns)
        except UnreadableError as error:
            entries.append(source.problem(error, record.row))
            return None
        entries += [source.problem(warning, record.row, skipped=False) for warning in warnings]
        for field in ("tags", "ingredients"):  # "easy" and "salt" are kept once, not 100,000 times
            lines = fields.get(field, ())
            fields[field] = tuple(map(self._texts.setdefault, lines, lines))
        return fields

    def _rate(self, fields: Fields) -> bool:
        """Add the recipe's ratings, and tell whether it shows that its source collects them."""
        if fields.get("id", "") in self._ratings:
            fields |= self._ratings.fields(fields["id"])
            self.rated_any = True
            return True
        return bool(fields.get("votes", 0) > 1)

    def _tick(self) -> None:
        self._count += 1
        if self._count > self._limits.recipes:
            raise TooLargeError(
                f"it goes past the limit of {self._limits.recipes:,} recipes at once. Read fewer."
            )
        if self._count % _REPORT_EVERY == 0:
            self._progress("Reading recipes", self._count, None)


def _reason(error: Exception) -> str:
    """The system's own message would name the file's folders."""
    return f"it could not be read ({error.strerror})." if isinstance(error, OSError) else str(error)
