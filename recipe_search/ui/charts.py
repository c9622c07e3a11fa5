"""Small charts as inline SVG, drawn by templates/charts/ and styled by assets/css/study.css.

Positions are percentages and there is no viewBox, so a chart fills any width while its text keeps its size.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from recipe_search.ui.render import render


@dataclass(frozen=True)
class Series:
    """Named (x, y) points. `labels`, if given, name each point when the pointer rests on it."""

    name: str
    points: Sequence[tuple[float, float]]
    labels: Sequence[str] = ()


@dataclass(frozen=True)
class Interval:
    label: str
    mean: float
    low: float
    high: float
    highlight: bool = False


@dataclass(frozen=True)
class _Axis:
    """Round ticks that cover some values."""

    ticks: tuple[float, ...]

    @classmethod
    def over(cls, values: Iterable[float]) -> "_Axis":
        known = [value for value in values if math.isfinite(value)] or [0.0]
        low, high = min(known), max(known)
        span = high - low if high - low > 1e-9 * max(1, abs(low)) else max(1, abs(low))
        unit = 10 ** math.floor(math.log10(span / 5))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor * 5 >= span)
        if all(value == int(value) for value in known):
            step = max(step, 1)
        first = math.floor(low / step + 1e-9)
        last = max(math.ceil(high / step - 1e-9), first + 1)
        return cls(tuple(index * step for index in range(first, last + 1)))

    def across(self, value: float) -> str:
        return f"{self._percent(value):.2f}%"

    def up(self, value: float) -> str:
        return f"{100 - self._percent(value):.2f}%"

    def _percent(self, value: float) -> float:
        return 100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


def line_chart(title: str, series: Sequence[Series], x_label: str, y_label: str) -> Markup:
    """Each series as a line through its points."""
    return _plot(title, series, x_label, y_label, joined=True)


def scatter_chart(title: str, series: Sequence[Series], x_label: str, y_label: str) -> Markup:
    """Each series as separate points."""
    return _plot(title, series, x_label, y_label, joined=False)


def interval_chart(title: str, rows: Sequence[Interval]) -> Markup:
    """One labelled row for each estimate, with its interval, on a shared scale."""
    axis = _Axis.over(end for row in rows for end in (row.low, row.high))
    return Markup(render("charts/intervals", title=title, rows=rows, axis=axis))


def _plot(title: str, series: Sequence[Series], x_label: str, y_label: str, *, joined: bool) -> Markup:
    x = _Axis.over(point[0] for one in series for point in one.points)
    y = _Axis.over(point[1] for one in series for point in one.points)
    spots = [
        [
            (x.across(a), y.up(b), f"{label}: {a:.4g}, {b:.4g}")
            for (a, b), label in zip(one.points, one.labels or [one.name] * len(one.points), strict=True)
            if math.isfinite(a) and math.isfinite(b)
        ]
        for one in series
    ]
    axes = {"x": x, "y": y, "x_label": x_label, "y_label": y_label}
    return Markup(render("charts/plot", title=title, series=series, spots=spots, joined=joined, **axes))
