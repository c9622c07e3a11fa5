"""Measuring the runs, and the report that the Compare tab reads."""

import copy
import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from recipe_search.errors import RecipeSearchError
from recipe_search.models.encoders import fast_encoder
from recipe_search.models.hub import model_folder
from recipe_search.models.runs import DESIGNS, MARKER
from recipe_search.models.transformer import RunEncoder, TransformerEncoder, load_transformer
from recipe_search.models.vector_cache import cached_vectors
from recipe_search.recipe import Recipe
from train.evaluate.baselines import bm25_rankings, encoder_rankings, tfidf_rankings
from train.evaluate.tasks import Ranking, Task, rank_by_score, tag_task, title_task
from train.runs.claims import ALPHA, Json, claim_findings, measure_claims
from train.stats import bootstrap_interval, holm, paired_p_value, standing

METRICS = {"ndcg": "nDCG@10", "mrr": "MRR@10", "recall": "Recall@10"}

Seeds = dict[str, list[RunEncoder]]
"""Each run, then the same run from every other seed."""


def load_runs(names: Sequence[str], other_seeds: Sequence[Path] = ()) -> Seeds:
    """The named runs. Each folder of `other_seeds` must hold them all, trained alike but for the seed."""
    runs: Seeds = {}
    for name in names:
        if not isinstance(first := load_transformer(name), RunEncoder):
            raise RecipeSearchError(f"{name} is not a run. Name one that `python -m train runs` wrote.")
        seeds = runs[name if first.folder.name in runs else first.folder.name] = [first]
        design = next((key for key, one in DESIGNS.items() if one.label == first.run.label), name)
        for folder in other_seeds:
            seeds.append(_another_seed(folder / design, seeds))
    return runs


def measure(
    seeds: Seeds, recipes: list[Recipe], source: str, sample: int | None, *, bfloat16: bool = False
) -> Json:
    """Intervals and tests between systems are those of each run's first seed. The claims use every seed."""
    runs = {name: encoders[0] for name, encoders in seeds.items()}
    tasks = [
        task.sample(sample) for task in (title_task(recipes), tag_task(recipes)) if len(task.queries) > 1
    ]
    if not tasks:
        raise RecipeSearchError(f"The {source} has too few recipes to measure on. Name a larger file.")
    systems: dict[str, list[Callable[[Task], Sequence[Ranking]]]] = {
        "BM25": [bm25_rankings],
        "TF-IDF": [tfidf_rankings],
        "fast": [partial(encoder_rankings, fast_encoder())],
    }
    systems |= {name: [partial(_rankings, one, bfloat16)] for name, one in _controls(runs).items()}
    systems |= {name: [partial(_rankings, one, bfloat16) for one in seeds[name]] for name in runs}
    labels = {name: encoder.run.label for name, encoder in runs.items()}
    measured = [_measure_task(task, systems, labels) for task in tasks]
    return {
        "format": 1,
        "source": source,
        "recipes": len(recipes),
        "seeds": [_seed(encoder) for encoder in next(iter(seeds.values()))],
        "bfloat16": bfloat16,
        "findings": [
            *claim_findings(measured, METRICS),
            *(finding for task in measured for finding in findings(task, list(runs))),
        ],
        "runs": [
            {
                "name": name,
                "label": encoder.run.label,
                "fingerprint": encoder.fingerprint,
                **encoder.run.training,
                "last_epoch_by_seed": [one.run.training["epochs"][-1] for one in seeds[name]],
            }
            for name, encoder in runs.items()
        ],
        "tasks": measured,
    }


def findings(task: Json, runs: Sequence[str]) -> Iterator[str]:
    """What a task's tests allow one to say, in words. The last run is the one that the study prefers."""
    means = {system["name"]: system[task["metric"]]["mean"] for system in task["systems"]}
    real = {frozenset((test["a"], test["b"])) for test in task["tests"] if test["adjusted_p"] < ALPHA}

    def placed(name: str, others: Sequence[str]) -> str:
        return standing({other: (means[name] - means[other]) * ({name, other} in real) for other in others})

    best, last, title = max(runs, key=means.__getitem__), runs[-1], task["name"].capitalize()
    if len(runs) > 1:
        lead = f"{best} has the best {METRICS[task['metric']]} of the runs" + (
            f", not {last}" * (best != last)
        )
        yield f"{title}: {lead}. It {placed(best, [run for run in runs if run != best])}."
    yield f"{title}: {last} {placed(last, [name for name in means if name not in runs])}."


def write(report: Json, path: Path) -> None:
    """Indented, but with each list of per-query scores on one line."""
    text = json.dumps(report, indent=1)
    text = re.sub(r"\[\n[\d\s.,]+\]", lambda numbers: "".join(numbers[0].split()), text)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + "\n", encoding="utf-8")


def _seed(encoder: RunEncoder) -> int:
    return int(encoder.run.training["settings"]["seed"])


def _another_seed(folder: Path, earlier: list[RunEncoder]) -> RunEncoder:
    remedy = "Name the --out folder of `python -m train runs` with the same config and another --seed."
    if not (folder / MARKER).is_file():
        raise RecipeSearchError(f"{folder} is not a run. {remedy}")
    encoder = RunEncoder(str(folder), folder)
    own, wanted = (one.run.training["settings"] for one in (encoder, earlier[0]))
    if differing := [name for name in wanted if name != "seed" and own.get(name) != wanted[name]]:
        raise RecipeSearchError(
            f"{folder} differs from {earlier[0].name} in {', '.join(differing)}. {remedy}"
        )
    if _seed(encoder) in map(_seed, earlier):
        raise RecipeSearchError(f"{folder} repeats seed {_seed(encoder)}. {remedy}")
    return encoder


def _controls(runs: dict[str, RunEncoder]) -> dict[str, TransformerEncoder]:
    """The untuned base, reading just what the first and the last run read."""
    first, *others = (encoder.run for encoder in runs.values())
    return {
        f"untuned base on {run.form} text": TransformerEncoder(
            str(model_folder(run.base, run.revision)), run.form, run.max_tokens
        )
        for run in (first, *others[-1:])
    }


def _rankings(encoder: TransformerEncoder, bfloat16: bool, task: Task) -> list[Ranking]:
    encoder.encode_queries([])  # An adapter is merged as it loads, which must be at full precision.
    if bfloat16:
        encoder = copy.copy(encoder)
        encoder.fingerprint += "-bfloat16"  # Keeps these vectors apart in the cache.
    with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
        queries, recipes = encoder.encode_queries(task.queries), cached_vectors(encoder, task.recipes)
    return rank_by_score(queries @ recipes.T)


def _measure_task(
    task: Task, systems: dict[str, list[Callable[[Task], Sequence[Ranking]]]], labels: dict[str, str]
) -> Json:
    """Every pair of runs is tested, and the last run against each baseline, under one Holm correction."""
    scores: dict[str, dict[str, NDArray[np.float64]]] = {}
    for name, seeds in systems.items():
        print(f"{task.name}: {name}", file=sys.stderr, flush=True)
        by_seed = [task.scores(rank(task)) for rank in seeds]
        scores[name] = {metric: np.array([one[metric] for one in by_seed]) for metric in METRICS}
    runs, main = list(labels), {name: scores[name][task.metric] for name in systems}
    pairs = [*combinations(runs, 2), *((runs[-1], name) for name in systems if name not in runs)]
    p_values = [paired_p_value(main[a][0], main[b][0]) for a, b in pairs]
    return {
        "name": task.name,
        "metric": task.metric,
        "queries": len(task.queries),
        "claims": measure_claims({label: main[name] for name, label in labels.items()}),
        "systems": [
            {"name": name}
            | {
                metric: _estimate(values[0].tolist())
                | ({"seeds": values.mean(axis=1).round(4).tolist()} if name in runs else {})
                for metric, values in scores[name].items()
            }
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
