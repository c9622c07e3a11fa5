"""What turns recipes and queries into vectors, and finding one by name."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

from recipe_search.models.static import MARKER, StaticEncoder, Vectors
from recipe_search.paths import ASSETS
from recipe_search.recipe import Recipe

FAST = "fast"


class Encoder(Protocol):
    """Both methods return unit vectors, one a row."""

    name: str
    """What `load_encoder` takes to load it again."""
    recipes_per_second: float
    """Roughly, on two cores: for telling a user what encoding a collection will cost."""

    @property
    def fingerprint(self) -> str:
        """Changes whenever the weights do, which tells a collection that its vectors are stale."""

    def encode_recipes(self, recipes: Sequence[Recipe]) -> Vectors: ...

    def encode_queries(self, queries: Sequence[str]) -> Vectors: ...


@cache
def fast_encoder() -> StaticEncoder:
    """The shipped static encoder."""
    return StaticEncoder(FAST, ASSETS / "models" / FAST)


def load_encoder(name: str) -> Encoder:
    """The encoder called "fast", a run such as "run4", or any sentence-transformers name or folder."""
    if name == FAST:
        return fast_encoder()
    folder = Path(name).expanduser()
    if (folder / MARKER).is_file():
        return StaticEncoder(str(folder.resolve()), folder)
    from recipe_search.models.transformer import load_transformer

    return load_transformer(name)
