import base64
import socket
from unittest.mock import Mock

import pytest

from signloom.gateway import pipelines, quality
from signloom.gateway.messages import TextToPose
from signloom.shared.core.errors import SignloomError

JSON = {"Accept": "application/json"}
GOOD = {"text": "Merci maman.", "signed": "fsl"}
SPELLED = {"text": "Anticonstitutionnellement.", "signed": "fsl"}
SUBTITLES = "WEBVTT\n\n00:01.000 --> 00:04.000\nMerci maman.\n\n00:05.000 --> 00:08.000\nQuiproquo.\n"


def header_score(answer):
    return float(answer.headers["signloom-quality"].split(",")[0].removeprefix("score="))


def test_the_score_is_in_json_and_in_a_header(client):
    answer = client.post("/v1/text-to-pose", json=GOOD, headers=JSON).json()["quality"]
    assert answer.keys() >= {"score", "estimator", "calibrated", "reasons", "features"}
    assert answer["features"].keys() >= {"signed", "recording_quality", "seam_distance", "jerk"}
    binary = client.post("/v1/text-to-pose", json=GOOD, headers={"Origin": "https://app.example"})
    assert header_score(binary) == answer["score"] > 80
    assert "Signloom-Quality" in binary.headers["access-control-expose-headers"]
    glosses = client.post("/v1/text-to-gloss", json=GOOD).json()
    assert glosses["quality"]["score"] == 100
    assert client.post("/v1/gloss-to-pose", json=glosses, headers=JSON).json()["quality"] == answer


@pytest.mark.parametrize(
    ("path", "body", "accept"),
    [
        ("/v1/text-to-gloss", SPELLED, "application/sigml+xml"),
        ("/v1/text-to-pose", SPELLED, "*/*"),
        ("/v1/text-to-video", SPELLED | {"text": "Ouf.", "size": 64, "style": "skeleton"}, "*/*"),
        ("/v1/gloss-to-pose", {"glosses": ["XYZ"], "signed": "fsl"}, "*/*"),
        ("/v1/gloss-to-video", {"glosses": ["XYZ"], "signed": "fsl", "size": 64, "style": "skeleton"}, "*/*"),
        ("/v1/notation-to-pose", {"hamnosys": "hamflathand hamextfingeru hampalmd hamchest hammover"}, "*/*"),
    ],
)
def test_min_quality_refuses_only_what_scores_less(one_process, path, body, accept):
    def post(**threshold):
        return one_process.client.post(path, json=body | threshold, headers={"Accept": accept})

    score = header_score(post())
    assert post(min_quality=score).status_code == 200
    refused = post(min_quality=score + 0.1)
    assert (refused.status_code, refused.json()["code"]) == (422, "low-quality")


def test_min_quality_holds_for_sign_mt_and_recognition(client):
    refused = client.get("/spoken_text_to_signed_pose", params=SPELLED | {"min_quality": 50})
    assert "all fingerspelling" in refused.json()["message"]
    pose = client.post("/v1/text-to-pose", json=GOOD).content
    assert client.post("/v1/sign-to-text?signed=fsl", content=pose).json()["quality"]["score"] > 70
    still = client.post("/v1/gloss-to-pose", json={"glosses": ["🙂"], "signed": "fsl"}).content
    assert (
        client.post("/v1/sign-to-text?signed=fsl&min_quality=5", content=still).json()["code"]
        == "low-quality"
    )


def test_subtitles_are_scored_by_sentence_and_as_a_whole(client):
    report = client.post("/v1/subtitles-to-pose?signed=fsl", content=SUBTITLES, headers=JSON).json()
    good, spelled = (sentence["quality"] for sentence in report["sentences"])
    assert good["score"] > report["quality"]["score"] > spelled["score"]
    assert report["quality"]["reasons"][0]["message"].startswith("Subtitle line 6:")
    assert spelled["reasons"][1]["start_ms"] == report["sentences"][1]["start_ms"]
    path = "/v1/subtitles-to-video?signed=fsl&style=skeleton&size=64"
    assert header_score(client.post(path, content=SUBTITLES)) == report["quality"]["score"]
    assert client.post(f"{path}&min_quality=90", content=SUBTITLES).json()["code"] == "low-quality"


def test_another_systems_output_is_scored(client):
    pose = base64.b64encode(client.post("/v1/text-to-pose", json=GOOD).content).decode()
    request = GOOD | {"direction": "spoken-to-signed", "pose": pose, "glosses": ["MERCI", "PAPA"]}
    answer = client.post("/v1/quality", json=request).json()
    assert [reason["code"] for reason in answer["reasons"]] == ["missing", "invented"]
    assert (answer["reasons"][0]["span"], answer["features"]["jerk"] > 0) == ([6, 11], True)


def test_a_qe_that_hangs_is_waited_for_only_once(configure, monkeypatch):
    monkeypatch.setattr(quality, "_paused_until", 0)
    monkeypatch.setattr(quality, "monotonic", lambda: 1)
    monkeypatch.setattr(quality, "call", asked := Mock(wraps=quality.call))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        configure(qe_url=f"http://127.0.0.1:{silent.getsockname()[1]}", qe_timeout_seconds=0.2)
        answers = [pipelines.text_to_pose(TextToPose(**GOOD)) for _ in range(3)]
    assert asked.call_count == 1
    assert {(answer.quality, len(answer.timeline)) for answer in answers} == {(None, 2)}
    with pytest.raises(SignloomError, match="min_quality cannot be checked") as refusal:
        pipelines.text_to_pose(TextToPose(**GOOD, min_quality=0))
    assert refusal.value.status == 503
