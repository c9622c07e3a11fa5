"""Predicting with the model that a study saved."""

from collections.abc import Sequence
from pathlib import Path

import torch

from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import Recipe
from train.study import network
from train.study.data import text_of


def predict_with(folder: Path, recipes: Sequence[Recipe]) -> list[float]:
    """P(yes) for each recipe, read exactly as the model's training recipes were."""
    model = network.load_model(str(folder)) if (folder / "config.json").is_file() else None
    if model is None or not hasattr(model.config, "study"):
        raise RecipeSearchError(f"{folder}: no study saved a model here. Run `study` with --save {folder}.")
    if not recipes:
        return []
    reading = model.config.study
    texts = [text_of(recipe, reading["ingredients_first"]) for recipe in recipes]
    model.to(torch.accelerator.current_accelerator(check_available=True) or "cpu")
    return list(
        map(float, network.probabilities(model, network.tokenise(str(folder), texts, reading["max_tokens"])))
    )
