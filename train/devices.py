"""Which devices a `Trainer` uses."""

from typing import Any


def use_one_device(arguments: Any) -> Any:
    """The same training arguments, with this process kept to one GPU.

    Given several GPUs and no torchrun, the `Trainer` uses `DataParallel`. That multiplies the batch size,
    and cuts a static embedding's token ids apart from their offsets. No public setting turns it off.
    """
    arguments._n_gpu = min(arguments.n_gpu, 1)
    return arguments
