"""A glTF player, written from the specification."""

import json
import struct

import numpy as np
from scipy.spatial.transform import Rotation, Slerp

from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.humanoid import JOINTS, to_metres

TIPS = [(joint.name, joint.tip) for joint in JOINTS if joint.tip]
_TIP_POINTS = [
    hand.start + digit[-1] for hand in (layout.LEFT_HAND, layout.RIGHT_HAND) for digit in layout.DIGITS
]


def fingertips(motion):
    """Those of a `.pose`, in metres and in the order of `TIPS`."""
    return to_metres(motion[:, _TIP_POINTS])


class Played:
    def __init__(self, data):
        magic, version, length, text_length = struct.unpack_from("<4sIII", data)
        assert (magic, version, length) == (b"glTF", 2, len(data))
        self.json, self._binary = json.loads(data[20 : 20 + text_length]), data[28 + text_length :]
        [animation] = self.json["animations"]
        self.tracks = {}
        for channel in animation["channels"]:
            sampler = animation["samplers"][channel["sampler"]]
            name = self.json["nodes"][channel["target"]["node"]]["name"]
            self.tracks[name] = self._read(sampler["input"])[:, 0], self._read(sampler["output"])
        self.seconds = max(times[-1] for times, _ in self.tracks.values())

    def _read(self, index):
        accessor = self.json["accessors"][index]
        width = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[accessor["type"]]
        offset = self.json["bufferViews"][accessor["bufferView"]]["byteOffset"] + accessor["byteOffset"]
        return (
            np.frombuffer(self._binary, "<f4", accessor["count"] * width, offset)
            .reshape(-1, width)
            .astype(float)
        )

    def fingertips(self, seconds):
        nodes, placed = self.json["nodes"], {}

        def place(node, origin, turn):
            origin = origin + turn.apply(node["translation"])
            if node["name"] in self.tracks:
                times, rotations = self.tracks[node["name"]]
                turn = turn * Slerp(times, Rotation.from_quat(rotations))(np.minimum(seconds, times[-1]))
            placed[node["name"]] = origin, turn
            for child in node.get("children", ()):
                place(nodes[child], origin, turn)

        place(nodes[0], 0, Rotation.identity(len(seconds)))
        return np.stack([placed[name][0] + placed[name][1].apply(tip) for name, tip in TIPS], 1)
