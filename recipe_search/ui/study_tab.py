"""The Study tab: the shipped report of `python -m train study`, or one that the user opens."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from statistics import mean
from typing import Annotated, Literal

import gradio as gr
from pydantic import BaseModel, Field, ValidationError

from recipe_search.errors import RecipeSearchError
from recipe_search.paths import ASSETS
from recipe_search.ui.charts import Interval, Series, interval_chart, line_chart, scatter_chart, side_by_side

SHIPPED = ASSETS / "reports" / "study.json"
REPORT_BYTES = 5_000_000

_CURVES_SHOWN = 5
_RULES = {"patience": "Plain patience", "standard_error": "Gain over one standard error"}

# The part of a report that the tab shows. A file from a user must fit it before anything is drawn.
_Number = Annotated[float, Field(ge=-1e12, le=1e12)]
_Numbers = Annotated[list[_Number], Field(min_length=1)]
_Metric = Literal["accuracy", "balanced_accuracy"]


class _Estimate(BaseModel):
    mean: _Number
    low: _Number
    high: _Number
    sd: _Number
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
    p_value: _Number | None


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
    train_minutes: _Number
    cpu_minutes: _Number
    best: _Number
    median: _Number
    held_out: _Number


class _Agreement(BaseModel):
    metric: _Metric
    basis: str
    among: str
    pearson: _Number | None
    spearman: _Number | None


class _Stopping(BaseModel):
    rule: Literal["patience", "standard_error"]
    kept: _Numbers
    last: _Numbers
    out_of_epochs: int
    held_out: _Numbers


class _Lengths(BaseModel):
    model: str
    mean: _Number
    p90: _Number
    maximum: int
    limit: int
    whole: list[tuple[_Number, _Number]]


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


def build() -> None:
    """Lay the tab out inside the current `gr.Tab`."""
    with gr.Accordion("Open your own report", open=False):
        upload = gr.File(label="report.json from python -m train study", file_types=[".json"], height=140)
    page = gr.HTML(show(None))
    upload.change(show, upload, page, api_visibility="private")


def show(upload: str | None) -> str:
    """The page for an uploaded report, or for the shipped one when there is none."""
    try:
        report = _read(Path(upload) if upload else SHIPPED)
    except RecipeSearchError as error:
        return f'<p class="study-error" role="alert">{escape(str(error))}</p>'
    sections = (_findings, _scores, _agreement, _curves, _architectures, _lengths)
    return f'<div class="study">{"".join(section(report) for section in sections)}</div>'


def _read(path: Path) -> _Report:
    remedy = "Open the report that this version of `python -m train study` writes."
    try:
        if path.stat().st_size > REPORT_BYTES:
            raise RecipeSearchError(f"{path.name} is over {REPORT_BYTES // 1_000_000} MB. {remedy}")
        return _Report.model_validate_json(path.read_bytes())
    except OSError as error:
        raise RecipeSearchError(f"{path.name}: {error.strerror}. {remedy}") from error
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join(filter(None, (".".join(map(str, first["loc"])), first["msg"])))
        raise RecipeSearchError(f"{path.name} is not a study report ({cause}). {remedy}") from error


def _findings(report: _Report) -> str:
    data = report.data
    design = (
        f"{len(report.configurations)} configurations in {data.folds} folds, predicting {data.label} from "
        f"the description and ingredients of {data.recipes:,} recipes in {data.source}. "
        f"{data.held_out:,} were held out and played no part in any choice."
    )
    items = "".join(f"<li>{escape(finding)}</li>" for finding in report.findings)
    return f"<h2>Which differences between classifiers are real?</h2><p>{escape(design)}</p><ul>{items}</ul>"


def _scores(report: _Report) -> str:
    metric = report.rank_by
    named = [(f"{rank}. {row.name}", row) for rank, row in enumerate(report.configurations, 1)]
    everyone = [*named, *((f"Baseline: {row.name}", row) for row in report.baselines)]
    estimates = [(name, row.validation.of(metric)) for name, row in everyone]
    chart = interval_chart(
        f"Validation {_words(metric)}: fold mean and 95% interval",
        [Interval(name, e.mean, e.low, e.high, highlight=not i) for i, (name, e) in enumerate(estimates)],
    )
    table = _table(
        "|Validation accuracy|Validation balanced|Held-out accuracy|Held-out balanced|p against the winner",
        (
            [name]
            + [
                f"{estimate.mean:.3f} ± {estimate.sd:.3f}"
                for part in (row.validation, row.held_out)
                for estimate in (part.accuracy, part.balanced_accuracy)
            ]
            + [row.p_value]
            for name, row in everyone
        ),
    )
    return (
        f"<h3>Scores</h3>{chart}<details><summary>Every score, with its spread over folds</summary>{table}"
        "<p>Mean ± standard deviation. The p-values are Holm-adjusted: over folds for a configuration, over "
        "held-out recipes for a baseline. A name lists the settings that differ from the commonest.</p>"
        "</details>"
    )


def _agreement(report: _Report) -> str:
    def chart(metric: _Metric) -> str:
        pairs = [(row.validation.of(metric), row.held_out.of(metric)) for row in report.configurations]
        names = [row.name for row in report.configurations]
        series = [
            Series("Fold mean", [(a.mean, b.mean) for a, b in pairs], names),
            Series("One split", [(a.folds[0], b.folds[0]) for a, b in pairs], names),
        ]
        return scatter_chart(_words(metric).capitalize(), series, "Validation", "Held-out")

    table = _table(
        "Correlation|Configurations|Pearson|Rank",
        (
            (f"{_words(row.metric).capitalize()}, {row.basis}", row.among, row.pearson, row.spearman)
            for row in report.agreement
        ),
    )
    charts = side_by_side(chart("balanced_accuracy"), chart("accuracy"))
    return f"<h3>Does validation predict the held-out score?</h3>{charts}{table}"


def _curves(report: _Report) -> str:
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
    charts = side_by_side(
        line_chart("The winner's loss", losses, "Epoch", "Cross-entropy"),
        line_chart("The leading configurations", leaders, "Epoch", f"Validation {_words(report.rank_by)}"),
    )
    table = _table(
        "The winner, seed by seed|Epoch kept|Epochs run|Ran out of epochs|Mean held-out score",
        (
            (_RULES[row.rule], _listed(row.kept), _listed(row.last), row.out_of_epochs, mean(row.held_out))
            for row in report.stopping
        ),
    )
    return f"<h3>Curves and stopping</h3><p>Means over folds, until the first fold stops.</p>{charts}{table}"


def _architectures(report: _Report) -> str:
    return "<h3>Architectures and their tuning budgets</h3>" + _table(
        "|Configurations tried|Training, clock minutes|CPU minutes|Best validation|Median|Best's held-out",
        (
            (
                a.name,
                a.configurations,
                f"{a.train_minutes:.1f}",
                f"{a.cpu_minutes:.1f}",
                a.best,
                a.median,
                a.held_out,
            )
            for a in report.architectures
        ),
    )


def _lengths(report: _Report) -> str:
    series = [Series(row.model, row.whole) for row in report.lengths]
    table = _table(
        "Tokeniser|Mean|90th percentile|Maximum|Limit that these choose",
        ((row.model, f"{row.mean:.1f}", f"{row.p90:g}", row.maximum, row.limit) for row in report.lengths),
    )
    return (
        f"<h3>Token lengths</h3>{line_chart('Recipes that fit whole', series, 'Token limit', 'Share')}{table}"
    )


def _table(headings: str, rows: Iterable[Iterable[object]]) -> str:
    """`headings` are separated by bars."""

    def cell(value: object) -> str:
        return "–" if value is None else f"{value:.3f}" if isinstance(value, float) else escape(str(value))

    head = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in headings.split("|"))
    body = "".join(f"<tr>{''.join(f'<td>{cell(value)}</td>' for value in row)}</tr>" for row in rows)
    return f'<div class="study-table" tabindex="0"><table><tr>{head}</tr>{body}</table></div>'


def _listed(epochs: Iterable[float]) -> str:
    return ", ".join(f"{epoch:g}" for epoch in epochs)


def _words(metric: _Metric) -> str:
    return metric.replace("_", " ")
