"""The study's report, as the JSON that the Study tab reads. It holds figures, and no recipe text."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any, get_args

import numpy as np

from train.stats import fold_interval, fold_p_value, holm, paired_p_value
from train.study.baselines import baselines, names_meat
from train.study.checks import correlation, shift
from train.study.config import Metric, Rule, Settings
from train.study.data import Corpus, text_of
from train.study.findings import ALPHA, findings
from train.study.lengths import Lengths
from train.study.metrics import interval, row_scores, score
from train.study.results import Contender, Results
from train.study.store import Fit

Json = dict[str, Any]

_METRICS: tuple[Metric, ...] = ("accuracy", "balanced_accuracy")


def build_report(results: Results, seeds: Sequence[Fit], lengths: Sequence[Lengths]) -> Json:
    """`seeds` are the chosen configuration's fits on the first fold. Configurations are listed best first."""
    study, corpus = results.study, results.corpus
    configurations = _configurations(results)
    validation = [row["validation"][study.rank_by]["folds"] for row in configurations]
    pairs = holm([fold_p_value(a, b) for a, b in combinations(validation, 2)])
    texts = [text_of(recipe) for recipe in corpus.recipes]
    report = {
        "format": 1,
        "data": _data(corpus),
        "rank_by": study.rank_by,
        "stop_rule": study.stop_rule,
        "configurations": configurations,
        "pairs": {"compared": len(pairs), "different": sum(p < ALPHA for p in pairs)},
        "baselines": _baselines(results),
        "architectures": _architectures(configurations, study.rank_by),
        "agreement": _agreement(configurations),
        "stopping": [_stopping(results, seeds, rule) for rule in get_args(Rule)],
        "ensemble": _ensemble(results, seeds),
        "lengths": [_lengths(one) for one in lengths],
        "shift": shift(texts, corpus.labels, np.isin(np.arange(len(texts)), corpus.held_out)),
        "cost": {
            "fits": sum(map(len, results.fits.values())) + len(seeds) - 1,
            "cpu_minutes": sum(
                fit.cpu_seconds for fits in (*results.fits.values(), seeds[1:]) for fit in fits
            )
            / 60,
        },
    }
    return rounded({"findings": findings(report)} | report)


def _data(corpus: Corpus) -> Json:
    meat, labels = names_meat(corpus), corpus.labels
    return {
        "source": corpus.source,
        "label": str(corpus.label),
        "recipes": len(labels),
        "positive": int(labels.sum()),
        "held_out": len(corpus.held_out),
        "folds": len(corpus.splits),
        "meatless": int((~meat).sum()),
        "meatless_but_no": int((~meat & ~labels).sum()),
        "meat_but_yes": int((meat & labels).sum()),
    }


def _scores(contender: Contender) -> Json:
    """Validation intervals come from the folds; held-out ones from the rows, which every fold shares."""
    labels = contender.corpus.labels[contender.corpus.held_out]
    scores: Json = {"validation": {}, "held_out": {}}
    for metric in _METRICS:
        validation, held_out = contender.scores(metric, "validation"), contender.scores(metric, "held_out")
        mean, low, high = fold_interval(validation)
        for part, folds, estimate in (
            ("validation", validation, {"mean": mean, "low": max(low, 0), "high": min(high, 1)}),
            ("held_out", held_out, interval(contender.held_out_rows(metric), labels)),
        ):
            scores[part][metric] = estimate | {"sd": folds.std(ddof=1), "folds": folds.tolist()}
    return scores


def _configurations(results: Results) -> list[Json]:
    metric = results.study.rank_by
    contenders = [results.contender(settings) for settings in results.ranking]
    best, *others = (contender.scores(metric, "validation") for contender in contenders)
    p_values = [None, *holm([fold_p_value(best, other) for other in others])]
    names = configuration_names(list(results.fits))
    return [
        {
            "name": names[settings],
            "architecture": settings.architecture,
            "settings": settings.model_dump(),
            "p_value": p_value,
            "cpu_seconds": sum(fit.cpu_seconds for fit in results.fits[settings]),
            "train_seconds": sum(fit.train_seconds for fit in results.fits[settings]),
            **_scores(contender),
            "curves": [_curve(results, settings, fold) for fold in range(results.study.folds)],
        }
        for settings, contender, p_value in zip(results.ranking, contenders, p_values, strict=True)
    ]


def configuration_names(grid: Sequence[Settings]) -> dict[Settings, str]:
    """Each configuration by its architecture, and by the settings in which it departs from the commonest."""
    tables = [settings.model_dump(exclude={"model", "layers"}) for settings in grid]
    columns = {key: [table[key] for table in tables] for key in tables[0]}
    usual = {key: max(values, key=values.count) for key, values in columns.items()}
    return {
        settings: ", ".join(
            [settings.architecture]
            + [f"{key}={str(value).lower()}" for key, value in table.items() if value != usual[key]]
        )
        for settings, table in zip(grid, tables, strict=True)
    }


def _curve(results: Results, settings: Settings, fold: int) -> Json:
    fit, labels = results.fits[settings][fold], results.validation_labels(fold)
    return {
        "kept": results.stop(settings, fit, fold).kept,
        "train_loss": fit.train_loss.tolist(),
        "validation_loss": [score("log_loss", labels, epoch) for epoch in fit.validation],
        "validation_score": [score(results.study.rank_by, labels, epoch) for epoch in fit.validation],
    }


def _baselines(results: Results) -> list[Json]:
    """The comparison is on held-out rows, because validation flatters the configuration that it chose."""
    metric = results.study.rank_by
    found = baselines(results.corpus, results.chosen.train_rows, metric)
    chosen = results.contender(results.chosen).held_out_rows(metric)
    p_values = holm([paired_p_value(chosen, contender.held_out_rows(metric)) for contender in found.values()])
    return [
        {"name": name, "p_value": p_value, **_scores(contender)}
        for (name, contender), p_value in zip(found.items(), p_values, strict=True)
    ]


def _architectures(configurations: Sequence[Json], metric: Metric) -> list[Json]:
    groups: dict[str, list[Json]] = {}
    for row in configurations:
        groups.setdefault(row["architecture"], []).append(row)
    return [
        {
            "name": name,
            "configurations": len(rows),
            "cpu_minutes": sum(row["cpu_seconds"] for row in rows) / 60,
            "train_minutes": sum(row["train_seconds"] for row in rows) / 60,
            "best": rows[0]["validation"][metric]["mean"],
            "median": np.median([row["validation"][metric]["mean"] for row in rows]),
            "held_out": rows[0]["held_out"][metric]["mean"],
        }
        for name, rows in groups.items()
    ]


def _agreement(configurations: Sequence[Json]) -> list[Json]:
    """Configurations that learnt nothing inflate a correlation, so it is also given without them."""
    learnt = [row for row in configurations if row["validation"]["balanced_accuracy"]["low"] > 0.5]

    def column(rows: Sequence[Json], part: str, metric: Metric, basis: str) -> np.ndarray:
        estimates = [row[part][metric] for row in rows]
        return np.array([one["folds"][0] if basis == "one split" else one["mean"] for one in estimates])

    return [
        {"metric": metric, "basis": basis, "among": among, "configurations": len(rows)}
        | correlation(column(rows, "validation", metric, basis), column(rows, "held_out", metric, basis))
        for metric in _METRICS
        for among, rows in (("all", configurations), ("above chance", learnt))
        for basis in ("one split", "fold mean")
    ]


def _stopping(results: Results, seeds: Sequence[Fit], rule: Rule) -> Json:
    metric, labels = results.study.rank_by, results.corpus.labels[results.corpus.held_out]
    stops = [results.stop(results.chosen, fit, 0, rule) for fit in seeds]
    scores = [
        score(metric, labels, fit.held_out[stop.kept - 1]) for fit, stop in zip(seeds, stops, strict=True)
    ]
    grid = [results.stop(s, fit, k, rule) for s, fits in results.fits.items() for k, fit in enumerate(fits)]
    return {
        "rule": rule,
        "kept": [stop.kept for stop in stops],
        "last": [stop.last for stop in stops],
        "out_of_epochs": sum(not stop.early for stop in stops),
        "held_out": scores,
        "grid_epochs": np.mean([stop.last for stop in grid]),
        "grid_held_out": np.mean(
            [results.contender(s, rule).scores(metric, "held_out") for s in results.fits]
        ),
    }


def _ensemble(results: Results, seeds: Sequence[Fit]) -> Json:
    """The seeds' mean probability against a single seed's expected score, on the held-out rows."""
    metric, labels = results.study.rank_by, results.corpus.labels[results.corpus.held_out]
    members = [fit.held_out[results.stop(results.chosen, fit, 0).kept - 1] for fit in seeds]
    together = np.mean(members, axis=0)
    alone = np.mean([row_scores(metric, labels, member) for member in members], axis=0)
    return {
        "seeds": len(seeds),
        "alone": {name: np.mean([score(name, labels, member) for member in members]) for name in _METRICS},
        "together": {name: score(name, labels, together) for name in _METRICS},
        "p_value": paired_p_value(row_scores(metric, labels, together), alone),
    }


def _lengths(lengths: Lengths) -> Json:
    tokens = lengths.tokens
    return {
        "model": lengths.model,
        "mean": tokens.mean(),
        "p90": lengths.p90,
        "maximum": int(tokens.max()),
        "limit": lengths.limit,
        "whole": [[limit, (tokens <= limit).mean()] for limit in range(16, 2 * lengths.limit + 1, 16)],
    }


def rounded(value: Any) -> Any:
    """Plain Python values, at a precision that keeps the file small."""
    if isinstance(value, Mapping):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [rounded(item) for item in value]
    return float(f"{value:.6g}") if isinstance(value, float | np.floating) else value
