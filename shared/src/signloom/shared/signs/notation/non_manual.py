"""The marks under which a sign holds what its face, head, shoulders and trunk do, and how each looks.

Sides and directions are the signer's. Marks of one group follow each other, and groups play together.
Besides those listed, "mouthing:" and sounds in IPA is a mark of the mouth.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np

from signloom.shared.signs.motion import channels as channel
from signloom.shared.signs.motion.channels import CHANNELS, HEAD, NECK, NOD, SPINE, TILT, TURN, WEIGHTS
from signloom.shared.signs.motion.face_marks import BROWS
from signloom.shared.signs.motion.face_weights import expression, gaze
from signloom.shared.signs.motion.layout import Floats
from signloom.shared.signs.motion.mouthing import SHAPES

MOUTHING = "mouthing:"


@dataclass(frozen=True)
class Look:
    """What a mark adds to the channels. With no posture, it depends on the sign: see animation/face.py."""

    group: str
    postures: tuple[Floats, ...] = ()  # one is held; several are passed through, from rest to rest
    repeats: bool = False


def _posture(place: slice, values: Floats | tuple[float, ...] | list[float]) -> Floats:
    posture = np.zeros(CHANNELS, np.float32)
    posture[place] = values
    return posture


def _face(**weights: float) -> Floats:
    return _posture(WEIGHTS, expression(**weights))


def _turned(joint: slice, axis: int, radians: float) -> Floats:
    return _posture(joint, [radians * (each == axis) for each in range(3)])


def _shoulders(sides: str, angle: int, radians: float) -> Floats:
    posture = np.zeros(CHANNELS, np.float32)
    channel.arms(posture)[["lr".index(side) for side in sides], angle] = radians
    return posture


_STILL = _face()
_SIDES = {"": "lr", "-l": "l", "-r": "r"}
# Up or down, then left or right: "u", "ul", "l" and so on.
_WAYS = {
    upright + across: ((across == "l") - (across == "r"), (upright == "u") - (upright == "d"))
    for upright, across in product(("u", "d", ""), ("l", "r", ""))
    if upright or across
}
_LIDS: dict[str, dict[str, float]] = {
    "wide": {"eyeWide": 1},
    "narrow": {"eyeSquint": 0.75},
    "half": {"eyeBlink": 0.35},
    "closed": {"eyeBlink": 1},
    "squeezed": {"eyeBlink": 1, "cheekSquint": 1, "noseSneer": 0.4},
}
_HELD = {
    "brows": {
        **{name: _posture(WEIGHTS, weights) for name, weights in BROWS.items()},
        "brows-worried": _face(browInnerUp=0.8, browDown=0.3),
        "brows-up-l": _face(browOuterUpLeft=1),
        "brows-up-r": _face(browOuterUpRight=1),
    },
    "lids": {
        f"eyes-{name}{suffix}": _face(**{weight + side: amount for weight, amount in weights.items()})
        for name, weights in _LIDS.items()
        for suffix, side in (("", ""), ("-l", "Left"), ("-r", "Right"))
    },
    "gaze": {
        **{f"gaze-{way}": _posture(WEIGHTS, gaze(0.8 * left, 0.8 * up)) for way, (left, up) in _WAYS.items()},
        "gaze-viewer": _STILL,
    },
    "nose": {"nose-wrinkled": _face(noseSneer=0.7, cheekSquint=0.5)},
    "mouth": {
        "mouth-closed": _face(mouthPress=0.15),
        "mouth-smile": _face(mouthSmile=0.8),
        "mouth-smile-open": _face(mouthSmile=0.8, jawOpen=0.15, mouthUpperUp=0.3, mouthLowerDown=0.4),
        "mouth-frown": _face(mouthFrown=0.9, mouthShrugLower=0.3),
        "mouth-frown-open": _face(mouthFrown=0.9, jawOpen=0.2, mouthLowerDown=0.2),
        "mouth-open": _posture(WEIGHTS, SHAPES["a"]),
        "mouth-round": _posture(WEIGHTS, SHAPES["o"]),
        "mouth-rectangle": _face(jawOpen=0.3, mouthStretch=0.3, mouthUpperUp=0.7, mouthLowerDown=0.6),
        "mouth-yawn": _face(jawOpen=0.95, mouthFunnel=0.3),
        "mouth-kiss": _face(mouthPucker=1),
        "mouth-tense": _face(mouthStretch=0.5, mouthDimple=0.5, mouthPress=0.7),
        "mouth-pressed": _face(mouthPress=1, mouthRollLower=0.2, mouthRollUpper=0.2),
        "mouth-sucked": _face(mouthRollLower=0.9, mouthRollUpper=0.9),
        "mouth-sucked-frown": _face(mouthRollLower=0.9, mouthRollUpper=0.9, mouthFrown=0.7),
        "mouth-kiss-frown": _face(mouthPucker=0.6, mouthFrown=0.7),
        "mouth-pout": _face(mouthShrugLower=0.7, mouthRollUpper=0.8, mouthFrown=0.3, jawForward=0.5),
        "mouth-overbite": _face(mouthRollLower=1, mouthShrugUpper=0.3),
        "mouth-blow": _face(mouthPucker=0.7, mouthFunnel=0.3, cheekPuff=0.5),
        "mouth-sneer": _face(mouthUpperUpRight=1),
        "mouth-l": _face(mouthLeft=1, mouthPucker=0.3),
        "mouth-r": _face(mouthRight=1, mouthPucker=0.3),
        "teeth": _face(mouthStretch=0.5, mouthUpperUp=0.7, mouthLowerDown=0.8),
        "teeth-on-lip": _posture(WEIGHTS, SHAPES["f"]),
        "teeth-on-tongue": _posture(WEIGHTS, SHAPES["θ"]),
        "tongue-out": _face(jawOpen=0.3, tongueOut=0.9),
        "tongue-tip": _face(jawOpen=0.15, mouthPucker=0.3, tongueOut=0.45),
        "tongue-inside": _posture(WEIGHTS, SHAPES["l"]),
        "tongue-in-cheek": _face(jawRight=0.8, mouthRight=0.6, cheekPuff=0.4),
        "cheeks-puffed": _face(cheekPuff=1, mouthPucker=0.3),
        "cheek-puffed": _face(cheekPuff=0.6, mouthLeft=0.7, jawRight=0.5),
        "cheeks-sucked": _face(jawOpen=0.5, mouthClose=0.5, mouthPucker=0.9),
        "cheeks-tense": _face(cheekSquint=0.8, mouthDimple=0.8, mouthPress=0.4),
        "jaw-forward": _face(jawForward=1, jawOpen=0.1, mouthLowerDown=0.7),
    },
    "head tilt": {"head-l": _turned(HEAD, TILT, 0.2), "head-r": _turned(HEAD, TILT, -0.2)},
    "head nod": {
        **dict.fromkeys(("head-o", "head-d"), _turned(HEAD, NOD, 0.2)),
        **dict.fromkeys(("head-i", "head-u"), _turned(HEAD, NOD, -0.2)),
        "head-forward": _turned(NECK, NOD, 0.3) + _turned(HEAD, NOD, -0.36),
        "head-back": _turned(NECK, NOD, -0.2) + _turned(HEAD, NOD, 0.28),
    },
    "head turn": {"head-turn-l": _turned(HEAD, TURN, 0.35), "head-turn-r": _turned(HEAD, TURN, -0.35)},
    "shoulders": {
        f"shoulders-{name}{suffix}": _shoulders(sides, angle, radians)
        for name, angle, radians in (
            ("up", channel.SHRUG, 0.2),
            ("down", channel.SHRUG, -0.1),
            ("forward", channel.SHOULDER_FORWARD, 0.35),
        )
        for suffix, sides in _SIDES.items()
    },
    "trunk": {
        "trunk-upright": _STILL,
        **{f"trunk-{side}": _turned(SPINE, TILT, 0.07 * sign) for side, sign in (("l", 1), ("r", -1))},
        **{f"trunk-{way}": _turned(SPINE, NOD, 0.1 * sign) for way, sign in (("o", 1), ("i", -1))},
        **{f"trunk-turn-{side}": _turned(SPINE, TURN, 0.25 * sign) for side, sign in (("l", 1), ("r", -1))},
    },
}

LOOKS = {
    **{name: Look(group, (posture,)) for group, held in _HELD.items() for name, posture in held.items()},
    "eyes-blink": Look("lids", (_STILL, _STILL, _face(eyeBlink=1))),
    "eyes-wink-l": Look("lids", (_face(eyeBlinkLeft=1, cheekSquintLeft=1),) * 2),
    "eyes-wink-r": Look("lids", (_face(eyeBlinkRight=1, cheekSquintRight=1),) * 2),
    "gaze-hands": Look("gaze"),
    "jaw-sideways": Look("mouth", (_face(jawLeft=1), _face(jawRight=1)), repeats=True),
    "jaw-chew": Look("mouth", (_face(jawOpen=0.4, mouthClose=0.4), _STILL), repeats=True),
    "teeth-chatter": Look(
        "mouth", (_HELD["mouth"]["teeth"] + _face(jawOpen=0.25), _HELD["mouth"]["teeth"]), True
    ),
    "tongue-flick": Look("mouth", (_HELD["mouth"]["tongue-out"], _face(jawOpen=0.3)), repeats=True),
    "nod": Look("head nod", (_turned(HEAD, NOD, 0.2), _turned(HEAD, NOD, -0.08)), repeats=True),
    "sway": Look("head tilt", (_turned(HEAD, TILT, 0.12), _turned(HEAD, TILT, -0.12)), repeats=True),
    "headshake": Look("head turn"),
    **{
        f"shrug{suffix}": Look("shoulders", (_shoulders(sides, channel.SHRUG, 0.22),) * 2)
        for suffix, sides in _SIDES.items()
    },
}


def look_of(mark: str) -> Look:
    return Look("mouth") if mark.startswith(MOUTHING) else LOOKS[mark]


def is_mark(name: str) -> bool:
    return name in LOOKS or name.startswith(MOUTHING)
