from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from recipe_search.collection.collection import starter_recipes
from recipe_search.errors import RecipeSearchError
from recipe_search.food.tags import tag_key
from recipe_search.models.hub import BASE, BASE_REVISION
from recipe_search.recipe import UNTITLED, Recipe
from train.runs.config import load_settings
from train.runs.corpus import choose, course, split
from train.runs.mining import mine


@pytest.fixture(scope="module")
def recipes():
    return [replace(recipe, id=str(place)) for place, recipe in enumerate(starter_recipes()[::2])]


def flat(pools):
    return [triplet for pool in pools for triplet in pool]


def ids(pools):
    return {recipe.id for triplet in flat(pools) for recipe in (triplet.positive, triplet.negative)}


def test_the_paper_preset_is_the_study():
    paper = load_settings("paper")
    assert (paper.base, paper.max_tokens, paper.pooling) == ("google-bert/bert-base-uncased", 128, "cls")
    assert (paper.distance, paper.margin, paper.learning_rate, paper.weight_decay) == (
        "euclidean",
        1,
        2e-5,
        0.01,
    )
    assert (paper.recipes, paper.batch_size, paper.epochs, paper.lora_rank) == (15_000, 8, 3, 0)


def test_the_pin_belongs_to_the_presets_own_base():
    assert (load_settings("cpu").base, load_settings("cpu").revision) == (BASE, BASE_REVISION)
    assert load_settings("cpu", base="someone/else").revision is None


@pytest.mark.parametrize(
    ("text", "cause"), [("margin = -1", "margin"), ("marjin = 1", "marjin"), ("[", "preset")]
)
def test_bad_settings_are_named(tmp_path, text, cause):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(RecipeSearchError, match=f"mine.toml.*{cause}"):
        load_settings(str(tmp_path / "mine.toml"))


def test_the_filter_wants_ingredients_and_three_tags(recipes):
    unusable = [Recipe("Air", (), tags=("a", "b", "c")), Recipe("Plain", ("ice",), tags=("a", "b"))]
    chosen = choose([*unusable, *recipes], load_settings("paper"), np.random.default_rng(0))
    assert set(chosen) == {recipe for recipe in recipes if len(recipe.tags) >= 3}


def test_the_split_is_a_fifth_of_each_course(recipes):
    _, validation = split(recipes, np.random.default_rng(0))
    held = Counter(map(course, validation))
    assert len(held) > 4
    assert all(abs(held[name] - count / 5) < 1 for name, count in Counter(map(course, recipes)).items())


def test_no_recipe_or_copy_of_one_is_on_both_sides(recipes):
    same_title = [replace(r, name=r.name.upper(), ingredients=(*r.ingredients, "ice")) for r in recipes]
    same_list = [replace(r, name=f"Our {r.name}") for r in recipes]
    mined = mine([*recipes, *same_title, *same_list], load_settings("cpu"))
    assert ids(mined.train).isdisjoint(ids(mined.validation))


def test_the_seed_decides_the_triplets(recipes):
    assert mine(recipes, load_settings("cpu")) == mine(recipes, load_settings("cpu"))
    assert mine(recipes, load_settings("cpu")) != mine(recipes, load_settings("cpu", seed=1))


def test_well_rated_recipes_are_preferred_and_poor_ones_are_only_negatives(recipes):
    rated = [replace(recipe, rating=(4.8, None, 2.0)[place % 3]) for place, recipe in enumerate(recipes)]
    triplets = flat(mine(rated, load_settings("paper", recipes=90)).train)
    positives = Counter(triplet.positive.rating for triplet in triplets)
    assert positives[4.8] > 1.5 * positives[None] > 0 == positives[2.0]
    assert any(triplet.negative.rating == 2.0 for triplet in triplets)


def test_the_studys_negatives_share_at_most_two_anchor_tags_and_are_hard(recipes):
    tagged = [replace(r, tags=tuple(tag_key(tag).replace(" ", "") for tag in r.tags)) for r in recipes]
    triplets = flat(mine(tagged, load_settings("paper")).train)
    for triplet in triplets:
        asked = set(triplet.anchor.split())
        assert len(asked) <= 5
        assert asked <= set(triplet.positive.tags)
        assert len(asked & set(triplet.negative.tags)) <= 2

    def overlap(others):
        return sum(
            len(set(t.positive.tags) & set(other.tags)) for t, other in zip(triplets, others, strict=False)
        )

    assert overlap(t.negative for t in triplets) > 1.5 * overlap(tagged)


def test_a_near_duplicate_is_never_a_negative(recipes):
    twins = [
        replace(r, name=f"Twin {r.id}", ingredients=(*r.ingredients, "For the top:"), tags=tuple("xyz"))
        for r in recipes
    ]
    assert all(
        t.positive.id != t.negative.id for t in flat(mine([*recipes, *twins], load_settings("cpu")).train)
    )


def test_titles_and_tags_are_hidden_on_both_sides_of_most_triplets(recipes):
    triplets = flat(mine(recipes, load_settings("cpu", pool=4)).train)
    assert all((t.positive.name == UNTITLED) == (t.negative.name == UNTITLED) for t in triplets)
    assert 0.5 < np.mean([t.positive.name == UNTITLED for t in triplets]) < 1
    assert 0.5 < np.mean([not t.positive.tags and not t.negative.tags for t in triplets]) < 1


def test_untagged_recipes_can_train_on_titles(recipes):
    untagged = [replace(recipe, tags=()) for recipe in recipes]
    with pytest.raises(RecipeSearchError, match="--min-tags 0"):
        mine(untagged, load_settings("cpu"))
    with pytest.raises(RecipeSearchError, match="title_anchors"):
        mine(untagged, load_settings("paper", min_tags=0))
    assert {t.anchor for t in flat(mine(untagged, load_settings("cpu", min_tags=0)).train)} <= {
        r.name for r in recipes
    }
