"""The face as ARKit's 52 blend shape weights, each from 0 to 1, and how each moves the 128 face points.

Left and right are the signer's. Shapes move points across and up or down, never in depth, and none is a mix
of the others: the weights can be read back from the points alone, the gaze and the tongue included.
"""

from collections.abc import Iterator

import numpy as np

from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.geometry import Array
from signloom.shared.signs.motion.layout import FACE, Floats
from signloom.shared.signs.motion.signer import REST

_SIDES = {"Left": 1, "Right": -1}  # the sign of x on that side
_X, _Y = (REST[:, 0] - REST[layout.OPPOSITE, 0]) / 2, REST[:, 1]  # x is from the midline
_CHEEKBONE_HEIGHT = 140  # the outline moves only below it


def _moving(points: list[int], across: Array | float = 0, down: Array | float = 0) -> Floats:
    shift = np.zeros_like(REST)
    shift[points, 0], shift[points, 1] = across, down
    return shift


def _eye_shapes(side: str, eye: list[int]) -> Iterator[tuple[str, Floats]]:
    sign, upper, lower = _SIDES[side], eye[1:8], eye[:8:-1]
    gap = _Y[lower] - _Y[upper]
    outwards = np.linspace(0.75, -0.75, 7)
    arch = 1 - outwards**2

    def lids(top: Array | float, bottom: Array | float, across: Array | float = 0) -> Floats:
        return _moving(upper, across, top) + _moving(lower, across / 2, bottom)

    yield "eyeBlink", lids(0.85 * gap, -0.15 * gap)
    # The lids follow the eye: up and down, and with their highest point to the side.
    yield "eyeLookDown", lids(1.2 * arch**2, 0.7 * arch**2)
    yield "eyeLookIn", lids(0.6 * arch * outwards, 0, -sign * arch)
    yield "eyeLookOut", lids(-0.6 * arch * outwards, 0, sign * arch**3)
    yield "eyeLookUp", lids(-0.9 * arch**5, -0.7 * arch**5)
    yield "eyeSquint", lids(0.1 * gap, -0.4 * gap)
    yield "eyeWide", lids(-2.2 * arch**0.5, 0.4 * arch**0.5)
    yield "cheekSquint", lids(0, -arch * (1 + outwards))


def _brow_shapes(side: str, brow: list[int]) -> Iterator[tuple[str, Floats]]:
    sign, outwards = _SIDES[side], _outwards(brow)
    yield "browDown", _moving(brow, -3 * sign * (1 - outwards), 6 - 3.5 * outwards**2)
    yield "browOuterUp", _moving(brow, 0, -1.5 - 5.5 * outwards**0.7)
    yield "noseSneer", _moving(brow, 0, 2 * (1 - outwards) ** 4)


def _outwards(brow: list[int]) -> Array:
    """From 0 at the nose to 1 at the temple."""
    share: Array = (abs(_X[brow]) - abs(_X[brow]).min()) / np.ptp(_X[brow])
    return share


_LIPS = layout.OUTER_LIPS + layout.INNER_LIPS
_INNER = np.repeat([0.0, 1.0], 20)
_ALONG = np.concatenate([_X[lips] / _X[lips].max() for lips in (layout.OUTER_LIPS, layout.INNER_LIPS)])
_ARCH = np.maximum(1 - _ALONG**2, 0)
_IS_LOWER = np.tile(abs(np.arange(20) - 10) < 5, 2)
_UPPER, _LOWER = _ARCH * ~_IS_LOWER, _ARCH * _IS_LOWER
_JAW = [point for point in layout.FACE_OVAL if _Y[point] > _CHEEKBONE_HEIGHT]
_TOWARDS_CHIN = (_Y[_JAW] - _CHEEKBONE_HEIGHT) / (_Y[_JAW].max() - _CHEEKBONE_HEIGHT)


def _lips(across: Array | float = 0, down: Array | float = 0) -> Floats:
    return _moving(_LIPS, across, down)


def _mouth_shapes() -> Iterator[tuple[str, Floats]]:
    with_jaw = 0.5 + 0.5 * _LOWER**0.6 - 0.45 * _UPPER**0.6
    opening = _lips(-_ALONG, 14 * with_jaw)
    cheeks = np.sign(_X[_JAW]) * np.sin(np.pi * _TOWARDS_CHIN**0.8)
    yield "jawOpen", opening + _moving(_JAW, 0, 11 * _TOWARDS_CHIN)
    yield "jawForward", _lips(0, -_LOWER) + _moving(_JAW, 1.5 * np.sign(_X[_JAW]) * _TOWARDS_CHIN**3)
    yield "mouthClose", _lips(0, 14 * (0.5 - with_jaw))  # undoes the parting of the lips by `jawOpen`
    yield "mouthFunnel", _lips(-(3 + 2 * _INNER * _ALONG**2) * _ALONG, 2.2 * _LOWER**0.5 - 3 * _UPPER**0.5)
    yield "mouthPucker", _lips(-(5.5 + _INNER) * _ALONG, (1.2 - _INNER) * (_LOWER - _UPPER))
    yield "mouthRollLower", _lips(0, -_LOWER * (4 - 3.5 * _INNER))
    yield "mouthRollUpper", _lips(0, _UPPER * (3 - 2.6 * _INNER))
    yield "mouthShrugLower", _lips(0, -3 * _ARCH) + _moving(_JAW, 0, -2 * _TOWARDS_CHIN**2)
    yield "mouthShrugUpper", _lips(0, -_UPPER * (2.5 - 1.5 * _INNER))
    yield "cheekPuff", _lips(-1.5 * _ALONG**3) + _moving(_JAW, 5 * cheeks)
    yield "tongueOut", _lips(0, (1 + _INNER) * (_LOWER**4 - 0.5 * _UPPER**4))
    for side, sign in _SIDES.items():
        half = np.clip(0.5 + sign * _ALONG, 0, 1)
        corner = np.clip(sign * _ALONG, 0, 1)
        yield (
            f"jaw{side}",
            _lips(4 * sign * with_jaw) + _moving(_JAW, 5 * sign * _TOWARDS_CHIN**2, _TOWARDS_CHIN**6),
        )
        yield f"mouth{side}", _lips(sign * (4 + corner**2), -0.8 * corner**0.5)
        yield f"mouthSmile{side}", _lips(4.5 * sign * corner, -half * (1 + 4.5 * _ALONG**2))
        yield f"mouthFrown{side}", _lips(0, 4.5 * corner**2.5)
        yield f"mouthDimple{side}", _lips(2.5 * sign * corner**4)
        yield f"mouthStretch{side}", _lips(4.5 * sign * corner, half * (0.8 * _ALONG**2 + 0.5 * _LOWER))
        yield (
            f"mouthPress{side}",
            _lips(sign * corner**2, 1.6 * half * (1 - _INNER) * (_UPPER**0.3 - _LOWER**0.3)),
        )
        yield f"mouthLowerDown{side}", _lips(0, half * (1.6 * _ALONG**2 + 5 * _LOWER**0.5))
        yield f"mouthUpperUp{side}", _lips(0, -4 * half * _UPPER**0.4)


def _shapes() -> dict[str, Floats]:
    brows = {"Left": layout.LEFT_BROW, "Right": layout.RIGHT_BROW}
    shapes = dict(_mouth_shapes())
    shapes["browInnerUp"] = sum(
        (_moving(brow, 0, -6.5 * (1 - _outwards(brow)) ** 1.3) for brow in brows.values()), _moving([])
    )
    for side, eye in (("Left", layout.LEFT_EYE), ("Right", layout.RIGHT_EYE)):
        for name, shift in (*_eye_shapes(side, eye), *_brow_shapes(side, brows[side])):
            shapes[name + side] = shift
    return shapes


_SHAPES = _shapes()
# In alphabetical order, which is how packs store them.
NAMES = tuple(sorted(_SHAPES))
COUNT = len(NAMES)
# Shape (COUNT, 128, 3): how far each weight at 1 moves each face point, in pixels.
SHAPES: Floats = np.stack([_SHAPES[name][FACE] for name in NAMES])
# Axis by axis, so that the weights need to reach only x and y.
_SHIFTS = SHAPES[..., :2].swapaxes(1, 2).reshape(COUNT, -1)
_AT_REST = np.r_[REST[FACE].T, np.ones_like(REST[FACE].T[:1])]


def _twin(name: str) -> str:
    return name.replace("Left", "Right") if name.endswith("Left") else name.replace("Right", "Left")


# For each weight, its twin on the other side: `weights[..., OPPOSITE]` is the mirrored face.
OPPOSITE = np.array([NAMES.index(_twin(name)) for name in NAMES])


def columns(*names: str) -> list[int]:
    """Where weights lie in a frame. A name without its side, such as "eyeBlink", gives the left and right."""
    sided = [[name] if name in _SHAPES else [name + side for side in _SIDES] for name in names]
    return [NAMES.index(name) for both in sided for name in both]


def expression(**weights: float) -> Floats:
    """One frame of weights, named as for `columns`; the others are 0."""
    frame = np.zeros(COUNT, np.float32)
    for name, weight in weights.items():
        frame[columns(name)] = weight
    return frame


def face_points(weights: Floats) -> Floats:
    """The points, (..., 128, 3), that weights shaped (..., COUNT) give a head that is at rest."""
    points = homogeneous_points(weights.reshape(-1, COUNT))[..., :3]
    return np.ascontiguousarray(points).reshape(*weights.shape[:-1], *SHAPES.shape[1:])


def homogeneous_points(weights: Floats) -> Floats:
    """For weights shaped (faces, COUNT): points shaped (faces, 128, 4), which one matrix turns and moves."""
    points = np.zeros((len(weights), _AT_REST.size), np.float32)
    np.matmul(weights, _SHIFTS, out=points[:, : _SHIFTS.shape[1]])
    points += _AT_REST.ravel()
    return points.reshape(-1, *_AT_REST.shape).swapaxes(1, 2)


def gaze(left: float, up: float) -> Floats:
    """The weights of eyes that look to the signer's left and up, each from -1 to 1."""
    near, far = ("Left", "Right") if left > 0 else ("Right", "Left")
    sideways = {f"eyeLookOut{near}": abs(left), f"eyeLookIn{far}": abs(left)}
    return expression(**sideways, eyeLookUp=max(up, 0), eyeLookDown=max(-up, 0))
