"""Turns a sign into frames of the canonical signer."""

import numpy as np

from signloom.shared.signs.motion import arms, layout
from signloom.shared.signs.motion import channels as channel
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.corrections import correct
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
    face_in_view = states[:, :, WRIST][..., 1].min() < _BELOW_THE_HEAD and may_leave_face_in_view(sign)
    for side, arm in enumerate(channel.arms(channels).swapaxes(0, 1)[::-1]):
        if len(moving := np.flatnonzero(states[:, side, ACTIVE] > 1e-3)):
            arm[moving, channel.REACH], arm[moving, channel.HAND] = _limb(
                states[moving, side], side, face_in_view
            )
    correct(channels)
    ends = np.cumsum([0, *map(len, parts)]) * len(channels) // count
    written = zip(map(range, ends, ends[1:]), (part.non_manual for part in sign.parts), strict=True)
    face.express(channels, [(range(len(channels)), sign.non_manual), *written])
    return channels


def _limb(states: Array, side: int, face_in_view: bool) -> tuple[Array, Array]:
    """The angles of one arm, and those of its hand."""
    shaped, axes = hand.hand_points(states[:, ANGLES]), state.axes(states)
    wrists = space.reflected(states[:, WRIST]) if side else states[:, WRIST]
    # A raised wrist cannot go far behind the shoulder.
    wrists = np.column_stack([wrists[:, :2], np.minimum(wrists[:, 2], np.interp(wrists[:, 1], *_DEEPEST))])
    if face_in_view:
        wrists, axes = keep_face_in_view(wrists, shaped, axes)
    told = axes[:, 1]
    for attempt in range(3):
        offsets = shaped @ axes
        wrists = arms.reachable(
            _on_canvas(wrists + _out_of_body(wrists[:, None] + offsets), offsets, attempt == 0)
        )
        elbows = arms.elbows(wrists, axes)
        possible = arms.within_wrist_limits(axes, (wrists - elbows) / FOREARM)
        if possible is axes:
            break
        if attempt < 2:  # the wrist gives way, so that the fingers stay where they were told
            wrists = wrists + arms.steadied(60 * (axes - possible)[:, 1])
        axes = possible
    # Where the wrist cannot flex enough, the knuckles make up for it, as when pointing at oneself.
    lacking = np.degrees(np.arcsin(np.clip(space.dot(told, axes[:, 2]), 0, 0.75)))
    angles = hand.hand_channels(states[:, ANGLES] + lacking * _free_knuckles(states[:, ANGLES]))
    return arm_angles(Reach(elbows[:, None], wrists[:, None], axes[:, None]))[:, 0], angles


def _free_knuckles(angles: Array) -> Array:
    """1 at the knuckles of extended fingers, fading to 0 for those that are bent or meet the thumb."""
    fingers = angles.reshape(-1, 5, 4)
    free = np.zeros_like(fingers)
    free[:, 1:, 1] = np.clip(1.3 - fingers[:, 1:, 1:].sum(-1) / 70, 0, 1)
    return free.reshape(-1, 20)


def _out_of_body(points: Array) -> Array:
    """How far each frame's hand must come forward to be clear of the trunk and head."""
    across, height, depth = points[..., 0] - MIDLINE, points[..., 1], points[..., 2]
    # The trunk's edges are soft, so that a hand slides round them.
    inside = np.clip((78 - np.abs(across)) / 25, 0, 1) * np.clip((height - 228) / 25, 0, 1)
    sunk = np.where(inside > 0, depth - sites.CHEST_DEPTH * inside, 0) * np.minimum(inside * 3, 1)
    scaled = (points - sites.HEAD_CENTRE)[..., :2] / sites.HEAD_RADII[:2]
    bulge = np.maximum(0.85 - space.dot(scaled, scaled)[..., 0], 0)
    in_head = (depth - sites.HEAD_CENTRE[2] + sites.HEAD_RADII[2] * np.sqrt(bulge)) * np.minimum(bulge * 5, 1)
    in_front = np.clip((10 - depth.mean(1)) / 20, 0, 1)  # a hand behind the body stays there
    push: Array = (np.maximum(np.maximum(sunk, in_head).max(1), 0) * in_front)[:, None] * space.OUT
    return push


def _on_canvas(wrists: Array, offsets: Array, gently: bool) -> Array:
    """Wrists whose hands are in the picture. `gently` compresses movement near the edge, not cutting it."""
    cushion = _CUSHION if gently else 1e-3
    moved = wrists.copy()
    for sign, edge in ((-1, -_MARGIN), (1, CANVAS - _MARGIN)):
        past = np.maximum((sign * (wrists[:, None, :2] + offsets[..., :2])).max(1) - (edge - cushion), 0)
        moved[:, :2] -= sign * (past - cushion * past / (past + cushion))
    return moved
