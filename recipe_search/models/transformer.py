"""Transformer encoders: the trained runs, and any sentence-transformers model. Torch loads on first use."""

import json
import threading
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import xxhash
from cachetools import LRUCache, cached

from recipe_search.models.hub import loading, model_folder, reading, sentence_model_folder
from recipe_search.models.recipe_text import Form, query_text, recipe_text
from recipe_search.models.runs import MARKER, Run, run_folder
from recipe_search.models.static import Vectors
from recipe_search.recipe import Recipe

_BATCH = 16
_MINILM_RECIPES_PER_SECOND = 50.0
_KEPT_LOADED = 16


def load_transformer(name: str) -> "TransformerEncoder":
    """A run by name or folder, or any sentence-transformers name or folder. A process loads each once."""
    folder = run_folder(name)
    if folder is None and Path(name).expanduser().is_dir():
        folder = Path(name).expanduser().resolve()
        name = str(folder)
    return _encoder(name, folder, folder.stat().st_mtime if folder and folder.exists() else 0)


@cached(LRUCache(_KEPT_LOADED), lock=threading.Lock())
def _encoder(name: str, folder: Path | None, modified: float) -> "TransformerEncoder":
    """`modified` makes a folder that was trained again load again."""
    if folder and (run_folder(name) or (folder / MARKER).exists()):
        return RunEncoder(name, folder)
    return TransformerEncoder(name)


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
        folder = self._source()
        with reading(self.name):
            return self._digest(folder, self._max_tokens, *_unusual_settings(folder))

    def recipe_text(self, recipe: Recipe) -> str:
        return recipe_text(recipe, self.form)

    def query_text(self, query: str) -> str:
        return query_text(query, self.form)

    def encode_recipes(self, recipes: Sequence[Recipe]) -> Vectors:
        return self.encode_texts([self.recipe_text(recipe) for recipe in recipes])

    def encode_queries(self, queries: Sequence[str]) -> Vectors:
        return self.encode_texts([self.query_text(query) for query in queries], as_queries=True)

    def encode_texts(self, texts: Sequence[str], *, as_queries: bool = False) -> Vectors:
        """Unit vectors for texts that are already in this encoder's form, under the model's own prompts."""
        # The tokeniser refuses half of a surrogate pair, which a command line or JSON can deliver.
        whole = [text.encode(errors="replace").decode() for text in texts]
        with self._busy:
            model = self._loaded()
            vectors = (model.encode_query if as_queries else model.encode_document)(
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
        return sentence_model_folder(self.name)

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


def _unusual_settings(folder: Path) -> Iterator[str]:
    """What shapes a recipe's vector besides the weights.

    Mean pooling and no prompt give nothing, so that the fingerprints stored for such models stay valid.
    """
    for path in sorted(folder.glob("*Pooling/config.json")):
        pooling = json.loads(path.read_text(encoding="utf-8"))
        modes = [name for name, is_on in pooling.items() if name.startswith("pooling_mode_") and is_on]
        if (mode := pooling.get("pooling_mode", modes)) not in ("mean", ["pooling_mode_mean_tokens"]):
            yield repr(mode)
    for path in folder.glob("config_sentence_transformers.json"):
        prompts = json.loads(path.read_text(encoding="utf-8")).get("prompts") or {}
        yield from filter(None, map(prompts.get, ("document", "passage", "corpus")))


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
