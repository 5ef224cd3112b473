"""The eyes and brows. Shapes are those of the side with positive x, from the nose outwards."""

import numpy as np

from signloom.pose2video.styles.avatar.head import Expression, on_head, wrinkle
from signloom.pose2video.styles.avatar.layers import Layers
from signloom.pose2video.styles.avatar.shapes import curve, ellipse, floats, ribbon
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.layout import Floats
from signloom.shared.signs.motion.signer import REST

_SIDES = [("Left", 1, layout.LEFT_EYE, layout.LEFT_BROW), ("Right", -1, layout.RIGHT_EYE, layout.RIGHT_BROW)]

_CENTRE = floats((18, -18.5, -37))
# The line between the eye's corners, and how far the lids bulge from it.
_EYE = curve([(-8.4, 1.6, 0), (-4.8, 0, -1), (0, -0.4, -1), (5.2, 0, 1), (8.8, 1.2, 5)], 3) + _CENTRE
_BULGE = floats(np.sin(np.linspace(0, np.pi, len(_EYE))).clip(0) ** 0.7)
_OUTWARDS = floats(np.linspace(-1, 1, len(_EYE)))
_DOWN = floats((0, 1, 0))
_LASH_WIDTHS = np.interp(range(len(_EYE)), (0, 4, 10, 12), (0.7, 1.8, 2.4, 1.5))[:, None]
_GAZE_REACH = floats((5, 3.2))
_UPPER_LID, _LOWER_LID = slice(3, 6), slice(11, 14)
_RESTING_GAP = float((REST[layout.LEFT_EYE[_LOWER_LID], 1] - REST[layout.LEFT_EYE[_UPPER_LID], 1]).mean())

_BROW = floats([(8, -31.6, -43), (15, -34, -41), (23, -33.8, -36), (30, -29.6, -29)])
_BROW_WIDTHS = np.interp(range(13), (0, 1, 6, 11, 12), (2.0, 3.3, 3.5, 2.1, 1.0))[:, None]
# Brows carry grammar in a few pixels of movement, so they move more than the landmarks, up to a limit.
_BROW_GAIN, _BROW_REACH = 2.2, 8.5
_WRINKLE = curve([(-15, -45, -36), (-6, -46.5, -40), (6, -46.5, -40), (15, -45, -36)], 2)
_FURROW = floats([(3.6, -33, -43), (2.6, -29.5, -43), (2.8, -26, -43)])


def eyes(layers: Layers, face: Expression) -> None:
    for side, sign, eye, _ in _SIDES:
        _eye(layers, face, _lids(face, eye), side, floats((sign, 1, 1)))


def _lids(face: Expression, eye: list[int]) -> tuple[Floats, Floats]:
    """How far below `_EYE` the upper and the lower lid run, each (frames, points)."""
    top, bottom = (
        face.moved[:, eye[lid], 1].mean(axis=1, keepdims=True) / _RESTING_GAP
        for lid in (_UPPER_LID, _LOWER_LID)
    )
    # Trackers leave a third of the gap in a closed eye.
    openness = floats(np.interp(bottom - top, (-0.72, -0.3, 0, 0.5), (0, 0.72, 1, 1.32)))
    lower = 2 + 1.8 * openness + 6 * bottom.clip(-0.4, 0.3) * openness.clip(0, 1)
    # The upper lid slants down to the nose in anger, and to the temple in sorrow.
    sorrow = (face.weight("browInnerUp") - face.weight("browOuterUp")).clip(0)
    slant = (sorrow - face.weight("noseSneer")) * 0.6 * _OUTWARDS
    return (lower - 9.4 * openness * (1 - slant - 0.25 * face.weight("eyeLookDown"))) * _BULGE, lower * _BULGE


def _eye(layers: Layers, face: Expression, lids: tuple[Floats, Floats], side: str, flip: Floats) -> None:
    inks, head = layers.inks, face.head
    upper, lower = (on_head(head, (_EYE + lid[..., None] * _DOWN) * flip) for lid in lids)
    gap = (lids[1] - lids[0]).max(axis=1)
    is_open = gap > 1.2
    layers.add(np.concatenate([upper, lower[:, ::-1]], axis=1), inks.white, hollow=True, when=is_open)
    look = {way: face.weight(f"eyeLook{way}{side}") for way in ("Out", "In", "Down", "Up")}
    centre = (
        _CENTRE[:2] + (-0.3, -0.5) + np.c_[look["Out"] - look["In"], look["Down"] - look["Up"]] * _GAZE_REACH
    )
    # The gaze stays near the viewer as the head turns.
    centre[:, 0] += 4 * flip[0] * head.rotation[:, 2, 0]
    glint = centre - floats((1.4 * flip[0], 1.4))
    for middle, radius, corners, ink, when in (
        (centre, 4.8, 16, inks.iris, is_open),
        (centre, 2.9, 12, inks.lashes, is_open),
        (glint, 1.05, 8, inks.white, gap > 6.5),
    ):
        disc = _between_lids(ellipse(floats(middle), [radius], corners), lids)
        layers.add(on_head(head, disc * flip), ink, when=when)
    layers.add(ribbon(upper, _LASH_WIDTHS), inks.lashes, hollow=True)


def _between_lids(outline: Floats, lids: tuple[Floats, Floats]) -> Floats:
    """A flat outline, cut to the open eye and laid on it."""
    across = outline[..., 0].clip(_EYE[0, 0], _EYE[-1, 0])
    line, depth, bulge = (np.interp(across, _EYE[:, 0], each) for each in (_EYE[:, 1], _EYE[:, 2], _BULGE))
    places = np.interp(across, _EYE[:, 0], range(len(_EYE))).round().astype(np.intp).clip(1, len(_EYE) - 2)
    top, bottom = (line + bulge * np.take_along_axis(lid, places, 1) / _BULGE[places] for lid in lids)
    return floats(np.dstack([across, outline[..., 1].clip(top, bottom), depth]))


def brows(layers: Layers, face: Expression) -> None:
    head, lifts = face.head, []
    for _, sign, eye, brow in _SIDES:
        # Between the brow's two edges, and against the corners of its eye.
        moved = (face.moved[:, brow[4::-1]] + face.moved[:, brow[5:]])[:, [0, 1, 2, 4]] / 2
        moved -= face.moved[:, eye[::8]].mean(axis=1, keepdims=True)
        shift = np.tanh(moved * floats((1, _BROW_GAIN, 0)) / _BROW_REACH) * _BROW_REACH
        lifts.append(-shift[:, :3, 1].mean(axis=1, keepdims=True))
        # A frown pulls the inner end down and in, and leaves the outer end, which makes it slant.
        shift[..., 1] *= np.where(shift[..., 1] > 0, floats((0.85, 0.75, 0.55, 0.3)), 1)
        shift[..., 0] -= sign * (-lifts[-1]).clip(0) * floats((0.25, 0.15, 0.05, 0))
        line = on_head(head, curve(_BROW * floats((sign, 1, 1)) + shift))
        layers.add(ribbon(line, _BROW_WIDTHS * head.scale), layers.inks.brows, hollow=True)
    lift = floats(np.mean(lifts, axis=0))
    for line, depth in ((_WRINKLE, lift), (_FURROW, -lift), (_FURROW * floats((-1, 1, 1)), -lift)):
        wrinkle(layers, head, line, ((depth - 4) * 0.7).clip(0, 1.6))
