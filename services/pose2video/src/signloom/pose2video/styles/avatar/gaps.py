"""A stick figure can leave out what a tracker lost, but a person needs every limb."""

import numpy as np
from numpy.typing import NDArray

from signloom.pose2video.footage.shots import MARGIN_FRAMES
from signloom.pose2video.styles.avatar.shapes import across, floats, lerp, unit
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.face_fitting import fit_head
from signloom.shared.signs.motion.layout import FACE, Floats
from signloom.shared.signs.motion.signer import REST

_SHOULDERS = [layout.LEFT_SHOULDER, layout.RIGHT_SHOULDER]
_PALM = [0, 5, 9, 13, 17]


def completed(points: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """Bridges short gaps in time, and fills others with the neutral face, a relaxed hand or a resting arm.

    Also says, as (frames, 2), which hands to show: a made-up hand, if raised, could be read as a sign.
    """
    shown = np.ones((len(points), len(layout.ARMS)), bool)
    if not np.isnan(points).any():
        return points, shown
    points = points.copy()
    # Hands are bridged about their wrists, which the body model follows for longer.
    wrists = _bridged(points[:, [layout.LEFT_WRIST, layout.RIGHT_WRIST]])
    anchors = np.zeros_like(points)
    anchors[:, layout.HANDS] = np.nan_to_num(wrists).repeat(len(layout.HAND_NAMES), axis=1)
    points = _bridged(points - anchors) + anchors

    shifts = points[:, _SHOULDERS] - REST[_SHOULDERS]
    rest = (
        REST
        + np.nan_to_num(np.fmax(shifts[:, :1], shifts[:, 1:]) + np.fmin(shifts[:, :1], shifts[:, 1:])) / 2
    )
    _fill(points[:, FACE], fit_head(points[:, FACE]).project(REST[FACE]))
    _fill(points[:, FACE], rest[:, FACE])
    for side, (shoulder, elbow, wrist, hand) in enumerate(layout.ARMS):
        _fill(points[:, shoulder], rest[:, shoulder])
        _fill(points[:, elbow], rest[:, elbow] + (points[:, wrist] - rest[:, wrist]) * 0.2)
        _fill(points[:, elbow], rest[:, elbow])
        _fill(points[:, wrist], points[:, elbow] + REST[wrist] - REST[elbow])
        made_up = _complete_hand(points[:, hand], points[:, elbow], points[:, wrist], REST[hand])
        shown[:, side] = ~made_up | (points[:, wrist, 1] > REST[elbow, 1])
    _fill(points, rest)
    return points, shown


def _fill(points: Floats, substitutes: Floats) -> None:
    np.copyto(points, substitutes, where=np.isnan(points))


def _bridged(points: Floats) -> Floats:
    """Interpolates across gaps no longer than a shot's margin, and holds a point briefly beside others."""
    frames = np.arange(len(points))[:, None]
    present, far = ~np.isnan(points[..., 0]), 10 * len(points) + MARGIN_FRAMES
    before = np.maximum.accumulate(np.where(present, frames, -far), axis=0)
    after = np.minimum.accumulate(np.where(present, frames, far)[::-1], axis=0)[::-1]
    start, end = (
        np.take_along_axis(points, at.clip(0, len(points) - 1)[..., None], 0) for at in (before, after)
    )
    between = lerp(start, end, ((frames - before) / np.maximum(after - before, 1))[..., None])
    nearest = np.where((frames - before <= after - frames)[..., None], start, end)
    nearest[np.minimum(frames - before, after - frames) > 3] = np.nan
    return np.where((after - before <= MARGIN_FRAMES)[..., None], between, nearest)


def _complete_hand(hand: Floats, elbow: Floats, wrist: Floats, resting: Floats) -> NDArray[np.bool_]:
    """A digit ends at its last tracked joint. Returns the frames with no palm, which get a relaxed hand."""
    _fill(hand[:, 0], wrist)
    for knuckle, neighbour in ((9, 13), (13, 9), (5, 9), (17, 13)):
        _fill(hand[:, knuckle], hand[:, neighbour])
    lost = np.isnan(hand[:, _PALM]).any(axis=(1, 2))
    for bone, parent in enumerate(layout.HAND_PARENTS):
        _fill(hand[:, bone + 1], hand[:, parent])
    relaxed = resting - resting[0]
    was, now = unit(relaxed[9, :2]), unit((wrist - elbow)[lost, :2])
    turned = relaxed[:, :2] @ floats([was, across(was)]).T @ np.stack([now, across(now)], axis=1)
    hand[lost] = wrist[lost, None] + np.dstack([turned, np.broadcast_to(relaxed[:, 2], turned.shape[:2])])
    return np.asarray(lost)
