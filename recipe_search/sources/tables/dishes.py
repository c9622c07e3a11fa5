"""Join the rows of a table that spreads a dish over several, such as one for each ingredient."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby, islice
from typing import Any

from recipe_search.recipe import Passage
from recipe_search.sources.problem import Problem, UnreadableError
from recipe_search.sources.records.columns import Layout, field_of, is_named, spellings, squash
from recipe_search.sources.records.leftovers import with_further_food
from recipe_search.sources.records.lists import ingredient_lines, is_list
from recipe_search.sources.records.values import text_of
from recipe_search.sources.source import Record
from recipe_search.text.words import normalise

_SAMPLE_ROWS = 5_000
_JUDGED_ROWS = 200
_AS_ABOVE = re.compile(
    r"""["“”〃^-]*|''|ditto|as above|for the .*|.*\bcont(?:inued|['’]?d|\.)?\)?\.?""", re.I
)
_UNIT_IN_HEADER = re.compile(r"\(([a-z]{1,5})\)", re.I)


@dataclass
class _Dish:
    rows: list[Record]
    lost_rows: list[int | None] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def has_a_row_an_ingredient(header: Sequence[str], layout: Layout) -> bool:
    """Whether the header itself says so, by "Ingredient" in the singular."""
    keys = [key for key in layout.get("ingredients", ()) if key in header]
    return bool(keys) and squash(keys[0]) in ("ingredient", "ingredientname")


class Dishes:
    """When in doubt rows are joined, since half of a dish may lack its meat."""

    def __init__(self, header: Sequence[str], layout: Layout) -> None:
        self._layout = layout
        self._name, self._ingredient = layout["name"][0], layout["ingredients"][0]
        self._is_singular = has_a_row_an_ingredient(header, layout)
        measures = [key for key in header if is_named(key, "measures")]
        self._measures = sorted(
            measures, key=lambda key: spellings("measures").index(squash(key.partition("(")[0]))
        )
        self._is_by_row = any(is_named(key, "divisions") for key in header)
        self._telling: list[str] = []
        self._occasions = [
            key
            for key in header
            if key != self._name and (is_named(key, "occasions") or field_of(key) == "id")
        ]

    def join(self, found: Iterator[Record | Problem]) -> Iterator[Record | Problem]:
        """A record for each dish. A long table that plainly has a dish a row is passed on as it comes."""
        top = list(islice(found, _SAMPLE_ROWS))
        self._is_by_row = self._is_by_row or self._is_mostly_single(top)
        if len(top) == _SAMPLE_ROWS and len(self._runs(top)) > 0.99 * len(top):
            yield from chain(top, found)
            return
        runs = self._runs([*top, *found])
        dishes = [run for run in runs if isinstance(run, _Dish)]
        is_spread = self._is_singular or any(len(dish.rows) > 1 for dish in dishes)
        if is_spread or self._is_scattered(dishes):
            self._join_namesakes([dish for dish in dishes if not self._is_whole(dish.rows[0])])
        for run in runs:
            if isinstance(run, Problem):
                yield run
            elif len(run.rows) > 1 or (run.rows and is_spread and not self._is_whole(run.rows[0])):
                yield self._record(run)
            else:
                yield from run.rows

    def _runs(self, found: list[Record | Problem]) -> list[_Dish | Problem]:
        self._telling = [key for key in self._occasions if _marks_blocks(found, key)]
        runs: list[_Dish | Problem] = []
        dish, lost = None, []
        for row in found:
            if isinstance(row, Problem):
                runs.append(row)
                lost.append(row.row)
                if dish:
                    dish.lost_rows.append(row.row)
                continue
            if dish and self._continues(dish, row):
                dish.rows.append(row)
            else:
                runs.append(dish := _Dish([row], lost))
            lost = []
        return runs

    def _continues(self, dish: _Dish, row: Record) -> bool:
        first, name = dish.rows[0], text_of(row.values[self._name])
        is_nameless = bool(_AS_ABOVE.fullmatch(name[:200])) and not (name and self._is_whole(row))
        if not is_nameless and normalise(name) != self._title(dish):
            return False
        if any(_differ(first, row, key) for key in self._telling):
            return False
        is_own_recipe = any(_differ(first, row, key) for key in self._layout.get("id", ()))
        if is_nameless:
            if self._is_whole(first) and len(dish.rows) == 1:
                has_steps = any(_differ(first, row, key) for key in self._layout.get("steps", ()))
                return not (is_own_recipe or has_steps or is_list(row.values[self._ingredient]))
            return not (is_own_recipe and self._is_whole(row))
        if self._is_whole(first) or self._is_whole(row):
            return False
        if len(dish.rows) > 1 and not text_of(dish.rows[1].values[self._name]):
            return False  # where a name is written once, writing it again starts another dish
        return self._is_singular or len(dish.rows) > 1 or _differ(first, row, self._ingredient)

    def _is_mostly_single(self, top: list[Record | Problem]) -> bool:
        """Whether names repeat and most cells hold one ingredient. Then "salt, pepper" is no whole dish."""
        rows = [row for row in top[:_JUDGED_ROWS] if isinstance(row, Record) and row.values[self._ingredient]]
        names = {normalise(text_of(row.values[self._name])) for row in rows} - {""}
        return len(names) < len(rows) and 2 * sum(map(self._is_whole, rows)) < len(rows)

    def _is_whole(self, row: Record) -> bool:
        """Whether a row lists several ingredients."""
        cell = row.values[self._ingredient]
        if self._is_by_row:
            return False
        if self._is_singular:
            return isinstance(cell, list) or "\n" in text_of(cell) or text_of(cell).startswith("[")
        return is_list(cell) or len(with_further_food(text_of(cell)[:500].split(","), ())) > 1

    def _title(self, dish: _Dish) -> str:
        return normalise(text_of(dish.rows[0].values[self._name]))

    def _is_scattered(self, dishes: list[_Dish]) -> bool:
        """Whether names keep coming back, as in a sheet that was sorted by ingredient."""
        names = Counter(map(self._title, dishes))
        if len(dishes) < 1.5 * len(names):
            return False
        distinct = {(self._title(dish), text_of(dish.rows[0].values[self._ingredient])) for dish in dishes}
        return len(distinct) > len(names) and not any(self._is_whole(dish.rows[0]) for dish in dishes)

    def _join_namesakes(self, dishes: list[_Dish]) -> None:
        """A stray row joins the dish of its name, but two blocks of rows are two dishes."""
        is_sorted_otherwise = 2 * sum(len(dish.rows) == 1 for dish in dishes) > len(dishes)
        latest: dict[tuple[str, ...], _Dish] = {}
        for dish in dishes:
            key = (self._title(dish), *(text_of(dish.rows[0].values[key]) for key in self._telling))
            earlier = latest.setdefault(key, dish)
            if earlier is dish or not key[0]:
                continue
            if is_sorted_otherwise or 1 in (len(dish.rows), len(earlier.rows)):
                earlier.rows += dish.rows
                earlier.lost_rows += dish.lost_rows
                dish.rows = []
            else:
                latest[key] = dish
                for one, other in ((dish, earlier), (earlier, dish)):
                    one.warnings.append(
                        f"row {other.rows[0].row} starts another dish of this name. "
                        "If they are one, move their rows together."
                    )

    def _record(self, dish: _Dish) -> Record:
        texts = {
            key: list(dict.fromkeys(filter(None, (text_of(row.values[key]) for row in dish.rows))))
            for key in dish.rows[0].values
        }
        values: dict[str, Any] = {}
        for key, cells in texts.items():
            if key in self._layout["ingredients"]:
                values[key] = [line for row in dish.rows for line in self._measured(row, key)]
            elif key not in self._measures:
                gathers = key != self._name and field_of(key) in ("", "steps", "notes", "description", "tags")
                values[key] = "\n".join(cells if gathers else cells[:1])
        values["other_text"] = [
            Passage(f"row {row}, which could not be read", "missing_link") for row in dish.lost_rows
        ]
        first = dish.rows[0]
        written = {key: values.get(key) for key in first.cells or () if key not in self._measures}
        return Record(values, first.row, warnings=(*first.warnings, *dish.warnings), cells=written)

    def _measured(self, row: Record, key: str) -> list[str]:
        lines = _lines_of(row.values[key])
        if key != self._ingredient or len(lines) != 1:
            return lines
        measures = (
            " ".join([text, *_UNIT_IN_HEADER.findall(header)])
            for header in self._measures
            if (text := text_of(row.values[header]))
        )
        return [" ".join([*measures, *lines])]


def _lines_of(cell: Any) -> list[str]:
    try:
        return ingredient_lines(cell)
    except UnreadableError:
        return [text_of(cell)]


def _differ(one: Record, other: Record, key: str) -> bool:
    return text_of(other.values[key]) not in ("", text_of(one.values[key]))


def _marks_blocks(found: list[Record | Problem], key: str) -> bool:
    """Whether a column's value holds for several rows at a time, as a day's does and a line's id does not."""
    latest, column = "", []
    for row in found:
        if isinstance(row, Record):
            column.append(latest := text_of(row.values[key]) or latest)
    return all(len(list(block)) > 1 for _, block in groupby(column))
