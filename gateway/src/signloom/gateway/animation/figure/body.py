"""The trunk, limbs and hands, in metres. A limb is a rounded piece for each bone, which no bend can pinch."""

from collections.abc import Iterator

import numpy as np

from signloom.gateway.animation.bones import CHILDREN, INDEX, JOINTS, PLACES
from signloom.gateway.animation.figure.meshes import SKIN, Mesh, capsule, joined, outline, rings, solid
from signloom.shared.signs.motion.geometry import Array, unit

_X, _Y, _Z = np.eye(3)
_TOP, _TROUSERS, _SHOES = (36, 84, 112), (52, 56, 66), (34, 32, 36)
# A palm is lighter than the back of the hand, and darker edges keep touching fingers apart.
_PALM, _EDGE, _NAIL = (248, 204, 176), (184, 122, 92), (255, 232, 224)
# Height, half width and half depth.
_TRUNK = np.array(
    [
        *((1.51, 0, 0), (1.505, 0.053, 0.05), (1.482, 0.1, 0.062), (1.46, 0.16, 0.066), (1.41, 0.172, 0.082)),
        (1.34, 0.158, 0.094),
        *(
            (1.25, 0.15, 0.094),
            (1.12, 0.132, 0.084),
            (1.02, 0.138, 0.088),
            (0.93, 0.158, 0.098),
            (0.925, 0, 0),
        ),
    ]
).T
# From the wrist: how far out, how far towards the thumb, half width and half thickness.
_PALM_RINGS = np.array(
    [
        *((-0.02, 0, 0, 0), (-0.012, 0, 0.018, 0.013), (0.004, -0.001, 0.027, 0.017)),
        *((0.03, -0.005, 0.038, 0.017), (0.066, -0.009, 0.042, 0.0135), (0.083, -0.003, 0.036, 0.0115)),
        *((0.095, 0.005, 0.024, 0.008), (0.098, 0.005, 0, 0)),
    ]
).T
_FINGER_RADII, _THUMB_RADII = (0.0102, 0.0092, 0.0083, 0.0074), (0.017, 0.0118, 0.0102, 0.0088)


def body() -> Mesh:
    return joined([*_trunk(), *_side("left", 1), *_side("right", -1)])


def _trunk() -> Iterator[Mesh]:
    heights, widths, depths = _TRUNK
    trunk = rings(np.outer(heights, _Y) - 0.008 * _Z, widths, depths, _Z, 24, 2.6)
    yield solid(
        trunk, _TOP, (INDEX["hips"], INDEX["spine"]), np.interp(heights, (0.95, 1.12), (0, 1))[:, None]
    )
    hips, neck, head = (PLACES[INDEX[name]] for name in ("hips", "neck", "head"))
    seat = capsule(hips - (0.07, 0.025, 0.008), hips - (-0.07, 0.025, 0.008), (0.084, 0.084), _Z, 12)
    yield solid(seat, _TROUSERS, INDEX["hips"])
    yield solid(
        capsule(head, neck - 0.01 * _Y, (0.044, 0.046), _Z, 16), np.multiply(SKIN, 0.92), INDEX["neck"]
    )


def _side(side: str, outwards: int) -> Iterator[Mesh]:
    def limb(bone: str, radii: tuple[float, float], colour: tuple[int, ...], short: float = 0) -> Mesh:
        joint = INDEX[side + bone]
        return solid(capsule(PLACES[joint], _end(joint, short), radii, (0, 0.3, 1), 16), colour, joint)

    yield limb("Shoulder", (0.036, 0.044), _TOP)
    yield limb("UpperArm", (0.046, 0.039), _TOP)
    yield limb("LowerArm", (0.039, 0.028), _TOP, short=0.055)
    yield limb("LowerArm", (0.026, 0.02), SKIN)
    yield limb("UpperLeg", (0.078, 0.056), _TROUSERS)
    yield limb("LowerLeg", (0.056, 0.042), _TROUSERS)
    yield limb("Foot", (0.046, 0.036), _SHOES)

    hand = INDEX[f"{side}Hand"]
    out, across, widths, depths = _PALM_RINGS
    centres = PLACES[hand] + np.outer(out * outwards, _X) + np.outer(across, _Z)
    yield solid(rings(centres, widths, depths, _Y, 16, 2.8), _tones(16), hand)
    for first in CHILDREN[hand]:
        is_thumb = "Thumb" in JOINTS[first].name
        slimness = 0.9 if "Little" in JOINTS[first].name else 1
        radii = np.multiply(_THUMB_RADII if is_thumb else _FINGER_RADII, slimness)
        # An unrolled thumb curls towards the fingers, so its nail faces away from them.
        yield from _digit(first, radii, unit(_Z - outwards * _X) if is_thumb else _Y)


def _digit(first: int, radii: Array, back: Array) -> Iterator[Mesh]:
    for joint, radius, next_radius in zip(range(first, first + 3), radii, radii[1:], strict=False):
        end = _end(joint, 0 if CHILDREN[joint] else next_radius / 2)
        yield solid(capsule(PLACES[joint], end, (radius, next_radius), back, 8), _tones(8), joint)
    last, radius = first + 2, radii[-1]
    start, end = (_end(last, short) + 0.78 * radius * back for short in (1.25 * radius, 0.6 * radius))
    yield solid(capsule(start, end, (0.64 * radius, 0.6 * radius), back, 8, 0.5), _NAIL, last)


def _end(joint: int, short: float) -> Array:
    """A little `short` of where a bone ends."""
    bone = np.array(JOINTS[joint].tip or JOINTS[CHILDREN[joint][0]].offset)
    end: Array = PLACES[joint] + bone - short * unit(bone)
    return end


def _tones(sides: int) -> Array:
    """Round a hand or a finger, from its back."""
    _, backwards = outline(sides)
    return np.stack(
        [np.interp(backwards, (-0.8, 0, 0.8), tones) for tones in zip(_PALM, _EDGE, SKIN, strict=True)], -1
    )
