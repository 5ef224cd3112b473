"""The head: hair and skin on a solid skull, which turns as the landmarks do.

Shapes are measured from `_ORIGIN`, with x to the viewer's right, y down and z away, and run clockwise.
"""

from dataclasses import dataclass

import numpy as np

from signloom.pose2video.styles.avatar.layers import LINE, Layers, Surface
from signloom.pose2video.styles.avatar.shapes import curve, floats, grown, tapered
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.face_fitting import HeadPose, fit_head, fit_weights
from signloom.shared.signs.motion.face_weights import columns
from signloom.shared.signs.motion.layout import CANVAS, FACE, Floats

_ORIGIN = floats((CANVAS / 2, 134, 0))
# Slightly larger than life, to make expressions legible, yet so little that a touch still lands in place.
_ENLARGEMENT = floats((1.15, 1.1, 1.1))
_FARTHEST = 20  # pixels that a point may move from the neutral face

_HALF_JAW = floats([(41, -16, -4), (40.7, -2, -4), (37.5, 16, -10), (28, 32.5, -24), (13.5, 42.8, -37)])
_JAW = curve([*_HALF_JAW, (0, 45.4, -40), *_HALF_JAW[::-1] * (-1, 1, 1)])
_JAW_DROP = np.interp(_JAW[:, 1], (10, 46), (0, 1))[:, None].astype(np.float32)
_CHEEK_BULGE = floats(np.interp(_JAW[:, 1], (-6, 8, 22, 34, 44), (0, 3, 6, 4.5, 0)) * np.sign(_JAW[:, 0]))
_PARTING = (-15, -58, -30)
_HAIRLINE = np.concatenate(
    [
        curve([(-41, -16, -4), (-38.5, -29, -14), (-27, -44, -25), _PARTING])[1:],
        curve([_PARTING, (-3, -52, -36), (16, -46.5, -34), (33, -36, -20), (41, -16, -4)])[1:-1],
    ]
)
_FRINGE_SHADOW = np.concatenate([np.zeros(len(_JAW)), np.sin(np.linspace(0.1, 3.1, len(_HAIRLINE))) ** 0.5])
_CROWN = (-17, -70.5, -4)
_HAIR = curve(
    [
        *(
            _CROWN,
            (2, -76, 2),
            (26, -71, 4),
            (45, -52, 4),
            (53, -22, 6),
            (56.5, 8, 12),
            (55, 31, 16),
            (44, 47, 18),
        ),
        *((23, 52, 21), (-23, 52, 21)),
        *((-44, 47, 18), (-55, 31, 16), (-56.5, 8, 12), (-52, -22, 6), (-45, -48, 4), (-32, -65, 0), _CROWN),
    ],
    5,
)[:-1]
_HAIR_UNDERSIDE = curve(
    [(40, 0, 10), (43, 26, 14), (33, 47, 20), (0, 51, 22), (-33, 47, 20), (-43, 26, 14), (-40, 0, 10)], 3
)
_SHINES = [
    (curve([(-7, -65, -18), (11, -65.5, -17), (29, -57, -14), (42, -40, -8)]), 4.5),
    (curve([(-24, -62, -13), (-35, -52, -9), (-43, -37, -5)]), 3.5),
]
_EAR = curve(
    [(38, -12, 0), (43, -17, 3), (47.5, -13, 6), (47, -2, 6), (43, 8, 3), (38, 9, 0)], 3, closed=True
)
_EAR_FOLD = curve([(42, -11, 2), (44.5, -10, 4), (44, -3, 4), (41.5, 2, 2)], 2)
_NOSE_SHADE = curve(
    [
        (2.5, -14, -44),
        (4.8, -4, -47),
        (7.5, 4.5, -46),
        (0, 8.4, -50),
        (-6, 5.6, -47),
        (0, 5.2, -55),
        (3.2, 1, -55),
    ],
    3,
    closed=True,
)
_NOSE_LINE = curve([(-6.5, 4.6, -46), (-3.5, 6.4, -50), (0, 7.6, -53), (3.5, 6.4, -50), (6.5, 4.6, -46)], 3)
_BLUSH = curve([(17, 5, -38), (24, 0, -34), (32, 5, -24), (24, 10, -33)], 3, closed=True)
_HOLLOW = curve([(31, 9, -22), (26.5, 17, -27), (25, 28, -27)], 3)
_PUFF = curve([(19, 12, -38), (17, 20, -38), (19.5, 29, -35)], 3)
_SNEER = [
    curve([(-4.5, height + 1, -45), (0, height, -48), (4.5, height + 1, -45)], 2) for height in (-16, -12)
]


@dataclass(frozen=True)
class Expression:
    """What the faces of some frames show."""

    head: HeadPose
    moved: Floats  # how far each point lies from the neutral face, in the head's axes; indexed like a frame
    weights: Floats

    @classmethod
    def of(cls, points: Floats) -> "Expression":
        head, moved = fit_head(points[:, FACE]), np.zeros_like(points)
        departures = head.departures(points[:, FACE])
        moved[:, FACE, :2] = departures.clip(-_FARTHEST, _FARTHEST)
        return cls(head, moved, fit_weights(departures))

    def weight(self, name: str) -> Floats:
        """Shaped (frames, 1). A name without its side gives the mean of both."""
        return floats(self.weights[:, columns(name)].mean(axis=1, keepdims=True))


def on_head(head: HeadPose, shape: Floats) -> Floats:
    return head.project(floats(shape) * _ENLARGEMENT + _ORIGIN)


def back_hair(surface: Surface, head: HeadPose) -> Layers:
    layers, hair = Layers(surface), on_head(head, _HAIR)
    # Hair is about as deep as it is wide, so it does not narrow as the head turns.
    hair[..., :2] += (
        (_HAIR[:, :1] * (1 - np.linalg.norm(head.rotation[:, :1, :2], axis=2, keepdims=True)))
        * head.rotation[:, :1, :2]
        * 1.5
    )
    layers.add(grown(hair, LINE), surface.inks.hair_line)
    layers.add(hair, surface.inks.hair)
    layers.add(on_head(head, _HAIR_UNDERSIDE), surface.inks.hair_shade)
    for line, width in _SHINES:
        layers.add(tapered(on_head(head, line), width), surface.inks.hair_light, hollow=True)
    return layers


def skin(layers: Layers, face: Expression) -> None:
    """With the ears, cheeks and nose."""
    inks, head = layers.inks, face.head
    for sign in (1, -1):
        flip = floats((sign, 1, 1))
        ear = on_head(head, (_EAR * flip)[::sign])
        layers.add(grown(ear, LINE), inks.face_line)
        layers.add(ear, inks.face)
        layers.add(tapered(on_head(head, _EAR_FOLD * flip), 2.2), inks.face_shade)
    chin, puff = face.moved[:, layout.face_points(["152"])].clip(-5, 10), face.weight("cheekPuff")
    jaw = _JAW + chin * _JAW_DROP
    jaw[..., 0] += puff * _CHEEK_BULGE
    outline = np.concatenate([jaw, np.repeat(_HAIRLINE[None], len(jaw), axis=0)], axis=1)
    shown = on_head(head, outline)
    layers.add(grown(shown, LINE), inks.face_line)
    layers.add(shown, inks.face_shade)
    outline[..., 1] += 3.5 * _FRINGE_SHADOW
    outline[..., 0] -= 3 * (outline[..., 0] / 41).clip(0) ** 2
    layers.add(on_head(head, outline), inks.face)
    # No weight names hollow cheeks: they come of a dropped jaw behind closed, rounded lips.
    hollow = face.weight("mouthClose") * face.weight("mouthPucker")
    for sign in (1, -1):
        flip = floats((sign, 1, 1))
        layers.add(on_head(head, _BLUSH * flip), inks.blush)
        wrinkle(layers, head, _HOLLOW * flip, (15 * hollow - 3.5).clip(0, 3.5))
        wrinkle(layers, head, _PUFF * flip, 2.5 * puff)
    layers.add(on_head(head, _NOSE_SHADE), inks.face_shade, hollow=True)
    layers.add(tapered(on_head(head, _NOSE_LINE), 1.3), inks.face_line, hollow=True)
    for line in _SNEER:
        wrinkle(layers, head, line, 2.2 * face.weight("noseSneer"))


def wrinkle(layers: Layers, head: HeadPose, line: Floats, widths: Floats) -> None:
    """A fold of the skin, whose `widths` are shaped (frames, 1)."""
    if (showing := widths.ravel() > 0.3).any():
        layers.add(
            tapered(on_head(head, line), widths[..., None]), layers.inks.face_shade, hollow=True, when=showing
        )
