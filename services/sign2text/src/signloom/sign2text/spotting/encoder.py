"""Two small networks over hand features: a motion embedding, and whether the hands are signing at all.

They are written with operators alone, so that NumPy runs and torch trains the same code.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np

from signloom.shared.signs.motion.geometry import Array
from signloom.sign2text.spotting import features

Weights: TypeAlias = Mapping[str, Any]

CONTEXT = 2  # frames on each side that an embedding depends on
ACTIVITY_CONTEXT = 5

# A frame's vector is part learned and part plain geometry: together they match better than either alone.
LEARNED, GEOMETRIC = 64, 96
DIMENSIONS = LEARNED + GEOMETRIC

_HAND_WIDTH, _HAND_OUTPUT, _WIDTH, _ACTIVITY_WIDTH = 160, 96, 160, 32
_MOVEMENT = np.r_[features.PLACE, features.VELOCITY, features.STATE.start]
# Each layer's (taps in time, inputs, outputs).
EMBEDDING_LAYERS = {
    "hand1": (1, features.SIZE, _HAND_WIDTH),
    "hand2": (1, _HAND_WIDTH, _HAND_OUTPUT),
    "both": (1, 2 * _HAND_OUTPUT, _WIDTH),
    "time1": (3, _WIDTH, _WIDTH),
    "time2": (3, _WIDTH, _WIDTH),
    "output": (1, _WIDTH, LEARNED),
}
ACTIVITY_LAYERS = {
    "activity1": (3, 2 * len(_MOVEMENT), _ACTIVITY_WIDTH),
    "activity2": (3, _ACTIVITY_WIDTH, _ACTIVITY_WIDTH),
    "activity3": (3, _ACTIVITY_WIDTH, _ACTIVITY_WIDTH),
    "activity4": (1, _ACTIVITY_WIDTH, 1),
}


def embedding(
    weights: Weights, hands: Any, relu: Callable[[Any], Any] = lambda values: values.clip(0, None)
) -> Any:
    """Unit vectors for all but the `CONTEXT` frames at each end of `hands`."""
    each = relu(_layer(weights, "hand1", hands.reshape(-1, features.SIZE)))
    both = _layer(weights, "both", relu(_layer(weights, "hand2", each)).reshape(len(hands), -1))
    for name in ("time1", "time2"):
        both = both[1:-1] + _layer(weights, name, relu(both))
    return unit(_layer(weights, "output", both))


def geometry(weights: Weights, hands: Any) -> Any:
    """Unit vectors: the features, weighted and projected."""
    return unit(hands.reshape(len(hands), -1) @ weights["geometry"])


def activity_logits(weights: Weights, hands: Any) -> Any:
    """Logits that the hands are signing, for all but `ACTIVITY_CONTEXT` frames at each end."""
    values = hands[:, :, _MOVEMENT].reshape(len(hands), -1)
    for name, spacing in (("activity1", 1), ("activity2", 2), ("activity3", 2)):
        values = _layer(weights, name, values, spacing).clip(0, None)
    return _layer(weights, "activity4", values)[:, 0]


def embed(weights: Weights, hands: Array) -> Array:
    """Unit vectors, whose product is a weighted mean of the learned and the geometric similarity."""
    learned, geometric = embedding(weights, padded(hands, CONTEXT)), geometry(weights, hands)
    share = float(weights["learned_share"])
    return np.concatenate([learned * share**0.5, geometric * (1 - share) ** 0.5], axis=1)


def activity(weights: Weights, hands: Array) -> Array:
    """For each frame, the chance that the hands sign, rather than rest, rise or fall."""
    hands = padded(hands, ACTIVITY_CONTEXT)
    logits = (activity_logits(weights, hands) + activity_logits(weights, hands[:, ::-1])) / 2
    chances: Array = (1 + np.tanh(logits / 2)) / 2
    return chances


def padded(frames: Array, context: int) -> Array:
    return frames.take(np.arange(-context, len(frames) + context), axis=0, mode="clip")


def unit(vectors: Any) -> Any:
    return vectors * ((vectors * vectors).sum(-1)[:, None] + 1e-6) ** -0.5


def _layer(weights: Weights, name: str, values: Any, spacing: int = 1) -> Any:
    taps = weights[name]
    count = len(values) - spacing * (len(taps) - 1)
    total = weights[f"{name}.bias"]
    for number, tap in enumerate(taps):
        total = total + values[number * spacing : number * spacing + count] @ tap
    return total
