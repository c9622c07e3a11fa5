"""Sum up a file of single ratings, such as Food.com's RAW_interactions.csv, a row at a time."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from recipe_search.progress import Progress
from recipe_search.sources.columns import listing, squash
from recipe_search.sources.delimited import best_delimiter, delimited_rows
from recipe_search.sources.problem import Problem, UnreadableError
from recipe_search.sources.source import Source
from recipe_search.sources.tables import split_header
from recipe_search.sources.values import is_nothing, rating_of

_REPORT_EVERY = 20_000


class Ratings:
    """The stars given to each recipe id. A rating of 0 is a review without stars, and is not counted."""

    def __init__(self) -> None:
        self._totals: dict[str, list[float]] = {}

    def __contains__(self, recipe_id: str) -> bool:
        return recipe_id in self._totals

    def fields(self, recipe_id: str) -> dict[str, Any]:
        stars, votes = self._totals[recipe_id]
        return {"rating": stars / votes, "votes": int(votes)} if votes else {}

    def read(self, source: Source, progress: Progress) -> Iterator[Problem]:
        """Add a file's ratings. Its bad rows are warnings, since no recipe is lost with them."""
        rows = delimited_rows(source, best_delimiter(source.opening(), _is_header))
        header, body = split_header(rows, _is_header)
        if not _is_header(header):
            raise UnreadableError(
                f"--interactions needs the columns recipe_id and rating, and found {listing(header) or 'none'}."
            )
        id_column, rating_column = map([squash(name) for name in header].index, ("recipeid", "rating"))
        for row in body:
            if isinstance(row, Problem):
                yield source.problem(row.reason, row.row, skipped=False)
                continue
            number, cells = row
            if number % _REPORT_EVERY == 0:
                progress("Reading ratings", number, None)
            try:
                stars, recipe_id = _stars(cells[rating_column]), cells[id_column].strip()
            except (ValueError, IndexError):
                if "".join(cells).strip():
                    yield source.problem(
                        "the row has no rating from 0 to 5, and was left out.", number, skipped=False
                    )
                continue
            if recipe_id:
                total = self._totals.setdefault(recipe_id.removesuffix(".0"), [0, 0])
                if stars:
                    total[0] += stars
                    total[1] += 1


def _is_header(cells: Sequence[str]) -> bool:
    return {"recipeid", "rating"} <= {squash(cell[:80]) for cell in cells}


@lru_cache(maxsize=64)
def _stars(cell: str) -> float | None:
    return None if is_nothing(cell.strip()) else rating_of(cell)
