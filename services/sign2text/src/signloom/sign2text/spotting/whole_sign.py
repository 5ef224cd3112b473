"""One vector for a whole sign, which forgives far more than a comparison frame by frame.

It joins the vectors of several small networks, since each errs in its own way on real hands.
"""

from collections.abc import Sequence
from itertools import count, takewhile
from types import ModuleType
from typing import Any

import numpy as np

from signloom.shared.signs.motion.geometry import Array, length
from signloom.shared.signs.motion.signer import hand_bones
from signloom.sign2text.observation import Observation, Take, joined
from signloom.sign2text.spotting import features
from signloom.sign2text.spotting.encoder import Weights, unit

MOMENTS = 12  # the frames that stand for a sign, however long it is
SIZE = features.SIZE + 21 * 2 + 2  # of a hand

_HAND_WIDTH, _HAND_OUTPUT, _WIDTH, _GATES, _OUTPUT = 128, 96, 128, 4, 96
_SPACINGS = {"time1": 1, "time2": 2}
# Each layer's (taps in time, inputs, outputs).
_LAYERS = {
    "hand1": (1, SIZE, _HAND_WIDTH),
    "hand2": (1, _HAND_WIDTH, _HAND_OUTPUT),
    "both": (1, 2 * _HAND_OUTPUT, _WIDTH),
    "moment": (1, MOMENTS, _WIDTH),  # what is added at each
    **dict.fromkeys(_SPACINGS, (1, 3 * _WIDTH, _WIDTH)),
    "gates": (1, _WIDTH, _GATES),
    "pooled": (1, _WIDTH, 2 * _WIDTH),
    "output": (1, 2 * _WIDTH, _OUTPUT),
}
_MIRROR = np.array([[-1, 1], [1, 1]], np.float32)  # of the left hand, as in `features.describe`
_STILL = 6  # pixels: a smaller path is not enlarged to the usual size


def layers(network: int) -> dict[str, tuple[int, int, int]]:
    return {f"whole{network}.{name}": shape for name, shape in _LAYERS.items()}


def networks(weights: Weights) -> list[int]:
    """The numbers of the networks that there are. A recogniser of format 2 or 3 has none."""
    return list(takewhile(lambda network: f"whole{network}.output" in weights, count()))


def describe(frames: Observation) -> Array:
    """(signs, MOMENTS, 2, SIZE), from the moments of signs end to end.

    Each hand's features, its points as the camera sees them, and its path at a standard size.
    """
    palms, raised = frames.palms, frames.raised[..., None]
    sizes = length(hand_bones(frames.hands)).sum(-1, keepdims=True) + 1e-3
    outlines = ((frames.hands[..., :2] - palms[:, :, None]) * _MIRROR[:, None]).reshape(len(frames), 2, -1)
    paths, ups = (palms * _MIRROR).reshape(-1, MOMENTS, 2, 2), raised.reshape(-1, MOMENTS, 2, 1)
    paths = ups * (paths - (paths * ups).sum(1, keepdims=True) / (ups.sum(1, keepdims=True) + 1e-3))
    paths /= np.sqrt(np.square(paths).sum(-1, keepdims=True).mean(1, keepdims=True)) + _STILL
    columns = [features.describe(frames), outlines * (14 * raised / sizes), paths.reshape(-1, 2, 2)]
    hands = np.concatenate(columns, axis=-1, dtype=np.float32).reshape(-1, MOMENTS, 2, SIZE)
    # At its ends, a sign's velocity would be measured from its neighbour.
    hands[:, [0, -1], :, features.VELOCITY] = hands[:, [1, -2], :, features.VELOCITY]
    return hands


def describe_takes(takes: Sequence[Take]) -> Array:
    places = (np.linspace(take.start, take.stop - 1, MOMENTS).round().astype(np.intp) for take in takes)
    return describe(joined([take.frames[own] for take, own in zip(takes, places, strict=True)]))


def embedding(weights: Weights, network: int, hands: Any, library: ModuleType = np) -> Any:
    """One network's unit vectors. `library` is NumPy or torch."""
    relu = getattr(library, "relu", lambda values: values.clip(0, None))

    def layer(name: str, values: Any) -> Any:
        name = f"whole{network}.{name}"
        rows = values.reshape(-1, values.shape[-1]) @ weights[name][0] + weights[f"{name}.bias"]
        return rows.reshape(*values.shape[:-1], -1)

    each = relu(layer("hand2", relu(layer("hand1", hands))))
    both = (
        layer("both", each.reshape(len(hands), MOMENTS, -1))
        + weights[f"whole{network}.moment"] / 4
        + weights[f"whole{network}.moment.bias"]
    )
    for name, spacing in _SPACINGS.items():
        now = relu(both)
        nothing = library.zeros_like(now[:, :spacing])
        padded = library.concatenate([nothing, now, nothing], axis=1)
        around = [padded[:, : -2 * spacing], now, padded[:, 2 * spacing :]]
        both = both + layer(name, library.concatenate(around, axis=2))
    # Each gate weighs the moments for its own part of the vector.
    gates = library.exp(4 * library.tanh(layer("gates", both) / 4))[..., None]
    parts = relu(layer("pooled", both)).reshape(*gates.shape[:3], -1)
    return unit(layer("output", ((parts * gates).sum(1) / gates.sum(1)).reshape(len(hands), -1)))


def embed(weights: Weights, hands: Array) -> Array:
    """Unit vectors, whose product is the networks' mean similarity."""
    each = [embedding(weights, network, hands) for network in networks(weights)]
    vectors: Array = np.concatenate([np.empty((len(hands), 0), np.float32), *each], axis=1)
    return vectors / np.float32(max(len(each), 1) ** 0.5)
