"""A glTF 2.0 document with the humanoid's nodes and one animation, and its binary container."""

import struct
from collections.abc import Iterator
from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic_core import to_json

from signloom.gateway.animation import bones
from signloom.gateway.animation.keyframes import Tracks
from signloom.shared.contracts.signing import Report
from signloom.shared.signs.motion.layout import Floats

VERTICES, INDICES = 34962, 34963  # what a buffer view is bound as
COMPONENTS = {"uint8": 5121, "uint16": 5123, "float32": 5126}
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
HEADER = struct.Struct("<4sIII4s")  # mark, version and length of the file; length and mark of its JSON
_EXTRAS_VERSION = 1


class Gltf:
    """Nodes start with `bones.JOINTS`, in that order."""

    def __init__(self) -> None:
        nodes = [
            {"name": joint.name, "translation": joint.offset} | ({"children": children} if children else {})
            for joint, children in zip(bones.JOINTS, bones.CHILDREN, strict=True)
        ]
        self.json: dict[str, Any] = {"nodes": nodes, "accessors": [], "bufferViews": []}
        self._roots = [0]
        self._data: list[bytes] = []
        self._bytes = 0
        # Equal keys share an accessor. Those of one kind share a buffer view at the end, so they compress.
        self._keys: dict[str, dict[bytes, int]] = {}
        self._samplers: dict[tuple[int, int], int] = {}
        self._channels: list[dict[str, Any]] = []

    def copy(self) -> Self:
        """To animate, leaving this one as it is."""
        other = copy(self)
        vars(other).update({name: copy(value) for name, value in vars(self).items()})
        other.json = {name: copy(value) for name, value in self.json.items()}
        return other

    def add(self, kind: str, item: dict[str, Any]) -> int:
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def add_root(self, node: dict[str, Any]) -> int:
        self._roots.append(self.add("nodes", node))
        return self._roots[-1]

    def add_array(self, values: NDArray[Any], target: int | None = None, **fields: Any) -> int:
        """An accessor for (count, components) values. All arrays are added before any keys."""
        return self.add("accessors", _accessor(values) | {"bufferView": self._view(values, target)} | fields)

    def add_sparse(self, values: Floats) -> int:
        """An accessor for values that are mostly zero."""
        accessor = _accessor(values) | bounds(values)
        if len(rows := np.flatnonzero(values.any(axis=1)).astype(np.uint16)):
            accessor["sparse"] = {
                "count": len(rows),
                "indices": {"bufferView": self._view(rows), "componentType": COMPONENTS["uint16"]},
                "values": {"bufferView": self._view(values[rows])},
            }
        return self.add("accessors", accessor)

    def animate(self, node: int, path: str, times: Floats, values: Floats) -> None:
        keys = self._add_keys("times", times[:, None]), self._add_keys(path, values)
        sampler = self._samplers.setdefault(keys, len(self._samplers))
        self._channels.append({"sampler": sampler, "target": {"node": node, "path": path}})

    def animate_joints(self, tracks: Tracks) -> None:
        """A joint that stays in the T-pose gets no track."""
        for node, (times, rotations) in enumerate(tracks):
            if rotations[:, :3].any():
                self.animate(node, "rotation", times, rotations)

    def file(self, report: Report) -> Iterator[bytes]:
        """The GLB container, in chunks."""
        views, size = list(self.json["bufferViews"]), self._bytes
        for keys in self._keys.values():
            views.append({"buffer": 0, "byteOffset": size, "byteLength": sum(map(len, keys))})
            size += views[-1]["byteLength"]
        samplers = [{"input": times, "output": values} for times, values in self._samplers]
        credits = "; ".join(f"{credit.source} ({credit.licence})" for credit in report.credits)
        reported = {name: getattr(report, name) for name in Report.model_fields}
        text = to_json(
            self.json
            | {
                "asset": {"version": "2.0", "generator": "Signloom"}
                | ({"copyright": credits} if credits else {}),
                "scene": 0,
                "scenes": [{"nodes": self._roots}],
                "animations": [{"name": "signing", "channels": self._channels, "samplers": samplers}],
                "bufferViews": views,
                "buffers": [{"byteLength": size}],
                "extras": {"signloom": {"version": _EXTRAS_VERSION, **reported}},
            }
        )
        text += b" " * (-len(text) % 4)
        head = HEADER.pack(b"glTF", 2, 28 + len(text) + size, len(text), b"JSON")
        yield b"".join([head, text, struct.pack("<I4s", size, b"BIN"), *self._data])
        yield from (data for keys in self._keys.values() for data in keys)

    def _view(self, values: NDArray[Any], target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": self._bytes, "byteLength": values.nbytes}
        self._data.append(values.tobytes() + bytes(-values.nbytes % 4))
        self._bytes += len(self._data[-1])
        return self.add("bufferViews", view | ({"target": target} if target else {}))

    def _add_keys(self, kind: str, values: Floats) -> int:
        known, data = self._keys.setdefault(kind, {}), values.tobytes()
        if data not in known:
            view = len(self.json["bufferViews"]) + list(self._keys).index(kind)
            place = {"bufferView": view, "byteOffset": sum(map(len, known))}
            known[data] = self.add(
                "accessors", _accessor(values) | place | (bounds(values) if kind == "times" else {})
            )
        return known[data]


def bounds(values: Floats) -> dict[str, Any]:
    return {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()}


def _accessor(values: NDArray[Any]) -> dict[str, Any]:
    count, components = values.shape
    return {"componentType": COMPONENTS[values.dtype.name], "type": TYPES[components], "count": count}
