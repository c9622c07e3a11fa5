"""The report on sizes as plain sentences."""

from collections.abc import Iterator, Sequence

from train.stats import standing
from train.study.findings import ALPHA, Report


def findings(report: Report) -> list[str]:
    return [sentence for topic in (_answer, _size, _rivals, _verdict, _scope) for sentence in topic(report)]


def _score(row: Report, part: str) -> float:
    return float(row[part]["balanced_accuracy"]["mean"])


def _with_interval(row: Report, part: str) -> str:
    return "{mean:.3f} ({low:.3f} to {high:.3f})".format(**row[part]["balanced_accuracy"])


def _against(largest: Report, others: Sequence[Report], part: str) -> str:
    return standing(
        {
            f"{row['name']} ({_score(row, part):.3f})": _score(largest, part) - _score(row, part)
            if row[part]["p_value"] < ALPHA
            else 0
            for row in others
        }
    )


def _answer(report: Report) -> Iterator[str]:
    """Size helps when a test puts the largest model above some smaller one, and below none."""
    largest, *others = report["models"]

    def effect(part: str) -> str:
        above = {_score(largest, part) > _score(row, part) for row in others if row[part]["p_value"] < ALPHA}
        if len(above) == 1:
            return "helps" if above.pop() else "hurts"
        return "has mixed effects" if above else "makes no measurable difference"

    if others:
        yield (
            f"Size {effect('tag')} against the tag, and {effect('stated')} against stated diets. The largest "
            f"model took {largest['cpu_minutes']:.1f} CPU minutes, and the smallest "
            f"{others[-1]['cpu_minutes']:.1f}."
        )


def _size(report: Report) -> Iterator[str]:
    largest, *others = report["models"]
    for part, labels in (("tag", "the tag"), ("stated", "stated diets")):
        placed = f" It {_against(largest, others, part)}." if others else ""
        yield (
            f"Against {labels}, the largest model, {largest['name']}, has a balanced accuracy of "
            f"{_with_interval(largest, part)}.{placed}"
        )


def _rivals(report: Report) -> Iterator[str]:
    largest, rivals = report["models"][0], report["baselines"][1:]
    yield (
        f"Against the tag, {largest['name']} {_against(largest, rivals, 'tag')}. "
        f"Against stated diets it {_against(largest, rivals, 'stated')}."
    )


def _verdict(report: Report) -> Iterator[str]:
    largest, (careful, lenient), counts = report["models"][0], report["verdicts"], report["data"]["stated"]
    yield (
        f"Against stated diets the app's own verdict scores {_with_interval(careful, 'stated')} with "
        f"“it depends” counted as no, and {_score(lenient, 'stated'):.3f} with it as yes. It passes "
        f"{careful['stated']['wrong_yes']:,} of the {counts['no']:,} recipes stated not to be vegetarian; "
        f"{largest['name']} passes {largest['stated']['wrong_yes']:,}."
    )


def _scope(report: Report) -> Iterator[str]:
    for row in report["models"]:
        if not row["finished"]:
            yield (
                f"{row['name']} is unfinished: it is scored on {len(row['epochs'])} of its "
                f"{row['settings']['max_epochs']} epochs, and may do better with the rest."
            )
    if report["not_run"]:
        yield f"No epoch has finished for {', '.join(report['not_run'])}."
    yield (
        "Each model is a single fit. Intervals (95%) and tests cover the choice of held-out recipes, "
        "not the luck of training."
    )
