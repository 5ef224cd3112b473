"""Puts the avatar's parts together."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple
from itertools import permutations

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
from signloom.pose2video.styles.avatar.shapes import lerp, squared_gaps
from signloom.pose2video.styles.painter import Stage
from signloom.shared.signs.drawing.canvas import Canvas, Ink, Path, boxes
from signloom.shared.signs.drawing.picture import Picture
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.layout import Floats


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
        bounds = boxes(*(outline for figure, _ in figures for outline in figure.outlines)).tolist()
        for number, frame in enumerate(frames):
            self._canvas.clear(bounds[number])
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
        face = Layers(surface)
        for feature in (skin, eyes, brows, mouth):
            feature(face, expression)
        self._trunk = [back_hair(surface, head), torso(surface, points, head), face]
        self._forearms = [forearm(surface, points, arm) for arm in layout.ARMS]
        self._hands = [
            Hand(surface, points[:, arm.hand], cuff_centre(points, arm), handedness)
            for arm, handedness in zip(layout.ARMS, (-1, 1), strict=True)
        ]
        inks = surface.inks
        self.outlines = self._paths(inks.hair_line, inks.face_line, inks.clothing_line)
        self.outlines += [outline for hand in self._hands for outline in hand.outlines]
        # A hand's shadow lifts it from the face, the neck and the other hand.
        bare = boxes(*self._paths(inks.face))
        self._shaded_face = {inks.face: inks.face_shade}
        self._on_face = [hand.shadow_within(bare) for hand in self._hands]
        self._on_hand = [
            hand.shadow_within(boxes(*other.outlines)) for hand, other in permutations(self._hands)
        ]
        self._right_is_nearer = _right_is_nearer(points).tolist()

    def _paths(self, *inks: Ink) -> list[Path]:
        return [path for layers in self._trunk + self._forearms for path in layers.paths(inks)]

    def draw(self, frame: int) -> None:
        for layers in self._trunk:
            layers.draw(frame)
        nearer = self._right_is_nearer[frame]
        for side in (not nearer, nearer):
            self._forearms[side].draw(frame)
            if not self._hands_shown[frame][side]:
                continue
            hand = self._hands[side]
            hand.cast_shadow(frame, self._shaded_face, self._on_face[side][frame])
            if side == nearer:
                hand.cast_shadow(frame, hand.shadow_inks, self._on_hand[side][frame])
            hand.draw(frame)


def _right_is_nearer(points: Floats) -> NDArray[np.bool_]:
    """Compares the two forearms and hands where they are closest on the picture."""
    left, right = (
        np.concatenate(
            [points[:, hand], lerp(points[:, [elbow]], points[:, [wrist]], [[0.25], [0.5], [0.75]])], axis=1
        )
        for _, elbow, wrist, hand in layout.ARMS
    )
    spread = squared_gaps(left, right) + 100
    behind = left[:, :, None, 2] - right[:, None, :, 2]
    nearer: NDArray[np.bool_] = (behind / (spread * spread * spread)).sum(axis=(1, 2)) >= 0
    return nearer
