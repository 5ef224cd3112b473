"""A training run's whole state in one safetensors file: no pickle, and replaced whole or not at all."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from signloom.shared.core.atomic_files import replacing
from signloom.shared.core.checksums import BLANK, verified, with_checksum
from signloom.shared.core.errors import InvalidInputError

FORMAT = "signloom-checkpoint-1"

Parts: TypeAlias = Mapping[str, torch.nn.Module | torch.optim.Optimizer]


def save_checkpoint(path: Path, parts: Parts, progress: Mapping[str, Any]) -> None:
    """Store named modules and optimisers, torch's CPU random state, and `progress` (anything JSON)."""
    tensors = {"random": torch.get_rng_state()}
    groups = {}
    for name, part in parts.items():
        state = part.state_dict()
        if isinstance(part, torch.optim.Optimizer):
            groups[name] = state["param_groups"]
            state = {
                f"{index}/{key}": value
                for index, values in state["state"].items()
                for key, value in values.items()
            }
        # Copies, because safetensors refuses tied weights and strided views.
        tensors |= {f"{name}/{key}": value.cpu().contiguous().clone() for key, value in state.items()}
    metadata = {
        "format": FORMAT,
        "checksum": BLANK,
        "progress": json.dumps(progress),
        "groups": json.dumps(groups),
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(with_checksum(save(tensors, metadata)))


def read_progress(path: Path) -> dict[str, Any]:
    """The `progress` of a checkpoint, to check that it belongs to this run before loading it."""
    with _open(path) as file:
        return dict(json.loads(file.metadata()["progress"]))


def load_checkpoint(path: Path, parts: Parts) -> dict[str, Any]:
    """Restore `parts` (all that were saved, or some) and the random state. Returns the `progress`."""
    with _open(path) as file:
        groups = json.loads(file.metadata()["groups"])
        tensors = {key: file.get_tensor(key).clone() for key in file.keys()}  # noqa: SIM118
    try:
        for name, part in parts.items():
            prefix = f"{name}/"
            state = {key.removeprefix(prefix): tensors[key] for key in tensors if key.startswith(prefix)}
            if isinstance(part, torch.optim.Optimizer):
                part.load_state_dict({"state": _by_parameter(state), "param_groups": groups[name]})
            else:
                part.load_state_dict(state)
    except (KeyError, RuntimeError, ValueError):
        message = f"{path} was saved by a model of another shape. Use the same options, or remove it."
        raise InvalidInputError("invalid-checkpoint", message) from None
    torch.set_rng_state(tensors["random"])
    return read_progress(path)


def _by_parameter(flat: Mapping[str, torch.Tensor]) -> dict[int, dict[str, torch.Tensor]]:
    state: dict[int, dict[str, torch.Tensor]] = {}
    for name, value in flat.items():
        index, key = name.split("/", 1)
        state.setdefault(int(index), {})[key] = value
    return state


def _open(path: Path) -> Any:
    try:
        verified(path.read_bytes())
        file: Any = safe_open(path, "pt")
    except (SafetensorError, OSError, ValueError) as error:
        raise InvalidInputError("invalid-checkpoint", f"{path} is not a checkpoint ({error}).") from None
    if (file.metadata() or {}).get("format") != FORMAT:
        raise InvalidInputError("invalid-checkpoint", f"{path} is not in the format {FORMAT}.")
    return file
