"""Hands: a palm and 14 bones, painted from the farthest to the nearest."""

from collections.abc import Mapping
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from signloom.pose2video.styles.avatar.hand_parts import (
    DIGITS,
    FACE_ON,
    IS_FIRST,
    IS_LAST,
    KNUCKLES,
    PALM,
    STARTS,
    THUMB,
    THUMB_TIP,
    back_directions,
    back_of_hand,
    blend,
    joint_caps,
    painting_order,
    pointing_at_viewer,
)
from signloom.pose2video.styles.avatar.layers import TOWARDS_LIGHT, Surface
from signloom.pose2video.styles.avatar.shapes import (
    across,
    capsule,
    curve,
    dot,
    ellipse,
    floats,
    hull,
    length,
    lerp,
    tapered,
    unit,
)
from signloom.shared.signs.drawing.canvas import Ink, Path, boxes
from signloom.shared.signs.motion.layout import Floats
from signloom.shared.signs.motion.signer import HAND_BONE_LENGTHS, hand_bones

_LINE = 1.1
_LIGHT = 0.85 * TOWARDS_LIGHT  # how far the lit side of a shape is shifted, leaving a shaded edge
_FINGER_SHADOW, _HAND_SHADOW = floats((1.6, 2.6)), floats((4, 5.5))
# The flesh around each of the 21 points.
_RADII = np.concatenate(
    [
        [9.8],
        [8.6, 7.0, 5.9, 5.2],
        [5.8, 5.3, 4.8, 4.4],
        [5.9, 5.4, 4.9, 4.5],
        [5.7, 5.1, 4.6, 4.2],
        [5.3, 4.6, 4.2, 3.8],
    ],
    dtype=np.float32,
)
# Where the thumb lies tells many fists apart, so it has a heavier line.
_LINES = floats(np.where(DIGITS == 0, _LINE + 0.4, _LINE))[:, None]
# A digit casts no shadow where it grows from the palm, nor the thumb's tip on its own root.
_SHADOW_STARTS = floats(np.where(DIGITS == 0, 0.75, IS_FIRST * 0.4))[:, None]
# Of a finger that points at the viewer: how near each of its points is, and its tip's shift and growth.
_NEARNESS, _LEAN, _SWELLING = floats((0, 0.45, 0.75, 1)), 13, 0.75
_FINGER_ROOTS = np.repeat([0, *KNUCKLES[1:]], (5, 4, 4, 4, 4))

# The palm is the hull of these balls: the wrist, the thumb's root, the knuckles and the heel.
_BALLS = blend(*({point: 1.0} for point in (0, 1, *KNUCKLES)), {0: 0.6, 17: 0.52, 5: -0.12})
_BALL_RADII = floats([*_RADII[[0, 1, *KNUCKLES]], 8])[:, None]
_PALM_CREASES = curve(
    [
        blend({17: 0.8, 0: 0.2}, {13: 0.76, 0: 0.24}, {9: 0.8, 0: 0.2}, {5: 0.5, 9: 0.38, 0: 0.12}),
        blend(
            {5: 0.6, 2: 0.22, 0: 0.18},
            {9: 0.4, 5: 0.18, 0: 0.42},
            {9: 0.28, 13: 0.1, 0: 0.62},
            {9: 0.14, 0: 0.86},
        ),
    ],
    3,
)
# The dips between the knuckles, which make a fist of a hand seen from the back.
_DIPS = floats(
    [
        blend(*({point: share / 2, point + 4: share / 2, 0: 1 - share} for share in (0.86, 0.99, 1.12)))
        for point in (5, 9, 13)
    ]
)


def _in_perspective(points: Floats, handedness: int) -> tuple[Floats, Floats]:
    """Points, and how much thicker each is drawn, that tell a finger seen from its tip from a knuckle.

    It swells towards the viewer, and leans to the hand's back until it stands out of the fist.
    """
    pointing = pointing_at_viewer(points)
    # A whole flat hand is no fist as it is, and two swollen fingers would grow into each other.
    count = np.maximum(pointing.sum(axis=1), 1)[:, None, None]
    nearness = np.zeros_like(points[..., :1])
    nearness[:, 5:] = (pointing[..., None] * _NEARNESS).reshape(len(points), -1, 1) * (3.5 - count).clip(0, 1)
    back = back_of_hand(points, handedness) * floats((1, 1, 0))
    lacking = (_LEAN - dot(points[:, _FINGER_ROOTS + 3] - points[:, _FINGER_ROOTS], back)).clip(
        0, 1.4 * _LEAN
    )
    return points + back * nearness * lacking, 1 + _SWELLING * nearness / count


class Hand:
    def __init__(self, surface: Surface, points: Floats, cuff: Floats, handedness: int) -> None:
        """`points` is shaped (frames, 21, 3); `handedness` is 1 for the right hand and -1 for the left."""
        self._surface, inks = surface, surface.inks
        self.shadow_inks = dict.fromkeys((inks.hand_back, inks.hand_side), inks.hand_shadow)
        self.shadow_inks[inks.palm] = inks.palm_shadow
        reach = length(hand_bones(points)).sum(axis=1, keepdims=True)
        size = (reach / HAND_BONE_LENGTHS.sum()).clip(0.6, 1.5)
        points, swelling = _in_perspective(points, handedness)
        radii = _RADII[:, None] * size * swelling
        start, end = points[:, STARTS], points[:, STARTS + 1].copy()
        along = unit(end - start)
        # Trackers put a fingertip on the skin, not at the centre of its curve.
        end[:, IS_LAST] -= (along * np.minimum(1.5 * size, length(end - start) / 2))[:, IS_LAST]
        back, nails = back_directions(points, along, handedness)

        order, in_front = painting_order(points, start, end, back[..., 2])
        turn = order.argsort(axis=1)
        self._order = order.tolist()
        self._in_front = in_front
        facing = nails[..., 2].copy()
        facing[:, THUMB] = back[..., 2]  # in the palm's tone, the thumb stands out from curled fingers
        self._tones = self._tone(facing).tolist()
        self._lay_out_bones(start, end, (radii[:, STARTS], radii[:, STARTS + 1]), turn, nails)
        self._lay_out_nails(
            start[:, IS_LAST], end[:, IS_LAST], radii[:, STARTS[IS_LAST] + 1], nails[:, IS_LAST]
        )
        self._lay_out_palm(points, cuff, size, back)
        self.outlines = [self._rims, self._palm_rim, self._wrist_outline]
        self._shadow_boxes = boxes(self._far_shadows, self._palm_shadow)
        self._thumb_shadow_boxes = boxes(self._shadows[:, THUMB_TIP]).tolist()

    def _lay_out_bones(
        self, start: Floats, end: Floats, radii: tuple[Floats, Floats], turn: NDArray[np.intp], nails: Floats
    ) -> None:
        path = self._surface.path
        caps = joint_caps(start, end, radii[1], turn)
        # The line beside a digit fades out where it meets the palm.
        lines = radii[0] + _LINES * np.where(IS_FIRST, 0.35, 1)[:, None], radii[1] + _LINES
        self._outlines = path(capsule(start, end, lines, caps))
        flesh = capsule(start, end, radii, (np.maximum(caps[0], 0.15), np.maximum(caps[1], 0.15)))
        self._flesh = path(flesh)
        self._shadows, self._far_shadows = (
            path(
                capsule(
                    lerp(start, end, _SHADOW_STARTS)[..., :2] + shift, end[..., :2] + shift, radii, points=5
                )
            )
            for shift in (_FINGER_SHADOW, _HAND_SHADOW)
        )
        rim = _LINE + self._surface.rim
        self._rims = path(capsule(start, end, (radii[0] + rim, radii[1] + rim)))
        self._lit = path(
            capsule(start[..., :2] + _LIGHT, end[..., :2] + _LIGHT, (radii[0] - 0.95, radii[1] - 0.95))
        )
        # The pad of a bone is creased where it meets the one before.
        middle = lerp(start, end, np.where(IS_FIRST, 0.42, 0.05)[:, None])[..., :2]
        sideways = across(unit((end - start)[..., :2])) * radii[0] * 0.5
        self._creases = path(tapered(np.stack([middle - sideways, middle, middle + sideways], axis=-2), 0.6))
        self._creased = (nails[..., 2] > 0.6).tolist()

    def _lay_out_nails(self, start: Floats, end: Floats, radii: Floats, facing: Floats) -> None:
        showing = (-facing[..., 2:]).clip(0, 1)
        lift = facing * radii * 0.62
        along = unit(end - start)
        width = radii * 0.62 * np.sqrt(showing)
        root, tip = end + lift - along * radii * 0.62, end + lift + along * radii * 0.12
        self._nail_lines = self._surface.path(capsule(root, tip, (width + 0.45, width + 0.45), (0.7, 0.9), 5))
        self._nails = self._surface.path(capsule(root, tip, (width * 0.9, width), (0.7, 0.9), 5))
        self._nailed = (showing[..., 0] > 0.12).tolist()

    def _lay_out_palm(self, points: Floats, cuff: Floats, size: Floats, back: Floats) -> None:
        path = self._surface.path
        palm = hull(_BALLS @ points, _BALL_RADII * size)
        outwards = ellipse(floats((0, 0)), [1], palm.shape[-2])
        self._palm_rim = path(palm + (_LINE + self._surface.rim) * outwards)
        self._palm_shadow = path(palm + _HAND_SHADOW)
        self._palm_outline, self._palm = path(palm + _LINE * outwards), path(palm)
        self._palm_lit = path(palm - 0.95 * outwards + _LIGHT)
        self._palm_tone = self._tone(back[:, 0, 2]).tolist()
        wrist, radius = points[:, 0], _RADII[0] * size[:, 0]
        opening = np.abs(unit(wrist - cuff)[:, 2:]).clip(0.25, 1)
        self._wrist_outline = path(capsule(cuff, wrist, (radius + _LINE,) * 2, (opening, 1)))
        self._wrist = path(capsule(cuff, wrist, (radius, radius), (opening, 1)))
        self._wrist_lit = path(
            capsule(cuff[:, :2] + _LIGHT, wrist[:, :2] + _LIGHT, (radius - 1,) * 2, (opening * 0.8, 1))
        )
        to_skin = back[:, None] * 3
        self._palm_boxes = boxes(self._palm_lit, self._wrist_lit).tolist()
        self._palm_creases = path(tapered(floats(_PALM_CREASES @ points[:, None] - to_skin), 0.9))
        self._dips = path(tapered(floats(_DIPS @ points[:, None]), 1.1))
        self._facing = back[:, 0, 2].tolist()

    def _tone(self, facing: Floats) -> NDArray[np.int_]:
        """`facing` is 1 where the palm's side is towards the viewer, and -1 where the back is."""
        inks = self._surface.inks
        tones = np.array([inks.hand_back, inks.hand_side, inks.palm])
        return np.asarray(tones[np.digitize(facing, (-0.1, 0.3))])

    def shadow_within(self, lit: Path) -> list[list[int]]:
        """For each frame, the part of the box `lit` on which this hand's shadow may fall."""
        shadow = self._shadow_boxes
        overlap = np.hstack([np.maximum(shadow, lit)[:, :2], np.minimum(shadow, lit)[:, 2:]])
        return list(overlap.tolist())

    def cast_shadow(self, frame: int, changes: Mapping[Ink, Ink], box: list[int]) -> None:
        paths = chain([self._palm_shadow[frame]], self._far_shadows[frame])
        self._surface.canvas.recolour(paths, changes, box)

    def draw(self, frame: int) -> None:
        canvas, inks = self._surface.canvas, self._surface.inks
        fill = canvas.fill_convex
        fill(self._palm_rim[frame], inks.hand_rim)
        for rim in self._rims[frame]:
            fill(rim, inks.hand_rim)
        fill(self._wrist_outline[frame], inks.hand_line)
        outlines, flesh, lit = self._outlines[frame], self._flesh[frame], self._lit[frame]
        for part in self._order[frame]:
            if part == PALM:
                self._draw_palm(frame)
                continue
            if part == THUMB_TIP and self._in_front[frame, part]:
                canvas.recolour(
                    [self._shadows[frame, part]], self.shadow_inks, self._thumb_shadow_boxes[frame]
                )
            fill(outlines[part], inks.hand_line)
            fill(flesh[part], inks.hand_shade)
            fill(lit[part], self._tones[frame][part])
            if self._creased[frame][part]:
                fill(self._creases[frame, part], inks.crease)
            digit = DIGITS[part]
            if IS_LAST[part] and self._nailed[frame][digit]:
                fill(self._nail_lines[frame, digit], inks.crease)
                fill(self._nails[frame, digit], inks.nail)

    def _draw_palm(self, frame: int) -> None:
        canvas, inks, tone = self._surface.canvas, self._surface.inks, self._palm_tone[frame]
        canvas.fill_convex(self._palm_outline[frame], inks.hand_line)
        canvas.fill_convex(self._wrist[frame], inks.hand_shade)
        canvas.fill_convex(self._palm[frame], inks.hand_shade)
        canvas.fill_convex(self._wrist_lit[frame], tone)
        canvas.fill_convex(self._palm_lit[frame], tone)
        if self._facing[frame] > FACE_ON:
            for crease in self._palm_creases[frame]:
                canvas.fill(crease, inks.crease)
        elif self._facing[frame] < -FACE_ON:
            for dip in self._dips[frame]:
                canvas.fill_convex(dip, inks.crease)
        if self._in_front[frame].any():
            shadows = self._shadows[frame, self._in_front[frame]]
            canvas.recolour(shadows, {tone: self.shadow_inks[tone]}, self._palm_boxes[frame])
