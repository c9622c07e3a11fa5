"""`evaluate facets`: the facet model against a publisher's tags, on recipes held out of training."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from recipe_search.models.facets import SHIPPED, FacetModel
from train.facets.labels import labels
from train.split import hold_out

_FEWEST_TAGGED = 10


def facets(
    path: Annotated[Path, typer.Argument(help="Tagged recipes: a file that training held a split out of.")],
    model: Annotated[Path, typer.Option(help="The model's folder.")] = SHIPPED,
    validation: Annotated[bool, typer.Option("--validation", help="Use the validation split.")] = False,
) -> None:
    """Measure each category's mean average precision, and each course's precision and recall."""
    from sklearn.metrics import average_precision_score, precision_recall_fscore_support

    split, loaded = hold_out(path), FacetModel(model)
    recipes = split.validation if validation else split.test
    truth = labels(recipes, cuisines_from_titles=False)[0]
    predicted = loaded.predict([replace(recipe, tags=()) for recipe in recipes])
    categories = np.array(list(loaded.categories.values()))
    common = truth.sum(axis=0) >= _FEWEST_TAGGED
    print(f"{len(recipes):,} recipes, tags hidden. Mean average precision (and that of chance):")
    for category in dict.fromkeys(categories[common]):
        columns = np.flatnonzero(common & (categories == category))
        mean = np.mean(
            [average_precision_score(truth[:, column], predicted[:, column]) for column in columns]
        )
        print(f"  {category:<11} {mean:.2f}  ({truth[:, columns].mean():.2f})  {len(columns)} facets")
    print("Precision and recall at a probability of 0.5:")
    for column in np.flatnonzero(common & (categories == "course")):
        precision, recall, *_ = precision_recall_fscore_support(
            truth[:, column], predicted[:, column] >= 0.5, average="binary", zero_division=0
        )
        print(f"  {loaded.names[column]:<11} {precision:.2f}  {recall:.2f}")
