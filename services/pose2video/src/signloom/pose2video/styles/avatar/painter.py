"""Puts the avatar's parts together."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple

import numpy as np
from numpy.typing import NDArray

from signloom.pose2video.styles.avatar.body import cuff_centre, forearm, torso
from signloom.pose2video.styles.avatar.eyes import brows, eyes
from signloom.pose2video.styles.avatar.gaps import completed
from signloom.pose2video.styles.avatar.hands import Hand
from signloom.pose2video.styles.avatar.head import Expression, back_hair, skin
from signloom.pose2video.styles.avatar.layers import Layers, Surface
from signloom.pose2video.styles.avatar.mouth import mouth
from signloom.pose2video.styles.avatar.palette import Palette, avatar_colours, rim_width
from signloom.pose2video.styles.avatar.shapes import lerp
from signloom.pose2video.styles.painter import Stage
from signloom.shared.signs.drawing.canvas import Canvas
from signloom.shared.signs.drawing.picture import Picture
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.layout import Floats

# How far hair, sleeves and fingers may extend beyond each landmark.
_REACH = np.full((layout.POINTS, 1), 30, np.float32)
_REACH[layout.FACE] = 44


class AvatarPainter:
    def __init__(self, stage: Stage) -> None:
        background, colours = avatar_colours(stage.colours)
        self.palette = [background, *astuple(colours)]
        self._pixel_format = stage.pixel_format
        self._canvas = Canvas(stage.size, background)
        inks = Palette(*map(self._canvas.mix, astuple(colours)))
        self._surfaces = [
            Surface(self._canvas, inks, place, rim_width(stage.colours)) for place in stage.placements
        ]

    def paint(self, points: Floats, frames: Sequence[int]) -> Iterator[Picture]:
        figures = []
        for person, surface in enumerate(self._surfaces):
            # Someone who has left is not drawn, but the only person stays when the tracker loses them.
            there = np.isfinite(points[:, person]).any(axis=(1, 2)) | (len(self._surfaces) == 1)
            whole, hands_shown = completed(points[:, person])
            figures.append((_Figure(surface, whole[list(frames)], hands_shown[list(frames)]), there))
        for number, frame in enumerate(frames):
            self._canvas.clear(np.stack([figure.bounds[number] for figure, _ in figures]))
            for figure, there in figures:
                if there[max(frame - 3, 0) : frame + 4].any():
                    figure.draw(number)
            yield self._canvas.picture(self._pixel_format)


class _Figure:
    """One person through the frames of a shot."""

    def __init__(self, surface: Surface, points: Floats, hands_shown: NDArray[np.bool_]) -> None:
        self._hands_shown = hands_shown.tolist()
        expression = Expression.of(points)
        head = expression.head
        reach = _REACH * head.scale.clip(1)
        corners = [(points - reach).min(axis=1, keepdims=True), (points + reach).max(axis=1, keepdims=True)]
        self.bounds = surface.placement.apply(np.concatenate(corners, axis=1), surface.canvas.size)
        self.bounds[:, 1, 1] = surface.canvas.size  # the torso runs out of the picture
        face = Layers(surface)
        for feature in (skin, eyes, brows, mouth):
            feature(face, expression)
        self._trunk = [back_hair(surface, head), torso(surface, points, head), face]
        self._forearms = [forearm(surface, points, arm) for arm in layout.ARMS]
        self._hands = [
            Hand(surface, points[:, arm.hand], cuff_centre(points, arm), handedness)
            for arm, handedness in zip(layout.ARMS, (-1, 1), strict=True)
        ]
        # A hand's shadow is drawn only where it may fall on skin.
        hands = [points[:, arm.hand] for arm in layout.ARMS]
        together = _is_near(hands[0], hands[1], 25)
        self._casts_shadow = [(together | _is_near(hand, head.centre, 95)).tolist() for hand in hands]
        self._right_is_nearer = _right_is_nearer(points).tolist()

    def draw(self, frame: int) -> None:
        for layers in self._trunk:
            layers.draw(frame)
        for side in (0, 1) if self._right_is_nearer[frame] else (1, 0):
            self._forearms[side].draw(frame)
            if not self._hands_shown[frame][side]:
                continue
            if self._casts_shadow[side][frame]:
                self._hands[side].cast_shadow(frame)
            self._hands[side].draw(frame)


def _is_near(first: Floats, second: Floats, distance: float) -> NDArray[np.bool_]:
    gaps = np.abs(first[:, :, None, :2] - second[:, None, :, :2])
    return np.asarray((np.maximum(gaps[..., 0], gaps[..., 1]) < distance).any(axis=(1, 2)))


def _right_is_nearer(points: Floats) -> NDArray[np.bool_]:
    """Compares the two forearms and hands where they are closest on the picture."""
    left, right = (
        np.concatenate(
            [points[:, hand], lerp(points[:, [elbow]], points[:, [wrist]], [[0.25], [0.5], [0.75]])], axis=1
        )
        for _, elbow, wrist, hand in layout.ARMS
    )
    gaps = left[:, :, None] - right[:, None]
    weights = 1 / (gaps[..., 0] ** 2 + gaps[..., 1] ** 2 + 100) ** 3
    nearer: NDArray[np.bool_] = (weights * gaps[..., 2]).sum(axis=(1, 2)) >= 0
    return nearer
