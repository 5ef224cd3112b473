"""Where notated sites lie on the signer, and which way their surface faces."""

from functools import lru_cache

import numpy as np

from signloom.shared.signs.motion import arms
from signloom.shared.signs.motion.geometry import cross
from signloom.shared.signs.notation.animation import space
from signloom.shared.signs.notation.animation.handshapes import leading_digits
from signloom.shared.signs.notation.animation.space import IN, MIDLINE, OUT, UP, Array, unit
from signloom.shared.signs.notation.animation.state import FLIPS, WRIST, posed
from signloom.shared.signs.notation.model import ARM_PARTS, Handshape, Site, Spot

CHEST_DEPTH = -35.0
HEAD_CENTRE, HEAD_RADII = np.array([MIDLINE, 122, 5]), np.array([43, 64, 52])

# Height and depth in the midline, then the distance from it: where no side is named, "at" a side, and at
# the edge, from which "beside" is measured. The face's figures are those of the signer's rest frame.
_HEAD = {
    "headtop": (60, -5, 0, 24, 36),
    "head": (128, -56, 0, 34, 43),
    "forehead": (88, -41, 0, 28, 40),
    "eyebrows": (100, -43, 12, 22, 41),
    "eyes": (115, -40, 16, 21, 42),
    "uppereyelid": (110, -40, 16, 21, 42),
    "lowereyelid": (120, -40, 16, 21, 42),
    "nose": (132, -62, 0, 9, 16),
    "nostrils": (141, -57, 0, 8, 16),
    "ear": (126, -10, 43, 43, 45),
    "earlobe": (142, -12, 41, 41, 44),
    "cheek": (145, -46, 29, 31, 39),
    **dict.fromkeys(("lips", "tongue", "teeth"), (153, -53, 0, 15, 26)),
    **dict.fromkeys(("upperlip", "upperteeth"), (148, -53, 0, 15, 26)),
    **dict.fromkeys(("lowerlip", "lowerteeth"), (158, -52, 0, 15, 26)),
    "chin": (173, -48, 0, 17, 28),
    "underchin": (184, -34, 0, 18, 28),
    "neck": (206, -20, 0, 18, 25),
}
_TRUNK = {
    "shouldertop": (228, -12, 0, 66, 92),
    "shoulders": (264, CHEST_DEPTH, 0, 62, 92),
    "chest": (312, CHEST_DEPTH, 0, 46, 80),
    "neutralspace": (318, CHEST_DEPTH, 0, 56, 80),
    "stomach": (388, CHEST_DEPTH, 0, 44, 70),
    "belowstomach": (448, CHEST_DEPTH, 0, 44, 66),
}
BODY_SITES = {*_HEAD, *_TRUNK}
_FACING = {"headtop": UP, "underchin": unit(space.DOWN + 0.6 * OUT), "shouldertop": unit(UP + 0.8 * OUT)}
_FACES = {"radial": (1, 0, 0), "ulnar": (-1, 0, 0), "palmar": (0, 0, 1), "dorsal": (0, 0, -1)}
_SIDES = {"left": "radial", "right": "ulnar", "front": "palmar", "back": "dorsal"}
# The points whose mean is each part of the hand, and its usual face.
_HAND_PARTS = {
    "wristback": ([0], "dorsal"),
    "thumbball": ([1, 1, 2], "palmar"),
    "palm": ([0, 5, 9, 13, 17], "palmar"),
    "handback": ([0, 5, 9, 13, 17], "dorsal"),
    "thumbside": ([5, 5, 5, 2], "radial"),
    "pinkyside": ([17, 17, 0], "ulnar"),
}
# How far along a digit's three bones each part lies, and its usual face.
_FINGER_PARTS = {
    "base": (0.1, "dorsal"),
    "midjoint": (1.0, "dorsal"),
    "side": (1.5, "radial"),
    "pad": (2.6, "palmar"),
    "nail": (2.7, "dorsal"),
    "tip": (3.0, None),
}
HAND_CENTRE = np.bincount([5, 6, 9, 10, 13, 17, 0], minlength=21) / 7


def on_head(site: Site) -> bool:
    return bool(site) and site[0].name in _HEAD


@lru_cache(maxsize=2048)
def body_site(site: Site, touching: bool, behind: bool) -> tuple[Array, Array]:
    """A point and its outward normal, for the right hand."""
    points, normals = zip(*(_body_spot(spot, touching) for spot in site), strict=True)
    point, normal = np.mean(points, 0), unit(np.sum(normals, 0))
    if behind:
        point[2], normal = 30, unit(normal * (1, 1, 0) + IN * 0.7)
    return point, normal


def _body_spot(spot: Spot, touching: bool) -> tuple[Array, Array]:
    height, depth, unnamed, at, edge = _HEAD.get(spot.name) or _TRUNK[spot.name]
    side, _, nearness = (spot.side or "").partition("_")
    outwards = space.LEFT if side == "left" else space.RIGHT
    offset = {"at": at, "beside": edge}.get(nearness, unnamed)
    normal = _FACING.get(spot.name, OUT)
    if spot.name in _HEAD:  # the head is round
        sideways = 1.0 if nearness == "beside" else min(offset / HEAD_RADII[0], 1.0)
        normal = unit(normal * np.sqrt(1.05 - sideways**2) + outwards * sideways)
        depth = min(depth * np.sqrt(1 - min(offset / HEAD_RADII[0], 1.0) ** 2 / 1.1), max(depth, -16))
        if spot.name == "head" and side and not touching:  # only a height is meant: the face stays in view
            offset += 24
    elif nearness == "beside":
        offset, depth, normal = (edge, -10, outwards) if touching else (edge + 30, depth - 15, OUT)
    elif spot.name == "shouldertop" and not touching:
        depth, normal = CHEST_DEPTH, OUT
    return np.array([MIDLINE, height, depth]) + outwards * offset, normal


def limb_site(site: Site, states: Array, side: int, shape: Handshape) -> tuple[Array, Array, Array]:
    """A site of one hand or arm: its offset from the wrist, its normal, and the hand's points it is on."""
    found = [_limb_spot(spot, states, side, shape) for spot in site]
    offset, normal, weights = (sum(values[1:], values[0]) / len(site) for values in zip(*found, strict=True))
    return offset, unit(normal), weights


def _limb_spot(spot: Spot, states: Array, side: int, shape: Handshape) -> tuple[Array, Array, Array]:
    points, axes = posed(states, side)
    named = (spot.side or "").partition("_")[0]
    face = _SIDES.get(named, named) or None
    weights = np.zeros(21)
    if spot.name in BODY_SITES:  # one end of a site that lies between the body and an arm
        point, normal = _body_spot(spot, touching=True)
        return point - states[side, WRIST], normal, weights
    if spot.name in ARM_PARTS:
        weights[0] = 1
        return *_arm_spot(spot.name, face, states, side), weights
    if spot.name in _HAND_PARTS:
        members, usual = _HAND_PARTS[spot.name]
        weights = np.bincount(members, minlength=21) / len(members)
        normal = np.array(_FACES[face or usual]) @ axes
        return weights @ points + normal * 3, normal, weights
    along, usual_face = _FINGER_PARTS[spot.name]
    digits = spot.digits or leading_digits(shape) or (2, 3, 4, 5)
    if not spot.digits and (face or usual_face) in ("radial", "ulnar"):  # only the outermost has a free side
        fingers = [digit for digit in digits if digit > 1] or [1]
        digits = (max(fingers) if face == "ulnar" else min(fingers),)
    bone = min(int(along), 2)
    starts = np.array([4 * digit - 3 + bone for digit in set(digits)])
    weights[starts], weights[starts + 1] = 1 - (along - bone), along - bone
    weights /= len(starts)
    ahead = unit((points[starts + 1] - points[starts]).sum(0))
    # A finger's pad faces the way it curls; the thumb's faces across the palm.
    if digits == (1,):
        palmar = space.square_to(ahead, np.array([-0.6, 0.4, 0.7]) @ axes)
    else:
        palmar = unit(cross(axes[0], ahead)) * (-1 if side else 1)
    radial = space.square_to(ahead, axes[0])
    faces = {"palmar": palmar, "dorsal": -palmar, "radial": radial, "ulnar": -radial}
    return weights @ points, faces.get(face or usual_face or "", ahead), weights


def _arm_spot(name: str, face: str | None, states: Array, side: int) -> tuple[Array, Array]:
    axes, flip = posed(states, side)[1], FLIPS[side]
    wrist = space.reflected(states[side, WRIST]) if side else states[side, WRIST]
    elbow = arms.elbows(arms.reachable(wrist[None]), (axes * flip)[None])[0]
    forearm = unit(wrist - elbow)
    if name == "lowerarm":
        facing = np.array(_FACES[face]) @ axes * flip if face in _FACES else UP + 0.3 * OUT
        point, normal = (wrist + elbow) / 2, space.square_to(forearm, facing)
    elif name == "upperarm":
        point, normal = (arms.SHOULDER + elbow) / 2, space.square_to(unit(elbow - arms.SHOULDER), OUT)
    else:
        point, normal = elbow, unit(unit(arms.SHOULDER - elbow) + forearm) * (-1 if name == "elbow" else 1)
    return (point + normal * 12 - wrist) * flip, normal * flip


def facing_part(
    points: Array, towards: Array, shape: Handshape, delicate: bool = False, pointed: bool = False
) -> Array:
    """Where notation names none: the hand's points that meet something lying `towards` it, as weights.

    That is the foremost part, unless the tips of the shape's own fingers are almost as near. A whole open
    hand meets with its palm, but a `delicate` place, such as the face, with its fingers. A `pointed` one,
    such as a fingertip, is met by one or two fingers however the hand is turned.
    """
    leading = leading_digits(shape)
    favour = np.zeros(21)
    favour[:3] = -6
    pointed = pointed and len(leading) < 3
    if len(leading) == 4 and not delicate:
        favour[[0, 5, 9, 13, 17]] = 3
    else:
        longest = leading[:2] if len(leading) == 4 else leading
        favour[[4 * digit for digit in longest]] = (48 if len(leading) < 4 else 20) + 60 * pointed
    if shape[0].thumb == "out":
        favour[4] = 12 if leading == (1,) else max(favour[4], 4 if len(leading) > 3 else 16)
    score = points @ towards + favour
    weights: Array = np.exp((score - score.max()) / 4)
    weights /= weights.sum()
    return weights
