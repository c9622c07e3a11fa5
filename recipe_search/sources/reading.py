"""One pass over the user's input: what its files share, and how their records become recipes."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

from recipe_search.errors import RecipeSearchError
from recipe_search.limits import Limits
from recipe_search.progress import Progress, silent
from recipe_search.recipe import Recipe
from recipe_search.sources.batch import Finding, Item, Table
from recipe_search.sources.containers import open_source, unpack
from recipe_search.sources.formats.choose import read_source
from recipe_search.sources.linked_recipes import written_links
from recipe_search.sources.links import is_link
from recipe_search.sources.problem import ACCEPTED, Problem, TooLargeError, UnreadableError
from recipe_search.sources.ratings import Ratings
from recipe_search.sources.records.columns import Columns
from recipe_search.sources.records.fields import Fields, recipe_fields
from recipe_search.sources.records.values import text_of
from recipe_search.sources.source import Record, Source

_REPORT_EVERY = 500
_MOST_SHARED_TEXTS = 500_000


class Reading:
    """Each file is read to its end before any of it is given out, so that one can be refused whole.

    With `hold`, only that many findings are kept back, and a fault further down is an error.
    """

    def __init__(
        self,
        columns: Columns,
        limits: Limits,
        progress: Progress = silent,
        *,
        hold: int | None = None,
        keep_cells: bool = False,
    ) -> None:
        self.columns = columns
        self.limits = limits
        self.hold = hold
        self.rated_any = False
        self._progress = progress
        self._keep_cells = keep_cells
        self._ratings = Ratings()
        self._count = 0
        self._texts: dict[str, str] = {}

    def add_ratings(self, path: Path) -> list[Problem]:
        """Without its ratings a collection would be quietly worse, so an unreadable file stops everything."""
        warnings: list[Problem] = []
        try:
            with path.open("rb") as stream, open_source(stream, path.name, self.limits) as whole:
                for source in unpack(whole):
                    if isinstance(source, Problem):
                        raise UnreadableError(source.reason)
                    warnings += self._ratings.read(source, self._progress)
        except (UnreadableError, TooLargeError, OSError) as error:
            raise RecipeSearchError(str(Problem(path.name, _reason(error)))) from None
        return warnings

    def read_file(self, path: Path, name: str) -> Iterator[Finding]:
        try:
            stream = path.open("rb")
        except OSError as error:
            yield as_finding(Problem(name, _reason(error)))
        else:
            with stream:
                yield from self.read_stream(stream, name, origin=str(path.resolve()))

    def read_stream(
        self, stream: IO[bytes], name: str, *, kind: str = "", origin: str = ""
    ) -> Iterator[Finding]:
        held: list[Finding] = []
        counted, has_given = self._count, False
        try:
            with open_source(stream, name, self.limits) as whole:
                for source in unpack(replace(whole, kind=kind, origin=origin)):
                    for found in (
                        [[as_finding(source)]] if isinstance(source, Problem) else self._read(source)
                    ):
                        held += found
                        if self.hold and len(held) >= self.hold:
                            yield from held
                            held, has_given = [], True
        except (TooLargeError, OSError) as error:
            if has_given:
                raise RecipeSearchError(str(Problem(name, _reason(error)))) from None
            self._count, held = counted, [as_finding(Problem(name, _reason(error)))]
        if not has_given and not any(isinstance(found, Item) for found in held):
            held.append(as_finding(Problem(name, f"it holds no recipes. {ACCEPTED}")))
        yield from held

    def _read(self, source: Source) -> Iterator[list[Finding]]:
        findings: list[Finding] = []
        undecided: list[int] = []  # the places of recipes whose source may yet prove to collect ratings
        is_rated = has_given = False
        try:
            for found in read_source(source, self.columns):
                if not isinstance(found, Table):
                    self._tick()
                if not isinstance(found, Record):
                    findings.append(as_finding(found))
                    continue
                try:
                    fields, warnings = recipe_fields(found, self.columns)
                except UnreadableError as error:
                    findings.append(self._item(source, found, source.problem(error, found.row), []))
                    continue
                if self._complete(fields, source) and not is_rated:
                    is_rated = True
                    for place in undecided:
                        findings[place] = _as_rated(findings[place])
                if not is_rated and "rated_source" not in fields:
                    undecided.append(len(findings))
                fields.setdefault("rated_source", is_rated)
                if not found.is_final and (links := written_links(fields)):
                    found = found._replace(links=(*found.links, *links))
                findings.append(self._item(source, found, Recipe(**fields), warnings))
                if self.hold and len(findings) >= self.hold:
                    yield findings
                    findings, undecided, has_given = [], [], True
            is_passed_over = findings and all(isinstance(f, Table) and not f.is_read for f in findings)
            if not (has_given or is_passed_over or any(isinstance(found, Item) for found in findings)):
                raise UnreadableError("it has no recipes below its header.")
        except UnreadableError as error:
            if has_given:
                raise RecipeSearchError(str(source.problem(error))) from None
            unread = [replace(found, used={}) for found in findings if isinstance(found, Table)]
            findings = [*unread, as_finding(source.problem(error))]
        yield findings

    def _item(self, source: Source, record: Record, entry: Recipe | Problem, warnings: list[str]) -> Item:
        cells = entry.extra if isinstance(entry, Recipe) else ()
        if self._keep_cells and record.cells:
            cells = tuple((header, text_of(cell)) for header, cell in record.cells.items())
        origin = f"{source.origin}/{source.member}" if source.member else source.origin
        return Item(
            entry, source.file, source.member, record.row, tuple(warnings), cells, record.links, origin
        )

    def _complete(self, fields: Fields, source: Source) -> bool:
        """Add the recipe's link and ratings, and tell whether it shows that its source collects ratings."""
        for field in ("tags", "ingredients"):  # "easy" and "salt" are kept once, not 100,000 times
            lines = fields.get(field, ())
            fields[field] = tuple(map(self._texts.setdefault, lines, lines))
        if not fields.get("url") and is_link(source.origin):
            fields["url"] = source.origin
        if fields.get("id", "") in self._ratings:
            fields |= self._ratings.fields(fields["id"])
            self.rated_any = True
            return True
        return bool(fields.get("votes", 0) > 1)

    def _tick(self) -> None:
        self._count += 1
        if self._count > self.limits.recipes:
            raise TooLargeError(
                f"it goes past the limit of {self.limits.recipes:,} recipes at once. Read fewer."
            )
        if self._count % _REPORT_EVERY == 0:
            self._progress("Reading recipes", self._count, None)
            if self.hold and len(self._texts) > _MOST_SHARED_TEXTS:
                self._texts.clear()


def as_finding(found: Problem | Table) -> Finding:
    """What was skipped is an item, since it takes a recipe's place among the answers."""
    if isinstance(found, Problem) and found.skipped:
        return Item(found, found.file, found.member, found.row)
    return found


def _as_rated(found: Finding) -> Finding:
    assert isinstance(found, Item) and isinstance(found.entry, Recipe)
    return found._replace(entry=replace(found.entry, rated_source=True))


def _reason(error: Exception) -> str:
    """The system's own message would name the file's folders."""
    return f"it could not be read ({error.strerror})." if isinstance(error, OSError) else str(error)
