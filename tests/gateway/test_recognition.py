import json

import pytest
from click.testing import CliRunner

from signloom.gateway.commands.recognize import recognize


@pytest.fixture
def pose(one_process):
    return one_process.client.post(
        "/v1/gloss-to-pose", json={"signed": "fsl", "glosses": ["MAISON", "CHAT"]}
    ).content


def test_a_pose_is_read_as_the_body_or_as_a_form(client, pose):
    raw = client.post("/v1/sign-to-text?signed=fsl&spoken=fr", content=pose).json()
    form = client.post("/v1/sign-to-text?signed=fsl", files={"file": ("a.pose", pose)}).json()
    assert (raw["text"], raw["method"], form["signs"]) == ("maison chat", "words", raw["signs"])
    assert {"gloss", "start_ms", "end_ms", "confidence", "alternatives"} <= raw["signs"][0].keys()


@pytest.mark.parametrize("path", ["/v1/sign-to-text?signed=fsl", "/v1/video-to-pose"])
def test_a_file_that_is_no_video_is_refused(client, path):
    answer = client.post(path, content=b"%PDF-1.7 and so on")
    assert (answer.status_code, answer.json()["code"]) == (422, "invalid-video")


def test_the_command_prints_text_or_writes_json(tmp_path, pose):
    (path := tmp_path / "a.pose").write_bytes(pose)
    result = CliRunner().invoke(recognize, [str(path), "--signed", "fsl"])
    assert (result.stdout, "MAISON" in result.stderr) == ("maison chat\n", True)
    CliRunner().invoke(recognize, [str(path), "--signed", "fsl", "-o", str(tmp_path / "a.json")])
    assert json.loads((tmp_path / "a.json").read_text())["text"] == "maison chat"


def test_the_status_names_the_extra_that_video_needs(ask, monkeypatch):
    monkeypatch.setattr("signloom.shared.core.extras.find_spec", lambda module: module != "mediapipe")
    assert "'sign2text' extra" in ask("GET", "/v1/status").json()["video_input"]
