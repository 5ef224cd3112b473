"""`.bvh`: the joints alone, in centimetres and degrees. The format has no room for a face or a timeline."""

from collections.abc import Iterable, Iterator

import numpy as np

from signloom.gateway.animation import bones
from signloom.shared.signs.motion import humanoid
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.geometry import Array

_TURNS = "Zrotation Xrotation Yrotation"


def write_bvh(blocks: Iterable[Channels], fps: int, frames: int) -> Iterator[bytes]:
    lines = ["HIERARCHY", *_joint(0), "MOTION", f"Frames: {frames}", f"Frame Time: {1 / fps:.9f}", ""]
    yield "\n".join(lines).encode()
    # The joints are listed depth first already, with the legs last.
    moving, still = len(humanoid.JOINTS), len(bones.JOINTS) - len(humanoid.JOINTS)
    line = (_centimetres(bones.JOINTS[0].offset) + " %.2f" * 3 * moving + " 0" * 3 * still + "\n").encode()
    for block in blocks:
        angles = _degrees(humanoid.rotations(block).astype(float)).round(2) + 0
        yield line * len(block) % tuple(angles.ravel().tolist())


def _joint(index: int) -> list[str]:
    joint = bones.JOINTS[index]
    # Players disagree on whether the root's offset adds to its position, so it has none.
    inside = (
        [f"OFFSET {_centimetres(joint.offset)}", f"CHANNELS 3 {_TURNS}"]
        if index
        else ["OFFSET 0 0 0", f"CHANNELS 6 Xposition Yposition Zposition {_TURNS}"]
    )
    inside += [line for child in bones.CHILDREN[index] for line in _joint(child)] or _braced(
        "End Site", [f"OFFSET {_centimetres(joint.tip or (0, bones.reach(index), 0))}"]
    )
    return _braced(f"{'JOINT' if index else 'ROOT'} {joint.name}", inside)


def _braced(title: str, lines: list[str]) -> list[str]:
    return [title, "{", *(f"\t{line}" for line in lines), "}"]


def _centimetres(metres: Iterable[float]) -> str:
    return " ".join(f"{100 * value:.4f}" for value in metres)


def _degrees(quaternions: Array) -> Array:
    """About Z, X and Y. The last is taken from what the first leaves, so it holds where the two axes meet."""
    x, y, z, w = np.moveaxis(quaternions, -1, 0)
    sine, cosine = z * w - x * y, 0.5 - x * x - z * z
    about_z = np.arctan2(sine, cosine)
    about_x = np.arctan2(y * z + x * w, np.hypot(sine, cosine))
    sine, cosine = np.sin(about_z), np.cos(about_z)
    about_y = np.arctan2(
        cosine * (x * z + y * w) + sine * (y * z - x * w),
        cosine * (0.5 - y * y - z * z) + sine * (x * y + z * w),
    )
    degrees: Array = np.degrees(np.stack([about_z, about_x, about_y], -1))
    return degrees
