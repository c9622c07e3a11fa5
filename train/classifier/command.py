"""`python -m train classifier`: train the model that scores ingredient lines."""

import json
import random
import time
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from recipe_search.models.classifier import SETTINGS, LineClassifier, Settings, trained_folder
from train.classifier.data import held_out_words, training_lines
from train.classifier.publishers import read_half
from train.publish import publishing
from train.settings import PRESETS, read_settings

_CONFIG = PRESETS / "classifier.toml"
_CALIBRATION_RECIPES = 400


def classifier(
    paths: Annotated[list[Path], typer.Argument(help="Recipe files. Only the development half is read.")],
    out: Annotated[
        Path | None, typer.Option(help="By default the data folder, where the app finds it.")
    ] = None,
    config: Annotated[Path, typer.Option(help="The settings, as TOML.")] = _CONFIG,
) -> None:
    """Fine-tune the classifier that decides ingredient lines which the lexicon does not know."""
    from train.classifier.fit import Config, calibrate, fine_tune, new_words, save_adapter

    chosen = read_settings(config, "classifier", lambda table: Config(**table))
    recipes = [item for path in paths for item in read_half(path, held_out=False)]
    random.Random(chosen.seed).shuffle(recipes)
    calibrating = [item for item in recipes if item.vegetarian is not None][
        : min(_CALIBRATION_RECIPES, len(recipes) // 5)
    ]
    kept_apart = set(map(id, calibrating))
    examples, tally = training_lines(
        [r for r in recipes if id(r) not in kept_apart], chosen.lines_per_label, chosen.seed
    )
    print(dict(tally), flush=True)

    folder = out or trained_folder()
    with publishing(folder, SETTINGS) as draft:
        started = time.process_time()
        model, tokenizer = fine_tune(examples, chosen)
        seconds = round(time.process_time() - started)
        save_adapter(model, draft)
        served = LineClassifier(
            model.merge_and_unload(), tokenizer, Settings(chosen.base, words=new_words(examples, tokenizer))
        )
        settings = calibrate(served, held_out_words(1), calibrating, chosen)
        record = {
            "config": asdict(chosen),
            "sources": [path.name for path in paths],
            "lines": tally,
            "cpu_seconds": seconds,
            "held_out": held_out_words(0),
        }
        (draft / "training.json").write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
        (draft / SETTINGS).write_text(json.dumps(asdict(settings), indent=1) + "\n", encoding="utf-8")
    print(f"Saved the classifier in {folder}.")
