"""What each kind of trained model reads, the same in training and in use."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np

from signloom.shared.contracts.recognition import SeenSign
from signloom.shared.core.settings import settings
from signloom.shared.signs.motion.geometry import Array
from signloom.shared.spoken.folding import fold
from signloom.sign2text.observation import Observation
from signloom.sign2text.spotting.features import STEP, describe

Input: TypeAlias = Literal["poses", "features", "glosses"]

_POOLED = 2  # frames of the spotter in one of the model's
POSE_FRAMES = STEP * _POOLED


def model_folder(kind: Input, signed: str, spoken: str) -> Path:
    return settings().models / "sign2text" / f"{signed}-{spoken}" / kind


def pose_source(observation: Observation) -> Array:
    """The hands' geometry, without the rest before and after."""
    up = np.flatnonzero(observation.hands_up)
    signing = observation[up[0] : up[-1] + 1] if len(up) else observation
    hands = describe(signing.right_dominant()[::STEP])
    hands = hands[np.arange(len(hands) + -len(hands) % _POOLED).clip(0, len(hands) - 1)]
    pooled: Array = hands.reshape(-1, _POOLED, hands[0].size).mean(1)
    return pooled


def gloss_source(signs: Sequence[SeenSign]) -> str:
    return " ".join(fold(sign.gloss or "?").replace(" ", "-") for sign in signs)
