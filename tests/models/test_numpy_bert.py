import json
from pathlib import Path

import pytest
import torch
import transformers
from peft import LoraConfig, PeftModel, get_peft_model

from recipe_search.models.classifier import SETTINGS, SHIPPED, LineClassifier, Settings, load_base
from recipe_search.models.numpy_bert import runs_in_numpy

LINES = ["rice", "2 slices of bacon", "fern rice okapi bacon rice", "", "crème fraîche, or zorblax " * 9]


def in_torch(folder, base):
    model, tokenizer = load_base(base)
    merged = PeftModel.from_pretrained(model, str(folder)).merge_and_unload()
    return LineClassifier(merged, tokenizer, Settings(base))


@pytest.mark.parametrize("kind", ["bert", "distilbert", "roberta", "electra"])
def test_an_own_classifier_answers_as_it_does_in_torch(tiny_bert, tmp_path, kind):
    base = tiny_bert(["rice", "bacon", "okapi", "fern"])
    shape = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "initializer_range": 0.3}
    config = transformers.AutoConfig.for_model(kind, vocab_size=9, pad_token_id=0, **shape)
    transformers.AutoModel.from_config(config).save_pretrained(base)
    adapter = LoraConfig(task_type="SEQ_CLS", r=2, target_modules="all-linear", init_lora_weights=False)
    get_peft_model(load_base(base)[0], adapter).save_pretrained(tmp_path, save_embedding_layers=False)
    (tmp_path / SETTINGS).write_text(json.dumps({"base": base}))

    assert runs_in_numpy(Path(base)) == (kind != "electra")
    expected = in_torch(tmp_path, base).margins(LINES)
    assert len(set(expected)) == len(LINES)
    assert LineClassifier.load(tmp_path).margins(LINES) == pytest.approx(expected, abs=1e-4)


def test_the_shipped_classifier_answers_as_it_does_in_torch(base_model):
    expected = in_torch(SHIPPED, str(base_model)).margins(LINES)
    assert LineClassifier.load(SHIPPED).margins(LINES) == pytest.approx(expected, abs=1e-4)


def test_inputs_go_to_the_device_of_a_torch_model(tiny_bert):
    class Elsewhere(torch.nn.Module):
        device = torch.device("meta")

        def forward(self, **inputs):
            assert {tensor.device for tensor in inputs.values()} == {self.device}
            return transformers.modeling_outputs.SequenceClassifierOutput(logits=torch.tensor([[1.0, 3.0]]))

    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_bert(["rice"]))
    assert LineClassifier(Elsewhere(), tokenizer, Settings("none")).margins(["rice"]) == [2.0]
