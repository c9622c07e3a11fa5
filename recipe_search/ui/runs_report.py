"""The report of `python -m train evaluate runs` as HTML: losses, curves, and metrics with intervals."""

import json
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any

from recipe_search.paths import ASSETS
from recipe_search.ui import cards
from recipe_search.ui.charts import Interval, Series, interval_chart, line_chart, side_by_side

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
        return cards.error(f"{path.name} is missing or damaged. `python -m train evaluate runs` writes it.")
    return f'<div class="study">{_findings(report)}{_training(report["runs"])}{_retrieval(report)}</div>'


def _findings(report: _Json) -> str:
    return f"<h2>Which run is best?</h2><ul>{cards.items(report['findings'])}</ul>"


def _training(runs: list[_Json]) -> str:
    rows = (
        [f"{run['name']}: {run['label']}", *(f"{run['epochs'][-1][f]:.4f}" for f in _FIGURES)] for run in runs
    )
    charts = (
        line_chart(title, [_curve(run, figure) for run in runs], "Epoch", "")
        for figure, title in _FIGURES.items()
    )
    first = runs[0]
    return (
        f"<h3>Training</h3><p>Each run saw the same {first['train_triplets']:,} triplets, made from "
        f"{first['train_recipes']:,} recipes, and was validated on {first['validation_recipes']:,} others. "
        "Epoch 0 is before any training.</p>"
        f"{_table(['After the last epoch', *_FIGURES.values()], rows)}"
        f"{side_by_side(*charts)}"
    )


def _curve(run: _Json, figure: str) -> Series:
    return Series(
        run["name"], [(epoch["epoch"], epoch[figure]) for epoch in run["epochs"] if figure in epoch]
    )


def _retrieval(report: _Json) -> str:
    runs = {run["name"] for run in report["runs"]}
    return (
        f"<h3>Retrieval</h3><p>Measured on {report['recipes']:,} recipes that no model was trained on (the "
        f"{escape(report['source'])}), with 95% bootstrap intervals. A title must find its own bare "
        "ingredient list; two tags must find the recipes that carry both, with all tags hidden. A difference "
        "counts when a paired permutation test gives p below 0.05 after Holm’s correction.</p>"
        f"{side_by_side(*(_intervals(task, runs) for task in report['tasks']))}"
        f"<details><summary>Every metric and test</summary>"
        f"{''.join(map(_details, report['tasks']))}</details>"
    )


def _intervals(task: _Json, runs: set[str]) -> str:
    estimates = ((system["name"], system[task["metric"]]) for system in task["systems"])
    rows = [Interval(name, one["mean"], one["low"], one["high"], name in runs) for name, one in estimates]
    return interval_chart(
        f"{task['name'].capitalize()}: {_METRICS[task['metric']]}, {task['queries']:,} queries", rows
    )


def _details(task: _Json) -> str:
    scores = (
        [
            system["name"],
            *("{mean:.3f} ({low:.3f} to {high:.3f})".format(**system[metric]) for metric in _METRICS),
        ]
        for system in task["systems"]
    )
    tests = ([f"{t['a']} against {t['b']}", f"{t['p']:.4f}", f"{t['adjusted_p']:.4f}"] for t in task["tests"])
    return _table([task["name"].capitalize(), *_METRICS.values()], scores) + _table(
        [f"Paired tests of {_METRICS[task['metric']]}", "p", "Corrected p"], tests
    )


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
    return f'<div class="study-table" tabindex="0"><table><tr>{head}</tr>{body}</table></div>'
