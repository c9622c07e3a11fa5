import json
from dataclasses import replace

import pytest

from recipe_search.errors import RecipeSearchError
from recipe_search.ui.tabs.study import show
from train.sizes.command import study_sizes
from train.study.store import Fit

SIDES = ["rice", "salt", "leek"]


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture(scope="module")
def run(tmp_path_factory, tiny_bert):
    """Runs the command. The tag goes with tofu alone, so only the lexicon knows that beans are no meat."""
    root, model = tmp_path_factory.mktemp("sizes"), tiny_bert(["tofu", "beef", "beans", ",", *SIDES])
    mains = ["tofu", "beef", "beans"] * 40
    dishes = [(n, main, [main, SIDES[n // 3 % 3]]) for n, main in enumerate(mains)]
    tagged = [
        {"name": f"Dish {n}", "ingredients": lines, "tags": ["vegetarian" if main == "tofu" else "easy"]}
        for n, main, lines in dishes
    ]
    stated = [
        {"name": f"Curry {n}", "ingredients": lines, "vegetarian": main != "beef"}
        for n, main, lines in dishes
    ]
    (root / "sizes.toml").write_text(
        f"[defaults]\nmodel = '{model}'\nbatch_size = 4\nmax_epochs = 8\nclass_weights = true\n"
        "patience = 8\nstop_on = 'log_loss'\n[[grid]]\nlearning_rate = [5e-3, 1e-9]"
    )
    files = write(root / "tagged.jsonl", tagged), write(root / "stated.jsonl", stated)

    def run(out=root, **options):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("train.sizes.report.load_classifier", lambda: None)
            patch.setattr("train.stats.RESAMPLES", 999)
            study_sizes(*files, str(root / "sizes.toml"), out, **options)
        return out / "sizes.json"

    return run


def test_each_model_is_scored_against_the_tag_and_the_stated_diets(run):
    path = run()
    report = json.loads(path.read_text(encoding="utf-8"))
    (learnt, idle), verdict = report["models"], report["verdicts"][0]
    assert learnt["tag"]["balanced_accuracy"]["mean"] == 1 > idle["tag"]["balanced_accuracy"]["mean"]
    assert idle["tag"]["p_value"] < 0.05
    assert verdict["stated"]["balanced_accuracy"]["mean"] == 1 > verdict["tag"]["balanced_accuracy"]["mean"]
    assert learnt["stated"]["wrong_no"] > 0 == learnt["stated"]["wrong_yes"]
    assert (learnt["fits"], learnt["finished"], learnt["epochs_trained"]) == (1, True, 8)
    assert report["findings"][0].startswith("Size helps against the tag")
    assert "Does size help" in show(str(path))


def test_what_is_unfinished_is_reported_as_such(run, monkeypatch, tmp_path):
    with pytest.raises(RecipeSearchError, match="no finished epoch"):
        run(tmp_path, so_far=True)
    whole = Fit.load(next(run().with_name("fits").glob("*.npz")))
    begun = replace(whole, **{n: getattr(whole, n)[:1] for n in ("validation", "held_out", "train_loss")})
    answers = iter([begun, None])
    monkeypatch.setattr("train.study.runner.unfinished_fit", lambda _: next(answers))
    said = " ".join(json.loads(run(tmp_path, so_far=True).read_text(encoding="utf-8"))["findings"])
    assert "is unfinished: it is scored on 1 of its 8 epochs" in said and "No epoch has finished for" in said
