"""Depths for foreign poses, whose z may be in pixels, in shares of the picture's width, or absent."""

import numpy as np

from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.layout import Floats
from signloom.shared.signs.motion.signer import HAND_BONE_LENGTHS, REST, hand_bones, hand_from_bones

# A hand's extent in depth over its extent on the picture, as MediaPipe sees it.
_PLAUSIBLE_DEPTH, _USUAL_DEPTH = (0.06, 2.0), 0.45
_WRISTS = [layout.LEFT_WRIST, layout.RIGHT_WRIST]
_PALM_BONES = [4, 8, 12, 16]


def with_depth(points: Floats, picture_width: int) -> Floats:
    """Gives frames shaped (frames, POINTS, 3) depths in the units of x and y, and joins hands to arms."""
    # The body model's depths are good only for telling which wrist is nearer. Failing that, the higher is.
    right_lead = points[:, layout.LEFT_WRIST] - points[:, layout.RIGHT_WRIST]
    right_is_nearer = np.nan_to_num(np.where(right_lead[:, 2] == 0, right_lead[:, 1], right_lead[:, 2])) >= 0
    points[:, : layout.FACE.stop, 2] = REST[: layout.FACE.stop, 2]
    points[:, _WRISTS, 2] += np.where(right_is_nearer, 1, -1)[:, None] * (30, -30)
    for (_, _, wrist, part), handedness in zip(layout.ARMS, (-1, 1), strict=True):
        hand = points[:, part]
        hand[..., 2] = _hand_depths(hand, picture_width, handedness) + points[:, wrist, 2:]
        tracked = np.isfinite(hand[:, 0, 0])
        points[tracked, wrist] = hand[tracked, 0]
    points[np.isnan(points).any(axis=-1)] = np.nan
    return points


def _hand_depths(hands: Floats, picture_width: int, handedness: int) -> Floats:
    """The depths of a hand's points, relative to the wrist."""
    extents = np.fmax.reduce(hands, axis=1) - np.fmin.reduce(hands, axis=1)
    extents = extents[extents[:, :2].sum(axis=1) > 0]
    depth = float(np.median(extents[:, 2] / extents[:, :2].max(axis=1))) if len(extents) else 0
    if depth < 1e-9:
        return _guess_depths(hands, handedness)
    low, high = _PLAUSIBLE_DEPTH
    scale = next((unit for unit in (1, picture_width) if low < depth * unit < high), _USUAL_DEPTH / depth)
    depths: Floats = (hands[..., 2] - np.nan_to_num(hands[:, :1, 2])) * scale
    return depths


def _guess_depths(hands: Floats, handedness: int) -> Floats:
    """A bone that looks short leans in depth, and digits bend only towards the side of the palm."""
    bones = np.nan_to_num(hand_bones(hands))
    seen = np.linalg.norm(bones[..., :2], axis=-1) / HAND_BONE_LENGTHS
    size = np.percentile(seen, 85, axis=1, keepdims=True)
    leans = np.sqrt((size**2 - seen**2).clip(0)) * HAND_BONE_LENGTHS
    leans[:, _PALM_BONES] = 0
    index, little = bones[:, _PALM_BONES[0]], bones[:, _PALM_BONES[-1]]
    palm_side = np.sign(index[:, 0] * little[:, 1] - index[:, 1] * little[:, 0]) * handedness
    bones[..., 2] = leans * palm_side[:, None]
    return hand_from_bones(bones)[..., 2]
