import torch
from transformers import TrainingArguments

from train.devices import use_one_device


def test_several_gpus_without_torchrun_do_not_multiply_the_batch(monkeypatch, tmp_path):
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 4)
    arguments = TrainingArguments(tmp_path, per_device_train_batch_size=8)
    assert arguments.train_batch_size == 32
    assert (use_one_device(arguments).train_batch_size, arguments.n_gpu) == (8, 1)
