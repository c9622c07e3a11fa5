"""What a fine-tuned model has to beat, on the same folds."""

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline

from recipe_search.food.lexicon import load_lexicon
from recipe_search.recipe import normalise
from train.study.data import Corpus, Labels, text_of
from train.study.results import Contender

MAJORITY, KEYWORD, TFIDF, TFIDF_ALL = "Majority answer", "Meat keywords", "TF-IDF", "TF-IDF, all rows"


def baselines(corpus: Corpus, train_rows: int | None, balanced: bool) -> dict[str, Contender]:
    """TF-IDF learns from the chosen model's rows and, if those were capped, from all rows too."""
    majority = [np.full(len(corpus.labels), corpus.labels[split.train].mean()) for split in corpus.splits]
    answers = {
        MAJORITY: majority,
        KEYWORD: [(~names_meat(corpus)).astype(float)] * len(corpus.splits),
        TFIDF: _tfidf(corpus, train_rows, balanced),
    }
    if train_rows is not None and train_rows < len(corpus.splits[0].train):
        answers[TFIDF_ALL] = _tfidf(corpus, None, balanced)
    return {
        name: Contender(
            corpus,
            [fold[split.validation] for fold, split in zip(folds, corpus.splits, strict=True)],
            [fold[corpus.held_out] for fold in folds],
        )
        for name, folds in answers.items()
    }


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


def word_classifier(balanced: bool) -> Pipeline:
    """TF-IDF of words into logistic regression, at the library's default strength: nothing is tuned."""
    return make_pipeline(
        TfidfVectorizer(sublinear_tf=True),
        LogisticRegression(class_weight="balanced" if balanced else None, solver="liblinear", random_state=0),
    )


def _tfidf(corpus: Corpus, train_rows: int | None, balanced: bool) -> list[np.ndarray]:
    texts = np.array([text_of(recipe) for recipe in corpus.recipes], dtype=object)
    samples = (split.capped(train_rows, corpus.labels).train for split in corpus.splits)
    return [
        word_classifier(balanced).fit(texts[r], corpus.labels[r]).predict_proba(texts)[:, 1] for r in samples
    ]
