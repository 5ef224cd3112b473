"""A hand at one moment, as a row of numbers that can be added and interpolated.

The wrist's position is in the image. Everything else describes a right hand: the left one is its mirror
image. Arrays of states have the dominant hand at index 0 and the other at 1.
"""

from functools import lru_cache

import numpy as np

from signloom.shared.signs.motion.geometry import cross
from signloom.shared.signs.motion.hand import RESTING_AXES
from signloom.shared.signs.motion.layout import RIGHT_WRIST
from signloom.shared.signs.motion.signer import REST
from signloom.shared.signs.notation.animation import hand, space
from signloom.shared.signs.notation.animation.handshapes import joint_angles
from signloom.shared.signs.notation.animation.space import Array, dot, unit
from signloom.shared.signs.notation.model import Direction, HandForm

WRIST = slice(0, 3)
POINTING = slice(3, 6)
TWIST = 6  # in radians of pronation
TILT = slice(7, 9)  # of the fingers' direction: towards the thumb, then towards the palm
ANGLES = slice(9, 29)
ACTIVE = 29  # 0 at rest
CHANNELS = 30

# Twist is measured from the most relaxed orientation, so that interpolating it turns the hand the way a
# forearm can: never on through palm-up to palm-right.
_EASY_POINTING = space.unit(space.OUT + 0.5 * space.UP + 0.4 * space.LEFT)
_EASY_PALM = space.square_to(_EASY_POINTING, space.LEFT)
_FULL_SUPINATION = np.radians(-140)
_LIFT = 0.25  # radians
FLIPS = np.array([np.ones(3), space.MIRROR])


def _untwisted_palm(pointing: Array) -> Array:
    swing = dot(pointing, _EASY_PALM) / np.maximum(1 + dot(pointing, _EASY_POINTING), 1e-6)
    return space.square_to(pointing, _EASY_PALM - swing * (pointing + _EASY_POINTING))


def twist_of(pointing: Array, palm: Array) -> Array:
    untwisted = _untwisted_palm(pointing)
    angle = np.arctan2(dot(palm, cross(untwisted, pointing)), dot(palm, untwisted))[..., 0]
    twist: Array = (angle - _FULL_SUPINATION) % (2 * np.pi) + _FULL_SUPINATION
    return twist


@lru_cache(maxsize=2048)
def orientation(fingers: Direction, palm: Direction) -> Array:
    """POINTING and TWIST."""
    pointing = space.vector(fingers)
    facing = space.beside(fingers, palm)
    # A hand that is seen end on or edge on cannot be read, and a forearm rises to it anyway.
    if pointing[2] < -0.999 or abs(facing[1]) > 0.999:
        pointing, facing = space.rotated(np.array([pointing, facing]), space.RIGHT, np.array(_LIFT))
    return np.append(pointing, twist_of(pointing, facing))


def axes(states: Array) -> Array:
    """Towards the thumb, along the fingers and out of the palm of a right hand, as rows."""
    pointing, twist = unit(states[..., POINTING]), states[..., TWIST, None]
    untwisted = _untwisted_palm(pointing)
    palm = untwisted * np.cos(twist) + cross(untwisted, pointing) * np.sin(twist)
    tilt = states[..., TILT]
    if tilt.any():
        pointing = unit(pointing + tilt[..., :1] * cross(pointing, palm) + tilt[..., 1:] * palm)
        palm = space.square_to(pointing, palm)
    return np.stack([cross(pointing, palm), pointing, palm], -2)


@lru_cache(maxsize=1024)
def _posed(channels: bytes, side: int) -> tuple[Array, Array]:
    state = np.concatenate([np.zeros(3), np.frombuffer(channels)])
    frame = axes(state) * FLIPS[side]
    return _shaped(state[ANGLES].tobytes()) @ frame, frame


@lru_cache(maxsize=1024)
def _shaped(angles: bytes) -> Array:
    return hand.hand_points(np.frombuffer(angles))


def posed(states: Array, side: int) -> tuple[Array, Array]:
    """In the image: one hand's points as offsets from its wrist, and its axes."""
    return _posed(states[side, WRIST.stop :].tobytes(), side)


def _resting() -> Array:
    states = np.zeros((2, CHANNELS))
    wrist = REST[RIGHT_WRIST].astype(float)
    states[:, WRIST] = wrist, space.reflected(wrist)
    states[:, POINTING] = RESTING_AXES[1]
    states[:, TWIST] = twist_of(*RESTING_AXES[1:])
    states[:, ANGLES] = joint_angles((HandForm("relaxed"),))
    return states


RESTING = _resting()
