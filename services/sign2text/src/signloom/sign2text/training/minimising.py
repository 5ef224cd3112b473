"""The training loop that the spotter's networks share."""

from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from signloom.shared.core.progress import progress
from signloom.shared.signs.motion.geometry import Array
from signloom.shared.training.checkpoints import Parts, load_checkpoint, save_checkpoint
from signloom.shared.training.devices import choose_device, fast_precision
from signloom.shared.training.optimisers import Muon, descend
from signloom.sign2text.spotting.encoder import Weights

DEVICE = choose_device()
PRECISION = fast_precision(DEVICE)

_WARMUP_STEPS = 20
_WEIGHT_DECAY = 0.05
_CHECKPOINT_STEPS = 100


def minimise(
    loss: Callable[[Weights, np.random.Generator], Tensor],
    layers: Mapping[str, tuple[int, int, int]],
    start: Weights | None,
    steps: int,
    learning_rate: float,
    seed: int,
    checkpoint: Path | None = None,
) -> dict[str, Array]:
    """The trained layers. A run that finds its `checkpoint` goes on from there."""
    torch.manual_seed(seed)
    matrices, biases = {}, {}
    for name, (taps, inputs, outputs) in layers.items():
        if start:
            matrix, bias = torch.tensor(start[name]), torch.tensor(start[f"{name}.bias"])
        else:
            matrix, bias = torch.randn(taps * inputs, outputs) / (taps * inputs) ** 0.5, torch.zeros(outputs)
        matrices[name] = torch.nn.Parameter(matrix.view(-1, outputs).to(DEVICE))
        biases[f"{name}.bias"] = torch.nn.Parameter(bias.to(DEVICE))

    def weights(dtype: torch.dtype) -> dict[str, Tensor]:
        shaped = {name: matrix.view(layers[name]) for name, matrix in matrices.items()}
        return {name: values.to(dtype) for name, values in (shaped | biases).items()}

    optimisers = [Muon(matrices.values(), _WEIGHT_DECAY, PRECISION), torch.optim.Adam(biases.values())]
    parameters = torch.nn.ParameterList([*matrices.values(), *biases.values()])
    parts: Parts = {"weights": parameters, "muon": optimisers[0], "adam": optimisers[1]}
    done = load_checkpoint(checkpoint, parts)["steps"] if checkpoint and checkpoint.exists() else 0
    for step in progress(range(done, steps), "Training", leave=False):
        loss(weights(PRECISION), np.random.default_rng([seed, step])).backward()  # type: ignore[no-untyped-call]
        descend(optimisers, learning_rate * min((step + 1) / _WARMUP_STEPS, 1 - step / steps))
        if checkpoint and (step + 1) % _CHECKPOINT_STEPS == 0:
            save_checkpoint(checkpoint, parts, {"steps": step + 1})
    return {name: values.detach().cpu().numpy() for name, values in weights(torch.float32).items()}
