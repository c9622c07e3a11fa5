"""The runs' report as Markdown tables."""

from train.runs.claims import Json
from train.runs.report import METRICS

_FIGURES = ("train_loss", "validation_loss", "train_accuracy", "validation_accuracy")


def as_text(report: Json) -> str:
    lines = _table(
        ["Run", "Epoch", *(figure.replace("_", " ").capitalize() for figure in _FIGURES)],
        [
            [run["name"], f"{epoch['epoch']:g}", *(f"{epoch[f]:.4f}" if f in epoch else "" for f in _FIGURES)]
            for run in report["runs"]
            for epoch in run["epochs"]
        ],
    )
    for task in report["tasks"]:
        lines += _scores(task) + (_claims(task) if task["claims"] else [])
    return "\n".join([*lines, *(f"- {finding}" for finding in report["findings"])])


def _scores(task: Json) -> list[str]:
    metric = task["metric"]
    return _table(
        [
            f"{task['name'].capitalize()} ({task['queries']:,} queries)",
            *METRICS.values(),
            f"{METRICS[metric]}, seed by seed",
        ],
        [
            [
                system["name"],
                *("{mean:.3f} ({low:.3f} to {high:.3f})".format(**system[name]) for name in METRICS),
                ", ".join(f"{mean:.3f}" for mean in system[metric].get("seeds", ())),
            ]
            for system in task["systems"]
        ],
    )


def _claims(task: Json) -> list[str]:
    return _table(
        [f"Gain in {METRICS[task['metric']]}, {task['name']}", "Mean", "Seed by seed", "p", "So it"],
        [
            [
                claim["name"],
                "{mean:+.3f} ({low:+.3f} to {high:+.3f})".format(**claim),
                ", ".join(f"{gain:+.3f}" for gain in claim["seeds"]),
                f"{claim['adjusted_p']:.4f}",
                claim["verdict"],
            ]
            for claim in task["claims"]
        ],
    )


def _table(header: list[str], rows: list[list[str]]) -> list[str]:
    return [*(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)), ""]
