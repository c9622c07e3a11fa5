"""Labelled recipes, and the splits that keep a title on one side."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedGroupKFold, train_test_split

from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import UNTITLED, Recipe
from recipe_search.sources.read import read_recipes
from recipe_search.text.words import normalise
from train.study.config import Study

Rows = NDArray[np.intp]
Labels = NDArray[np.bool_]

_YES = {"1", "1.0", "true", "yes", "y", "vegetarian"}
_NO = {"0", "0.0", "false", "no", "n", "not_vegetarian", "not vegetarian", "non-vegetarian", "non vegetarian"}


@dataclass(frozen=True)
class Label:
    """Where the label comes from: a column if one is named, else a tag."""

    tag: str = "vegetarian"
    column: str | None = None
    positive: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"the column “{self.column}”" if self.column else f"the tag “{self.tag}”"

    def read(self, path: Path) -> list[tuple[Recipe, bool]]:
        """The file's recipes with their labels. One whose label cell is blank is left out."""
        if self.column is None:
            tag = normalise(self.tag)
            return [(recipe, tag in map(normalise, recipe.tags)) for recipe in read_recipes(path)]
        recipes = read_recipes(path, columns={"notes": self.column})
        return [(recipe, self._parse(recipe.notes, path)) for recipe in recipes if recipe.notes.strip()]

    def _parse(self, cell: str, path: Path) -> bool:
        value = cell.strip().casefold()
        if self.positive:
            return value in (positive.strip().casefold() for positive in self.positive)
        if value not in _YES and value not in _NO:
            raise RecipeSearchError(
                f"{path}: {self} holds {cell[:40]!r}, which is neither yes nor no. "
                "Name each value that means yes with --positive."
            )
        return value in _YES


@dataclass(frozen=True)
class Split:
    """Row numbers for one fit."""

    train: Rows
    validation: Rows
    held_out: Rows

    def capped(self, limit: int | None, labels: Labels) -> "Split":
        """The same split with a stratified sample of its training rows, the same for every fit."""
        if limit is None or limit >= len(self.train) - 1:
            return self
        train, _ = train_test_split(self.train, train_size=limit, stratify=labels[self.train], random_state=0)
        if len(set(labels[train])) < 2:
            raise RecipeSearchError(f"A sample of {limit} recipes holds only one label. Raise `train_rows`.")
        return Split(np.sort(train), self.validation, self.held_out)


@dataclass(frozen=True)
class Corpus:
    """Recipes, their labels, and one split per fold. Every split has the same held-out rows."""

    source: str
    label: Label
    recipes: Sequence[Recipe]
    labels: Labels
    splits: tuple[Split, ...]

    @property
    def held_out(self) -> Rows:
        return self.splits[0].held_out

    @property
    def development(self) -> Rows:
        """Every row that is not held out."""
        return np.union1d(self.splits[0].train, self.splits[0].validation)


def text_of(recipe: Recipe, ingredients_first: bool = False) -> str:
    """What a model reads. With the ingredients first, a token limit cuts the description instead."""
    parts = [recipe.description, ", ".join(recipe.ingredients)]
    return " ".join(" ".join(reversed(parts) if ingredients_first else parts).split())


def load_corpus(path: Path, held_out_path: Path | None, label: Label, study: Study) -> Corpus:
    """Read and split the recipes. A title in the held-out file is dropped from the other file."""
    pairs = label.read(path)
    apart = label.read(held_out_path) if held_out_path else []
    taken = {_title(recipe) for recipe, _ in apart}
    pairs = [pair for pair in pairs if _title(pair[0]) not in taken]
    recipes = [recipe for recipe, _ in pairs + apart]
    labels = np.array([value for _, value in pairs + apart], dtype=bool)
    titles = np.array([_title(recipe) for recipe in recipes])

    def require_both(rows: Rows, source: Path, least: int) -> None:
        yes, no = (len(set(titles[rows][labels[rows] == value])) for value in (True, False))
        if min(yes, no) < least:
            raise RecipeSearchError(
                f"{source}: {label} gives {yes} yes and {no} no among {len(rows)} recipes, and {least} "
                "different titles of each are needed there. Check --label-tag or --label-column, "
                "or add recipes."
            )

    def partition(rows: Rows, parts: int) -> list[tuple[Rows, Rows]]:
        require_both(rows, path, 2 * parts)
        folds = StratifiedGroupKFold(parts, shuffle=True, random_state=study.seed)
        return [(rows[rest], rows[part]) for rest, part in folds.split(rows, labels[rows], titles[rows])]

    development, held_out = np.split(np.arange(len(recipes)), [len(pairs)])
    if held_out_path is None:
        development, held_out = partition(development, study.held_out_one_in)[0]
    require_both(held_out, held_out_path or path, 2)
    splits = tuple(Split(*rows, held_out) for rows in partition(development, study.folds))
    for split in splits:
        require_both(split.validation, path, 2)
    return Corpus(path.name, label, recipes, labels, splits)


def _title(recipe: Recipe) -> str:
    return normalise(text_of(recipe) if recipe.name == UNTITLED else recipe.name)
