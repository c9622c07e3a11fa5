import json
import subprocess
import sys
from dataclasses import replace

import pytest
from transformers import BertConfig, BertModel, BertTokenizer

from recipe_search.errors import RecipeSearchError
from recipe_search.food.lines.read import read_line
from recipe_search.kitchen import classify as verdict
from recipe_search.models.classifier import SHIPPED, WINDOW, LineClassifier, Settings, load_classifier, pieces
from recipe_search.recipe import Recipe
from recipe_search.text.words import keys
from train.classifier.command import classifier as train
from train.classifier.data import held_out_words, training_lines
from train.classifier.publishers import Labelled, read_half
from train.evaluate.vegetarian import vegetarian as evaluate

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "rice", "bacon", "okapi", "fern"]
TOKENIZER = BertTokenizer(vocab={word: number for number, word in enumerate(WORDS)})


class Opinionated(LineClassifier):
    """Sure that okapi is meat and that everything else is not."""

    def __init__(self, **settings):
        sure = Settings("none", clear_above=0.9, condemn_below=0.1)
        super().__init__(self, TOKENIZER, replace(sure, **settings))

    def _run(self, texts):
        return [-5.0 if "okapi" in text else 5.0 for text in texts]


@pytest.mark.parametrize(
    ("text", "settings", "expected"),
    [
        ("200 g ferns", {}, "vegetarian"),
        ("200 g okapi", {}, "not_vegetarian"),
        ("200 g ferns", {"clear_above": 0.999}, "depends"),
        ("200 g zorblax", {}, "depends"),
        ("200 g zorblax", {"words": ["zorblax"]}, "vegetarian"),
        ("200 g bacon", {}, "not_vegetarian"),
        ("1 litre stock", {}, "depends"),
    ],
)
def test_it_decides_only_unknown_lines_of_words_it_has_seen_and_only_when_sure(
    monkeypatch, text, settings, expected
):
    monkeypatch.setattr(verdict, "load_classifier", lambda: Opinionated(**settings))
    assert verdict.classify(Recipe("Supper", ("rice", text))).verdict == expected


def test_the_end_of_a_long_line_is_scored():
    assert pieces("2 cups of Rice") == ["rice"]
    assert Opinionated().recipe_probability(["rice", "rice " * 3 * WINDOW + "okapi"]) < 0.01


def test_training_lines_are_cleaned_and_hold_no_held_out_word():
    hidden = next(word for word, vegetarian in held_out_words(0).items() if not vegetarian)
    recipes = [
        Labelled(
            Recipe("A", ("2 cups zorblax", "1 cup wobbly chicken stock", "1 cup plain old stock")), True
        ),
        Labelled(Recipe("B", ("3 big fat sausages", "1 cup glorp", f"1 big {hidden}")), False),
    ]
    labels = {example.text: example.vegetarian for example in training_lines(recipes, 10, 0)[0]}
    assert (labels["zorblax"], labels["big fat sausages"]) == (True, False)
    assert labels.keys().isdisjoint({"wobbly chicken stock", "plain old stock", "glorp"})
    assert not any(keys(hidden)[0] in keys(text) for text in labels)


def test_a_model_is_trained_served_and_measured(tmp_path, home):
    base, data, config = tmp_path / "base", tmp_path / "recipes.jsonl", tmp_path / "tiny.toml"
    shape = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    BertModel(BertConfig(vocab_size=len(WORDS), **shape)).save_pretrained(base)
    TOKENIZER.save_pretrained(base)
    rows = (
        {"title": f"Dish {n}", "ingredients": ["rice", "bacon"][: 1 + n % 2], "vegetarian": not n % 2}
        for n in range(80)
    )
    data.write_text("\n".join(map(json.dumps, rows)))
    config.write_text(
        f"base = '{base}'\nseed = 0\nlines_per_label = 5\nepochs = 0.05\nbatch_size = 64\n"
        "learning_rate = 1e-2\nlora_rank = 2\nmeat_cleared = 0.01\nplain_condemned = 0.01\n"
    )
    halves = [{item.recipe.name for item in read_half(data, held_out=half)} for half in (False, True)]
    assert all(halves) and halves[0].isdisjoint(halves[1])

    train([data], config=config)
    assert load_classifier().settings.base == str(base)
    assert 0 < verdict.classify("2 eggs\n1 onion").probability < 1

    folder, cases = home / "models" / "classifier", tmp_path / "cases.jsonl"
    cases.write_text('{"text": "2 eggs\\n100 g bacon", "verdict": "not_vegetarian"}')
    evaluate([data], [cases], folder, out=tmp_path / "report.json")
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["cases"]["cases.jsonl"]["right"]["both"] == 1
    assert "not_vegetarian" not in report["publishers"]["recipes.jsonl"]["all"]["both"]["vegetarian"]
    assert report["held_out_entries"]["names"]["unrecognised"] > 100
    assert all(read_line(word).recognised for word in held_out_words(0))

    (folder / "adapter_model.safetensors").write_bytes(b"damaged")
    with pytest.raises(RecipeSearchError, match="damaged"):
        LineClassifier.load(folder)
    for file in base.iterdir():
        file.unlink()
    with pytest.raises(RecipeSearchError, match="cannot be loaded"):
        LineClassifier.load(folder)


def test_the_shipped_model_tells_meat_from_plants(base_model):
    model = LineClassifier.load(SHIPPED)
    assert model.recipe_probability(["2 onions", "300 g chicken thighs"]) < 0.1
    assert model.recipe_probability(["2 onions", "300 g red lentils"]) > 0.9
    assert model.decide(read_line("200 g zorblax")) == "depends"


@pytest.mark.parametrize("separator", [", ", " ", " and ", "\n"])
@pytest.mark.parametrize("place", [0, 5, 10])
def test_one_meat_among_many_plants_pulls_the_probability_down(base_model, separator, place):
    foods = ["rice", "onion", "garlic", "carrots", "celery", "thyme", "peas", "leeks", "salt", "flour"]
    assert load_classifier().recipe_probability(separator.join(foods).splitlines()) > 0.8
    foods.insert(place, "bacon")
    assert load_classifier().recipe_probability(separator.join(foods).splitlines()) < 0.2


def test_the_shipped_model_answers_without_torch(base_model):
    program = (
        "import sys; from recipe_search.models.classifier import load_classifier;"
        "print(load_classifier().recipe_probability(['ham']) < 0.5, {'torch'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True set()\n"
