import json

import pytest

from recipe_search import Recipe, RecipeSearchError
from recipe_search.food.facets import facets as listed
from recipe_search.models.facets import FacetModel
from train.evaluate.facets import facets as evaluate
from train.facets.command import facets as train
from train.facets.labels import cuisines_in_title, labels
from train.publish import publishing


def write_recipes(path, tagged=True):
    dishes = [("sugar", "Dessert"), ("beef", "main-dish")] * 150
    rows = (
        {"title": f"Dish {n}", "ingredients": [food], "tags": [tag] * tagged}
        for n, (food, tag) in enumerate(dishes)
    )
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def test_a_model_is_trained_without_the_held_out_titles_and_measured(tmp_path, capsys):
    data, out = write_recipes(tmp_path / "recipes.jsonl"), tmp_path / "model"
    train([data], out, [data])
    assert json.loads((out / "facets.json").read_text())["training"]["recipes"] == 240
    model = FacetModel(out)
    sweet, savoury = model.predict([Recipe("New", (food,)) for food in ("sugar", "beef")])
    assert sweet[model.names.index("dessert")] > savoury[model.names.index("dessert")]
    evaluate(data, out)
    assert "course      1.00" in capsys.readouterr().out


def test_untagged_recipes_are_refused(tmp_path):
    with pytest.raises(RecipeSearchError, match="nothing to learn"):
        train([write_recipes(tmp_path / "recipes.jsonl", tagged=False)], tmp_path / "model")


def test_a_tag_that_a_source_never_uses_is_no_evidence():
    _, weights = labels([Recipe("Flan", (), tags=("dessert",)), Recipe("Stew", (), tags=("main",))])
    weight = dict(zip(listed(), weights[1], strict=True))
    assert (weight["dessert"], weight["summer"]) == (1, 0)


def test_a_title_names_a_cuisine_unless_the_word_is_part_of_a_food():
    assert cuisines_in_title("Thai Noodles") == {"thai", "asian"}
    assert cuisines_in_title("Baked French Fries") == set()


def test_a_failed_training_leaves_the_old_model_whole(tmp_path):
    old = {"weights": "old", "marker": "old", "README.md": "card"}
    for name, text in old.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(KeyboardInterrupt), publishing(tmp_path, "marker") as draft:
        (draft / "weights").write_text("new")
        raise KeyboardInterrupt
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == old
