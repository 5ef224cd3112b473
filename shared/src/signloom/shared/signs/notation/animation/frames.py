"""Turns a sign into frames of the canonical signer."""

import numpy as np
from numpy.typing import NDArray

from signloom.shared.signs.motion import arms, layout
from signloom.shared.signs.motion import channels as channel
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.corrections import correct
from signloom.shared.signs.motion.geometry import length, ramp
from signloom.shared.signs.motion.hand import hand_points
from signloom.shared.signs.motion.layout import CANVAS
from signloom.shared.signs.motion.posing import Reach, arm_angles, at_rest
from signloom.shared.signs.motion.signer import FOREARM
from signloom.shared.signs.notation.animation import face, hand, sites, space, state, tracks
from signloom.shared.signs.notation.animation.face_in_view import keep_face_in_view, may_leave_face_in_view
from signloom.shared.signs.notation.animation.performing import perform
from signloom.shared.signs.notation.animation.space import MIDLINE, Array
from signloom.shared.signs.notation.animation.state import ACTIVE, ANGLES, WRIST
from signloom.shared.signs.notation.model import Sign

# In seconds.
_FIRST_HOLD, _LAST_HOLD, _POSTURE_HOLD, _PART_HOLD = 0.08, 0.12, 0.24, 0.04
_MARGIN, _CUSHION = 6, 30  # pixels at the canvas's edge: kept free, and in which movement is compressed
_BELOW_THE_HEAD = 230
_NOTICEABLE = 5  # pixels
_TOUCHING = (45, 14)  # pixels between the nearest joints of two hands: not at all, and fully
_DEEPEST = ((150, 190, 300, 360), (10, -15, -15, 70))  # by height


def animate(sign: Sign) -> Channels:
    parts, count = [], 0
    for part in sign.parts:
        track = perform(part)
        still = _POSTURE_HOLD * (2 if part.non_manual else 1) if len(track) == 1 else _PART_HOLD
        parts.append(tracks.joined([track, tracks.held(track[-1], still)]))
        tracks.check_length(count := count + len(parts[-1]))
    track = tracks.joined(
        [tracks.held(parts[0][0], _FIRST_HOLD), *parts, tracks.held(parts[-1][-1], _LAST_HOLD)]
    )
    tracks.check_length(len(track) / sign.speed)
    states = tracks.stretched(track, max(round(len(track) / sign.speed * layout.FPS / tracks.RATE), 3))
    channels = at_rest(len(states))
    active = states[:, :, ACTIVE] > 1e-3
    sides = np.flatnonzero(active.any(0))
    reach, shapes = _limbs(states[:, sides], sides, sign)
    angles = channel.arms(channels)[:, ::-1]  # the dominant arm first, as in a state
    solved = np.concatenate([arm_angles(reach), shapes], -1)
    angles[active, channel.REACH.start :] = solved[active[:, sides]]
    ends = np.cumsum([0, *map(len, parts)]) * len(channels) // count
    written = zip(map(range, ends, ends[1:]), (part.non_manual for part in sign.parts), strict=True)
    face.express(channels, [(range(len(channels)), sign.non_manual), *written])
    correct(channels)
    return channels


def _limbs(states: Array, sides: NDArray[np.intp], sign: Sign) -> tuple[Reach, Array]:
    """The arms of `sides` and the angles of their hands, for states shaped (frames, sides, channels)."""
    shapes, axes = hand.hand_channels(states[..., ANGLES]), state.axes(states)
    shaped, wrists = hand_points(shapes), _as_right(states[..., WRIST], sides)
    told = wrists[..., None, :] + shaped @ axes
    # A raised wrist cannot go far behind the shoulder.
    wrists[..., 2] = np.minimum(wrists[..., 2], np.interp(wrists[..., 1], *_DEEPEST))
    if wrists[..., 1].min() < _BELOW_THE_HEAD and may_leave_face_in_view(sign):
        for side in range(len(sides)):
            wrists[:, side], axes[:, side] = keep_face_in_view(
                wrists[:, side], shaped[:, side], axes[:, side]
            )
    pointing = axes[..., 1, :]
    for attempt in range(3):
        offsets = axes.swapaxes(-1, -2) @ shaped.swapaxes(-1, -2)
        wrists = _on_canvas(wrists + _out_of_body(wrists, offsets), offsets, attempt == 0)
        wrists = arms.reachable(wrists)
        elbows = arms.elbows(wrists, axes)
        possible = arms.within_wrist_limits(axes, (wrists - elbows) / FOREARM)
        if possible is axes:
            break
        if attempt < 2:  # the wrist gives way, so that the fingers stay where they were told
            wrists = wrists + arms.steadied(60 * (axes - possible)[..., 1, :])
        axes = possible
    # Where the wrist cannot flex enough, the knuckles make up for it, as when pointing at oneself.
    lacking = np.degrees(np.arcsin(np.clip(space.dot(pointing, axes[..., 2, :]), 0, 0.75)))
    if lacking.max() > 1:
        shapes = hand.hand_channels(states[..., ANGLES] + lacking * _free_knuckles(states[..., ANGLES]))
        shaped = hand_points(shapes)
    reach = Reach(elbows, wrists, axes)
    if len(sides) == 2 and (drift := _lost_contact(told, wrists[..., None, :] + shaped @ axes)) is not None:
        reach = arms.within_reach(Reach(elbows + drift / 2, wrists + drift, axes))
    return reach, shapes


def _as_right(points: Array, sides: NDArray[np.intp]) -> Array:
    """Points shaped (..., sides, 3), with those of the left hand reflected."""
    return np.where(sides[:, None], space.reflected(points), points)


def _lost_contact(told: Array, made: Array) -> Array | None:
    """How far both hands, each as a right hand, must move to touch again where they were told to."""
    moved = made - told
    if np.abs(moved).max() < _NOTICEABLE:
        return None
    gaps = length(told[:, 0, :, None] - space.reflected(told[:, 1, None]))
    closest = gaps.min((1, 2))
    touching = ramp(closest, *_TOUCHING)
    if not touching.any():
        return None
    weights = np.exp((closest[:, None, None] - gaps) / 3)
    weights /= weights.sum((1, 2), keepdims=True)
    apart = weights.sum(2)[:, None] @ moved[:, 0] - weights.sum(1)[:, None] @ moved[:, 1] * space.MIRROR
    apart = arms.steadied(apart * touching[:, None, None])
    drift = apart * [[-0.5], [0.5]] * state.FLIPS
    drift[..., 2] -= drift[..., 2].max(1, keepdims=True)  # neither goes back into the body
    return drift if np.abs(drift).max() > _NOTICEABLE / 2 else None


def _free_knuckles(angles: Array) -> Array:
    """1 at the knuckles of extended fingers, fading to 0 for those that are bent or meet the thumb."""
    fingers = angles.reshape(-1, 5, 4)
    free = np.zeros_like(fingers)
    free[:, 1:, 1] = np.clip(1.3 - fingers[:, 1:, 1:].sum(-1) / 70, 0, 1)
    return free.reshape(angles.shape)


def _out_of_body(wrists: Array, offsets: Array) -> Array | float:
    """How far each hand, with its points along the last axis, must come forward to clear trunk and head."""
    across, height, depth = np.moveaxis(wrists[..., None] + offsets, -2, 0)
    if depth.max() < min(sites.CHEST_DEPTH, sites.HEAD_CENTRE[2] - sites.HEAD_RADII[2]):
        return 0
    # The trunk's edges are soft, so that a hand slides round them.
    across = across - MIDLINE
    inside = np.clip((78 - np.abs(across)) / 25, 0, 1) * np.clip((height - 228) / 25, 0, 1)
    sunk = (depth - sites.CHEST_DEPTH * inside) * np.minimum(inside * 3, 1)
    centred = (across / sites.HEAD_RADII[0]) ** 2 + (
        (height - sites.HEAD_CENTRE[1]) / sites.HEAD_RADII[1]
    ) ** 2
    bulge = np.maximum(0.85 - centred, 0)
    in_head = (depth - sites.HEAD_CENTRE[2] + sites.HEAD_RADII[2] * np.sqrt(bulge)) * np.minimum(bulge * 5, 1)
    in_front = np.clip((10 - depth.mean(-1)) / 20, 0, 1)  # a hand behind the body stays there
    push: Array = (np.maximum(np.maximum(sunk, in_head).max(-1), 0) * in_front)[..., None] * space.OUT
    return push


def _on_canvas(wrists: Array, offsets: Array, gently: bool) -> Array:
    """Wrists whose hands are in the picture. `gently` compresses movement near the edge, not cutting it."""
    cushion = _CUSHION if gently else 1e-3
    points = wrists[..., :2, None] + offsets[..., :2, :]
    past = np.array([_MARGIN - points.min(-1), points.max(-1) - (CANVAS - _MARGIN)]) + cushion
    if past.max() <= 0:
        return wrists
    past = np.maximum(past, 0)
    under, over = past - cushion * past / (past + cushion)
    moved = wrists.copy()
    moved[..., :2] += under - over
    return moved
