"""A report's figures as plain sentences: what the study establishes, and what it does not."""

from collections.abc import Iterator, Mapping
from typing import Any

ALPHA = 0.05

Report = Mapping[str, Any]


def findings(report: Report) -> list[str]:
    return [
        sentence
        for topic in (_winner, _baselines, _differences, _agreement, _seeds, _shift, _label, _scope)
        for sentence in topic(report)
    ]


def _metric(report: Report) -> str:
    return str(report["rank_by"]).replace("_", " ")


def _p(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.3f}"


def _winner(report: Report) -> Iterator[str]:
    best = report["configurations"][0]
    balanced, accuracy = best["held_out"]["balanced_accuracy"], best["held_out"]["accuracy"]
    majority = report["baselines"][0]["held_out"]
    yield (
        f"Validation chose {best['name']}. On held-out recipes its balanced accuracy is "
        f"{balanced['mean']:.3f} (95% interval {balanced['low']:.3f} to {balanced['high']:.3f}) and its "
        f"accuracy {accuracy['mean']:.3f}. Always giving the majority answer scores "
        f"{majority['balanced_accuracy']['mean']:.3f} and {majority['accuracy']['mean']:.3f}."
    )


def _baselines(report: Report) -> Iterator[str]:
    metric = report["rank_by"]
    ours = report["configurations"][0]["held_out"][metric]["mean"]
    verdicts = []
    for baseline in report["baselines"]:
        theirs, p_value = baseline["held_out"][metric]["mean"], baseline["p_value"]
        verdict = "cannot be told from" if p_value >= ALPHA else "beats" if ours > theirs else "loses to"
        verdicts.append(f"{verdict} “{baseline['name']}” ({theirs:.3f}, {_p(p_value)})")
    yield f"By held-out {_metric(report)} it {'; it '.join(verdicts)}."


def _differences(report: Report) -> Iterator[str]:
    others, pairs = report["configurations"][1:], report["pairs"]
    if others:
        worse = sum(row["p_value"] < ALPHA for row in others)
        yield (
            f"Across the folds, {worse} of the other {len(others)} configurations score worse by more than "
            f"the noise, and {len(others) - worse} cannot be told from the winner. Of all "
            f"{pairs['compared']} pairs, {pairs['different']} differ after correction."
        )


def _agreement(report: Report) -> Iterator[str]:
    one, mean = (
        row
        for row in report["agreement"]
        if (row["metric"], row["among"]) == (report["rank_by"], "above chance")
    )
    if one["spearman"] is not None and mean["spearman"] is not None:
        yield (
            f"Among the {one['configurations']} configurations that beat chance, the rank correlation "
            f"between validation and held-out {_metric(report)} is {one['spearman']:.2f} on one split and "
            f"{mean['spearman']:.2f} for the fold mean."
        )


def _seeds(report: Report) -> Iterator[str]:
    ensemble = report["ensemble"]
    scores = next(row["held_out"] for row in report["stopping"] if row["rule"] == report["stop_rule"])
    if ensemble["seeds"] > 1:
        alone, together = (ensemble[key][report["rank_by"]] for key in ("alone", "together"))
        verdict = "beyond" if ensemble["p_value"] < ALPHA else "within"
        yield (
            f"The seed alone moves the winner's held-out {_metric(report)} from {min(scores):.3f} to "
            f"{max(scores):.3f}. An ensemble of {ensemble['seeds']} seeds scores {together:.3f} against "
            f"their mean of {alone:.3f}, a difference {verdict} the noise ({_p(ensemble['p_value'])})."
        )


def _shift(report: Report) -> Iterator[str]:
    if differing := [name for name, p_value in report["shift"].items() if p_value < ALPHA]:
        yield f"The held-out recipes differ from the validation recipes in {' and '.join(differing)}."
    else:
        yield "No test found the held-out recipes to differ from the rest in label share, length or wording."


def _label(report: Report) -> Iterator[str]:
    data = report["data"]
    if data["meatless"]:
        yield (
            f"Scores measure agreement with {data['label']}, which need not be what is in the dish: it says "
            f"no to {data['meatless_but_no'] / data['meatless']:.0%} of the {data['meatless']:,} recipes "
            f"that name no meat or seafood, and {data['meat_but_yes'] / data['positive']:.0%} of its "
            f"{data['positive']:,} yeses name some."
        )


def _scope(report: Report) -> Iterator[str]:
    settings = report["configurations"][0]["settings"]
    rows = f" on at most {settings['train_rows']:,} recipes" if settings["train_rows"] else ""
    yield (
        f"The winner trained for at most {settings['max_epochs']} epochs{rows}. The study does not establish "
        "how other models, longer training or more data would do."
    )
