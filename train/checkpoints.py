"""Telling the Trainer's whole checkpoints from one that a kill left half written."""

from pathlib import Path
from typing import Any

import torch

_WHOLE = "whole"


def mark_whole(args: Any, state: Any, record: str = "") -> None:
    """From a callback's `on_save`: mark the checkpoint, and keep the callback's own record in the mark."""
    if torch.distributed.is_initialized():
        torch.distributed.barrier()
    if args.should_save:
        partial = Path(args.output_dir) / f"checkpoint-{state.global_step}" / f"{_WHOLE}.partial"
        partial.write_text(record, encoding="utf-8")
        partial.replace(partial.with_suffix(""))


def last_checkpoint(folder: Path) -> Path | None:
    """The newest checkpoint that is marked as whole."""
    whole = (mark.parent for mark in folder.glob(f"checkpoint-*/{_WHOLE}"))
    return max(whole, key=lambda path: int(path.name.removeprefix("checkpoint-")), default=None)


def record_of(checkpoint: Path) -> str:
    """The record that `mark_whole` kept."""
    return (checkpoint / _WHOLE).read_text(encoding="utf-8")
