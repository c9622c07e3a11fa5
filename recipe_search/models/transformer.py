"""Transformer encoders: the trained runs, and any sentence-transformers model. Torch loads on first use."""

import json
import threading
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import xxhash

from recipe_search.models.hub import loading, model_folder
from recipe_search.models.recipe_text import Form, query_text, recipe_text
from recipe_search.models.runs import MARKER, Run, run_folder
from recipe_search.models.static import Vectors
from recipe_search.recipe import Recipe

_BATCH = 16
_MINILM_RECIPES_PER_SECOND = 50.0

_encoders: dict[tuple[str, Path | None, float], "TransformerEncoder"] = {}


def load_transformer(name: str) -> "TransformerEncoder":
    """A run by name or folder, or any sentence-transformers name or folder. A process loads each once."""
    folder = run_folder(name)
    if folder is None and Path(name).expanduser().is_dir():
        folder = Path(name).expanduser().resolve()
        name = str(folder)
    identity = (name, folder, folder.stat().st_mtime if folder and folder.exists() else 0)
    if identity not in _encoders:
        is_run = folder and (run_folder(name) or (folder / MARKER).exists())
        encoder = RunEncoder(name, folder) if folder and is_run else TransformerEncoder(name)
        _encoders.setdefault(identity, encoder)
    return _encoders[identity]


class TransformerEncoder:
    """A sentence-transformers model as its publisher made it. Threads can share one."""

    def __init__(self, name: str, form: Form = "raw", max_tokens: int | None = None) -> None:
        self.name, self.form = name, form
        self.recipes_per_second = _MINILM_RECIPES_PER_SECOND
        self._max_tokens = max_tokens
        self._model: Any = None
        self._busy = threading.Lock()

    @cached_property
    def fingerprint(self) -> str:
        return self._digest(model_folder(self.name), self._max_tokens)

    def recipe_text(self, recipe: Recipe) -> str:
        return recipe_text(recipe, self.form)

    def query_text(self, query: str) -> str:
        return query_text(query, self.form)

    def encode_recipes(self, recipes: Sequence[Recipe]) -> Vectors:
        return self.encode_texts([self.recipe_text(recipe) for recipe in recipes])

    def encode_queries(self, queries: Sequence[str]) -> Vectors:
        return self.encode_texts([self.query_text(query) for query in queries])

    def encode_texts(self, texts: Sequence[str]) -> Vectors:
        """Unit vectors for texts that are already in this encoder's form."""
        # The tokeniser refuses half of a surrogate pair, which a command line or JSON can deliver.
        whole = [text.encode(errors="replace").decode() for text in texts]
        with self._busy:
            model = self._loaded()
            vectors = model.encode(
                whole, batch_size=_BATCH, normalize_embeddings=True, show_progress_bar=False
            )
            return np.asarray(vectors, dtype=np.float32).reshape(-1, model.get_embedding_dimension())

    def _loaded(self) -> Any:
        if self._model is None:
            source = self._source()
            with loading(self.name):
                self._model = self._load(source)
        return self._model

    def _source(self) -> Path:
        """The pretrained files. Finding them comes before the slow imports, so that a failure is prompt."""
        return model_folder(self.name)

    def _load(self, source: Path) -> Any:
        from sentence_transformers import SentenceTransformer

        model = SentenceTransformer(str(source), local_files_only=True, model_kwargs={"dtype": "float32"})
        if self._max_tokens:
            model.max_seq_length = self._max_tokens
        return model

    def _digest(self, folder: Path, *details: object) -> str:
        digest = xxhash.xxh3_64(repr((self.form, *details)).encode())
        for path in sorted([*folder.rglob("*.safetensors"), *folder.rglob("pytorch_model*.bin")]):
            with path.open("rb") as file:
                while block := file.read(1 << 22):
                    digest.update(block)
        return digest.hexdigest()


class RunEncoder(TransformerEncoder):
    """What `python -m train runs` writes: a whole model, or a LoRA adapter and the name of its base."""

    def __init__(self, name: str, folder: Path) -> None:
        self.run, self.folder = Run.read(folder), folder
        super().__init__(name, self.run.form, self.run.max_tokens)
        self.recipes_per_second = self.run.recipes_per_second
        self._is_adapter = (folder / "adapter_config.json").exists()

    @cached_property
    def fingerprint(self) -> str:
        return self._digest(self.folder, self.run.max_tokens, self.run.base, self.run.revision)

    def _source(self) -> Path:
        return model_folder(self.run.base, self.run.revision) if self._is_adapter else self.folder

    def _load(self, source: Path) -> Any:
        if not self._is_adapter:
            return super()._load(source)
        from peft import PeftModel
        from sentence_transformers import SentenceTransformer
        from sentence_transformers.sentence_transformer import modules

        encoder = modules.Transformer(
            str(source), max_seq_length=self.run.max_tokens, model_kwargs={"dtype": "float32"}
        )
        encoder.model = PeftModel.from_pretrained(encoder.model, str(self.folder)).merge_and_unload()
        _, *listed = json.loads((self.folder / "modules.json").read_text(encoding="utf-8"))
        kinds = {kind.__name__: kind for kind in (modules.Pooling, modules.Dropout, modules.Dense)}
        head = [kinds[part["type"].split(".")[-1]].load(str(self.folder / part["path"])) for part in listed]
        return SentenceTransformer(modules=[encoder, *head], local_files_only=True)
