"""Measuring the runs, and the report that the Compare tab reads."""

import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

from recipe_search.errors import RecipeSearchError
from recipe_search.models.encoders import fast_encoder
from recipe_search.models.hub import model_folder
from recipe_search.models.transformer import RunEncoder, TransformerEncoder, load_transformer
from recipe_search.models.vector_cache import cached_vectors
from recipe_search.recipe import Recipe
from train.evaluate.baselines import bm25_rankings, encoder_rankings, tfidf_rankings
from train.evaluate.tasks import Ranking, Task, rank_by_score, tag_task, title_task
from train.stats import bootstrap_interval, holm, paired_p_value

ALPHA = 0.05
METRICS = {"ndcg": "nDCG@10", "mrr": "MRR@10", "recall": "Recall@10"}

Json = dict[str, Any]


def load_runs(names: Sequence[str]) -> dict[str, RunEncoder]:
    runs: dict[str, RunEncoder] = {}
    for name in names:
        if not isinstance(encoder := load_transformer(name), RunEncoder):
            raise RecipeSearchError(f"{name} is not a run. Name one that `python -m train runs` wrote.")
        runs[name if encoder.folder.name in runs else encoder.folder.name] = encoder
    return runs


def measure(runs: dict[str, RunEncoder], recipes: list[Recipe], source: str, sample: int | None) -> Json:
    tasks = [
        task.sample(sample) for task in (title_task(recipes), tag_task(recipes)) if len(task.queries) > 1
    ]
    if not tasks:
        raise RecipeSearchError(f"The {source} has too few recipes to measure on. Name a larger file.")
    systems: dict[str, Callable[[Task], Sequence[Ranking]]] = {
        "BM25": bm25_rankings,
        "TF-IDF": tfidf_rankings,
        "fast": partial(encoder_rankings, fast_encoder()),
    }
    systems |= {name: partial(_rankings, encoder) for name, encoder in (_controls(runs) | runs).items()}
    measured = [_measure_task(task, systems, list(runs)) for task in tasks]
    return {
        "format": 1,
        "source": source,
        "recipes": len(recipes),
        "findings": [finding for task in measured for finding in findings(task, list(runs))],
        "runs": [
            {
                "name": name,
                "label": encoder.run.label,
                "fingerprint": encoder.fingerprint,
                **encoder.run.training,
            }
            for name, encoder in runs.items()
        ],
        "tasks": measured,
    }


def findings(task: Json, runs: Sequence[str]) -> Iterator[str]:
    """What a task's tests allow one to say, in words. The last run is the one that the study prefers."""
    means = {system["name"]: system[task["metric"]]["mean"] for system in task["systems"]}
    real = {frozenset((test["a"], test["b"])) for test in task["tests"] if test["adjusted_p"] < ALPHA}

    def standing(name: str, others: Sequence[str]) -> str:
        groups: dict[str, list[str]] = {"is above": [], "is below": [], "cannot be told apart from": []}
        for other in others:
            side = "is above" if means[name] > means[other] else "is below"
            groups[side if {name, other} in real else "cannot be told apart from"].append(other)
        return "; it ".join(f"{verb} {_listed(names)}" for verb, names in groups.items() if names)

    best, last, title = max(runs, key=means.__getitem__), runs[-1], task["name"].capitalize()
    if len(runs) > 1:
        lead = f"{best} has the best {METRICS[task['metric']]} of the runs" + (
            f", not {last}" * (best != last)
        )
        yield f"{title}: {lead}. It {standing(best, [run for run in runs if run != best])}."
    yield f"{title}: {last} {standing(last, [name for name in means if name not in runs])}."


def write(report: Json, path: Path) -> None:
    """Indented, but with each list of per-query scores on one line."""
    text = json.dumps(report, indent=1)
    text = re.sub(r"\[\n[\d\s.,]+\]", lambda numbers: "".join(numbers[0].split()), text)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + "\n", encoding="utf-8")


def as_text(report: Json) -> str:
    """The report as Markdown tables."""
    figures = ("train_loss", "validation_loss", "train_accuracy", "validation_accuracy")
    lines = _table(
        ["Run", "Epoch", *(figure.replace("_", " ").capitalize() for figure in figures)],
        [
            [run["name"], f"{epoch['epoch']:g}", *(f"{epoch[f]:.4f}" if f in epoch else "" for f in figures)]
            for run in report["runs"]
            for epoch in run["epochs"]
        ],
    )
    for task in report["tasks"]:
        lines += _table(
            [f"{task['name'].capitalize()} ({task['queries']:,} queries)", *METRICS.values()],
            [
                [
                    system["name"],
                    *("{mean:.3f} ({low:.3f} to {high:.3f})".format(**system[m]) for m in METRICS),
                ]
                for system in task["systems"]
            ],
        )
    return "\n".join([*lines, *(f"- {finding}" for finding in report["findings"])])


def _controls(runs: dict[str, RunEncoder]) -> dict[str, TransformerEncoder]:
    """The untuned base, reading just what the first and the last run read."""
    first, *others = (encoder.run for encoder in runs.values())
    return {
        f"untuned base on {run.form} text": TransformerEncoder(
            str(model_folder(run.base, run.revision)), run.form, run.max_tokens
        )
        for run in (first, *others[-1:])
    }


def _rankings(encoder: TransformerEncoder, task: Task) -> list[Ranking]:
    return rank_by_score(encoder.encode_queries(task.queries) @ cached_vectors(encoder, task.recipes).T)


def _measure_task(
    task: Task, systems: dict[str, Callable[[Task], Sequence[Ranking]]], runs: list[str]
) -> Json:
    """Every pair of runs is tested, and the last run against each baseline, under one Holm correction."""
    scores = {}
    for name, rank in systems.items():
        print(f"{task.name}: {name}", file=sys.stderr, flush=True)
        scores[name] = task.scores(rank(task))
    pairs = [*combinations(runs, 2), *((runs[-1], name) for name in systems if name not in runs)]
    p_values = [paired_p_value(scores[a][task.metric], scores[b][task.metric]) for a, b in pairs]
    return {
        "name": task.name,
        "metric": task.metric,
        "queries": len(task.queries),
        "systems": [
            {"name": name} | {metric: _estimate(values.tolist()) for metric, values in scores[name].items()}
            for name in systems
        ],
        "tests": [
            {"a": a, "b": b, "p": round(p, 4), "adjusted_p": round(adjusted, 4)}
            for (a, b), p, adjusted in zip(pairs, p_values, holm(p_values), strict=True)
        ],
    }


def _estimate(values: list[float]) -> Json:
    interval = dict(
        zip(("mean", "low", "high"), (round(end, 4) for end in bootstrap_interval(values)), strict=True)
    )
    return interval | {"per_query": [int(value) if value in (0, 1) else round(value, 3) for value in values]}


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _table(header: list[str], rows: list[list[str]]) -> list[str]:
    return [*(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)), ""]
