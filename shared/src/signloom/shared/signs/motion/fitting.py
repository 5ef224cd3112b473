"""The skeleton fitted to points of the canonical signer: a cleaned recording, or a pack of version 1.

A camera measures x and y far better than depth, so the fit keeps the view from the front.
"""

from collections.abc import Callable

import numpy as np

from signloom.shared.signs.motion import arms, hand, layout, skeleton
from signloom.shared.signs.motion import channels as channel
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.corrections import correct, drop_flips
from signloom.shared.signs.motion.face_fitting import CENTRE, fit_faces
from signloom.shared.signs.motion.geometry import Array, blur, cross, length, ramp, unit
from signloom.shared.signs.motion.layout import CANVAS, FACE, HANDS, Motion
from signloom.shared.signs.motion.posing import Reach, as_right_arms, at_rest
from signloom.shared.signs.motion.signer import FOREARM

_EXACT = 0.05  # pixels: points that the fit explains so closely came from the skeleton
_MARGIN = 6  # pixels kept clear at the canvas's edge
_STEP = np.float32(2e-3)  # of the differences that stand for derivatives

_SHRUGS = [side.start + channel.SHRUG for side in (channel.LEFT, channel.RIGHT)]
_TRUNK_ANGLES = np.r_[channel.TRUNK_AND_HEAD, _SHRUGS]
# In pixels of miss for a radian: spine, neck and head, then the shrugs.
_TRUNK_STIFFNESS = np.array([60, 60, 6, 30, 70, 6, 0.5, 0.5, 0.5, 2, 2], np.float32)
_HEAD_TURN_WEIGHT = 100

_POINT_WEIGHTS = np.tile(np.array([1, 1, 0.35], np.float32), (21, 1))
_POINT_WEIGHTS[4::4, :2] = 2  # fingertips make the contacts
# A hand's unknowns: a small turn, a shift, and its angles.
_HAND_STIFFNESS = np.r_[[3] * 3, [0] * 3, [2] * 20, 4].astype(np.float32)
_LOWEST = np.r_[[-np.inf] * 6, np.radians(hand.LOWEST).ravel(), -0.8].astype(np.float32)
_HIGHEST = np.r_[[np.inf] * 6, np.radians(hand.HIGHEST).ravel(), 1.4].astype(np.float32)
_CROSS_MATRICES = cross(np.eye(3)[:, None], np.eye(3)).reshape(3, 9).astype(np.float32)
_SIDES = skeleton.AS_RIGHT[:, None]


def fit(motion: Motion) -> Channels:
    """The frames of one sign."""
    channels = at_rest(len(motion))
    head, channels[:, channel.WEIGHTS] = fit_faces(motion[:, FACE])
    channels[:, _TRUNK_ANGLES] = _fit_trunk(motion[:, :2], head.rotation, head.centre)
    frames = skeleton.joint_frames(channels)

    hands = motion[:, HANDS].reshape(-1, 2, 21, 3)
    wrists, axes, channel.arms(channels)[..., channel.HAND] = _fit_hands(hands)
    # Where the neck cannot bring the head to its recorded place, a hand at the face goes with the head.
    missed = _head_centres(frames[skeleton.HEAD]) - head.centre
    to_face = length(hands[:, :, ::2, None, :2] - motion[:, None, None, FACE][..., ::4, :2]).min((2, 3))
    wrists += missed * ramp(to_face, 70, 15)[..., None] * (1, 1, 0)

    elbows = motion[:, layout.LEFT_ELBOW : layout.LEFT_WRIST]
    reach = as_right_arms(frames[skeleton.COLLARS].swapaxes(0, 1), elbows, wrists, axes)
    arms.reach_for(channels, _at_ease(reach))
    drop_flips(channels)
    correct(channels)
    _onto_canvas(channels)
    return channels


def _onto_canvas(channels: Channels) -> None:
    for _ in range(4):  # an arm may not reach where it is sent
        points = skeleton.hand_points(channels)[..., :2]
        over, under = points.max(2) - (CANVAS - _MARGIN), _MARGIN - points.min(2)
        if max(over.max(), under.max()) <= _MARGIN / 2:
            return
        over, under = (np.maximum(past.clip(0), blur(past.clip(0), 1.5)) for past in (over, under))
        arms.shift_hands(channels, np.pad(under - over, ((0, 0), (0, 0), (0, 1))))


def _least_squares(
    misses: Callable[[Array], Array],
    start: Array,
    stiffness: Array,
    rounds: int,
    bounds: tuple[Array, Array] | None = None,
) -> Array:
    """Gauss-Newton on many problems at once: rows of unknowns, each drawn to its `start` by `stiffness`.

    `misses` takes (problems, trials, unknowns) and gives (problems, trials, misses).
    """
    values, trials = start, np.eye(start.shape[1] + 1, start.shape[1], -1, np.float32) * _STEP
    for _ in range(rounds):
        tried = misses(values[:, None] + trials)
        slopes = (tried[:, 1:] - tried[:, :1]) / _STEP
        downhill = -(slopes @ tried[:, 0, :, None])[..., 0] - stiffness**2 * (values - start)
        if bounds:  # an unknown that is pressed against its bound stays out of this round
            free = np.where(downhill < 0, values > bounds[0], values < bounds[1])
            slopes, downhill = slopes * free[..., None], downhill * free
        curvature = slopes @ slopes.swapaxes(1, 2) + np.diag(2 * stiffness**2 + 1e-3)
        values = values + np.linalg.solve(curvature, downhill[..., None])[..., 0]
        values = values.clip(*bounds) if bounds else values
    return values


def _head_centres(heads: Array) -> Array:
    centres: Array = (CENTRE - skeleton.HEAD_PLACE)[None] @ heads[..., :3, :3] + heads[..., 3:, :3]
    return centres


def _fit_trunk(shoulders: Array, head_turns: Array, head_centres: Array) -> Array:
    def misses(angles: Array) -> Array:
        channels = at_rest(angles[..., 0].size)
        channels[:, _TRUNK_ANGLES] = angles.reshape(len(channels), -1)
        frames = skeleton.joint_frames(channels).reshape(-1, *angles.shape[:2], 4, 4)
        heads = frames[skeleton.HEAD]
        parts = [
            np.moveaxis(frames[skeleton.UPPER_ARMS, ..., 3, :3], 0, 2) - shoulders[:, None],
            (heads[..., :3, :3] - head_turns[:, None]) * _HEAD_TURN_WEIGHT,
            (_head_centres(heads) - head_centres[:, None]) * (1, 1, 0.1),
        ]
        return np.concatenate([part.reshape(*angles.shape[:2], -1) for part in parts], -1)

    return _least_squares(misses, np.zeros((len(shoulders), len(_TRUNK_ANGLES))), _TRUNK_STIFFNESS, 3)


def _fit_hands(hands: Array) -> tuple[Array, Array, Array]:
    """The wrists, axes and angles of hands shaped (frames, left or right, 21, 3)."""
    seen = ((hands - hands[:, :, :1]) * _SIDES).reshape(-1, 21, 3)
    first_axes = hand.palm_axes(seen)
    start = np.zeros((len(seen), 27), np.float32)
    start[:, 6:] = hand.hand_angles(seen @ first_axes.swapaxes(1, 2))
    values = start.clip(_LOWEST, _HIGHEST)

    def axes_of(unknowns: Array, rows: Array | slice) -> Array:
        turn = (unknowns[..., :3] @ _CROSS_MATRICES).reshape(*unknowns.shape[:2], 3, 3)
        scale = 2 / (1 + (unknowns[..., :3, None] ** 2).sum(-2, keepdims=True))
        turned: Array = first_axes[rows, None] @ (np.eye(3, dtype=np.float32) + scale * (turn + turn @ turn))
        return turned

    def misses(unknowns: Array, rows: Array | slice = slice(None)) -> Array:
        frames = np.concatenate([axes_of(unknowns, rows), unknowns[..., None, 3:6]], -2)
        points = hand.homogeneous_points(unknowns[..., 6:].reshape(-1, 21)).reshape(*frames.shape[:2], 21, 4)
        weighted: Array = (points @ frames - seen[rows, None]) * _POINT_WEIGHTS
        return weighted.reshape(*frames.shape[:2], -1)

    (rough,) = (np.abs(misses(values[:, None])).mean((1, 2)) > _EXACT).nonzero()
    if len(rough):
        bounds = _LOWEST, _HIGHEST
        values[rough] = _least_squares(
            lambda tried: misses(tried, rough), values[rough], _HAND_STIFFNESS, 5, bounds
        )
    axes = axes_of(values[:, None], slice(None)).reshape(-1, 2, 3, 3) * _SIDES
    values = values.reshape(-1, 2, 27)
    return hands[:, :, 0] + values[..., 3:6] * skeleton.AS_RIGHT, axes, values[..., 6:]


def _at_ease(seen: Reach) -> Reach:
    """The same hands, on elbows that spare the wrists."""
    wrists = arms.reachable(seen.wrists)
    easy = arms.elbows(wrists, seen.axes, seen.elbows)
    # An arm that is possible as it was seen stays as it is, as does one at rest.
    forearms = wrists - seen.elbows
    strain = arms.wrist_strain((seen.axes @ unit(forearms)[..., None])[..., 0])
    doubt = arms.steadied(
        np.maximum(ramp(np.abs(length(forearms) - FOREARM), 1, 6)[..., None], ramp(strain, 1.01, 1.1))
    )
    elbows = seen.elbows + doubt * (easy - seen.elbows)
    # Where the wrist cannot bend enough it gives way, so that the fingers stay where they were seen.
    possible = arms.within_wrist_limits(seen.axes, unit(wrists - elbows))
    return Reach(elbows, wrists + arms.steadied(60 * (seen.axes - possible)[..., 1, :]), seen.axes)
