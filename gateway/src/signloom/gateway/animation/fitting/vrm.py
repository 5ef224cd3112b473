"""Measures the avatar in a `.vrm` file, of version 0 or 1."""

import json
import struct
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from signloom.gateway.animation.fitting.physique import Physique
from signloom.gateway.animation.gltf import COMPONENTS, HEADER, TYPES
from signloom.gateway.animation.quaternions import turned
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.motion.geometry import Array
from signloom.shared.signs.motion.humanoid import JOINTS

_THUMBS_OF_VERSION_0 = {"ThumbProximal": "ThumbMetacarpal", "ThumbIntermediate": "ThumbProximal"}
_USUAL_EYE_OFFSET = (0, 0.06, 0)  # from the head's joint, in a file that gives none
_DISPENSABLE = ("neck", "leftShoulder", "rightShoulder")
_SIGNS_OF_DAMAGE = ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError
_NUMBER_TYPES = {number: name for name, number in COMPONENTS.items()}
_WIDTHS = {name: width for width, name in TYPES.items()}


def read_physique(path: Path) -> Physique:
    with suppress(struct.error, *_SIGNS_OF_DAMAGE), np.errstate(all="raise", under="ignore"):
        physique = _measured(_Model(path.read_bytes()), path.name)
        sizes = [*np.diff([physique.face, physique.trunk], axis=1).flat, physique.arm_length]
        if min(sizes) > 0 and np.isfinite([*sizes, physique.offsets.sum()]).all():
            return physique
    message = f"{path.name} is not a whole, uncompressed VRM avatar with a skinned head and trunk."
    raise InvalidInputError("invalid-avatar", message)


def _measured(model: "_Model", name: str) -> Physique:
    extensions = model.json["extensions"]
    if vrm := extensions.get("VRMC_vrm"):
        nodes = {bone: entry["node"] for bone, entry in vrm["humanoid"]["humanBones"].items()}
        eyes, facing = vrm.get("lookAt", {}).get("offsetFromHeadBone", _USUAL_EYE_OFFSET), (1, 1, 1)
    else:
        vrm = extensions["VRM"]
        nodes = {_renamed(entry["bone"]): entry["node"] for entry in vrm["humanoid"]["humanBones"]}
        height = vrm.get("firstPerson", {}).get("firstPersonBoneOffset", {}).get("y")
        eyes, facing = (0, height, 0) if height else _USUAL_EYE_OFFSET, (-1, 1, -1)
    if missing := [joint.name for joint in JOINTS if joint.name not in (*nodes, *_DISPENSABLE)]:
        raise InvalidInputError("invalid-avatar", f"{name} cannot sign: it has no bone {missing[0]}.")

    places: list[Array] = []
    for joint in JOINTS:
        node = nodes.get(joint.name)
        places.append(places[joint.parent or 0] if node is None else model.placement(node)[:3, 3] * facing)
    head, trunk = (
        model.surface([nodes[bone] for bone in bones if bone in nodes]) * facing
        for bones in (("head", "jaw"), ("spine", "chest", "upperChest"))
    )
    if "leftEye" in nodes:
        eye_height = model.placement(nodes["leftEye"])[1, 3]
    else:
        eye_height = model.placement(nodes["head"])[1] @ (*eyes, 1)
    return Physique.measure(np.array(places), eye_height, head, trunk)


def _renamed(bone: str) -> str:
    """As version 1 calls it."""
    return next((bone.replace(old, new) for old, new in _THUMBS_OF_VERSION_0.items() if old in bone), bone)


class _Model:
    """A binary glTF file, at rest."""

    def __init__(self, data: bytes) -> None:
        end = HEADER.size + HEADER.unpack_from(data)[3]
        self.json: dict[str, Any] = json.loads(data[HEADER.size : end])
        self._binary = memoryview(data)[end + 8 :]
        self._nodes = self.json["nodes"]
        self._parents = {child: n for n, node in enumerate(self._nodes) for child in node.get("children", ())}
        self.placement = cache(self._placement)

    def _placement(self, index: int) -> Array:
        """The 4 by 4 matrix from a node's space to the world's."""
        node, matrix = self._nodes[index], np.eye(4)
        if "matrix" in node:
            matrix = np.reshape(node["matrix"], (4, 4)).T
        else:
            axes = np.diag(node.get("scale", (1, 1, 1)))
            matrix[:3, :3] = turned(np.array(node.get("rotation", (0, 0, 0, 1))), axes).T
            matrix[:3, 3] = node.get("translation", 0)
        return self.placement(self._parents[index]) @ matrix if index in self._parents else matrix

    def surface(self, bones: list[int]) -> Array:
        """The points of all meshes that mainly follow one of these nodes."""
        parts = {
            (node["skin"], *(part["attributes"][kind] for kind in ("POSITION", "JOINTS_0", "WEIGHTS_0")))
            for node in self._nodes
            if "skin" in node
            for part in self.json["meshes"][node["mesh"]]["primitives"]
            if "JOINTS_0" in part["attributes"]
        }
        found = []
        for skin_index, *accessors in parts:
            skin, (points, joints, weights) = self.json["skins"][skin_index], map(self._read, accessors)
            owners = joints[np.arange(len(joints)), weights.argmax(axis=1)]
            unbinds = self._read(skin["inverseBindMatrices"]).reshape(-1, 4, 4)
            for joint, node in enumerate(skin["joints"]):
                if node in bones:
                    matrix = self.placement(node) @ unbinds[joint].T
                    found.append(points[owners == joint] @ matrix[:3, :3].T + matrix[:3, 3])
        return np.concatenate(found)

    def _read(self, index: int) -> NDArray[Any]:
        accessor = self.json["accessors"][index]
        view = self.json["bufferViews"][accessor["bufferView"]]
        number, width = np.dtype(_NUMBER_TYPES[accessor["componentType"]]), _WIDTHS[accessor["type"]]
        start = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        strides = view.get("byteStride") or width * number.itemsize, number.itemsize
        return np.ndarray((accessor["count"], width), number, self._binary, start, strides)
