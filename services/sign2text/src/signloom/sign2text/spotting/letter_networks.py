"""The three small networks that read fingerspelling. None of them knows an alphabet.

- `shape` embeds one hand's shape and orientation.
- `letter` embeds the movement and how two hands meet, and tells a letter from the way to the next.
- `word` tells spelling from signing, by rhythm and place. It sees no handshape.

They are written with operators alone, so that NumPy runs and torch trains the same code.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from signloom.shared.signs.motion.geometry import Array, length, unit
from signloom.shared.signs.motion.layout import HAND_PARENTS
from signloom.shared.signs.motion.tracking import LEFT, RIGHT
from signloom.sign2text.observation import PALM, Observation

Layers: TypeAlias = Mapping[str, Any]

FORMAT = 1
SHIPPED = Path(__file__).with_name("letters.npz")
# For each hidden layer, the frames between its three taps in time; 0 for one tap.
SPACINGS = {"shape": (0, 0), "letter": (0, 1, 2, 4), "word": (0, 1, 2, 4, 8, 12)}
MIRROR = np.array([-1, 1, 1], np.float32)
MOVEMENT_WEIGHT = 10  # logits for each unit of similarity

_LEARNED_SHARE = 0.25  # beside plain geometry: together they read real hands better than either alone
_TIPS = [4, 8, 12, 16, 20]
_BONES = [*zip(HAND_PARENTS, range(1, 21), strict=True), (0, 9), (0, 13), (5, 17), (5, 13)]
_GAPS = [(4, point) for point in (5, 6, 8, 10, 12, 14, 16, 18)] + [(8, 12), (12, 16), (16, 20), (7, 11)]
_FROM, _TO = np.array(_BONES + _GAPS).T
_LAGS = np.array([-4, -2, -1, 1, 2, 4])
_USUAL_PLACE = np.array([160, 250])


@cache
def shipped_layers() -> dict[str, Array]:
    with np.load(SHIPPED) as stored:
        return {name: stored[name].astype(np.float32) for name in stored if name != "format"}


def run(layers: Layers, network: str, values: Any) -> Any:
    """The outputs for all but `context(network)` frames at each end."""
    for number, spacing in enumerate(SPACINGS[network]):
        total, count = layers[f"{network}{number}.bias"], len(values) - 2 * spacing
        for place, tap in enumerate(layers[f"{network}{number}"]):
            total = total + values[place * spacing : place * spacing + count] @ tap
        values = total.clip(0, None) + (values[spacing:-spacing] if spacing else 0)
    return values @ layers[network] + layers[f"{network}.bias"]


def context(network: str) -> int:
    return sum(SPACINGS[network])


def padded(inputs: Array, network: str) -> Array:
    return inputs.take(np.arange(-context(network), len(inputs) + context(network)), axis=0, mode="clip")


def normalised(vectors: Any) -> Any:
    return vectors * ((vectors * vectors).sum(-1)[:, None] + 1e-6) ** -0.5


def shape_inputs(hands: Array) -> Array:
    """Of right hands shaped (hands, 21, 3). A tracker only guesses depth, and it misleads more than helps."""
    points = hands[..., :2] - hands[:, PALM, :2].mean(1, keepdims=True)
    links = points[:, _TO] - points[:, _FROM]
    lengths = length(links)
    size = lengths[:, : len(_BONES)].mean(1)[:, None] + 1e-3
    directions = links * (1.5 / (lengths + size / 2))[..., None]
    return _columns(points * (0.7 / size[..., None]), directions, lengths / size - 1)


def shapes(layers: Layers, both: Array, two_handed: bool) -> Array:
    """Unit vectors of the right hand, or of both, from hands shaped (frames, 2, 21, 3)."""
    hands = [both[:, RIGHT], *([both[:, LEFT] * MIRROR] if two_handed else [])]
    parts = [
        normalised(vectors) * (share / len(hands)) ** 0.5
        for inputs in map(shape_inputs, hands)
        for vectors, share in ((run(layers, "shape", inputs), _LEARNED_SHARE), (inputs, 1 - _LEARNED_SHARE))
    ]
    return _columns(*parts)


def letter_inputs(frames: Observation, vectors: Array, likeness: Array, two_handed: bool) -> Array:
    """`vectors` are the frames' `shapes`, and `likeness` their similarity to the nearest letter."""
    right, left, palms = frames.hands[:, RIGHT, :, :2], frames.hands[:, LEFT, :, :2], frames.palms
    tips = right[:, _TIPS] - palms[:, RIGHT, None]
    around = (np.arange(len(frames))[:, None] + _LAGS).clip(0, len(frames) - 1)

    def change(values: Array) -> Array:
        changes: Array = values[around] - values[:, None]
        return changes

    reaches = left[:, [*_TIPS, 0, 6]] - right[:, 8:9]
    return _columns(
        2 * np.tanh(change(palms[:, RIGHT]) / (10 * abs(_LAGS[:, None]) ** 0.7)),
        2 * np.tanh(change(right[:, 8])[:, [1, -2]] / 15),
        2 * np.tanh(length(change(tips)).mean(-1) / 12),
        2 * np.tanh(length(change(unit(right[:, 9] - right[:, 0]))) * 2),
        *(3 * length(vectors[lagged] - vectors) for lagged in around.T),
        6 * change(likeness),
        two_handed * 2 * np.tanh(np.concatenate([reaches, np.diff(palms, axis=1) / 3], axis=1) / 25),
    )


def word_inputs(frames: Observation, inputs: Array, shown: Array, likeness: Array, two_handed: bool) -> Array:
    """`inputs` are the frames' `letter_inputs`, and `shown` the logits that they show a letter."""
    palms, raised = frames.palms, frames.raised
    other_speed = length(np.diff(palms[:, LEFT], axis=0, prepend=palms[:1, LEFT]))
    return _columns(
        inputs,
        2 * np.tanh((palms[:, RIGHT] - _USUAL_PLACE) / 100),
        3 * np.exp(-length(palms[:, RIGHT] - frames.head) / 60),
        raised,
        2 * raised[:, LEFT] * np.tanh(other_speed / 6),
        3 * raised[:, LEFT] * np.exp(-length(palms[:, RIGHT] - palms[:, LEFT]) / 120),
        np.full(len(frames), two_handed),
        np.tanh(shown / 4),
        8 * (likeness.clip(0.55, 0.88) - 0.75),
    )


def _columns(*parts: Array) -> Array:
    return np.concatenate([part.reshape(len(part), -1) for part in parts], axis=1, dtype=np.float32)
