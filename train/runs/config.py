"""The settings that the four runs share."""

from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt

from train.settings import read_settings


class Settings(BaseModel):
    """docs/runs.md explains each setting. The defaults are the study's."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True, allow_inf_nan=False)

    seed: int = Field(0, ge=0, lt=2**31)

    min_tags: NonNegativeInt = 3
    recipes: int = Field(15_000, ge=10)
    anchor_tags: PositiveInt = 5
    short_anchors: bool = False
    title_anchors: bool = False
    hide_titles: float = Field(0.0, ge=0, le=1)
    hide_tags: float = Field(0.0, ge=0, le=1)
    pool: int = Field(32, ge=2)
    neighbours: PositiveInt = 8
    negatives: PositiveInt = 1

    base: str = Field("google-bert/bert-base-uncased", min_length=1)
    revision: str | None = None
    max_tokens: int = Field(128, ge=8)
    pooling: Literal["cls", "mean"] = "cls"
    lora_rank: NonNegativeInt = 0
    encoder_dropout: bool = True

    distance: Literal["euclidean", "cosine"] = "euclidean"
    margin: float = Field(1.0, gt=0)
    learning_rate: float = Field(2e-5, gt=0)
    schedule: Literal["constant", "linear"] = "constant"
    warmup: float = Field(0.0, ge=0, lt=1)
    weight_decay: float = Field(0.01, ge=0)
    batch_size: PositiveInt = 8
    batch_of: Literal["triplets", "pools"] = "triplets"
    epochs: PositiveInt = 3
    max_steps: PositiveInt | None = None
    checkpoint_steps: PositiveInt = 200
    bfloat16: bool = False

    def pinned_to(self, folder: Path) -> "Settings":
        """These settings with the base named for good: by its full path, or by the Hub commit in `folder`."""
        if Path(self.base).expanduser().is_dir():
            return self.model_copy(update={"base": str(folder), "revision": None})
        return self.model_copy(update={"revision": folder.name})


def load_settings(name: str, **changes: Any) -> Settings:
    """Read a preset by name, or a TOML file by path. Changes that are None change nothing."""
    changes = {setting: value for setting, value in changes.items() if value is not None}

    def build(table: dict[str, Any]) -> Settings:
        if changes.get("base", table.get("base")) != table.get("base"):
            table.pop("revision", None)
        return Settings(**table | changes)

    return read_settings(name, "runs", build)
