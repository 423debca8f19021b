"""Where a job trains."""

import torch

from cotext.api.errors import SetupError
from cotext.inference.cores import usable_cores
from cotext.settings import Settings


def choose_device(settings: Settings) -> str:
    """Take the GPU where there is one, unless COTEXT_DEVICE says otherwise, and hold torch to this process's cores."""
    torch.set_num_threads(settings.threads or usable_cores())
    if "device" not in settings.model_fields_set:
        return "cuda" if torch.cuda.is_available() else "cpu"
    if settings.device == "cuda" and not torch.cuda.is_available():
        raise SetupError("COTEXT_DEVICE=cuda, but torch finds no GPU. Install its CUDA build, or unset the variable.")
    return settings.device


def mixed_precision() -> torch.autocast:
    """Multiply in bf16 on a CPU that has instructions for it. On others, that is slower than fp32."""
    return torch.autocast("cpu", torch.bfloat16, enabled=bool(torch.cpu.get_capabilities().get("avx512_bf16")))
