"""A second held-out set, whose publisher states each recipe's diet."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from recipe_search.errors import RecipeSearchError
from recipe_search.text.words import normalise
from train.classifier.publishers import read_half
from train.study.data import Corpus

MOST_OF_A_LABEL = 400


def with_stated(corpus: Corpus, path: Path) -> Corpus:
    """The corpus, with a sample of this file's held-out half added to the end of its held-out rows.

    A fit then predicts both sets, and no model needs keeping. Titles that the corpus has are left out.
    """
    taken = {normalise(recipe.name) for recipe in corpus.recipes}
    usable = [item for item in read_half(path, held_out=True) if normalise(item.recipe.name) not in taken]
    shuffled = [usable[place] for place in np.random.default_rng(0).permutation(len(usable))]
    yes, no = ([item for item in shuffled if item.vegetarian is label] for label in (True, False))
    if not (yes and no):
        raise RecipeSearchError(
            f"{path} states {len(yes)} vegetarian recipes and {len(no)} others, and both are needed. "
            'Give a JSON Lines file whose records have "vegetarian": true or false.'
        )
    sample = yes[:MOST_OF_A_LABEL] + no[:MOST_OF_A_LABEL]
    held_out = np.concatenate([corpus.held_out, len(corpus.recipes) + np.arange(len(sample))])
    return replace(
        corpus,
        recipes=[*corpus.recipes, *(item.recipe for item in sample)],
        labels=np.concatenate([corpus.labels, [bool(item.vegetarian) for item in sample]]),
        splits=tuple(replace(split, held_out=held_out) for split in corpus.splits),
    )
