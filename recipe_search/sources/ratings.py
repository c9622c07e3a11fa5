"""Sum up a file of single ratings, such as Food.com's RAW_interactions.csv, without holding it in memory."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from recipe_search.limits import MB
from recipe_search.progress import Progress
from recipe_search.sources.problem import Problem, UnreadableError
from recipe_search.sources.records.columns import listing, squash
from recipe_search.sources.records.values import is_nothing, rating_of
from recipe_search.sources.source import Source
from recipe_search.sources.tables.delimited import best_delimiter, delimited_rows
from recipe_search.sources.tables.header import split_header

_REPORT_EVERY = 20_000
_LARGE_BYTES = 20 * MB


class Ratings:
    """The stars given to each recipe id. A rating of 0 is a review without stars, and is not counted."""

    def __init__(self) -> None:
        self._totals: dict[str, tuple[float, int]] = {}

    def __contains__(self, recipe_id: str) -> bool:
        return bool(self._totals) and _key(recipe_id) in self._totals

    def fields(self, recipe_id: str) -> dict[str, Any]:
        stars, votes = self._totals[_key(recipe_id)]
        return {"rating": stars / votes, "votes": votes} if votes else {}

    def read(self, source: Source, progress: Progress) -> Iterator[Problem]:
        """Add a file's ratings. Its bad rows are warnings, since no recipe is lost with them."""
        if self._read_regular(source, progress):
            return
        rows = delimited_rows(source, best_delimiter(source.opening(), _is_header))
        _, header, body = split_header(rows, _is_header)
        if not _is_header(header):
            found = listing(header) or "none"
            raise UnreadableError(f"--interactions needs the columns recipe_id and rating; it has {found}.")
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
            self._add(_key(recipe_id), stars or 0, 1 if stars else 0)

    def _add(self, recipe_id: str, stars: float, votes: int) -> None:
        if recipe_id:
            before = self._totals.get(recipe_id, (0, 0))
            self._totals[recipe_id] = (before[0] + stars, before[1] + votes)

    def _read_regular(self, source: Source, progress: Progress) -> bool:
        """Take a large, faultless file in chunks of just two columns, which is several times quicker.

        At the first fault nothing is kept, and the file is left to be read row by row.
        """
        path = getattr(source.stream, "name", None)  # pyarrow reads ahead, so it must not share the stream
        if not isinstance(path, str) or source.size() < _LARGE_BYTES:
            return False
        import numpy as np
        import pyarrow.csv

        types = {"recipe_id": "int64", "rating": "uint8"}
        chunks = []
        done = 0
        try:
            for chunk in pyarrow.csv.open_csv(
                pyarrow.OSFile(path),
                pyarrow.csv.ReadOptions(use_threads=False),
                pyarrow.csv.ParseOptions(newlines_in_values=True),
                pyarrow.csv.ConvertOptions(column_types=types, include_columns=list(types), null_values=[]),
            ):
                chunks.append((chunk["recipe_id"].to_numpy(), chunk["rating"].to_numpy()))
                progress("Reading ratings", done := done + len(chunk), None)
        except pyarrow.ArrowException:
            return False
        if not chunks or any((stars > 5).any() for _, stars in chunks):
            return False
        ids, stars = map(np.concatenate, zip(*chunks, strict=True))
        distinct, places = np.unique(ids, return_inverse=True)
        totals, votes = np.bincount(places, stars), np.bincount(places, stars > 0).astype(int)
        for recipe_id, total, count in zip(distinct.tolist(), totals.tolist(), votes.tolist(), strict=True):
            self._add(str(recipe_id), total, count)
        return True


def _key(recipe_id: str) -> str:
    """pandas writes 7 as 7.0 once a column has a gap."""
    return recipe_id.removesuffix(".0")


def _is_header(cells: Sequence[str]) -> bool:
    return {"recipeid", "rating"} <= {squash(cell[:80]) for cell in cells}


@lru_cache(maxsize=64)
def _stars(cell: str) -> float | None:
    return None if is_nothing(cell.strip()) else rating_of(cell)
