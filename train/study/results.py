"""The grid's fits, read as scores. The choice of a winner never looks at the held-out rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from train.study.config import Metric, Rule, Settings, Study
from train.study.data import Corpus, Labels
from train.study.metrics import Probabilities, Stop, replay, row_scores, score
from train.study.store import Fit

Part = Literal["validation", "held_out"]


@dataclass(frozen=True)
class Contender:
    """A configuration or a baseline: what its model for each fold predicted."""

    corpus: Corpus
    validation: Sequence[Probabilities]
    held_out: Sequence[Probabilities]

    def scores(self, metric: Metric, part: Part) -> NDArray[np.float64]:
        """One score a fold."""
        folds = zip(self.corpus.splits, getattr(self, part), strict=True)
        return np.array([score(metric, self.corpus.labels[getattr(split, part)], p) for split, p in folds])

    def held_out_rows(self, metric: Metric) -> NDArray[np.float64]:
        """One score a held-out recipe, averaged over the folds' models."""
        labels = self.corpus.labels[self.corpus.held_out]
        return np.mean([row_scores(metric, labels, p) for p in self.held_out], axis=0)


@dataclass(frozen=True)
class Results:
    study: Study
    corpus: Corpus
    fits: Mapping[Settings, Sequence[Fit]]

    def validation_labels(self, fold: int) -> Labels:
        return self.corpus.labels[self.corpus.splits[fold].validation]

    def stop(self, settings: Settings, fit: Fit, fold: int, rule: Rule | None = None) -> Stop:
        """Where a rule stops this fit: by default, the study's own rule."""
        labels = self.validation_labels(fold)
        return replay(
            rule or self.study.stop_rule, settings.stop_on, settings.patience, labels, fit.validation
        )

    def contender(self, settings: Settings, rule: Rule | None = None) -> Contender:
        """A configuration's predictions at the epochs that a rule keeps."""
        kept = [
            (fit, self.stop(settings, fit, k, rule).kept - 1) for k, fit in enumerate(self.fits[settings])
        ]
        return Contender(
            self.corpus,
            [fit.validation[epoch] for fit, epoch in kept],
            [fit.held_out[epoch] for fit, epoch in kept],
        )

    @cached_property
    def ranking(self) -> list[Settings]:
        """The configurations by mean validation score, best first."""
        metric = self.study.rank_by
        return sorted(self.fits, key=lambda s: -self.contender(s).scores(metric, "validation").mean())

    @property
    def chosen(self) -> Settings:
        return self.ranking[0]
