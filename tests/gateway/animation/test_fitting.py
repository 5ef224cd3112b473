import json
import struct
from functools import cache

import numpy as np
import pytest
from click.testing import CliRunner

from signloom.gateway import pieces
from signloom.gateway.animation.bones import INDEX, PLACES
from signloom.gateway.animation.fitting.physique import signer
from signloom.gateway.animation.fitting.vrm import read_physique
from signloom.gateway.commands.translate import translate
from signloom.gateway.motion_files import motion_file
from signloom.shared.core.errors import InvalidInputError

from .playback import Played
from .test_files import planned

HEAD = PLACES[INDEX["head"]]
RIGHT_THUMB, LEFT_INDEX, RIGHT_INDEX = 5, 1, 6  # among the fingertips


@cache
def figure():
    return b"".join(motion_file("glb", rest := pieces.pause(1), [rest]))


def vrm(path, change=lambda nodes: None, version=1, without=None):
    """Our figure as an avatar. Returns its nodes."""
    length = struct.unpack_from("<I", figure(), 12)[0]
    document, binary = json.loads(figure()[20 : 20 + length]), figure()[20 + length :]
    change(document["nodes"])
    eyes, bones = signer().face[:, 1].mean(), {name: at for name, at in INDEX.items() if name != without}
    if version == 1:
        humanoid = {"humanBones": {name: {"node": node} for name, node in bones.items()}}
        extensions = {"VRMC_vrm": {"humanoid": humanoid, "lookAt": {"offsetFromHeadBone": [0, eyes, 0.06]}}}
    else:  # which faces the other way; this one is also twice the size
        document["nodes"].append({"rotation": [0, 1, 0, 0], "scale": [2, 2, 2], "children": [0]})
        old = [name.replace("bProximal", "bIntermediate").replace("Metacarpal", "Proximal") for name in bones]
        humanoid = {"humanBones": [{"bone": name, "node": node} for node, name in enumerate(old)]}
        extensions = {"VRM": {"humanoid": humanoid, "firstPerson": {"firstPersonBoneOffset": {"y": eyes}}}}
    text = json.dumps(document | {"extensions": extensions}).encode()
    path.write_bytes(
        struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text + binary), len(text), b"JSON") + text + binary
    )
    return document["nodes"]


def stylised(nodes):
    """Narrow shoulders, short arms and a large head."""
    for node in nodes:
        if node["name"].endswith(("UpperArm", "LowerArm", "Hand")):
            node["translation"][0] *= 0.5 if "UpperArm" in node["name"] else 0.85
    nodes[INDEX["head"]]["scale"] = [1.3] * 3


def tips(plan, avatar=None, nodes=()):
    played = Played(b"".join(plan.file("vrma", 25, avatar)))
    for own, theirs in zip(played.json["nodes"], nodes[: len(INDEX)], strict=False):
        own["translation"] = theirs["translation"]
    return played.fingertips(np.arange(0, played.seconds, 0.04))


@pytest.mark.parametrize("version", [0, 1])
def test_a_body_like_ours_changes_nothing(tmp_path, version):
    vrm(tmp_path / "a.vrm", version=version)
    plan = planned("Where is my mother? Help me.", "ase")
    assert np.linalg.norm(tips(plan, tmp_path / "a.vrm") - tips(plan), axis=-1).max() < 0.006


def test_hands_that_touch_do_so_on_narrow_shoulders(tmp_path):
    nodes, plan = vrm(tmp_path / "a.vrm", stylised), planned("More", "ase")
    ours, unfitted, fitted = (
        places[:, LEFT_INDEX] - places[:, RIGHT_INDEX]
        for places in (tips(plan), tips(plan, None, nodes), tips(plan, tmp_path / "a.vrm", nodes))
    )
    touch = np.linalg.norm(ours, axis=1).argmin()
    assert (
        np.linalg.norm(fitted[touch] - ours[touch])
        < 0.02
        < 0.08
        < np.linalg.norm(unfitted[touch] - ours[touch])
    )


@pytest.mark.parametrize(("word", "within"), [("Father", 0.01), ("Mother", 0.04)])  # only the first touches
def test_a_thumb_finds_its_place_on_a_larger_head(tmp_path, word, within):
    nodes, plan = vrm(tmp_path / "a.vrm", stylised), planned(word, "ase")
    ours, unfitted, fitted = (
        places[:, RIGHT_THUMB] - HEAD
        for places in (tips(plan), tips(plan, None, nodes), tips(plan, tmp_path / "a.vrm", nodes))
    )
    touch = np.linalg.norm(ours, axis=1).argmin()
    fitted_miss, unfitted_miss = (
        np.linalg.norm(each[touch] - 1.3 * ours[touch]) for each in (fitted, unfitted)
    )
    assert fitted_miss < within < 0.05 < unfitted_miss
    assert np.abs(np.diff(fitted, 2, axis=0)).max() < 1.5 * np.abs(np.diff(ours, 2, axis=0)).max()  # no jerk


def test_a_finger_is_needed_but_no_neck(tmp_path):
    vrm(tmp_path / "a.vrm", without="neck")
    assert read_physique(tmp_path / "a.vrm").face == pytest.approx(signer().face, abs=1e-4)
    vrm(tmp_path / "a.vrm", without="leftRingDistal")
    with pytest.raises(InvalidInputError, match="no bone leftRingDistal"):
        read_physique(tmp_path / "a.vrm")


def test_a_damaged_avatar_is_measured_or_refused(tmp_path):
    vrm(path := tmp_path / "a.vrm")
    whole, random, refused = path.read_bytes(), np.random.default_rng(0), 0
    digits = [at for at, byte in enumerate(whole[: whole.index(b"BIN\0")]) if chr(byte).isdigit()]
    for attempt in range(100):
        data = bytearray(whole if attempt % 5 else whole[: random.integers(len(whole))])
        for at in random.choice(digits, 20):
            data[at : at + 1] = b"%d" % random.integers(1, 10)
        path.write_bytes(data)
        try:
            assert np.isfinite(read_physique(path).offsets).all()
        except InvalidInputError:
            refused += 1
    assert 0 < refused < 100


def test_translate_fits_only_a_vrma_to_a_vrm(tmp_path):
    def run(output, avatar):
        arguments = [
            "More",
            "--signed",
            "ase",
            "-o",
            str(tmp_path / output),
            "--avatar",
            str(tmp_path / avatar),
        ]
        return CliRunner().invoke(translate, arguments)

    vrm(tmp_path / "a.vrm", stylised)
    assert run("out.vrma", "a.vrm").exit_code == 0
    wanted = planned("More", "ase").file("vrma", 25, tmp_path / "a.vrm")
    assert (tmp_path / "out.vrma").read_bytes() == b"".join(wanted)
    assert "--avatar needs" in run("out.glb", "a.vrm").output
    assert "out.vrma is not a whole" in str(run("other.vrma", "out.vrma").exception)
