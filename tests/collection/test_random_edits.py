"""Random edits, with kills between and during them, against a plain dictionary and a fresh build."""

import os
import random
import signal
import sys
from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from recipe_search import Collection
from recipe_search.collection import editing, manage
from recipe_search.collection.folder import Folder
from recipe_search.index.postings import Postings

SEARCHES = [
    ("lentil soup", {}),
    ("chiken curry without nuts", {}),
    ("quick pasta", {"diets": ["vegan"], "max_minutes": 40}),
    ("I have eggs, onions and rice", {}),
    ("cake", {"exclude": ["milk"], "min_rating": 3, "min_votes": 2}),
    ("", {"diets": ["vegetarian", "gluten-free"]}),
]


def random_edit(chance, model, pool, ids):
    """A method's name, its argument, and what the recipes should then be."""
    kind, size = chance.choice(["add", "update", "delete"]), chance.choice([1, 1, 1, 3, 12])
    chosen = chance.sample(sorted(model), min(size, len(model) - 1))
    if kind == "delete":
        return kind, chosen, {id: recipe for id, recipe in model.items() if id not in chosen}
    if kind == "add":
        chosen = [f"r{next(ids)}" for _ in range(size)]
    elif chance.random() < 0.5:
        chosen.append(f"r{chance.randrange(next(ids))}")  # Perhaps one that was deleted.
    recipes = {
        id: replace(chance.choice(pool), id=id, rating=chance.uniform(1, 5), votes=chance.randrange(9))
        for id in chosen
    }
    return kind, list(recipes.values()), model | recipes


def edit_until_killed(kind, argument, after, steps):
    """Edit in a child process, which is killed so many calls into the system after the one named."""
    if child := os.fork():
        return os.waitpid(child, 0)[1]

    def count_down(frame, event, function):
        nonlocal after, steps
        if event == "c_call" and getattr(function, "__module__", "") in ("posix", "io", "_io"):
            if not after and (steps := steps - 1) < 0:
                os.kill(os.getpid(), signal.SIGKILL)
            after = after if function.__name__ != after else ""

    try:
        collection = Collection.open("edited")
        sys.setprofile(count_down)
        getattr(collection, kind)(argument)
        os._exit(0)
    finally:
        os._exit(1)


def assert_same(edited, fresh):
    assert edited.recipes() == fresh.recipes() == list(manage.stored_recipes("edited"))
    assert edited.positions().tolist() == fresh.positions().tolist()
    ours, theirs = edited._stored.table(), fresh._stored.table()
    for name, rows in theirs.items():
        if isinstance(rows, Postings):
            assert ours[name].sizes() == rows.sizes()
            for label in rows.labels:
                assert all(map(np.array_equal, ours[name].column(label), rows.column(label))), label
        else:
            np.testing.assert_array_equal(ours[name], rows)
    for query, options in SEARCHES:
        found, expected = (collection.search(query, 20, **options) for collection in (edited, fresh))
        assert [(h.recipe, h.doubts) for h in found.hits] == [(h.recipe, h.doubts) for h in expected.hits]
        assert [h.score for h in found.hits] == pytest.approx([h.score for h in expected.hits], abs=1e-4)
        assert found.notes == expected.notes


@pytest.mark.skipif(not hasattr(os, "fork"), reason="kills a forked process")
@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("seed", range(3))
def test_random_edits_with_kills_end_equal_to_a_fresh_build(starter, monkeypatch, seed):
    monkeypatch.setattr(editing, "SMALL_EDIT", 12)
    monkeypatch.setattr(editing, "FOLDED_SHARE", 0.4)
    chance, ids = random.Random(seed), count()
    pool = chance.sample(starter.recipes(), 90)
    model = {recipe.id: recipe for recipe in (replace(r, id=f"r{next(ids)}") for r in pool[:60])}
    running, outcomes = Collection.build(model.values(), "edited"), set()
    for step in range(1, 41):
        kind, argument, after = random_edit(chance, model, pool, ids)
        if chance.random() < 0.5:
            getattr(running, kind)(argument)
        else:
            stage, span = chance.choice([("", 200), ("fsync", 20), ("rename", 60)])
            status = edit_until_killed(kind, argument, stage, chance.randrange(span))
            assert status in (0, signal.SIGKILL)
            running = running.latest()
            landed = running.recipes() == list(after.values())
            assert landed or status
            outcomes.add((bool(status), landed))
            after = after if landed else model
        model = after
        assert running.recipes() == list(model.values())
        if step % 10 == 0:
            fresh = Collection.build(model.values(), "fresh", replace=True)
            assert_same(running, fresh)
            assert_same(Collection.open("edited"), fresh)
    assert {(True, False), (True, True)} <= outcomes, "some kills should fall on each side of the commit"
    running.delete(next(iter(model)))
    assert sorted(path.name[:7] for path in Folder("edited").path.iterdir()) == ["current", "generat"]
