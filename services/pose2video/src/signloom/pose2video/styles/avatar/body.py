"""The torso, the neck and the sleeves."""

import numpy as np

from signloom.pose2video.styles.avatar.head import on_head
from signloom.pose2video.styles.avatar.layers import LINE, TOWARDS_LIGHT, Layers, Surface
from signloom.pose2video.styles.avatar.shapes import (
    across,
    capsule,
    curve,
    dot,
    floats,
    grown,
    length,
    lerp,
    symmetric,
    unit,
)
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.face_fitting import HeadPose
from signloom.shared.signs.motion.layout import Arm, Floats
from signloom.shared.signs.motion.signer import SHOULDER_WIDTH

# Measured from the middle of the shoulders, clockwise.
_TORSO = symmetric(
    np.concatenate(
        [
            curve([(20, -39), (34, -29.5), (58, -21.8), (85.4, -14.2)]),
            curve([(88, 30), (82, 80), (75, 150), (74, 200), (80, 260), (86, 330), (87, 400)], 3),
            [(87, 1500)],
        ]
    )
)
_SHADED_SIDE = _TORSO[(_TORSO > 0).all(axis=1)]
_TORSO_SHADE = np.concatenate([_SHADED_SIDE, _SHADED_SIDE[::-1] - floats((17, 0))])
_NECKLINE = curve([(26, -32), (23, -19), (13, -9), (0, -6), (-13, -9), (-23, -19), (-26, -32)])
_COLLAR = np.concatenate(
    [
        curve([(33, -29.5), (29.5, -15), (16.5, -3), (0, 0.5), (-16.5, -3), (-29.5, -15), (-33, -29.5)]),
        [(-21, -38), (21, -38)],
    ]
)
_NECK_BASE = floats([(20.5, -44), (26, -32)])
_NECK_TOP = floats([(19, 20, 8), (-19, 20, 8)])  # on the head
_CHIN_SHADOW = curve([(19, 20, 8), (18, 48, 0), (6, 58, -12), (-16, 48, -5), (-19, 20, 8)], 3)

_SHOULDER, _ELBOW, _CUFF = 24.0, 20.0, 12.5  # radii
_CUFF_FROM_WRIST, _CUFF_LENGTH = 13.0, 9.0
_ARMPIT = 0.22  # of the way to the elbow
_AT_ARMPIT = _SHOULDER + (_ELBOW - _SHOULDER) * _ARMPIT
_ARC_POINTS = 14


def torso(surface: Surface, points: Floats, head: HeadPose) -> Layers:
    """The layers of the torso, with the neck and the upper arms."""
    inks, layers = surface.inks, Layers(surface)
    left, right = points[:, layout.LEFT_SHOULDER, :2], points[:, layout.RIGHT_SHOULDER, :2]
    sideways = (left - right)[:, None] / np.float32(SHOULDER_WIDTH)
    middle = (left + right)[:, None] / 2

    def on_chest(shape: Floats) -> Floats:
        # The shoulders tilt; the waist stays level.
        shape = floats(shape)
        level = lerp(sideways, sideways * floats((1, 0)), (shape[:, 1:] / 200).clip(0, 1))
        return floats(middle + shape[:, :1] * level + shape[:, 1:] * floats((0, 1)))

    arms = [
        (lerp(points[:, shoulder, :2], middle[:, 0], 0.1) + floats((0, 9)), points[:, elbow, :2])
        for shoulder, elbow, _, _ in layout.ARMS
    ]
    for shoulder, elbow in arms:
        armpit = lerp(shoulder, elbow, _ARMPIT)
        sleeve = capsule(shoulder, armpit, (_SHOULDER + LINE, _AT_ARMPIT + LINE), (1, 0.3), _ARC_POINTS)
        layers.add(sleeve, inks.clothing_line)
    layers.add(grown(on_chest(_TORSO), LINE), inks.clothing_line)
    layers.add(on_chest(_TORSO), inks.clothing)
    layers.add(on_chest(_TORSO_SHADE), inks.clothing_shade)
    for shoulder, elbow in arms:
        # No line crosses the shoulder: the sleeve's own begins at the armpit.
        armpit = lerp(shoulder, elbow, _ARMPIT)
        outline = capsule(armpit, elbow, (_AT_ARMPIT + LINE, _ELBOW + LINE), (0, 1), _ARC_POINTS)
        layers.add(outline, inks.clothing_line)
        layers.add(capsule(shoulder, elbow, (_SHOULDER, _ELBOW), points=_ARC_POINTS), inks.clothing)

    layers.add(grown(on_chest(_COLLAR), LINE), inks.clothing_line)
    layers.add(on_chest(_COLLAR), inks.clothing_light)
    top, base = on_head(head, _NECK_TOP)[..., :2], on_chest(symmetric(_NECK_BASE))
    base[:, [0, 3], :1] += (top.mean(axis=1, keepdims=True) - middle)[..., :1] * 0.3  # it leans with the head
    sides = [
        curve(np.concatenate(side, axis=1)) for side in ((top[:, :1], base[:, :2]), (base[:, 2:], top[:, 1:]))
    ]
    neck = np.concatenate([sides[0], on_chest(_NECKLINE[1:-1]), sides[1]], axis=1)
    layers.add(grown(neck, LINE), inks.face_line)
    layers.add(neck, inks.face)
    shadow = on_head(head, _CHIN_SHADOW)[..., :2]
    shadow[..., 0] = shadow[..., 0].clip(base[:, 3:, 0] + 1, base[:, :1, 0] - 1)
    layers.add(shadow, inks.face_shade)
    return layers


def forearm(surface: Surface, points: Floats, arm: Arm) -> Layers:
    """The sleeve from the elbow to its cuff, which opens towards the viewer as the arm does."""
    inks, layers = surface.inks, Layers(surface)
    elbow, wrist = points[:, arm.elbow], points[:, arm.wrist]
    along = unit(wrist - elbow)
    opening = cuff_centre(points, arm)
    seam = opening - along * _CUFF_LENGTH
    roundness = np.abs(along[:, 2:]).clip(0.25, 1)
    _sleeve(layers, (elbow[:, :2], seam[:, :2]), (_ELBOW, _CUFF + 2.5), roundness)
    for ink, extra in ((inks.clothing_line, LINE), (inks.clothing_light, 0)):
        reach = unit(along[:, :2]) * extra * (1 - roundness)
        cuff = capsule(
            seam[:, :2] - reach, opening[:, :2] + reach, (_CUFF + extra,) * 2, (roundness,) * 2, _ARC_POINTS
        )
        layers.add(cuff, ink)
    return layers


def cuff_centre(points: Floats, arm: Arm) -> Floats:
    elbow, wrist = points[:, arm.elbow], points[:, arm.wrist]
    return wrist - unit(wrist - elbow) * _CUFF_FROM_WRIST


def _sleeve(layers: Layers, ends: tuple[Floats, Floats], radii: tuple[float, float], cap: Floats) -> None:
    """Outlined and shaded, but for its start, which runs on into the cloth before it."""
    inks, (start, end) = layers.inks, ends
    for ink, extra in ((inks.clothing_line, LINE), (inks.clothing_shade, 0)):
        shape = capsule(start, end, (radii[0] + extra, radii[1] + extra), (0, cap), _ARC_POINTS)
        layers.add(shape, ink)
    sideways = across(unit(end - start))
    shift = 3 * sideways * dot(sideways, TOWARDS_LIGHT)
    lit = capsule(start, end + shift, (radii[0], radii[1] - length(shift)), (0.9, cap), _ARC_POINTS)
    layers.add(lit, inks.clothing)
