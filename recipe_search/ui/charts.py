"""Small charts as inline SVG, styled by assets/css/study.css. Every function escapes the text it is given.

Positions are percentages and there is no viewBox, so a chart fills any width while its text keeps its size.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise

_STYLES = 5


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


def line_chart(title: str, series: Sequence[Series], x_label: str, y_label: str) -> str:
    """Each series as a line through its points."""
    return _plot(title, series, x_label, y_label, joined=True)


def scatter_chart(title: str, series: Sequence[Series], x_label: str, y_label: str) -> str:
    """Each series as separate points."""
    return _plot(title, series, x_label, y_label, joined=False)


def interval_chart(title: str, rows: Sequence[Interval]) -> str:
    """One labelled row for each estimate, with its interval, on a shared scale."""
    axis = _Axis.over(end for row in rows for end in (row.low, row.high))
    grid = "".join(_line(axis.across(t), "0", axis.across(t), "100%", "chart-rule") for t in axis.ticks)
    body = "".join(
        f'<div class="chart-row {"chart-highlight series-1" if row.highlight else "series-0"}">'
        f'<span>{escape(row.label)}</span><svg role="img" aria-label="{row.low:.3f} to {row.high:.3f}">'
        f"{grid}{_line(axis.across(row.low), '50%', axis.across(row.high), '50%', 'chart-line')}"
        f"{_dot(axis.across(row.mean), '50%', f'{row.low:.3f} to {row.high:.3f}')}</svg>"
        f"<span>{row.mean:.3f}</span></div>"
        for row in rows
    )
    ticks = "".join(
        f'<text x="{axis.across(t)}" y="14" text-anchor="middle">{t:g}</text>' for t in axis.ticks
    )
    return _figure(title, f'{body}<div class="chart-row"><span></span><svg>{ticks}</svg><span></span></div>')


def side_by_side(*charts: str) -> str:
    """Charts in as many columns as fit."""
    return f'<div class="chart-columns">{"".join(charts)}</div>'


def _plot(title: str, series: Sequence[Series], x_label: str, y_label: str, *, joined: bool) -> str:
    x = _Axis.over(point[0] for one in series for point in one.points)
    y = _Axis.over(point[1] for one in series for point in one.points)
    marks = [
        _line("0", y.up(tick), "100%", y.up(tick), "chart-rule")
        + f'<text x="-8" y="{y.up(tick)}" dy="4" text-anchor="end">{tick:g}</text>'
        for tick in y.ticks
    ]
    marks += (f'<text x="{x.across(t)}" y="100%" dy="18" text-anchor="middle">{t:g}</text>' for t in x.ticks)
    legend = []
    for index, one in enumerate(series):
        style = f"series-{index % _STYLES}"
        spots = [
            (x.across(a), y.up(b), f"{label}: {a:.4g}, {b:.4g}")
            for (a, b), label in zip(one.points, one.labels or [one.name] * len(one.points), strict=True)
            if math.isfinite(a) and math.isfinite(b)
        ]
        lines = "".join(_line(*a[:2], *b[:2], "chart-line") for a, b in pairwise(spots)) if joined else ""
        marks.append(f'<g class="{style}">{lines}{"".join(_dot(*spot) for spot in spots)}</g>')
        key = (_line("0", "50%", "100%", "50%", "chart-line") if joined else "") + _dot(
            "50%", "50%", one.name
        )
        legend.append(f'<span><svg class="{style}" aria-hidden="true">{key}</svg>{escape(one.name)}</span>')
    return _figure(
        title,
        f'<div class="chart-axis">{escape(y_label)}</div><div class="chart-plot">'
        f'<svg role="img" aria-label="{escape(title)}">{"".join(marks)}</svg></div>'
        f'<div class="chart-axis chart-axis-x">{escape(x_label)}</div>'
        f'<div class="chart-legend">{"".join(legend)}</div>',
    )


def _figure(title: str, body: str) -> str:
    return f'<figure class="chart"><figcaption>{escape(title)}</figcaption>{body}</figure>'


def _line(x1: str, y1: str, x2: str, y2: str, style: str) -> str:
    return f'<line class="{style}" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"/>'


def _dot(x: str, y: str, label: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="3.5"><title>{escape(label)}</title></circle>'
