"""The report on sizes, as the JSON that the Study tab reads. It holds figures, and no recipe text."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from recipe_search.analysis.analysis import analyse
from recipe_search.errors import RecipeSearchError
from recipe_search.kitchen.classify import judge
from recipe_search.models.classifier import load_classifier
from train.sizes.findings import findings
from train.stats import holm, paired_p_value
from train.study import network
from train.study.baselines import baselines
from train.study.config import Settings, Study
from train.study.data import Corpus, Labels
from train.study.metrics import Probabilities, interval, replay, row_scores, score
from train.study.report import configuration_names, rounded
from train.study.store import Fit

Json = dict[str, Any]

_COMMON_NAMES = {
    "distilbert-base-uncased": "DistilBERT",
    "bert-base-uncased": "BERT Base",
    "all-MiniLM-L6-v2": "MiniLM-L6",
    "bert_uncased_L-2_H-128_A-2": "BERT Tiny",
}


@dataclass(frozen=True)
class _Row:
    """What the report says about a contender, and its answer for every held-out recipe."""

    about: Json
    answers: Probabilities


def build_report(
    study: Study, corpus: Corpus, tagged: int, stated: str, fits: Mapping[Settings, Fit | None]
) -> Json:
    """The first `tagged` held-out rows have the tag for a label, and the rest a diet that `stated` states.

    Models are listed largest first, and every other row is tested against the largest.
    """
    corpus, names = replace(corpus, splits=corpus.splits[:1]), _names(list(fits))
    labels = corpus.labels[corpus.held_out]
    parts = {"tag": slice(tagged), "stated": slice(tagged, None)}
    models = [_model(study, corpus, names[s], s, fit, parts) for s, fit in fits.items() if fit]
    models.sort(key=lambda row: -row.about["parameters"])
    simple = [
        _Row({"name": name}, contender.held_out[0])
        for name, contender in baselines(corpus, None, study.rank_by).items()
    ]
    verdicts = _verdicts(corpus)
    for name, part in parts.items():
        _add_scores([*models, *simple, *verdicts], name, part, labels[part])
    report = {
        "format": 1,
        "kind": "sizes",
        "data": {
            "source": corpus.source,
            "stated_source": stated,
            "train": len(corpus.splits[0].train),
            "validation": len(corpus.splits[0].validation),
            **{
                name: {"yes": int(labels[part].sum()), "no": int((~labels[part]).sum())}
                for name, part in parts.items()
            },
        },
        "models": [row.about for row in models],
        "not_run": [names[settings] for settings, fit in fits.items() if fit is None],
        "baselines": [row.about for row in simple],
        "verdicts": [row.about for row in verdicts],
    }
    return rounded({"findings": findings(report)} | report)


def _names(grid: list[Settings]) -> dict[Settings, str]:
    """A model's common name. Its settings are named too where two fits share an architecture."""
    distinct = len({settings.architecture for settings in grid}) == len(grid)
    names = {s: s.architecture for s in grid} if distinct else configuration_names(grid)
    split = {settings: name.partition(" ") for settings, name in names.items()}
    return {s: _COMMON_NAMES.get(model, model) + space + rest for s, (model, space, rest) in split.items()}


def _model(
    study: Study, corpus: Corpus, name: str, settings: Settings, fit: Fit, parts: dict[str, slice]
) -> _Row:
    split = corpus.splits[0]
    validation, held_out = corpus.labels[split.validation], corpus.labels[split.held_out]
    stop = replay(study.stop_rule, settings.stop_on, settings.patience, validation, fit.validation)
    rows = len(split.capped(settings.train_rows, corpus.labels).train)
    about = {
        "name": name,
        "fits": 1,
        "parameters": network.count_parameters(settings),
        "settings": settings.model_dump(),
        "finished": stop.early or len(fit.validation) == settings.max_epochs,
        "kept": stop.kept,
        "epochs_trained": fit.steps / math.ceil(rows / settings.batch_size),
        "cpu_minutes": fit.cpu_seconds / 60,
        "epochs": [
            {"train_loss": loss, "validation": score("balanced_accuracy", validation, seen)}
            | {key: score("balanced_accuracy", held_out[part], unseen[part]) for key, part in parts.items()}
            for loss, seen, unseen in zip(fit.train_loss, fit.validation, fit.held_out, strict=True)
        ],
    }
    return _Row(about, fit.held_out[stop.kept - 1])


def _verdicts(corpus: Corpus) -> list[_Row]:
    """The product has a third answer, so it is scored with that answer on each side."""
    if isinstance(classifier := load_classifier(), str):
        raise RecipeSearchError(f"The app's verdict cannot be scored. {classifier}")
    said = np.array([judge(analyse(corpus.recipes[row]), classifier).verdict for row in corpus.held_out])
    return [
        _Row({"name": "The app's verdict, “it depends” as no"}, (said == "vegetarian").astype(float)),
        _Row({"name": "The app's verdict, “it depends” as yes"}, (said != "not_vegetarian").astype(float)),
    ]


def _add_scores(rows: list[_Row], key: str, part: slice, labels: Labels) -> None:
    """Put each row's scores on one held-out set under `key`, with a test against the first row."""
    balanced = [row_scores("balanced_accuracy", labels, row.answers[part]) for row in rows]
    p_values = [None, *holm([paired_p_value(balanced[0], other) for other in balanced[1:]])]
    for row, own, p_value in zip(rows, balanced, p_values, strict=True):
        says_yes = row.answers[part] > 0.5
        row.about[key] = {
            "balanced_accuracy": interval(own, labels),
            "accuracy": interval(row_scores("accuracy", labels, row.answers[part]), labels),
            "wrong_yes": int((says_yes & ~labels).sum()),
            "wrong_no": int((~says_yes & labels).sum()),
            "p_value": p_value,
        }
