"""`python -m train evaluate vegetarian`: the lexicon alone, the classifier alone, and both."""

import json
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any
from unittest import mock

import typer

from recipe_search.analysis.analysis import analyse
from recipe_search.errors import RecipeSearchError
from recipe_search.food import names
from recipe_search.food.lexicon import load_lexicon
from recipe_search.food.lines import read, unknown_words
from recipe_search.food.lines.read import read_line
from recipe_search.kitchen.classify import judge
from recipe_search.kitchen.language import check_english
from recipe_search.models.classifier import SHIPPED, LineClassifier
from recipe_search.recipe import Recipe
from recipe_search.sources.free_text.paste import parse_paste
from recipe_search.text.words import keys
from train.classifier.data import label
from train.classifier.publishers import Labelled, read_half

Table = dict[str, dict[str, int]]
"""For each true label, how often each verdict was given."""

_TEST_CASES = Path(__file__).parents[1] / "cases" / "diet-test.jsonl"
_LINES_PER_WORD = 5
_BINS = 10
_TIMED = 100


def vegetarian(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Publishers' recipes; half of each is scored.")
    ] = None,
    cases: Annotated[list[Path] | None, typer.Option(help="Pastes with verdicts. Repeatable.")] = None,
    model: Annotated[Path, typer.Option(help="A classifier's folder.")] = SHIPPED,
    sample: Annotated[
        int, typer.Option(min=1, help="Recipes of each file that the model scores alone.")
    ] = 400,
    out: Annotated[Path | None, typer.Option(help="Write the report here as well.")] = None,
) -> None:
    """Measure the verdict on hard cases, on publishers' labels, and with lexicon entries held out."""
    classifier = LineClassifier.load(model)
    halves = {path.name: read_half(path, held_out=True) for path in paths or ()}
    hidden = json.loads((model / "training.json").read_text(encoding="utf-8"))["held_out"]
    report = {
        "speed": {name: _speed([item.recipe for item in half], classifier) for name, half in halves.items()},
        "cases": {path.name: _cases(path, classifier) for path in cases or [_TEST_CASES]},
        "publishers": {name: _publisher(half, classifier, sample) for name, half in halves.items()},
        "held_out_entries": _held_out(
            hidden, [item.recipe for half in halves.values() for item in half], classifier
        ),
    }
    text = json.dumps(report, indent=1)
    if out:
        out.write_text(text + "\n", encoding="utf-8")
    print(text)


def _speed(recipes: list[Recipe], classifier: LineClassifier) -> dict[str, float]:
    """Processor time, on recipes that the classifier has not scored before."""
    recipes = random.Random(1).sample(recipes, min(_TIMED, len(recipes)))
    seconds = []
    for recipe in recipes:
        started = time.process_time()
        judge(analyse(recipe), classifier)
        classifier.recipe_probability(recipe.ingredients)
        seconds.append(time.process_time() - started)
    return {"median_recipe_ms": round(1e3 * statistics.median(seconds))}


def _cases(path: Path, classifier: LineClassifier) -> dict[str, Any]:
    try:
        cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        pairs = [(case["verdict"], _parsed(case["text"])) for case in cases]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise RecipeSearchError(f'{path}: {error}. Give JSON Lines with "text" and "verdict".') from error
    tables = _systems(pairs, classifier, classifier.recipe_probability)
    right = {name: sum(row.get(truth, 0) for truth, row in table.items()) for name, table in tables.items()}
    return {"count": len(cases), "right": right, "verdicts": tables}


def _parsed(text: str) -> Recipe | None:
    try:
        check_english(text)
        return parse_paste(text)
    except RecipeSearchError:
        return None


def _publisher(half: list[Labelled], classifier: LineClassifier, sample: int) -> dict[str, Any]:
    pairs = [(_status(item.vegetarian), item.recipe) for item in half if item.vegetarian is not None]
    sampled = random.Random(0).sample(pairs, min(sample, len(pairs)))
    scored = [(truth == "vegetarian", classifier.recipe_probability(r.ingredients)) for truth, r in sampled]
    return {
        "all": _systems(pairs, classifier),
        "sample": _systems(sampled, classifier, classifier.recipe_probability),
        "sample_calibration": _calibration(scored),
    }


def _calibration(scored: list[tuple[bool, float]]) -> dict[str, float]:
    """The Brier score, and the expected calibration error over equal bins."""
    gaps = [0.0] * _BINS
    for truth, probability in scored:
        gaps[min(int(probability * _BINS), _BINS - 1)] += truth - probability
    count = max(len(scored), 1)
    brier = sum((truth - probability) ** 2 for truth, probability in scored) / count
    return {"brier": round(brier, 4), "ece": round(sum(map(abs, gaps)) / count, 4)}


def _held_out(words: dict[str, bool], recipes: list[Recipe], classifier: LineClassifier) -> dict[str, Any]:
    """Foods that training never saw, taken out of the lexicon: bare, and in real lines."""
    hidden = {keys(word)[0] for word in words}
    real, used = [], Counter[str]()
    for text in dict.fromkeys(text for recipe in recipes for text in recipe.ingredients):
        word = min(hidden.intersection(keys(text)), default=None)
        if word and used[word] < _LINES_PER_WORD and (truth := label(text)) is not None:
            used[word] += 1
            real.append((text, truth))

    def measure(lines: list[tuple[str, bool]]) -> dict[str, Any]:
        pairs = [(_status(truth), Recipe("", (text,))) for text, truth in lines]
        tables = _systems(pairs, classifier, lambda texts: min(classifier.probabilities(texts)))
        return tables | {"unrecognised": sum(not read_line(text).recognised for text, _ in lines)}

    with _forgetting(hidden):
        return {
            "names": measure([(f"100 g {w}", truth) for w, truth in words.items()]),
            "real_lines": measure(real),
        }


@contextmanager
def _forgetting(hidden: set[str]) -> Iterator[None]:
    """The lexicon as it would be if no name had any of these words."""
    lexicon = load_lexicon()
    smaller = {
        "by_keys": {name: food for name, food in lexicon.by_keys.items() if hidden.isdisjoint(name)},
        "known": lexicon.known - hidden,
        "food_words": [word for word in lexicon.food_words if hidden.isdisjoint(keys(word))],
    }
    try:
        with mock.patch.dict(vars(lexicon), smaller):
            _clear_caches()
            yield
    finally:
        _clear_caches()


def _clear_caches() -> None:
    for module in (names, read, unknown_words):
        for function in vars(module).values():
            if hasattr(function, "cache_clear") and function.__module__ == module.__name__:
                function.cache_clear()


def _systems(
    pairs: Sequence[tuple[str, Recipe | None]],
    classifier: LineClassifier,
    alone: Callable[[Sequence[str]], float] | None = None,
) -> dict[str, Any]:
    """`alone` gives the model's own probability for some lines. It is slow, so it may be left out."""

    def verdict(recipe: Recipe, helper: LineClassifier | None) -> str:
        return judge(analyse(recipe), helper).verdict

    systems = {"lexicon": lambda r: verdict(r, None), "both": lambda r: verdict(r, classifier)}
    if alone:
        systems["model"] = lambda r: _status(alone(r.ingredients) > 0.5)
    return {
        name: _table((truth, system(recipe) if recipe else "refused") for truth, recipe in pairs)
        for name, system in systems.items()
    }


def _table(outcomes: Iterable[tuple[str, str]]) -> Table:
    table: Table = {}
    for (truth, given), count in sorted(Counter(outcomes).items()):
        table.setdefault(truth, {})[given] = count
    return table


def _status(is_vegetarian: bool) -> str:
    return "vegetarian" if is_vegetarian else "not_vegetarian"
