"""The mouth: lips that follow their landmarks, over teeth and a tongue that follow the face weights."""

from functools import partial

import numpy as np

from signloom.pose2video.styles.avatar.head import Expression, on_head
from signloom.pose2video.styles.avatar.layers import Layers
from signloom.pose2video.styles.avatar.shapes import curve, floats, tapered
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.layout import CANVAS, Floats
from signloom.shared.signs.motion.signer import REST

_PARTING = 20.5  # the height at which the lips meet
_WIDENING = floats((1.08, 1, 1))  # for those who read lips
_JAW_DROP = 12.5  # of the lower teeth, with the jaw wide open
# Each lip's edge from corner to corner, as places in its outline.
_UPPER, _LOWER = [5, 4, 3, 2, 1, 0, 19, 18, 17, 16, 15], list(range(5, 16))
_FRONT = slice(3, -3)  # of a smoothed edge: where there are teeth behind it
_TONGUE = curve(
    [(-1, 0, 0), (-0.9, 0.55, 0), (-0.45, 0.95, 0), (0.45, 0.95, 0), (0.9, 0.55, 0), (1, 0, 0)], 2
)


def _neutral(outline: list[int], thickness: float) -> Floats:
    """The canonical lips about a parting line that neither smiles nor droops."""
    lips = REST[outline] - floats((CANVAS / 2, 0, 0))
    lips[:, 1] = (
        _PARTING + (lips[:, 1] - 152.8) * thickness + 0.3 - (lips[:, 0] / 13) ** 2 * (1.3 + thickness)
    )
    return lips


_OUTER, _INNER = _neutral(layout.OUTER_LIPS, 0.75), _neutral(layout.INNER_LIPS, 0)


def mouth(layers: Layers, face: Expression) -> None:
    inks, add = layers.inks, partial(layers.add, hollow=True)

    def shown(*edges: Floats) -> Floats:
        return on_head(face.head, np.concatenate(edges, axis=1) * _WIDENING)

    outer, inner = _OUTER + face.moved[:, layout.OUTER_LIPS], _INNER + face.moved[:, layout.INNER_LIPS]
    upper, lower = curve(inner[:, _UPPER], 2), curve(inner[:, _LOWER], 2)
    top, bottom = upper[..., 1], lower[..., 1]
    np.maximum(bottom, top, out=bottom)
    gap = (bottom - top).max(axis=1)

    def level(heights: Floats) -> Floats:
        """A line across the opening, kept within it."""
        line = (upper + lower) / 2
        line[..., 1] = heights.clip(top, bottom)
        return line

    add(shown(curve(outer, 2, closed=True)), inks.lips)
    add(shown(upper, lower[:, ::-1]), inks.mouth, when=gap > 0.5)
    across = upper[..., 0] / 12
    jaw, out = _JAW_DROP * face.weight("jawOpen"), face.weight("tongueOut")
    hidden = 4 * face.weight("mouthPucker")  # rounded lips cover the teeth
    upper_teeth = _PARTING + 1.6 - 1.5 * across**2 - 1.5 * hidden
    lower_teeth = upper_teeth + 0.8 + jaw + 2.5 * hidden
    # A little of `tongueOut` lifts the tongue's tip to the upper teeth.
    lifted = (out / 0.15).clip(0, 1)
    tongue = lower_teeth - jaw * (0.3 + 0.8 * lifted) * (1 - (1.5 + 3.5 * lifted) * across**2)
    add(shown(level(tongue)[:, _FRONT], lower[:, _FRONT][:, ::-1]), inks.tongue, when=(jaw > 2.5).ravel())
    add(shown(level(lower_teeth)[:, _FRONT], lower[:, _FRONT][:, ::-1]), inks.teeth, when=gap > 2)
    bite = level(upper_teeth)
    # They rest on a lower lip that is drawn in.
    biting = (face.weight("mouthRollLower") - face.weight("mouthRollUpper")).clip(0)
    bite[..., 1] += 1.6 * biting * (1 - (1.4 * across) ** 4).clip(0)
    add(shown(upper[:, _FRONT], bite[:, _FRONT][:, ::-1]), inks.white, when=gap > 1.2)
    add(tapered(shown(upper), 1.3), inks.mouth)
    add(tapered(shown(lower), 0.8), inks.mouth, when=(gap > 1.2) & (biting < 0.4).ravel())
    if (sticking_out := out.ravel() > 0.2).any():
        root = level(upper_teeth)[:, len(_UPPER) - 1, None]
        size = np.c_[np.full_like(out, 5.2), jaw + 10 * out - 1, out][:, None]
        add(shown(root + _TONGUE * (size + 0.8)), inks.mouth, when=sticking_out)
        add(shown(root + _TONGUE * size), inks.tongue, when=sticking_out)
