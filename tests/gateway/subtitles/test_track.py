import io

import av
import numpy as np
import pytest

from signloom.gateway.messages import SubtitlesToPose
from signloom.gateway.subtitles.track import FASTEST_SPEED, SubtitleTrack
from signloom.shared.core.errors import TooLargeError
from signloom.shared.signs.motion.pose_file import read_motion
from signloom.shared.signs.motion.signer import REST
from signloom.shared.spoken.text_files import decode_text

OPTIONS = SubtitlesToPose(signed="fsl")
FILM = """1
00:00:02,000 --> 00:00:04,000
<i>Je ne sais</i>

2
00:00:04,000 --> 00:00:06,000
pas.

3
00:00:08,000 --> 00:00:08,500
♪

4
00:00:20,000 --> 00:00:21,000
Demain maman mange au restaurant.

5
00:00:21,000 --> 00:00:30,000
Merci.
"""


@pytest.mark.parametrize("between", ["\n", "\n\n00:00:03,000 --> 00:00:05,000\n"])
@pytest.mark.parametrize(
    ("lines", "glosses"),
    [
        (["Bus 2", "100 personnes"], ["BUS", "2", "100", "PERSONNE"]),
        (["Bus 3", "Pas de train"], ["BUS", "3", "NON", "TRAIN"]),
        (["Bonjour", "Train rouge"], ["BONJOUR", "TRAIN", "ROUGE"]),
    ],
)
def test_a_new_line_or_cue_changes_no_number_negation_or_sign(between, lines, glosses):
    report = SubtitleTrack("00:00:01,000 --> 00:00:03,000\n" + between.join(lines), OPTIONS).plan()
    assert [sign.gloss for sign in report.timeline] == glosses
    assert "fingerspelling" not in {sign.via for sign in report.timeline}


def test_sentences_are_signed_on_the_clock_and_late_ones_reported():
    track = SubtitleTrack(FILM, OPTIONS)
    report = track.plan()
    easy, hurried, delayed = report.sentences
    assert (easy.text, easy.start_ms, easy.speed) == ("Je ne sais pas.", 2000, 1)
    assert report.timeline[0].gloss == "SAVOIR-PAS"
    assert (hurried.line, hurried.speed, hurried.late_ms) == (14, FASTEST_SPEED, hurried.end_ms - 21_000)
    assert report.late() == [hurried]
    assert hurried.end_ms < delayed.start_ms
    assert delayed.text[slice(*report.timeline[-1].span)] == "Merci"

    motion = read_motion(b"".join(track.file(report)))
    assert len(motion) == 30 * 25
    assert (motion[7 * 25 : 19 * 25] == REST).all()
    assert np.abs(motion[2 * 25 + 5] - REST).max() > 50


def test_a_cue_years_away_is_refused_at_once():
    with pytest.raises(TooLargeError):
        SubtitleTrack("1\n999:00:00,000 --> 999:00:01,000\nMerci.", OPTIONS)


def test_real_subtitles_give_the_same_track_when_saved_by_windows(eval_data):
    text = min((eval_data / "subtitles").glob("fr.*"), key=lambda path: path.stat().st_size).read_text(
        "utf-8"
    )
    report = SubtitleTrack(text, OPTIONS).plan()
    assert len(report.sentences) > 20
    for encoding in ("utf-16", "cp1252"):
        saved = text.replace("\n", "\r\n").encode(encoding)
        assert SubtitleTrack(decode_text(saved, "film.srt"), OPTIONS).plan() == report


def test_tracks_are_served(client):
    query = {"signed": "fsl"}
    pose = client.post("/v1/subtitles-to-pose", params=query, files={"file": FILM.encode("utf-16")})
    assert (len(read_motion(pose.content)), pose.headers["signloom-late"]) == (750, "1")
    report = client.post(
        "/v1/subtitles-to-pose", params=query, content=FILM, headers={"Accept": "application/json"}
    )
    assert [sentence["late_ms"] > 0 for sentence in report.json()["sentences"]] == [False, True, False]
    video = client.post(
        "/v1/subtitles-to-video", params=query | {"size": 64, "captions": "sentence"}, content=FILM
    )
    with av.open(io.BytesIO(video.content)) as container:
        assert list(container.decode(video=0))[-1].time == pytest.approx(30, abs=0.2)
        assert "Laura Jauvert" in container.metadata["comment"]
    refused = client.post("/v1/subtitles-to-video", params=query, content=FILM.replace("08,500", "8h"))
    assert (refused.status_code, "line 10" in refused.json()["message"]) == (422, True)


def test_work_stops_when_the_client_leaves(serve, eventually):
    hour = "".join(
        f"00:{m:02}:{s:02},000 --> 00:{m:02}:{s + 4:02},000\nBonjour maman.\n\n"
        for m in range(60)
        for s in range(0, 60, 5)
    )
    with serve(stream_threads=1, stream_queue=0) as gateway:
        gateway.wait()
        path = "/v1/subtitles-to-video?signed=fsl&size="
        with gateway.client.stream("POST", f"{path}2048", content=hour) as answer:
            chunks = answer.iter_bytes()
            assert next(chunks)
            assert "signloom-late" not in answer.headers  # it started before it was planned
            assert gateway.client.post(f"{path}64", content=FILM).status_code == 503
        # The route's one place is free again once the work has ended.
        eventually(lambda: gateway.client.post(f"{path}64", content=FILM).status_code == 200)
