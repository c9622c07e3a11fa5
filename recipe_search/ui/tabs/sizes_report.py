"""The report of `python -m train study-sizes` as HTML: does size help, and at what cost in minutes?"""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from recipe_search.ui.charts import Interval, Series, interval_chart, line_chart
from recipe_search.ui.render import render

Number = Annotated[float, Field(ge=-1e12, le=1e12)]
"""What a chart can draw."""

_SETS = {"tag": "Against the tag", "stated": "Against stated diets"}
_CURVES_SHOWN = 5


class _Estimate(BaseModel):
    mean: Number
    low: Number
    high: Number


class _Scores(BaseModel):
    balanced_accuracy: _Estimate
    accuracy: _Estimate
    wrong_yes: int
    wrong_no: int
    p_value: Number | None


class _Row(BaseModel):
    name: str
    tag: _Scores
    stated: _Scores


class _Epoch(BaseModel):
    tag: Number
    stated: Number


class _Model(_Row):
    parameters: Number
    finished: bool
    kept: int
    epochs_trained: Number
    cpu_minutes: Number
    epochs: list[_Epoch]


class _Counts(BaseModel):
    yes: int
    no: int


class _Data(BaseModel):
    source: str
    stated_source: str
    train: int
    tag: _Counts
    stated: _Counts


class SizesReport(BaseModel):
    """The part of a report that is shown. A file from a user must fit it before anything is drawn."""

    format: Literal[1]
    findings: list[str]
    data: _Data
    models: list[_Model] = Field(min_length=1)
    baselines: list[_Row]
    verdicts: list[_Row]


def show(report: SizesReport) -> str:
    rows = [*report.models, *report.baselines, *report.verdicts]
    intervals = [_intervals(rows, part) for part in _SETS]
    curves = [_curves(report.models[:_CURVES_SHOWN], part) for part in _SETS]
    return render("sizes_report", report=report, rows=rows, sets=_SETS, intervals=intervals, curves=curves)


def _intervals(rows: list[_Row], part: str) -> str:
    estimates = ((row, getattr(row, part).balanced_accuracy) for row in rows)
    return interval_chart(
        f"{_SETS[part]}: balanced accuracy",
        [Interval(row.name, e.mean, e.low, e.high, isinstance(row, _Model)) for row, e in estimates],
    )


def _curves(models: list[_Model], part: str) -> str:
    series = [
        Series(model.name, [(number, getattr(epoch, part)) for number, epoch in enumerate(model.epochs, 1)])
        for model in models
    ]
    return line_chart(f"{_SETS[part]}, epoch by epoch", series, "Epoch", "Balanced accuracy")
