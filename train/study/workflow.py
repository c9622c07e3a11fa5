"""A whole study, from the estimate to the report."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from recipe_search.errors import RecipeSearchError
from train.study.config import Study
from train.study.data import Corpus
from train.study.fit import fit_and_save
from train.study.lengths import Lengths
from train.study.report import build_report
from train.study.results import Results
from train.study.runner import Runner, Trial, is_main_process


@dataclass(frozen=True)
class Outputs:
    fits: Path
    report: Path
    model: Path | None = None

    def prepare(self) -> None:
        """Find out now, not after hours of training, that something cannot be written."""
        if self.report.is_dir():
            raise RecipeSearchError(f"{self.report} is a folder. Give --report a file name.")
        for folder in filter(None, (self.fits, self.report.parent, self.model)):
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise RecipeSearchError(f"{folder}: {error.strerror}. Choose another folder.") from error


def conduct(study: Study, corpus: Corpus, outputs: Outputs, jobs: int, estimate_only: bool) -> None:
    """Cross-validate the grid, repeat the winner over seeds, and write the report."""
    runner = Runner(corpus, outputs.fits, jobs)
    outputs.prepare()
    lengths = {name: Lengths.measure(name, corpus) for name in dict.fromkeys(s.model for s in study.grid)}
    grid = list(dict.fromkeys(lengths[settings.model].complete(settings) for settings in study.grid))
    trials = [Trial(settings, fold, study.seed) for settings in grid for fold in range(study.folds)]
    _estimate(runner, trials, study.seeds - 1, jobs)
    if estimate_only:
        return

    fits = iter(runner.run(trials, report_progress))
    results = Results(
        study, corpus, {settings: [next(fits) for _ in range(study.folds)] for settings in grid}
    )
    repeats = [Trial(results.chosen, 0, study.seed + offset) for offset in range(study.seeds)]
    seeds = runner.run(
        repeats, lambda stage, done, total: report_progress(f"{stage}, another seed", done, total)
    )
    if is_main_process():
        report = build_report(results, seeds, list(lengths.values()))
        outputs.report.write_text(json.dumps(report, ensure_ascii=False) + "\n", encoding="utf-8")
        print(*report["findings"], sep="\n")
        _say(f"Wrote {outputs.report}. The app's Study tab opens it.")
    if outputs.model:
        fit_and_save(runner.task(repeats[0]), results.stop(results.chosen, seeds[0], 0).kept, outputs.model)
        _say(f"Saved the chosen model in {outputs.model}.")


def _estimate(runner: Runner, trials: Sequence[Trial], repeats: int, jobs: int) -> None:
    pending = runner.pending(trials)
    _say(f"{len(trials) - len(pending)} of {len(trials)} fits are finished already.")
    if not pending:
        return
    for settings in {(t.settings.architecture, t.settings.max_tokens): t.settings for t in pending}.values():
        speed = runner.speed(settings)
        _say(
            f"{settings.architecture}, {settings.max_tokens} tokens: trained {speed.steps} steps, "
            f"loss {speed.loss:.3f}, {speed.trained_a_second:.2f} recipes a second."
        )
    seconds = [runner.seconds(trial) for trial in pending]
    minutes = (sum(seconds) + repeats * max(seconds)) / jobs / 60
    _say(f"Estimate: {minutes:.1f} minutes for {len(pending) + repeats} fits, less where they stop early.")


def report_progress(stage: str, done: int, total: int | None) -> None:
    _say(f"[{done}/{total}] {stage}")


def _say(line: str) -> None:
    if is_main_process():
        print(line, file=sys.stderr, flush=True)
