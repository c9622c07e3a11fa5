"""The `study-sizes` command."""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from recipe_search.errors import RecipeSearchError


def study_sizes(
    recipes: Annotated[Path, Argument(help='Recipes to train on. The tag "vegetarian" is the label.')],
    stated: Annotated[Path, Option(help='JSON Lines whose records have "vegetarian": true or false.')],
    config: Annotated[str, Option(help="A TOML file, as for `study`.")] = "sizes",
    out: Annotated[Path, Option(help="The folder for finished fits and the report.")] = Path("out/study"),
    report: Annotated[Path | None, Option(help="Write the report here, not to OUT/sizes.json.")] = None,
    jobs: Annotated[int, Option(min=1, help="Fits at once, on one core each.")] = 1,
    so_far: Annotated[
        bool, Option("--so-far", help="Train nothing, and report the epochs that are finished.")
    ] = False,
) -> None:
    """Fit each model once, and say whether size helps and what it costs. Run it again to resume."""
    from train.sizes.report import build_report
    from train.sizes.stated import with_stated
    from train.study.config import load_study
    from train.study.data import Label, load_corpus
    from train.study.lengths import Lengths
    from train.study.runner import Runner, Trial, is_main_process
    from train.study.workflow import Outputs, report_progress

    study, outputs = load_study(config), Outputs(out / "fits", report or out / "sizes.json")
    tagged = load_corpus(recipes, None, Label(), study)
    corpus = with_stated(tagged, stated)
    outputs.prepare()
    grid = (s if s.max_tokens else Lengths.measure(s.model, tagged).complete(s) for s in study.grid)
    trials = [Trial(settings, 0, study.seed) for settings in dict.fromkeys(grid)]
    runner = Runner(corpus, outputs.fits, jobs)
    if not so_far:
        runner.run(trials, report_progress)
    fits = {trial.settings: runner.so_far(trial) for trial in trials}
    if not any(fits.values()):
        raise RecipeSearchError(f"{outputs.fits} holds no finished epoch of these fits. Leave out --so-far.")
    if is_main_process():
        found = build_report(study, corpus, len(tagged.held_out), stated.name, fits)
        outputs.report.write_text(json.dumps(found, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
        print(*found["findings"], sep="\n")
        print(f"Wrote {outputs.report}. The app's Study tab opens it.", file=sys.stderr)
