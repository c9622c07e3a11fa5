"""The report of `python -m train evaluate runs` as HTML: losses, curves, and metrics with intervals."""

import json
from pathlib import Path
from typing import Any

from recipe_search.paths import ASSETS
from recipe_search.ui.charts import Interval, Series, interval_chart, line_chart
from recipe_search.ui.render import error, render

SHIPPED = ASSETS / "reports" / "runs.json"

_METRICS = {"ndcg": "nDCG@10", "mrr": "MRR@10", "recall": "Recall@10"}
_FIGURES = {
    "train_loss": "Training loss",
    "validation_loss": "Validation loss",
    "validation_accuracy": "Validation triplet accuracy",
}

_Json = dict[str, Any]


def show(path: Path = SHIPPED) -> str:
    try:
        report = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return error(f"{path.name} is missing or damaged. `python -m train evaluate runs` writes it.")
    runs = report["runs"]
    curves = [
        line_chart(title, [_curve(run, figure) for run in runs], "Epoch", "")
        for figure, title in _FIGURES.items()
    ]
    intervals = [_intervals(task, {run["name"] for run in runs}) for task in report["tasks"]]
    return render(
        "runs_report", **report, curves=curves, intervals=intervals, figures=_FIGURES, metrics=_METRICS
    )


def _curve(run: _Json, figure: str) -> Series:
    return Series(
        run["name"], [(epoch["epoch"], epoch[figure]) for epoch in run["epochs"] if figure in epoch]
    )


def _intervals(task: _Json, runs: set[str]) -> str:
    estimates = ((system["name"], system[task["metric"]]) for system in task["systems"])
    rows = [Interval(name, one["mean"], one["low"], one["high"], name in runs) for name, one in estimates]
    return interval_chart(
        f"{task['name'].capitalize()}: {_METRICS[task['metric']]}, {task['queries']:,} queries", rows
    )
