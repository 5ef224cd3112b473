"""Bends the arms anew, so that on another body the hands meet the face, the trunk and each other."""

import numpy as np

from signloom.gateway.animation.bones import INDEX
from signloom.gateway.animation.fitting.physique import HEAD, SPINE, Physique, signer
from signloom.gateway.animation.kinematics import PARENTS, posed
from signloom.gateway.animation.quaternions import between, inverse, product, turned
from signloom.shared.signs.motion.geometry import Array, length, ramp, square_to, unit

_UPPER, _LOWER, _WRISTS = (
    np.array([INDEX[side + bone] for side in ("left", "right")]) for bone in ("UpperArm", "LowerArm", "Hand")
)
# Metres on the signer: from the face, where its measurements give way to the trunk's; and a near touch.
_FACE_FADES, _TOUCH = (0.14, 0.02), 0.03
_POINT_OF_ELBOW = np.array([0, 0, -0.02])  # in the T-pose; it tells which way a straight arm bends


def _hand(wrist: int) -> list[int]:
    points = [wrist]
    for point, parent in enumerate(PARENTS):
        if parent in points:
            points.append(point)
    return points


_HANDS = np.array([_hand(wrist) for wrist in _WRISTS])


def fitted(rotations: Array, avatar: Physique) -> Array:
    """Only the arms change. The hands keep their shapes and the way that they face."""
    own = signer()
    (turns, ours), (_, theirs) = posed(rotations, own.offsets), posed(rotations, avatar.offsets)
    hands, scale = ours[:, _HANDS], avatar.arm_length / own.arm_length

    def carried(joint: int, box: Array, their_box: Array) -> tuple[Array, Array]:
        """The hands' points moved from one box to the other, and how far outside they lie."""
        turn = turns[:, joint, None, None]
        local = turned(inverse(turn), hands - ours[:, joint, None, None])
        inside = local.clip(*box)
        moved = their_box[0] + (inside - box[0]) * np.ptp(their_box, axis=0) / np.ptp(box, axis=0)
        moved += (local - inside) * scale
        return theirs[:, joint, None, None] + turned(turn, moved), length(local - inside)

    by_face, from_face = carried(HEAD, own.face, avatar.face)
    by_trunk, from_trunk = carried(SPINE, own.trunk, avatar.trunk)
    wanted = by_trunk + (by_face - by_trunk) * ramp(from_face, *_FACE_FADES)[..., None]
    # A hand of another size cannot have every point in its place: those that touch something count most.
    gaps = length(hands[:, 0, :, None] - hands[:, 1, None])
    from_hand = np.stack([gaps.min(axis=2), gaps.min(axis=1)], axis=1)
    weights = ((np.array([from_face, from_trunk, from_hand]) + _TOUCH) ** -4).sum(axis=0)[..., None]
    shifts = (weights * (wanted - theirs[:, _HANDS])).sum(axis=2) / weights.sum(axis=2)
    return _reaching(rotations, turns, theirs, theirs[:, _WRISTS] + shifts)


def _reaching(rotations: Array, turns: Array, places: Array, targets: Array) -> Array:
    """Rotations that bring the wrists as near to `targets` as the arms reach."""
    shoulders, elbows, wrists = (places[:, joints] for joints in (_UPPER, _LOWER, _WRISTS))
    upper, lower = length(elbows - shoulders)[..., None], length(wrists - elbows)[..., None]
    along, reach = unit(targets - shoulders), length(targets - shoulders)[..., None].clip(1e-3)
    swing = between(wrists - shoulders, along)
    outwards = square_to(along, turned(swing, elbows - shoulders + turned(turns[:, _UPPER], _POINT_OF_ELBOW)))
    cosine = ((upper**2 + reach**2 - lower**2) / (2 * upper * reach)).clip(-1, 1)
    bent = shoulders + upper * (cosine * along + np.sqrt(1 - cosine**2) * outwards)

    turns, rotations = turns.copy(), rotations.copy()
    turns[:, _UPPER] = product(between(elbows - shoulders, bent - shoulders), turns[:, _UPPER])
    turns[:, _LOWER] = product(between(wrists - elbows, targets - bent), turns[:, _LOWER])
    for joints in (_UPPER, _LOWER, _WRISTS):
        rotations[:, joints] = product(inverse(turns[:, PARENTS[joints]]), turns[:, joints])
    return rotations
