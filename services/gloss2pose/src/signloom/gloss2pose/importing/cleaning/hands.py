"""Handshapes: gaps filled, jitter removed, and bones at canonical length."""

import numpy as np

from signloom.gloss2pose.importing.cleaning.constraints import settle
from signloom.gloss2pose.smoothing import smooth, steady
from signloom.shared.signs.motion.geometry import (
    Array,
    blur,
    interpolate,
    length,
    nearest_rotation,
    per_frame,
    square_to,
    unit,
)
from signloom.shared.signs.motion.hand import palm_axes
from signloom.shared.signs.motion.layout import HAND_PARENTS
from signloom.shared.signs.motion.signer import HAND_BONE_LENGTHS, REST, hand_bones, hand_from_bones
from signloom.shared.signs.motion.tracking import RIGHT, TrackedSigner, both_hands, present
from signloom.shared.signs.notation.synthesis import from_hamnosys

# Every shape here has its wrist at the origin.
RELAXED = (both_hands(REST) - both_hands(REST)[:, :1]).astype(np.float64)

_LINKS = np.array([*zip(HAND_PARENTS, range(1, 21), strict=True), (5, 9), (9, 13), (13, 17)])
_LINK_LENGTHS = length(RELAXED[RIGHT, _LINKS[:, 0]] - RELAXED[RIGHT, _LINKS[:, 1]])
_GIVE = np.tile([1.0, 1.0, 5.0], (21, 1))
_GIVE[[4, 8, 12, 16, 20], :2] = 0.4  # fingertips make the contacts
_JITTER = 3  # pixels


def tracked_shapes(
    track: TrackedSigner, side: int, within: tuple[float, float], times: Array
) -> Array | None:
    """One hand at `times`, at its size in the picture, from the frames `within` a span that show it."""
    hand = both_hands(track.points)[:, side]
    seen = present(hand) & (track.times >= within[0]) & (track.times <= within[1])
    if not seen.any():
        return None
    known = track.times[seen]
    axes, local = _in_palm_axes(hand[seen] - hand[seen, :1])
    shapes = interpolate(known, local, times) @ nearest_rotation(interpolate(known, axes, times))
    return smooth(steady(shapes, _JITTER))


def at_canonical_size(shapes: Array) -> Array:
    """The same look from the front, with every bone at its canonical length."""
    sizes = length(shapes[:, _LINKS[:, 0]] - shapes[:, _LINKS[:, 1]]).sum(-1) / _LINK_LENGTHS.sum()
    scaled = shapes / np.maximum(blur(sizes, 1.5), 1e-3)[:, None, None]
    return with_true_bones(smooth(settle(scaled, _LINKS, _LINK_LENGTHS, _GIVE)))


def relax(shapes: Array, side: int, amount: Array) -> Array:
    """Turn and open the hand towards its rest shape, by 0 to 1 in each frame."""
    axes, local = _in_palm_axes(shapes)
    rest_axes, rest_local = _in_palm_axes(RELAXED[side])
    amount = per_frame(amount, shapes)
    turned = nearest_rotation(axes + amount * (rest_axes - axes))
    return with_true_bones((local + amount * (rest_local - local)) @ turned)


def along_forearm(side: int, forearms: Array) -> Array:
    """The relaxed hand in line with the forearm, for a hand that was never seen."""
    rest_axes, local = _in_palm_axes(RELAXED[side])
    along = unit(forearms)
    radial = square_to(along, rest_axes[0])
    shapes: Array = local @ np.stack([radial, along, np.cross(radial, along)], axis=-2)
    return shapes


def notated(hamnosys: str) -> Array:
    """The right hand with which a notated sign starts."""
    hand = both_hands(from_hamnosys(hamnosys).motion[0])[RIGHT]
    shape: Array = hand - hand[0]
    return shape


def with_true_bones(shapes: Array) -> Array:
    return hand_from_bones(unit(hand_bones(shapes)) * HAND_BONE_LENGTHS[:, None])


def _in_palm_axes(shapes: Array) -> tuple[Array, Array]:
    """The palm's rotation and the points within it. Blending these apart keeps a turning hand whole."""
    axes = palm_axes(shapes)
    return axes, shapes @ axes.swapaxes(-1, -2)
