import base64
import io
import shutil
from itertools import pairwise

import av
import numpy as np
import pytest

from signloom.pose2video import rendering
from signloom.pose2video.encoding import video
from signloom.pose2video.footage import stretches
from signloom.pose2video.footage.shots import MARGIN_FRAMES, cut
from signloom.shared.core import processes
from signloom.shared.signs.motion.signer import resting


def long_motion(studio):
    """20 seconds, nearly all of them a rest."""
    return np.concatenate([studio.wave(10), resting(480), studio.wave(10)])


@pytest.mark.parametrize("frames", [1, video.SHORT_VIDEO_FRAMES])
def test_a_short_mp4_is_h264_with_its_index_first(studio, frames):
    data = studio.video(studio.wave(frames), style="skeleton", size=66, stream=False)
    assert data.index(b"moov") < data.index(b"mdat")
    with av.open(io.BytesIO(data)) as container:
        stream = container.streams.video[0]
        assert (stream.codec_context.name, stream.format.name) == ("h264", "yuv420p")
        assert (stream.width, stream.height, stream.frames, stream.average_rate) == (66, 66, frames, 25)


@pytest.mark.parametrize("video_format", ["mp4", "webm"])
def test_a_long_rest_is_encoded_once_yet_keeps_every_frame(studio, monkeypatch, video_format):
    monkeypatch.setattr(stretches, "KEYFRAME_INTERVAL", 20)
    monkeypatch.setattr(processes, "cores", lambda: 1)
    encoded, original = [], rendering.encode_stretch
    monkeypatch.setattr(rendering, "encode_stretch", lambda *given: encoded.append(1) or original(*given))
    with av.open(io.BytesIO(studio.video(long_motion(studio), format=video_format))) as container:
        assert container.duration == 20_000_000
        frames = list(container.decode())
    assert len(encoded) == 3
    assert [round(after.time - before.time, 3) for before, after in pairwise(frames)] == [0.04] * 499
    pictures = np.stack([frame.to_ndarray(format="gray") for frame in frames]).astype(int)
    assert np.abs(pictures[10:490] - pictures[0]).mean(axis=(1, 2)).max() < 1.5
    assert np.abs(pictures[490:] - pictures[:10]).mean(axis=(1, 2)).max() < 1.5
    assert np.abs(pictures[-1] - pictures[0]).mean() > 1.5


@pytest.mark.parametrize("video_format", ["mp4", "webm"])
def test_a_long_video_has_the_same_bytes_on_one_core_and_two(studio, monkeypatch, video_format):
    monkeypatch.setattr(stretches, "KEYFRAME_INTERVAL", 10)
    motion, videos = np.concatenate([studio.wave(45), resting(40), studio.wave(20)]), []
    for cores in (1, 2):
        monkeypatch.setattr(processes, "cores", lambda cores=cores: cores)
        videos.append(studio.video(motion, format=video_format))
    assert videos[0] == videos[1]
    with av.open(io.BytesIO(videos[1])) as container:
        assert [frame.key_frame for frame in container.decode()] == [n % 10 == 0 for n in range(105)]


@pytest.mark.parametrize("frames", [1, 150, 151, 500])
def test_stretches_show_each_frame_once_with_its_caption_and_neighbours(frames):
    numbers = np.arange(frames, dtype=np.float32).reshape(-1, 1, 1, 1)
    footage = cut(frames, lambda start, stop: numbers[start:stop], list(range(frames)))
    shots = [shot for stretch in stretches.stretches(footage) for shot in stretch]
    assert [caption for shot in shots for caption in shot.captions] == list(range(frames))
    for shot in shots:
        first, last = shot.captions[0], shot.captions[-1]
        assert shot.points[shot.shown].ravel().tolist() == list(shot.captions)
        assert set(numbers[max(first - MARGIN_FRAMES, 0) : last + 1 + MARGIN_FRAMES].flat) <= set(
            shot.points.flat
        )


@pytest.mark.parametrize("video_format", ["mp4", "webm", "gif"])
@pytest.mark.parametrize(("name", "colour"), [("chroma", (0, 177, 64)), ("ff8000", (255, 128, 0))])
def test_colours_survive_encoding(studio, video_format, name, colour):
    frame = studio.frames(resting(1), format=video_format, background=name, clothing="Crimson")[0]
    assert np.abs(frame[4, 4] - colour).max() <= 4
    assert np.abs(frame[80, 64] - (220, 20, 60)).max() <= 6


@pytest.fixture(scope="module")
def page():
    sync_api = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium).new_page()


SEEK_AND_LOOK = """async ([address, time]) => {
    const video = document.createElement("video");
    video.src = URL.createObjectURL(await (await fetch(address)).blob());
    await new Promise((resolve, reject) => { video.onloadeddata = resolve; video.onerror = reject; });
    const duration = video.duration;
    video.currentTime = time;
    await new Promise(resolve => { video.onseeked = resolve; });
    const context = new OffscreenCanvas(128, 128).getContext("2d");
    context.drawImage(video, 0, 0);
    return [duration, video.currentTime, [...context.getImageData(4, 4, 1, 1).data],
            context.getImageData(64, 80, 1, 1).data[3]];
}"""


@pytest.mark.parametrize("long", [False, True])
@pytest.mark.parametrize(
    ("video_format", "background", "corner"),
    [("mp4", "#c04020", (192, 64, 32, 255)), ("webm", "transparent", (0,) * 4)],
)
def test_chromium_knows_the_length_seeks_and_shows_the_colours(
    studio, page, long, video_format, background, corner
):
    motion = long_motion(studio) if long else studio.wave(25)
    data = base64.b64encode(studio.video(motion, format=video_format, background=background)).decode()
    seconds = len(motion) / 25
    duration, time, pixel, opacity = page.evaluate(
        SEEK_AND_LOOK, [f"data:video/{video_format};base64,{data}", seconds - 0.25]
    )
    assert (duration, time) == pytest.approx((seconds, seconds - 0.25))
    assert [*(value * pixel[3] / 255 for value in pixel[:3]), pixel[3]] == pytest.approx(corner, abs=4)
    assert opacity >= 253
