import io
from contextlib import contextmanager
from pathlib import Path

import av
import numpy as np
import pytest
from pose_format import Pose
from pose_format.numpy import NumPyPoseBody
from pose_format.pose_header import PoseHeader, PoseHeaderComponent, PoseHeaderDimensions

from signloom.gloss2pose.importing import loading
from signloom.gloss2pose.importing.compiler import compile_clips
from signloom.gloss2pose.importing.index import Defaults
from signloom.gloss2pose.importing.sources import find_clips
from signloom.shared.contracts.credit import Credit
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.holistic_pose import read_recording
from signloom.shared.signs.motion.signer import REST
from signloom.shared.signs.motion.skeleton import points

DEFAULTS = Defaults("fsl", None, Credit("test", "CC0"))


def clips_in(source):
    return find_clips(source, DEFAULTS, None, lambda name, reason: pytest.fail(reason))


def write_video(path, frames, shade):
    with av.open(str(path), "w") as container:
        stream = container.add_stream("mpeg4", 25)
        stream.width = stream.height = 32
        for _ in range(frames):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.full((32, 32, 3), shade, np.uint8))))
        container.mux(stream.encode())


@pytest.fixture
def tracked(monkeypatch, studio):
    """Stands in for MediaPipe, and counts the videos given to it."""
    videos = []

    @contextmanager
    def tracker():
        videos.append(frames := iter(studio.film().points))
        yield lambda _picture: next(frames)

    monkeypatch.setattr(loading, "tracker", tracker)
    return videos


def test_a_video_is_tracked_once_whatever_its_name(tmp_path, tracked):
    write_video(tmp_path / "a.mp4", 80, 10)
    [(_, first)] = compile_clips(clips_in(tmp_path / "a.mp4"), print, jobs=1)
    [clip] = clips_in((tmp_path / "a.mp4").rename(tmp_path / "b.mp4"))
    [(entry, second)] = compile_clips([clip], print, jobs=1)
    assert (len(tracked), entry.gloss) == (1, "B")
    assert np.array_equal(first, second)

    loading.cache_path(clip).write_bytes(b"PK\x03\x04 cut short")
    assert len(loading.load(clip).times) == 80
    assert len(tracked) == 2


def test_a_file_that_holds_many_signs_is_read_once_until_it_changes(tmp_path, studio, monkeypatch):
    reads = []
    monkeypatch.setattr(loading, "read_recording", lambda data: reads.append(1) or read_recording(data))
    path = studio.save(tmp_path / "all.pose")
    (tmp_path / "index.csv").write_text("path,words,end\nall.pose,a,1000\nall.pose,b,2000\n")
    clips = clips_in(tmp_path)
    assert ([len(loading.load(clip).times) for clip in clips], len(reads)) == ([25, 50], 1)
    studio.save(path, studio.film(fps=10))
    assert len(loading.load(clips[1]).times) == 33


def test_a_playlist_cannot_open_another_file(tmp_path, tracked):
    write_video(tmp_path / "other.mp4", 80, 20)
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile other.mp4\n")
    skipped = {}
    assert not list(compile_clips(clips_in(tmp_path / "list.mp4"), skipped.__setitem__, jobs=1))
    assert "not a video" in skipped["list.mp4"]


def test_empty_and_truncated_videos_are_skipped(tmp_path, tracked):
    write_video(cut := tmp_path / "cut.mkv", 80, 30)
    cut.write_bytes(cut.read_bytes()[:-800])
    (tmp_path / "empty.mp4").touch()
    skipped = {}
    assert not list(compile_clips(clips_in(tmp_path), skipped.__setitem__, jobs=1))
    assert "cut short" in skipped["cut.mkv"]
    assert "not a video" in skipped["empty.mp4"]


def test_full_holistic_with_normalised_depth():
    body = [f"OTHER_{number}" for number in range(33)]
    places = [11, 12, 13, 14, 15, 16, 23, 24]
    for place, name in zip(places, layout.BODY_NAMES, strict=True):
        body[place] = name
    components = {
        "POSE_LANDMARKS": body,
        "FACE_LANDMARKS": [str(number) for number in range(478)],
        "LEFT_HAND_LANDMARKS": layout.HAND_NAMES,
        "RIGHT_HAND_LANDMARKS": layout.HAND_NAMES,
        "POSE_WORLD_LANDMARKS": body,
    }
    places += [33 + int(name) for name in layout.FACE_NAMES] + list(range(511, 553))
    data, confidence = np.zeros((2, 1, 586, 3), np.float32), np.ones((2, 1, 586), np.float32)
    data[:, 0, places] = REST / (1, 1, 640)
    confidence[1, 0, 511:532] = 0
    parts = [PoseHeaderComponent(name, points, [], [], "XYZC") for name, points in components.items()]
    file = io.BytesIO()
    Pose(
        PoseHeader(0.2, PoseHeaderDimensions(640, 480, 0), parts), NumPyPoseBody(50, data, confidence)
    ).write(file)

    recording = read_recording(file.getvalue())
    assert recording.points[0] == pytest.approx(REST, abs=0.01)
    assert np.isnan(recording.points[1, layout.LEFT_HAND]).all()
    assert recording.times.tolist() == [0, 0.02]


def test_a_real_clip_that_starts_with_another_sign(eval_data):
    pytest.importorskip("mediapipe")
    [(entry, channels)] = compile_clips(
        clips_in(Path(eval_data, "lsf-videos/jauvert/train.webm")), print, jobs=1
    )
    motion = points(channels)
    # The clip opens on the two-handed MOTO; TRAIN is one-handed.
    assert np.abs(motion[:, layout.LEFT_HAND] - REST[layout.LEFT_HAND]).max() < 0.1
    assert motion[entry.lead_frames : -4, layout.RIGHT_WRIST, 1].max() < 400
    assert entry.quality > 0.7
