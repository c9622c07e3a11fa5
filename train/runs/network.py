"""Building a run's model, and saving it in the layout of sentence-transformers."""

import json
from pathlib import Path

import torch
from peft import LoraConfig
from safetensors.torch import load_file, save_file
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Dense, Dropout, Pooling, Transformer

from recipe_search.models.hub import loading, model_folder
from recipe_search.models.runs import Design
from train.runs.config import Settings

_EXTRA_DROPOUT = 0.1
_TWO_CORES_MULTIPLY_A_SECOND = 60e9


def build(design: Design, settings: Settings) -> SentenceTransformer:
    folder = model_folder(settings.base, settings.revision)
    # On a CPU, torch's fused attention is slow to train in bfloat16.
    attention = "eager" if settings.bfloat16 and not torch.accelerator.is_available() else None
    options = {"dtype": "float32", "attn_implementation": attention}
    with loading(settings.base):
        encoder = Transformer(str(folder), max_seq_length=settings.max_tokens, model_kwargs=options)
    if not settings.encoder_dropout:
        for module in encoder.modules():
            if isinstance(module, torch.nn.Dropout):
                module.p = 0.0
    torch.manual_seed(settings.seed)
    if rank := settings.lora_rank:
        layers = [name for name, module in encoder.model.named_modules() if _is_in_a_block(name, module)]
        encoder.model.add_adapter(LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=layers))
    size = encoder.get_embedding_dimension()
    modules = [encoder, Pooling(size, settings.pooling)]
    if design.extra_layer:
        # Starting from the identity, run 3 begins where run 2 does.
        same, zero = torch.eye(size), torch.zeros(size)
        linear = Dense(size, size, activation_function=None, init_weight=same, init_bias=zero)
        modules += [Dropout(_EXTRA_DROPOUT), linear]
    return SentenceTransformer(modules=modules, local_files_only=True)


def save(model: SentenceTransformer, settings: Settings, folder: Path) -> None:
    """An adapter is saved at half precision, and names its base as the user did and not by a cached path."""
    model.save_pretrained(str(folder), create_model_card=False)
    if settings.lora_rank:
        weights, config = folder / "adapter_model.safetensors", folder / "adapter_config.json"
        halved = {name: tensor.half() for name, tensor in load_file(weights).items()}
        save_file(halved, weights, metadata={"format": "pt"})
        adapter = json.loads(config.read_text(encoding="utf-8"))
        adapter |= {"base_model_name_or_path": settings.base, "revision": settings.revision}
        adapter["target_modules"].sort()
        config.write_text(json.dumps(adapter, indent=1) + "\n", encoding="utf-8")


def recipes_per_second(model: SentenceTransformer) -> float:
    """A rough figure for two cores, from the arithmetic that a full-length text takes."""
    blocks = sum(
        module.weight.numel() for name, module in model.named_modules() if _is_in_a_block(name, module)
    )
    return round(_TWO_CORES_MULTIPLY_A_SECOND / (max(blocks, 1) * model.max_seq_length), 1)


def _is_in_a_block(name: str, module: torch.nn.Module) -> bool:
    return isinstance(module, torch.nn.Linear) and "pooler" not in name
