import json

import numpy as np
import pytest
from sklearn.metrics import ndcg_score

from recipe_search import Recipe
from train.evaluate.mpr import choose, read_items
from train.evaluate.queries import PATTERNS, read_cases
from train.evaluate.search import product_rankings
from train.evaluate.tasks import Task, rank_by_score, tag_task, title_task
from train.split import hold_out


def test_ndcg_agrees_with_scikit_learn():
    chance = np.random.default_rng(0)
    scores, truth = chance.random((20, 50)), chance.random((20, 50)) < 0.2
    task = Task("test", "ndcg", [], [""] * 20, [frozenset(np.flatnonzero(row)) for row in truth])
    assert task.scores(rank_by_score(scores))["ndcg"].mean() == pytest.approx(ndcg_score(truth, scores, k=10))


def test_tag_queries_are_pairs_that_ten_share_and_tags_are_hidden():
    tags = [("Thai", "Soup", "Easy")] * 10 + [("Cake", "Party", "Easy")] * 9 + [("Easy",)] * 81
    task = tag_task([Recipe("Dish", ("rice",), tags=listed) for listed in tags])
    assert (task.queries, task.relevant) == (["soup thai"], [frozenset(range(10))])
    assert not any(recipe.tags for recipe in task.recipes)


def test_no_held_out_title_is_trained_on_from_any_source(tmp_path):
    path = tmp_path / "recipes.jsonl"
    path.write_text(
        "".join(json.dumps({"name": f"Dish {n}", "ingredients": ["rice"]}) + "\n" for n in range(50))
    )
    split = hold_out(path)
    assert len(split.test) == len(split.validation) == 10 and not set(split.test) & set(split.validation)
    elsewhere = [Recipe(recipe.name.upper() + "!", ("beans",)) for recipe in split.test + split.validation]
    assert split.training(elsewhere) == elsewhere[10:]
    assert split.training(elsewhere, keep_validation=False) == []


def test_mpr_uses_exclusions_and_ignores_the_order_of_options(tmp_path):
    options = {"a": "Pasta with mushrooms", "b": "Spaghetti with tomatoes", "c": "Apple pie"}
    items = [{"query": "I'd like pasta but I hate mushrooms", "options": options, "answer": "b"}]
    items += [{"query": "soup", "options": dict.fromkeys(ids, "Soup") | {"z": "Jam"}} for ids in ("x", "y")]
    (tmp_path / "mpr.json").write_text(json.dumps(items))
    assert [choose(item) for item in read_items(tmp_path / "mpr.json")] == ["b", "x", "y"]


def test_a_case_judges_exclusions_and_unknown_times():
    timed = next(
        c for c in read_cases(PATTERNS.with_name("queries-dev.jsonl")) if "skip the garlic" in c.query
    )
    potatoes = Recipe("Roast Potatoes", ("1 kg potatoes",), minutes=45)
    assert timed.fits(potatoes)
    assert timed.breaks(Recipe("Roast Potatoes", ("1 kg potatoes",)))
    assert timed.breaks(Recipe("Roast Potatoes", ("1 kg potatoes", "2 cloves Garlic"), minutes=45))


def test_relevance_on_held_out_recipes(real_data):
    recipes = hold_out(real_data / "epicurious.jsonl.gz").test
    for task, floor in ((tag_task(recipes), 0.30), (title_task(recipes).sample(500), 0.62)):
        assert task.scores(product_rankings(task))[task.metric].mean() >= floor
