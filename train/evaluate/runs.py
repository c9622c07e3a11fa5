"""`evaluate runs`: runs 1-4 beside their baselines, on recipes held out of training."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def runs(
    path: Annotated[Path, Argument(help="Tagged recipes: the file that training held its splits out of.")],
    run: Annotated[
        list[str] | None, Option(help="A run's name or folder; repeatable. The default is the shipped four.")
    ] = None,
    report: Annotated[Path, Option(help="Where to write the report.")] = Path("out/runs.json"),
    validation: Annotated[bool, Option("--validation", help="Use the validation split.")] = False,
    sample: Annotated[int | None, Option(min=2, help="Ask only this many queries of each kind.")] = None,
    other_seed: Annotated[
        list[Path] | None, Option(help="The --out folder of the same runs from another seed; repeatable.")
    ] = None,
    bfloat16: Annotated[
        bool, Option("--bfloat16", help="Encode at mixed precision: faster on a CPU that has it built in.")
    ] = False,
) -> None:
    """Report each run's losses, its retrieval scores with intervals, and which of the three claims hold."""
    from recipe_search.models.runs import DESIGNS
    from train.runs.report import load_runs, measure, write
    from train.runs.tables import as_text
    from train.split import hold_out

    encoders, split = load_runs(run or list(DESIGNS), other_seed or ()), hold_out(path)
    source = f"{'validation' if validation else 'test'} split of {path.name}"
    measured = measure(
        encoders, split.validation if validation else split.test, source, sample, bfloat16=bfloat16
    )
    write(measured, report)
    print(as_text(measured))
