"""A study's TOML file: the protocol, and a grid of configurations."""

import itertools
import operator
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PositiveInt

from train.settings import read_settings

Metric = Literal["accuracy", "balanced_accuracy", "log_loss"]
Rule = Literal["patience", "standard_error"]


def _auto_is_none(value: object) -> object:
    return None if value == "auto" else value


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, allow_inf_nan=False)


class Settings(_Table):
    """One configuration: everything that decides a fit, except its rows and its seed."""

    model: str = Field(min_length=1)
    layers: PositiveInt | None = None
    max_tokens: Annotated[int | None, BeforeValidator(_auto_is_none)] = Field(None, ge=8)
    ingredients_first: bool = False
    batch_size: PositiveInt = 64
    learning_rate: float = Field(1e-5, gt=0)
    weight_decay: float = Field(0.001, ge=0)
    schedule: Literal["constant", "linear"] = "constant"
    warmup: float = Field(0.0, ge=0, lt=1)
    class_weights: bool = False
    train_rows: int | None = Field(None, ge=2)
    max_epochs: PositiveInt = 20
    stop_on: Metric = "accuracy"
    patience: PositiveInt = 2
    bfloat16: bool = Field(False, exclude_if=operator.not_)
    """Mixed precision. Left out when off, so that the names of finished fits do not depend on it."""

    @property
    def architecture(self) -> str:
        name = Path(self.model).name
        return name if self.layers is None else f"{name} cut to {self.layers} layer{'s' * (self.layers > 1)}"


class Study(_Table):
    """How the data is split and the configurations are compared."""

    grid: tuple[Settings, ...]
    folds: int = Field(5, ge=2)
    held_out_one_in: int = Field(5, ge=2)
    seed: int = Field(0, ge=0, lt=2**31)
    seeds: PositiveInt = 5
    rank_by: Literal["accuracy", "balanced_accuracy"] = "balanced_accuracy"
    stop_rule: Rule = "patience"


def load_study(name: str) -> Study:
    """Read a preset by name, or a TOML file by path."""

    def build(table: dict[str, Any]) -> Study:
        grid = _expand(table.pop("defaults", {}), table.pop("grid", [{}]))
        return Study(grid=grid, **table)

    return read_settings(name, "study", build)


def _expand(defaults: Any, blocks: Any) -> tuple[Settings, ...]:
    """Every combination of each block's lists, in order and without repeats."""
    if not isinstance(blocks, list) or not all(isinstance(table, dict) for table in [defaults, *blocks]):
        raise ValueError("Expected a [defaults] table and [[grid]] tables")
    grid: list[Settings] = []
    for block in blocks:
        choices = {key: v if isinstance(v, list) else [v] for key, v in (defaults | block).items()}
        grid += (Settings(**dict(zip(choices, v, strict=True))) for v in itertools.product(*choices.values()))
    if not grid:
        raise ValueError("The grid holds no configuration")
    return tuple(dict.fromkeys(grid))
