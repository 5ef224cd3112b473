import hashlib
import subprocess
import sys
from itertools import count

import numpy as np
import pytest

from signloom.pose2video.service import pose_to_video, scenes_to_video
from signloom.shared.contracts.video import Scene, VideoOptions, pack_scenes
from signloom.shared.core.errors import SignloomError
from signloom.shared.signs.motion.pose_file import write_pose
from signloom.shared.signs.motion.signer import resting

FORMATS = ["mp4", "webm", "gif"]


@pytest.mark.parametrize("style", ["avatar", "skeleton"])
def test_scenes_play_back_to_back_like_one_pose(studio, style):
    motion = studio.wave(70)
    scenes = [Scene(pose=write_pose(part)) for part in np.split(motion, [1, 55])]
    assert studio.video(scenes, style=style) == studio.video(motion, style=style)


def test_another_process_makes_the_same_bytes(studio):
    pose = write_pose(studio.wave(12))
    script = f"""
import hashlib, sys
from signloom.pose2video.service import VideoOptions, pose_to_video
pose = sys.stdin.buffer.read()
for name in {FORMATS}:
    print(hashlib.sha256(b"".join(pose_to_video(VideoOptions(size=128, format=name), [pose]))).hexdigest())
"""
    run = subprocess.run([sys.executable, "-c", script], input=pose, capture_output=True, check=True)
    here = [hashlib.sha256(studio.video(pose, format=name)).hexdigest() for name in FORMATS]
    assert run.stdout.decode().split() == here


@pytest.mark.parametrize("video_format", FORMATS)
def test_an_endless_track_streams_and_stops_when_closed(studio, video_format):
    read = []
    scene = Scene(pose=write_pose(studio.wave(100)))
    scenes = (read.append(number) or scene for number in count())
    chunks = scenes_to_video(VideoOptions(size=64, format=video_format), pack_scenes(scenes))
    assert all(next(chunks) for _ in range(3))
    chunks.close()
    assert len(read) == 4
    assert next(chunks, None) is None


@pytest.mark.parametrize(
    ("options", "code", "named"),
    [
        ({"skin": "peachy"}, "invalid-colour", "skin"),
        ({"hair": "#11223344"}, "invalid-colour", "hair"),
        ({"clothing": "rgb(900,0,0)"}, "invalid-colour", "clothing"),
        ({"background": "transparent"}, "invalid-colour", "WebM"),
        ({"background": "transparent", "format": "gif"}, "invalid-colour", "WebM"),
        ({"style": "pix2pix"}, "no-model", "signloom train pix2pix"),
    ],
)
def test_bad_options_fail_before_the_first_chunk(options, code, named):
    with pytest.raises(SignloomError, match=named) as error:
        next(pose_to_video(VideoOptions(**options), [write_pose(resting(500))]))
    assert error.value.code == code


@pytest.mark.parametrize("body", [b"", b"hello", write_pose(resting(3))[:-100]], ids=["empty", "text", "cut"])
def test_a_broken_pose_is_refused(studio, body):
    for source in body, [Scene(pose=body)]:
        with pytest.raises(SignloomError) as error:
            studio.video(source)
        assert error.value.code == "invalid-pose"


def test_no_scenes_are_refused(studio):
    with pytest.raises(SignloomError, match="no scene"):
        studio.video([])


def test_length_limits(studio, configure):
    configure(max_pose_seconds=1, max_track_seconds=2)
    second = Scene(pose=write_pose(resting(25)))
    assert len(studio.frames(resting(25))) == 25
    assert len(studio.frames([second] * 2)) == 50
    for source in resting(26), studio.mediapipe(resting(3), fps=2), [second] * 3:
        with pytest.raises(SignloomError, match="SIGNLOOM_MAX_") as error:
            studio.video(source)
        assert error.value.status == 413


def test_importing_the_service_loads_no_torch():
    script = "import sys, signloom.pose2video.service; print({'torch'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
