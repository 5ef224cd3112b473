"""`.glb`: our own figure, which any glTF viewer plays."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np

from signloom.gateway.animation import bones
from signloom.gateway.animation.figure.body import body
from signloom.gateway.animation.figure.face import face
from signloom.gateway.animation.figure.meshes import Mesh
from signloom.gateway.animation.gltf import INDICES, VERTICES, Gltf, bounds
from signloom.gateway.animation.joint_keys import joint_keys
from signloom.gateway.animation.keyframes import WEIGHT_TOLERANCE, Keys, Tracks
from signloom.shared.contracts.signing import Report
from signloom.shared.signs.motion import face_weights, humanoid
from signloom.shared.signs.motion.channels import WEIGHTS, Channels

_FACE_NODE = len(bones.JOINTS) + 1
_SMALLEST_MORPH = 1e-5  # metres


def write_glb(blocks: Iterable[Channels], fps: int, report: Report) -> Iterator[bytes]:
    joints, weights = Tracks(fps), Tracks(fps)
    for block in blocks:
        joints.add(joint_keys(humanoid.rotations(block)))
        weights.add(Keys.of(block[:, None, WEIGHTS], np.array([WEIGHT_TOLERANCE]), np.array([1 / 256])))
    gltf = _figure().copy()
    gltf.animate_joints(joints)
    [(times, values)] = weights
    gltf.animate(_FACE_NODE, "weights", times, values.reshape(-1, 1))
    yield from gltf.file(report)


@cache
def _figure() -> Gltf:
    gltf = Gltf()
    gltf.add(
        "materials", {"name": "figure", "pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.8}}
    )
    unbind = np.tile(np.eye(4, dtype=np.float32), (len(bones.JOINTS), 1, 1))
    unbind[:, 3, :3] = -bones.PLACES
    skin = {"joints": list(range(len(unbind))), "inverseBindMatrices": gltf.add_array(unbind.reshape(-1, 16))}
    gltf.add("skins", skin)

    neutral = face(face_weights.expression())
    shifts = [
        face(weights).points - neutral.points for weights in np.eye(face_weights.COUNT, dtype=np.float32)
    ]
    targets = [
        {"POSITION": gltf.add_sparse(np.where(abs(shift) < _SMALLEST_MORPH, 0, shift).astype(np.float32))}
        for shift in shifts
    ]
    meshes: list[dict[str, Any]] = [
        {"name": "body", "primitives": [_primitive(gltf, body())]},
        {
            "name": "face",
            "primitives": [_primitive(gltf, neutral) | {"targets": targets}],
            "extras": {"targetNames": face_weights.NAMES},
        },
    ]
    for mesh in meshes:
        gltf.add_root({"name": mesh["name"], "mesh": gltf.add("meshes", mesh), "skin": 0})
    return gltf


def _primitive(gltf: Gltf, mesh: Mesh) -> dict[str, Any]:
    points = mesh.points.astype(np.float32)
    linear = np.c_[(mesh.colours / 255) ** 2.2, np.ones(len(points))]
    second = np.rint(255 * mesh.shares)
    weights = np.pad(np.c_[255 - second, second], ((0, 0), (0, 2))).astype(np.uint8)
    joints = np.pad(mesh.joints, ((0, 0), (0, 2))).astype(np.uint8) * (weights > 0)
    attributes = {
        "POSITION": gltf.add_array(points, VERTICES, **bounds(points)),
        "NORMAL": gltf.add_array((np.rint(mesh.normals * 256) / 256).astype(np.float32), VERTICES),
        "COLOR_0": gltf.add_array(np.rint(255 * linear).astype(np.uint8), VERTICES, normalized=True),
        "JOINTS_0": gltf.add_array(joints, VERTICES),
        "WEIGHTS_0": gltf.add_array(weights, VERTICES, normalized=True),
    }
    indices = gltf.add_array(mesh.triangles.reshape(-1, 1).astype(np.uint16), INDICES)
    return {"attributes": attributes, "indices": indices, "material": 0}
