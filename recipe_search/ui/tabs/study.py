"""The Study tab: the shipped reports of `python -m train study-sizes` and `study`, or the user's own."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean
from typing import Annotated, Literal

import gradio as gr
from pydantic import BaseModel, Field, ValidationError

from recipe_search.errors import RecipeSearchError
from recipe_search.paths import ASSETS
from recipe_search.ui.charts import Interval, Series, interval_chart, line_chart, scatter_chart
from recipe_search.ui.render import error, render
from recipe_search.ui.tabs import sizes_report
from recipe_search.ui.tabs.sizes_report import Number, SizesReport

SHIPPED = ASSETS / "reports" / "study.json"
SHIPPED_SIZES = ASSETS / "reports" / "sizes.json"
REPORT_BYTES = 5_000_000

_CURVES_SHOWN = 5

# The part of a report that the tab shows. A file from a user must fit it before anything is drawn.
_Numbers = Annotated[list[Number], Field(min_length=1)]
_Metric = Literal["accuracy", "balanced_accuracy"]


class _Estimate(BaseModel):
    mean: Number
    low: Number
    high: Number
    sd: Number
    folds: _Numbers


class _Scores(BaseModel):
    accuracy: _Estimate
    balanced_accuracy: _Estimate

    def of(self, metric: _Metric) -> _Estimate:
        return self.accuracy if metric == "accuracy" else self.balanced_accuracy


class _Contender(BaseModel):
    name: str
    validation: _Scores
    held_out: _Scores
    p_value: Number | None


class _Curve(BaseModel):
    train_loss: _Numbers
    validation_loss: _Numbers
    validation_score: _Numbers


class _Configuration(_Contender):
    curves: list[_Curve] = Field(min_length=1)


class _Data(BaseModel):
    source: str
    label: str
    recipes: int
    held_out: int
    folds: int


class _Architecture(BaseModel):
    name: str
    configurations: int
    train_minutes: Number
    cpu_minutes: Number
    best: Number
    median: Number
    held_out: Number


class _Agreement(BaseModel):
    metric: _Metric
    basis: str
    among: str
    pearson: Number | None
    spearman: Number | None


class _Stopping(BaseModel):
    rule: Literal["patience", "standard_error"]
    kept: _Numbers
    last: _Numbers
    out_of_epochs: int
    held_out: _Numbers


class _Lengths(BaseModel):
    model: str
    mean: Number
    p90: Number
    maximum: int
    limit: int
    whole: list[tuple[Number, Number]]


class _Report(BaseModel):
    format: Literal[1]
    findings: list[str]
    data: _Data
    rank_by: _Metric
    configurations: list[_Configuration] = Field(min_length=1)
    baselines: list[_Contender]
    architectures: list[_Architecture]
    agreement: list[_Agreement]
    stopping: list[_Stopping]
    lengths: list[_Lengths]


class _Kind(BaseModel):
    kind: Literal["grid", "sizes"] = "grid"


def build() -> None:
    """Lay the tab out inside the current `gr.Tab`."""
    with gr.Accordion("Open your own report", open=False):
        upload = gr.File(
            label="A report from python -m train study or study-sizes", file_types=[".json"], height=140
        )
    page = gr.HTML(show(None))
    upload.change(show, upload, page, api_visibility="private")


def show(upload: str | None) -> str:
    """The page for an uploaded report, or for the shipped ones when there is none."""
    return "".join(map(_page, [Path(upload)] if upload else [SHIPPED_SIZES, SHIPPED]))


def _page(path: Path) -> str:
    try:
        report = _read(path)
    except RecipeSearchError as problem:
        return error(problem)
    if isinstance(report, SizesReport):
        return sizes_report.show(report)
    named = [(f"{rank}. {row.name}", row) for rank, row in enumerate(report.configurations, 1)]
    everyone = [*named, *((f"Baseline: {row.name}", row) for row in report.baselines)]
    lengths = [Series(row.model, row.whole) for row in report.lengths]
    return render(
        "study",
        report=report,
        everyone=everyone,
        scores=_scores(everyone, report.rank_by),
        agreement=[_agreement(report, "balanced_accuracy"), _agreement(report, "accuracy")],
        curves=_curves(report),
        lengths=line_chart("Recipes that fit whole", lengths, "Token limit", "Share"),
    )


def _read(path: Path) -> _Report | SizesReport:
    remedy = "Open the report that this version of `python -m train study` writes."
    try:
        if path.stat().st_size > REPORT_BYTES:
            raise RecipeSearchError(f"{path.name} is over {REPORT_BYTES // 1_000_000} MB. {remedy}")
        text = path.read_bytes()
        if _Kind.model_validate_json(text).kind == "sizes":
            return SizesReport.model_validate_json(text)
        return _Report.model_validate_json(text)
    except OSError as problem:
        raise RecipeSearchError(f"{path.name}: {problem.strerror}. {remedy}") from problem
    except ValidationError as problem:
        first = problem.errors()[0]
        cause = ": ".join(filter(None, (".".join(map(str, first["loc"])), first["msg"])))
        raise RecipeSearchError(f"{path.name} is not a study report ({cause}). {remedy}") from problem


def _scores(everyone: Sequence[tuple[str, _Contender]], metric: _Metric) -> str:
    estimates = [(name, row.validation.of(metric)) for name, row in everyone]
    return interval_chart(
        f"Validation {_words(metric)}: fold mean and 95% interval",
        [Interval(name, e.mean, e.low, e.high, highlight=not i) for i, (name, e) in enumerate(estimates)],
    )


def _agreement(report: _Report, metric: _Metric) -> str:
    pairs = [(row.validation.of(metric), row.held_out.of(metric)) for row in report.configurations]
    names = [row.name for row in report.configurations]
    series = [
        Series("Fold mean", [(a.mean, b.mean) for a, b in pairs], names),
        Series("One split", [(a.folds[0], b.folds[0]) for a, b in pairs], names),
    ]
    return scatter_chart(_words(metric).capitalize(), series, "Validation", "Held-out")


def _curves(report: _Report) -> list[str]:
    def by_epoch(name: str, folds: Iterable[Sequence[float]]) -> Series:
        return Series(name, list(enumerate(map(mean, zip(*folds, strict=False)), 1)))

    best = report.configurations[0].curves
    losses = [
        by_epoch("Training", (curve.train_loss for curve in best)),
        by_epoch("Validation", (curve.validation_loss for curve in best)),
    ]
    leaders = [
        by_epoch(f"Configuration {rank}", (curve.validation_score for curve in row.curves))
        for rank, row in enumerate(report.configurations[:_CURVES_SHOWN], 1)
    ]
    return [
        line_chart("The winner's loss", losses, "Epoch", "Cross-entropy"),
        line_chart("The leading configurations", leaders, "Epoch", f"Validation {_words(report.rank_by)}"),
    ]


def _words(metric: _Metric) -> str:
    return metric.replace("_", " ")
