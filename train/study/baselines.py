"""What a fine-tuned model has to beat, on the same folds."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from recipe_search.food.lexicon import load_lexicon
from recipe_search.text.words import normalise
from train.study.config import Metric
from train.study.data import Corpus, Labels, text_of
from train.study.metrics import Probabilities
from train.study.results import Contender

_STRENGTHS = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0)


def baselines(corpus: Corpus, train_rows: int | None, metric: Metric) -> dict[str, Contender]:
    """TF-IDF learns from the chosen model's rows and, if those were capped, from all rows too."""
    majority = [np.full(len(corpus.labels), corpus.labels[split.train].mean()) for split in corpus.splits]
    found = {
        "Majority answer": _contender(corpus, majority),
        "Meat keywords": _contender(corpus, [(~names_meat(corpus)).astype(float)] * len(corpus.splits)),
        "TF-IDF": _tfidf(corpus, train_rows, metric),
    }
    if train_rows is not None and train_rows < len(corpus.splits[0].train):
        found["TF-IDF, all rows"] = _tfidf(corpus, None, metric)
    return found


def names_meat(corpus: Corpus) -> Labels:
    """Whether each recipe's ingredients hold one of the lexicon's names for meat or seafood."""
    names = {normalise(name) for name in load_lexicon().names_in("meat", "seafood")}
    forms = {form for name in names for form in (name, f"{name}s", f"{name}es", f"{name[:-1]}ies")}
    longest = max(len(name.split()) for name in names)

    def named(line: str) -> bool:
        words = normalise(line).split()
        return any(
            " ".join(words[start:end]) in forms
            for start in range(len(words))
            for end in range(start + 1, min(start + longest, len(words)) + 1)
        )

    return np.array([any(map(named, recipe.ingredients)) for recipe in corpus.recipes])


def _tfidf(corpus: Corpus, train_rows: int | None, metric: Metric) -> Contender:
    """Logistic regression, its strength chosen on the validation folds just as the winner was."""
    texts = [text_of(recipe) for recipe in corpus.recipes]
    weights = "balanced" if metric == "balanced_accuracy" else None
    answers: dict[float, list[Probabilities]] = {strength: [] for strength in _STRENGTHS}
    for split in corpus.splits:
        rows = split.capped(train_rows, corpus.labels).train
        words = TfidfVectorizer(sublinear_tf=True).fit(texts[row] for row in rows).transform(texts)
        for strength, folds in answers.items():
            model = LogisticRegression(C=strength, class_weight=weights, solver="liblinear", random_state=0)
            folds.append(model.fit(words[rows], corpus.labels[rows]).predict_proba(words)[:, 1])
    contenders = (_contender(corpus, folds) for folds in answers.values())
    return max(contenders, key=lambda contender: contender.scores(metric, "validation").mean())


def _contender(corpus: Corpus, folds: Sequence[Probabilities]) -> Contender:
    """From each fold's answer for every recipe."""
    validation = [fold[split.validation] for fold, split in zip(folds, corpus.splits, strict=True)]
    return Contender(corpus, validation, [fold[corpus.held_out] for fold in folds])
