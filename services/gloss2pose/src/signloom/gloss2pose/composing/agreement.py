"""A verb that agrees moves from one place in signing space to another."""

import numpy as np

from signloom.shared.contracts.glosses import Place
from signloom.shared.signs.motion import arms, layout, skeleton
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.corrections import correct
from signloom.shared.signs.motion.geometry import Array, length, ramp, rotated
from signloom.shared.signs.motion.layout import CANVAS
from signloom.shared.signs.motion.posing import Reach, reach_of
from signloom.shared.signs.motion.signer import REST

# Where the hands stand for each place: x, how much lower than in the dictionary form, and depth.
_PLACES: dict[Place, tuple[int, int, int]] = {
    "signer": (252, 0, -85),
    "addressee": (240, 0, -235),
    "right": (115, 0, -185),
    "left": (365, 0, -165),
    "far-right": (85, -45, -150),
    "far-left": (380, -45, -135),
    "here": (240, 50, -160),
    "there": (200, -70, -225),
}
_SINKING = 0.24  # of a move towards the viewer, who sees no depth
_SHORTEST_PATH = 25  # pixels in depth
_FARTHEST_TURN = np.radians(65)
_AT_THE_HEAD, _CHEST = 195, 285  # heights


def agreeing(channels: Channels, start: Place | None, end: Place | None, backward: bool) -> Channels:
    """A dictionary form, which runs from the signer to the addressee or `backward`, between other places."""
    usual: tuple[Place, Place] = ("addressee", "signer") if backward else ("signer", "addressee")
    places = start or usual[0], end or usual[1]
    if places == usual or places[0] == places[1]:
        return channels
    reach = reach_of(channels)
    signing = length(reach.wrists - REST[layout.RIGHT_WRIST]).min(0) > 20
    signing[1] = True
    hands = skeleton.hand_points(channels)
    centres = hands[:, signing].mean((1, 2))
    progress = _progress(centres[:, 2] * (1 if backward else -1))

    extremes = [progress.argmin(), progress.argmax()]
    ends, at_head = centres[extremes], hands[extremes, 1, :, 1].min(1) < _AT_THE_HEAD
    wanted = np.array([_PLACES[place] for place in places], float)
    if signing.all():  # the far arm has to reach across
        wanted = (wanted - _PLACES["signer"]) * (0.62, 1, 0.8) + _PLACES["signer"]
    wanted[:, 1] += ends[:, 1] + _SINKING * (ends[:, 2] - wanted[:, 2])
    # The signer's end, where it is on the head, stays: TELL starts at the chin, whoever tells.
    kept = np.array([place == was == "signer" for place, was in zip(places, usual, strict=True)])
    kept[int(backward)] |= at_head[int(backward)]
    wanted[kept] = ends[kept]
    if at_head[0] and not kept[1] and places[1] == "signer":
        wanted[1, 1] = max(wanted[1, 1], _CHEST)
    shifts = (wanted - ends)[0] + progress[:, None] * np.diff(wanted - ends, axis=0)

    across, _, depth = (wanted[1] - wanted[0]) * (-1 if backward else 1)
    heading = np.clip(-np.arctan2(across, -depth), -_FARTHEST_TURN, _FARTHEST_TURN)
    # A hand that stays at the head turns only as it leaves.
    turns = heading * np.interp(progress, (0, 1), ~(at_head & kept))[:, None, None]
    wrists = (centres + shifts)[:, None] + rotated(hands[:, :, 0] - centres[:, None], skeleton.Y, turns)
    wrists = arms.reachable(wrists * skeleton.AS_RIGHT + ((CANVAS, 0, 0), (0, 0, 0)))
    axes = rotated(reach.axes, skeleton.Y, (turns * skeleton.AS_RIGHT[:, :1])[..., None])
    elbows = arms.elbows(wrists, axes)
    for moved, still in zip((elbows, wrists, axes), reach, strict=True):
        moved[:, ~signing] = still[:, ~signing]
    inflected = channels.copy()
    arms.reach_for(inflected, Reach(elbows, wrists, axes))
    correct(inflected)
    return inflected


def _progress(distances: Array) -> Array:
    """From 0 to 1 along the sign's own path, or through its time where it has none."""
    if np.ptp(distances) < _SHORTEST_PATH:
        return ramp(np.linspace(0, 1, len(distances)), 0.1, 0.85)
    shares: Array = (distances - distances.min()) / np.ptp(distances)
    return shares
