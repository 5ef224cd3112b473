"""Where to train, and in which precision."""

import torch

from signloom.shared.core.errors import InvalidInputError


def choose_device(name: str = "auto") -> torch.device:
    """The torch device for `auto`, `cpu` or `cuda`."""
    has_gpu = torch.cuda.is_available()
    if name == "cuda" and not has_gpu:
        raise InvalidInputError("no-gpu", "torch finds no CUDA GPU here. Use --device cpu.")
    return torch.device("cuda" if name != "cpu" and has_gpu else "cpu")


def fast_precision(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware computes in it; emulated, it is far slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def mixed_precision(device: torch.device) -> torch.autocast:
    """A context in which layers compute in `fast_precision`."""
    return torch.autocast(device.type, torch.bfloat16, enabled=fast_precision(device) == torch.bfloat16)
