import json

import numpy as np
import pytest

from recipe_search.errors import RecipeSearchError
from recipe_search.recipe import Recipe
from recipe_search.text.words import normalise
from train.study.config import Settings, Study, load_study
from train.study.data import Label, load_corpus, text_of
from train.study.store import Fit

STUDY = Study(grid=(), folds=4)


def write(path, records):
    path.write_text("".join(json.dumps({"ingredients": ["rice"]} | record) + "\n" for record in records))
    return path


def tagged(numbers, name="Dish {}"):
    return [{"name": name.format(n), "tags": ["Vegetarian"] if n % 4 == 0 else ["easy"]} for n in numbers]


@pytest.mark.parametrize("preset", ["paper", "cpu"])
def test_presets_hold_22_configurations_in_5_folds(preset):
    study = load_study(preset)
    assert (len(study.grid), study.folds) == (22, 5)


def test_the_paper_preset_holds_its_winner():
    winner = Settings(
        model="google-bert/bert-base-uncased",
        max_tokens=128,
        batch_size=64,
        learning_rate=1e-5,
        weight_decay=0.001,
        schedule="constant",
        stop_on="accuracy",
        patience=2,
    )
    assert winner in load_study("paper").grid


def test_lists_multiply_and_repeats_count_once(tmp_path):
    path = tmp_path / "grid.toml"
    path.write_text(
        '[defaults]\nmodel = "m"\nbatch_size = 8\n[[grid]]\nbatch_size = [8, 16]\nmax_tokens = ["auto", 32]\n'
        "[[grid]]\nmax_tokens = 32"
    )
    grid = load_study(str(path)).grid
    assert [(s.batch_size, s.max_tokens) for s in grid] == [(8, None), (8, 32), (16, None), (16, 32)]


@pytest.mark.parametrize(
    "text, cause",
    [
        (None, "preset: architectures, cpu, paper"),
        ("folds = ", "Invalid value"),
        ("grid = 3", "grid"),
        ("[defaults]\nmodel = []", "no configuration"),
        ("[defaults]\nbatch_size = 8", "model"),
        ('[defaults]\nmodel = "m"\nlerning_rate = 1', "lerning_rate"),
        ('folds = 1\n[defaults]\nmodel = "m"', "folds"),
    ],
)
def test_a_bad_config_names_the_file_and_the_cause(tmp_path, text, cause):
    path = tmp_path / "grid.toml"
    if text:
        path.write_text(text)
    with pytest.raises(RecipeSearchError, match=rf"grid\.toml: .*{cause}"):
        load_study(str(path))


def test_the_input_is_the_description_and_the_ingredients_alone():
    recipe = Recipe("Vegetarian stew", ("leek", "salt"), description="So good.", tags=("vegetarian",))
    assert text_of(recipe) == "So good. leek, salt"
    assert text_of(recipe, ingredients_first=True) == "leek, salt So good."


def test_folds_are_stratified_and_no_title_is_on_two_sides(tmp_path):
    path = write(tmp_path / "r.jsonl", tagged(range(100)) + tagged(range(100), "DISH  {}!"))
    corpus = load_corpus(path, None, Label(), STUDY)
    for split in corpus.splits:
        parts = (split.train, split.validation, split.held_out)
        assert sum(len({normalise(corpus.recipes[row].name) for row in rows}) for rows in parts) == 100
        assert [corpus.labels[rows].mean() for rows in parts] == pytest.approx([0.25] * 3, abs=0.03)
        capped = split.capped(40, corpus.labels).train
        assert set(capped) < set(split.train) and corpus.labels[capped].sum() == 10
    assert sorted(np.concatenate([split.validation for split in corpus.splits])) == list(corpus.development)


def test_a_held_out_file_takes_its_titles_out_of_training(tmp_path):
    apart = write(tmp_path / "apart.jsonl", tagged(range(80, 120)))
    corpus = load_corpus(write(tmp_path / "r.jsonl", tagged(range(100))), apart, Label(), STUDY)
    assert [corpus.recipes[row].name for row in corpus.development] == [f"Dish {n}" for n in range(80)]
    assert len(corpus.held_out) == 40


def test_a_label_column_takes_the_usual_spellings_and_skips_blanks(tmp_path):
    cells = [True, False, "Yes", "no", 1, 0, ""]
    path = write(tmp_path / "r.jsonl", [{"name": f"Dish {n}", "veg": cell} for n, cell in enumerate(cells)])
    assert [value for _, value in Label(column="veg").read(path)] == [True, False] * 3


def test_other_label_values_must_be_named(tmp_path):
    path = write(tmp_path / "r.jsonl", [{"name": diet, "diet": diet} for diet in ("Vegan", "Keto")])
    with pytest.raises(RecipeSearchError, match="--positive"):
        Label(column="diet").read(path)
    assert [value for _, value in Label(column="diet", positive=("vegan",)).read(path)] == [True, False]


def test_a_tag_that_nobody_has_is_refused(tmp_path):
    with pytest.raises(RecipeSearchError, match=r"r\.jsonl: the tag “vegn” gives 0 yes and 50 no"):
        load_corpus(write(tmp_path / "r.jsonl", tagged(range(50))), None, Label("vegn"), STUDY)


def test_a_damaged_fit_counts_as_unfinished(tmp_path):
    path = tmp_path / "fit.npz"
    Fit(np.ones((2, 3)), np.ones((2, 4)), np.ones(2), 7, 1.0, 0.5, 0.25).save(path)
    assert Fit.load(path).steps == 7
    for damaged in (path.read_bytes()[:-40], b"", b"not a fit"):
        path.write_bytes(damaged)
        assert Fit.load(path) is None
