"""The 3D files in three.js, on our own figure and on an avatar of other proportions."""

from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from signloom.gateway.animation.bones import JOINTS
from signloom.gateway.motion_files import MOTION_TYPES
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.geometry import length, unit
from signloom.shared.signs.motion.humanoid import to_metres
from signloom.shared.signs.motion.pose_file import read_motion

HERE = Path(__file__).parent
GLOSSES = [{"gloss": "GARE"}, {"gloss": "MAMA", "step": "fingerspelling"}, {"gloss": "IX-3b"}]
REQUEST = {"signed": "fsl", "sentences": [{"type": "polar-question", "glosses": GLOSSES}]}
# A child: short arms and legs, and large hands.
SCALES = {"Arm": 0.7, "Hand": 0.6, "Leg": 0.5, "Foot": 0.5, "hips": 0.55, "neck": 0.7, "Shoulder": 0.7}
CHILD = [
    [name, parent, [next((by for part, by in SCALES.items() if part in name), 1.3) * x for x in offset], tip]
    for name, parent, offset, tip in JOINTS
]
# From each shoulder to the tip of the index finger, as (joint, offset) and as points of the pose.
CHAIN = ("UpperArm", "LowerArm", "Hand", "IndexProximal", "IndexIntermediate", "IndexDistal")
TIPS = {joint.name: joint.tip for joint in JOINTS}
PLACES = [
    place
    for side in ("left", "right")
    for place in (*((side + bone, (0, 0, 0)) for bone in CHAIN), (side + CHAIN[-1], TIPS[side + CHAIN[-1]]))
]
POINTS = [[arm.shoulder, arm.elbow, arm.wrist, *arm.hand.start + np.arange(5, 9)] for arm in layout.ARMS]


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_three_js_plays_every_form(page, one_process):
    if not (HERE / "node_modules" / "three").is_dir():
        pytest.skip("three.js is not installed: scripts/test does that with npm")
    page.route("**/3d/**", lambda route: route.fulfill(path=HERE / route.request.url.partition("/3d/")[2]))
    page.goto(f"{one_process.url}/3d/avatars.html")
    page.wait_for_function("'picture' in window")
    files = {
        kind: one_process.client.post("/v1/gloss-to-pose", json=REQUEST, headers={"Accept": media}).content
        for kind, media in MOTION_TYPES.items()
    }
    wanted = to_metres(read_motion(files["pose"])[:-1, POINTS])
    times = (np.arange(len(wanted)) / layout.FPS).tolist()

    def play(kind, scale=1):
        seconds = page.evaluate("given => load(...given)", [kind, b64encode(files[kind]).decode(), CHILD])
        assert seconds == pytest.approx(len(wanted) / layout.FPS)
        points = [(name, [scale * x for x in offset]) for name, offset in PLACES]
        frames = page.evaluate("([times, points]) => times.map(time => at(time, points))", [times, points])
        face = {name: max(frame["face"][name] for frame in frames) for name in frames[0]["face"]}
        return np.array([frame["places"] for frame in frames]).reshape(wanted.shape) / scale, face

    def picture(seconds):
        url = page.evaluate("time => (at(time), picture(0, 1.35, 2.2, 128))", seconds)
        return np.asarray(Image.open(BytesIO(b64decode(url.partition(",")[2]))).convert("RGB"), int)

    places, face = play("glb")
    assert length(places - wanted).max() < 0.005
    assert min(face["browInnerUp"], face["jawOpen"], face["eyeBlinkLeft"]) > 0.4
    resting, signing = picture(0), picture(0.8)
    assert (resting[..., 0] > resting[..., 2] + 40).mean() > 0.02  # skin
    assert (abs(signing - resting).max(axis=-1) > 40).mean() > 0.02

    places, _ = play("bvh", 100)
    assert length(places - wanted).max() < 0.001

    places, face = play("vrma")
    assert length(places - wanted).max() > 0.3  # another body, whose bones point the same ways
    assert length(unit(np.diff(places, axis=2)) - unit(np.diff(wanted, axis=2))).max() < np.radians(4)
    assert min(face["aa"], face["blink"], face["surprised"]) > 0.4
    assert face["yaw"] > 10  # towards the signer's left
