import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from signloom.gateway import pieces, pipelines
from signloom.gateway.animation import bones, joint_keys
from signloom.gateway.animation.keyframes import Keys, Tracks
from signloom.gateway.animation.vrma import preset_weights
from signloom.gateway.commands.translate import translate
from signloom.gateway.composition import parse
from signloom.gateway.messages import GlossToPose, TextToPose
from signloom.gateway.motion_files import MOTION_TYPES, motion_file
from signloom.shared.signs.motion.face_marks import BROWS
from signloom.shared.signs.motion.face_weights import NAMES, expression
from signloom.shared.signs.motion.mouthing import SHAPES
from signloom.shared.signs.motion.pose_file import read_motion, read_pose

from .playback import Played, fingertips

VALIDATOR = Path(__file__).parents[1] / "web" / "node_modules" / "gltf-validator"
VALIDATE = """
const [validator, ...files] = process.argv.slice(1);
const read = (file) => new Uint8Array(require("fs").readFileSync(file));
Promise.all(files.map((file) => require(validator).validateBytes(read(file))))
  .then((reports) => console.log(JSON.stringify(reports.flatMap((report) => report.issues.messages))));
"""
TEXT = "Le train pour Lyon ne part pas ce matin. Où est la gare ?\n\nMerci, je cherche mon billet."
REQUEST = {"text": "Où est la gare ?", "signed": "fsl"}
SUBTITLES = "1\n00:00:12,000 --> 00:00:15,000\nOù est la gare ?\n"


def planned(text=TEXT, signed="fsl", **options):
    return pipelines.plan_text(parse(TextToPose, text=text, signed=signed, **options), 600).plan


def whole(plan, kind, fps=25):
    return b"".join(plan.file(kind, fps))


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("glb", {}),
        ("vrma", {"dominant_hand": "left", "speed": 0.5}),
        ("vrma", {"text": "Where is my brother Max? He does not work today.", "signed": "ase"}),
    ],
)
def test_fingertips_lie_within_5_mm_of_the_pose(monkeypatch, kind, options):
    monkeypatch.setattr(pieces, "_PIECE_FRAMES", 100)  # so that the file is made of several
    plan = planned(**options)
    wanted = fingertips(read_motion(whole(plan, "pose")))
    played = Played(whole(plan, kind))
    assert played.seconds == pytest.approx((len(wanted) - 1) / 25)
    assert np.linalg.norm(played.fingertips(np.arange(len(wanted)) / 25) - wanted, axis=-1).max() < 0.005


@pytest.mark.parametrize("fps", [10, 30, 50])
def test_every_form_keeps_the_clock_at_another_rate(monkeypatch, fps):
    monkeypatch.setattr(pieces, "_PIECE_FRAMES", 100)
    plan = planned()
    body = read_pose(whole(plan, "pose", fps)).body
    motion, usual = np.asarray(body.data[:, 0]), read_motion(whole(plan, "pose"))
    assert (body.fps, len(motion)) == (fps, -(-len(usual) * fps // 25))
    np.testing.assert_allclose(motion[:: fps // 5], usual[::5], atol=0.1)
    tips = Played(whole(plan, "vrma", fps)).fingertips(np.arange(len(motion)) / fps)
    assert np.linalg.norm(tips - fingertips(motion), axis=-1).max() < 0.005
    frames, frame_time, *rows = whole(plan, "bvh", fps).decode().partition("MOTION\n")[2].splitlines()
    assert (frames, len(rows)) == (f"Frames: {len(motion)}", len(motion))
    assert float(frame_time.removeprefix("Frame Time:")) == pytest.approx(1 / fps)
    assert {len(row.split()) for row in rows} == {3 + 3 * len(bones.JOINTS)}


@pytest.mark.parametrize(
    "text",
    [
        {"text": TEXT, "signed": "fsl"},  # mostly recordings, whose fingers never hold still
        {"text": "Where is my brother Max? He does not work today.", "signed": "ase"},
    ],
)
def test_a_vrma_is_sent_in_a_twentieth_of_the_bytes_of_the_pose(one_process, text):
    pose, vrma = (
        one_process.client.post("/v1/text-to-pose", json=text, headers={"Accept": MOTION_TYPES[kind]})
        for kind in ("pose", "vrma")
    )
    assert (vrma.headers["content-encoding"], vrma.content[:4]) == ("gzip", b"glTF")
    assert 20 * vrma.num_bytes_downloaded < len(pose.content)


def test_fingertips_keep_their_places_where_the_first_keys_are_too_few(monkeypatch):
    monkeypatch.setattr(joint_keys, "_ERRORS_ADDED", (0.2, joint_keys._ERRORS_ADDED[-1]))
    plan = planned("Où est la gare ?")
    wanted = fingertips(read_motion(whole(plan, "pose")))
    tips = Played(whole(plan, "vrma")).fingertips(np.arange(len(wanted)) / 25)
    assert np.linalg.norm(tips - wanted, axis=-1).max() < 0.005


def test_khronos_validator_finds_no_fault(tmp_path):
    if not (VALIDATOR.is_dir() and shutil.which("node")):
        pytest.skip("gltf-validator is not installed: scripts/test does that with npm")
    lively, rest = planned(emotion="happy"), pieces.pause(1)
    for kind in ("glb", "vrma"):
        (tmp_path / f"lively.{kind}").write_bytes(whole(lively, kind, 30))
        (tmp_path / f"rest.{kind}").write_bytes(b"".join(motion_file(kind, rest, [rest])))
    messages = json.loads(subprocess.check_output(["node", "-e", VALIDATE, VALIDATOR, *tmp_path.glob("*.*")]))
    # Both are mere information: it does not know VRM, whose expressions are empty nodes.
    assert {message["code"] for message in messages} == {"UNSUPPORTED_EXTENSION", "NODE_EMPTY"}


def test_the_file_holds_the_timeline_credits_and_face():
    plan = planned("Où est la gare ?")
    figure, animation = (Played(whole(plan, kind)).json for kind in ("glb", "vrma"))
    for document in (figure, animation):
        assert document["extras"]["signloom"] == {"version": 1, **plan.report.model_dump(mode="json")}
        assert plan.report.credits[0].source in document["asset"]["copyright"]
    assert figure["meshes"][1]["extras"]["targetNames"] == list(NAMES)
    expressions = animation["extensions"]["VRMC_vrm_animation"]["expressions"]
    assert "blink" in expressions["preset"]
    assert {"browDownLeft", "jawOpen"} <= set(expressions["custom"]) < set(NAMES)


def test_a_hand_that_does_not_move_has_two_keys():
    plan = pipelines.plan_glosses(parse(GlossToPose, glosses=["ABC"], signed="ase"), 600).plan
    tracks = Played(whole(plan, "vrma")).tracks
    assert len(tracks["leftIndexProximal"][0]) == 2 < len(tracks["rightIndexProximal"][0])
    assert "hips" not in tracks


@pytest.mark.parametrize(
    ("face", "strongest"),
    [
        *((SHAPES[sound], place) for place, sound in enumerate("aiueo")),
        (expression(mouthSmile=0.8, cheekSquint=0.7), 5),
        (expression(browInnerUp=0.4, mouthFrown=0.7), 6),
        (BROWS["brows-down"], 7),
        (BROWS["brows-up"], 8),
        (expression(eyeBlink=1), 9),
        (expression(eyeBlinkRight=1), 11),
    ],
)
def test_a_face_becomes_its_nearest_vrm_expression(face, strongest):
    weights = preset_weights(face[None])[0]
    assert weights[strongest] > 0.4
    assert np.delete(weights, strongest).max() < 0.2


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.floats(0, 1, width=32), min_size=1, max_size=40), min_size=1, max_size=3))
def test_keys_stay_within_the_tolerance(blocks):
    tracks, frames = Tracks(25), np.concatenate(blocks)
    for block in blocks:
        tracks.add(keys := Keys.of(np.array(block, np.float32)[:, None, None], np.array([0.02])))
        assert keys.played().ravel() == pytest.approx(block, abs=0.0201)
    [(times, values)] = tracks
    assert (np.diff(times) > 0).all()
    assert abs(np.interp(np.arange(len(frames)) / 25, times, values[:, 0]) - frames).max() < 0.0201


def test_every_pose_route_gives_each_form(client):
    notation = {"hamnosys": "hamflathand hamextfingeru hampalmd hamchest hammover"}
    routes = [
        ("POST", "/v1/text-to-pose", {"json": REQUEST | {"fps": 50}}),
        ("POST", "/v1/gloss-to-pose", {"json": {"glosses": ["GARE"], "signed": "fsl", "fps": 50}}),
        ("POST", "/v1/notation-to-pose", {"json": notation | {"fps": 50}}),
        ("GET", "/spoken_text_to_signed_pose", {"params": REQUEST | {"fps": 50}}),
        ("POST", "/v1/subtitles-to-pose", {"params": {"signed": "fsl", "fps": 50}, "content": SUBTITLES}),
    ]
    for method, path, content in routes:
        answers = {
            kind: client.request(method, path, headers={"Accept": media_type}, **content)
            for kind, media_type in MOTION_TYPES.items()
        }
        assert {kind: answer.headers["content-type"] for kind, answer in answers.items()} == MOTION_TYPES
        body = read_pose(answers["pose"].content).body
        assert body.fps == 50
        assert f"Frames: {len(body.data)}\n" in answers["bvh"].text
        for kind in ("glb", "vrma"):
            assert Played(answers[kind].content).seconds == pytest.approx((len(body.data) - 1) / 50)


@pytest.mark.parametrize(
    ("accept", "answered"),
    [
        ("", "application/pose"),
        ("text/html, */*;q=0.8", "application/pose"),
        ("application/octet-stream", "application/pose"),
        ("application/json, text/plain, */*", "application/json"),
        ("model/*", "model/gltf-binary"),
        ("Model/VRMA, model/gltf-binary", "model/vrma"),
        ("application/json; q=0.5, model/bvh; q=0.75", "model/bvh"),
        ("application/pose;q=0, application/*", "application/json"),
        ("model/gltf+json", None),
        ("application/sigml+xml", None),
        ("*/*;q=0", None),
    ],
)
def test_accept_chooses_the_form_or_gets_406(one_process, accept, answered):
    answer = one_process.client.post("/v1/text-to-pose", json=REQUEST, headers={"Accept": accept})
    if answered:
        assert (answer.status_code, answer.headers["content-type"]) == (200, answered)
    else:
        assert (answer.status_code, answer.json()["code"]) == (406, "not-acceptable")
        assert "model/gltf-binary" in answer.json()["message"]


@pytest.mark.parametrize(("path", "fps"), [("/v1/text-to-pose", 1000), ("/v1/text-to-video", 30)])
def test_a_rate_that_cannot_be_kept_is_refused(one_process, path, fps):
    answer = one_process.client.post(path, json=REQUEST | {"fps": fps})
    assert (answer.status_code, "fps" in answer.json()["message"]) == (422, True)


def test_translate_writes_each_form(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(translate, [*map(str, arguments), "--signed", "fsl", "--fps", "30"])

    for kind in MOTION_TYPES:
        assert run(REQUEST["text"], "-o", tmp_path / f"out.{kind}").exit_code == 0
        assert (tmp_path / f"out.{kind}").read_bytes() == whole(planned(REQUEST["text"]), kind, 30)
    (tmp_path / "film.srt").write_text(SUBTITLES)
    assert run("-i", tmp_path / "film.srt", "-o", tmp_path / "film.vrma").exit_code == 0
    assert Played((tmp_path / "film.vrma").read_bytes()).seconds > 14.9
    assert "--fps needs" in run("Merci", "-o", tmp_path / "out.mp4").output
