"""The head: a designed face on a solid skull, which turns as the landmarks do and takes on their expression.

Shapes are measured from `_ORIGIN`, with x to the viewer's right, y down and z away, and run clockwise.
"""

import numpy as np

from signloom.pose2video.styles.avatar.layers import LINE, Layers, Surface
from signloom.pose2video.styles.avatar.shapes import (
    curve,
    ellipse,
    floats,
    grown,
    ribbon,
    tapered,
)
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.face_fitting import HeadPose
from signloom.shared.signs.motion.layout import CANVAS, FACE, Floats
from signloom.shared.signs.motion.signer import REST

_ORIGIN = floats((CANVAS / 2, 134, 0))
# Slightly larger than life, to make expressions legible, yet so little that a touch still lands in place.
_ENLARGEMENT = floats((1.15, 1.1, 1.1))
# Brows carry grammar in a few pixels of movement, so they move more than the landmarks, up to a limit.
_BROW_GAIN, _BROW_REACH = 2.2, 8.5

_HALF_JAW = floats([(41, -16, -4), (40.7, -2, -4), (37.5, 16, -10), (28, 32.5, -24), (13.5, 42.8, -37)])
_JAW = curve([*_HALF_JAW, (0, 45.4, -40), *_HALF_JAW[::-1] * (-1, 1, 1)])
_JAW_DROP = np.interp(_JAW[:, 1], (10, 46), (0, 1))[:, None] * floats((0, 1, 0))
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
_CHEEK = floats((25, 5, -33))

# The features of the side with positive x, from the nose outwards.
_EYE_CENTRE = floats((18, -18.5, -37))
_EYE = curve([(-8, 1.6, 0), (-4.6, 0, -1), (0, -0.4, -1), (5, 0, 1), (8.4, 1.2, 5)], 3) + _EYE_CENTRE
_EYE_BULGE = floats(np.sin(np.linspace(0, np.pi, len(_EYE))).clip(0)[:, None] ** 0.7 * (0, 1, 0))
_LASH_WIDTHS = np.interp(range(len(_EYE)), (0, 4, 10, 12), (0.7, 1.8, 2.4, 1.5))[:, None]
_BROW = floats([(8, -31.6, -43), (15, -34, -41), (23, -33.8, -36), (30, -29.6, -29)])
_BROW_WIDTHS = np.interp(range(13), (0, 1, 6, 11, 12), (2.0, 3.3, 3.5, 2.1, 1.0))[:, None]
_WRINKLE = curve([(-15, -45, -36), (-6, -46.5, -40), (6, -46.5, -40), (15, -45, -36)], 2)
_FURROW = floats([(3.6, -33, -43), (2.6, -29.5, -43), (2.8, -26, -43)])

_SIDES = [(1, layout.LEFT_EYE, layout.LEFT_BROW), (-1, layout.RIGHT_EYE, layout.RIGHT_BROW)]
_UPPER_LID, _LOWER_LID = slice(3, 6), slice(11, 14)
_RESTING_EYE_GAP = float((REST[layout.LEFT_EYE[_LOWER_LID], 1] - REST[layout.LEFT_EYE[_UPPER_LID], 1]).mean())


def _lips(outline: list[int], thickness: float) -> Floats:
    """The canonical lips about a straight parting line."""
    lips = (REST[outline] - _ORIGIN)[::-1].copy()
    lips[:, 1] = 20.5 + (lips[:, 1] - 18.8) * thickness
    return lips


_SMILE = 4.2  # how far a calm mouth's corners lie above its middle
_OUTER_LIPS, _INNER_LIPS = _lips(layout.OUTER_LIPS, 0.68), _lips(layout.INNER_LIPS, 0)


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
        layers.add(tapered(on_head(head, line), width), surface.inks.hair_light)
    return layers


def face(surface: Surface, points: Floats, head: HeadPose) -> Layers:
    layers = Layers(surface)
    expression = _expression(points, head)
    _skin(layers, surface, head, expression)
    for sign, eye, _ in _SIDES:
        _eye(layers, surface, head, expression[:, eye], sign)
    lift = _brows(layers, surface, head, expression)
    _mouth(layers, surface, head, expression, lift)
    return layers


def _expression(points: Floats, head: HeadPose) -> Floats:
    """How far each point lies from the neutral face, in the head's own axes; indexed like a frame."""
    moved = np.zeros_like(points)
    misses = (points[:, FACE] - head.project(REST[FACE]))[..., :2] / head.scale
    moved[:, FACE, :2] = misses @ head.rotation[:, :2, :2].transpose(0, 2, 1)
    return moved.clip(-16, 16)


def _skin(layers: Layers, surface: Surface, head: HeadPose, expression: Floats) -> None:
    inks = surface.inks
    for sign in (1, -1):
        flip = floats((sign, 1, 1))
        ear = on_head(head, (_EAR * flip)[::sign])
        layers.add(grown(ear, LINE), inks.face_line, convex=True)
        layers.add(ear, inks.face, convex=True)
        layers.add(tapered(on_head(head, _EAR_FOLD * flip), 2.2), inks.face_shade)
    drop = expression[:, layout.face_points(["152"]), 1:2].clip(-2, 9)
    outline = np.concatenate([_JAW + drop * _JAW_DROP, np.repeat(_HAIRLINE[None], len(drop), axis=0)], axis=1)
    layers.add(grown(on_head(head, outline), LINE), inks.face_line)
    layers.add(on_head(head, outline), inks.face_shade)
    outline[..., 1] += 3.5 * _FRINGE_SHADOW
    outline[..., 0] -= 3 * (outline[..., 0] / 41).clip(0) ** 2
    layers.add(on_head(head, outline), inks.face)
    for sign in (1, -1):
        cheek = on_head(head, _CHEEK[None] * floats((sign, 1, 1)))[:, 0]
        layers.add(ellipse(cheek, head.scale[:, 0] * floats((8, 5))), inks.blush, over=inks.face)
    layers.add(on_head(head, _NOSE_SHADE), inks.face_shade)
    layers.add(tapered(on_head(head, _NOSE_LINE), 1.3), inks.face_line)


def _eye(layers: Layers, surface: Surface, head: HeadPose, moved: Floats, sign: int) -> None:
    inks, flip = surface.inks, floats((sign, 1, 1))
    widening = (moved[:, _LOWER_LID, 1] - moved[:, _UPPER_LID, 1]).mean(axis=1) / _RESTING_EYE_GAP
    # Trackers leave a third of the gap in a closed eye.
    openness = floats(np.interp(widening, (-0.68, -0.3, 0, 0.5), (0, 0.75, 1, 1.3)))[:, None, None]
    lower = (2 + 1.8 * openness) * _EYE_BULGE
    upper_lid = on_head(head, (_EYE + lower - 9.4 * openness * _EYE_BULGE) * flip)
    lower_lid = on_head(head, (_EYE + lower) * flip)
    is_open = (openness.ravel() > 0.12).tolist()
    layers.add(np.concatenate([upper_lid, lower_lid[:, ::-1]], axis=1), inks.white, when=is_open)
    # The gaze stays near the viewer as the head turns.
    centre = on_head(head, (_EYE_CENTRE + floats((-0.3, -0.5, 3)))[None] * flip)[:, 0]
    size = head.scale[:, 0]
    layers.add(ellipse(centre, 5.4 * size), inks.iris, over=inks.white, when=is_open)
    layers.add(ellipse(centre, 3.2 * size, 12), inks.lashes, over=inks.iris, when=is_open)
    glint = ellipse(centre + size * floats((-1.6, -1.5, 0)), 1.15 * size, 8)
    layers.add(glint, inks.white, convex=True, when=(openness.ravel() > 0.7).tolist())
    layers.add(ribbon(upper_lid, _LASH_WIDTHS), inks.lashes)


def _brows(layers: Layers, surface: Surface, head: HeadPose, expression: Floats) -> Floats:
    """Draw the brows, and return how far they are raised, shaped (frames, 1, 1)."""
    lifts = []
    for sign, eye, brow in _SIDES:
        # From the nose outwards, between the brow's two edges, and against the corners of its eye.
        moved = (expression[:, brow[4::-1]] + expression[:, brow[5:]])[:, [0, 1, 2, 4]] / 2
        moved -= expression[:, eye[::8]].mean(axis=1, keepdims=True)
        shift = np.tanh(moved * floats((1, _BROW_GAIN, 0)) / _BROW_REACH) * _BROW_REACH
        lift = -shift[:, :2, 1].mean(axis=1)
        # A frown pulls the inner end down and in, and leaves the outer end, which makes it slant.
        frown = (-lift).clip(0)[:, None]
        shift[..., 1] = np.where(
            shift[..., 1] > 0, shift[..., 1] * floats((0.8, 0.8, 0.65, 0.5)), shift[..., 1]
        )
        shift[..., 0] -= sign * frown * floats((0.25, 0.15, 0.05, 0))
        line = on_head(head, curve(_BROW * floats((sign, 1, 1)) + shift))
        layers.add(ribbon(line, _BROW_WIDTHS * head.scale), surface.inks.brows)
        lifts.append(lift)
    lift = floats(np.mean(lifts, axis=0))[:, None, None]
    for line, depth in ((_WRINKLE, lift), (_FURROW, -lift), (_FURROW * floats((-1, 1, 1)), -lift)):
        width = ((depth - 2.5) * 0.6).clip(0, 1.6)
        layers.add(
            tapered(on_head(head, line), width), surface.inks.face_shade, when=(width.ravel() > 0.3).tolist()
        )
    return lift


def _mouth(layers: Layers, surface: Surface, head: HeadPose, expression: Floats, brow_lift: Floats) -> None:
    inks = surface.inks
    outer = _OUTER_LIPS + expression[:, layout.OUTER_LIPS[::-1]]
    inner = _INNER_LIPS + expression[:, layout.INNER_LIPS[::-1]]
    # The resting smile fades in a frown or an open mouth, whose meaning it would change.
    opening = inner[:, 9:10, 1] - inner[:, 19:, 1]
    smile = _SMILE * (1 + brow_lift[:, 0].clip(None, 0) / 8 - opening.clip(0) / 9).clip(0.25, 1)
    for lips, neutral in ((outer, _OUTER_LIPS), (inner, _INNER_LIPS)):
        lips[..., 1] += smile * (0.25 - (neutral[:, 0] / 13) ** 2)
    # Reversed, the outlines end at the top; from corner to corner along each lip:
    upper, lower = inner[:, [14, 15, 16, 17, 18, 19, 0, 1, 2, 3, 4]], inner[:, 14:3:-1]
    lower[..., 1] = np.maximum(lower[..., 1], upper[..., 1])
    gap = lower[:, 5, 1] - upper[:, 5, 1]
    is_open = (gap > 1.2).tolist()
    layers.add(on_head(head, curve(outer, 2, closed=True)), inks.lips)
    upper, lower = on_head(head, curve(upper, 2)), on_head(head, curve(lower, 2))
    layers.add(np.concatenate([upper, lower[:, ::-1]], axis=1), inks.mouth)
    tongue = ellipse(lower[:, 10], np.c_[np.full_like(gap, 7), gap * 0.35])
    layers.add(tongue, inks.tongue, over=inks.mouth, when=(gap > 4).tolist())
    bite = upper[:, 3:-3]
    teeth = np.concatenate(
        [bite, bite[:, ::-1] + np.minimum(gap * 0.6, 3)[:, None, None] * floats((0, 1, 0))], axis=1
    )
    layers.add(teeth, inks.white, over=inks.mouth, when=is_open)
    layers.add(tapered(upper, 1.2), inks.mouth)
