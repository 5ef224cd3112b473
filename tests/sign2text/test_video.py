import io

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from signloom.shared.contracts.inventory import Nothing
from signloom.shared.core.errors import SignloomError
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.holistic_pose import read_recording
from signloom.shared.signs.motion.signer import SHOULDER_WIDTH
from signloom.shared.signs.video_file import read_pictures
from signloom.sign2text.inputs.video import check_video
from signloom.sign2text.service import video_to_pose

NOISE = list(np.random.default_rng(0).integers(0, 255, (50, 48, 64, 3), np.uint8))


def refusal(video):
    with pytest.raises(SignloomError) as raised:
        check_video(io.BytesIO(video))
    assert raised.value.status // 100 == 4
    return raised.value.code


@pytest.fixture
def house(eval_data):
    """The pictures and times of a real clip."""
    pytest.importorskip("mediapipe")
    with (eval_data / "lsf-videos" / "jauvert" / "maison.webm").open("rb") as file:
        times, pictures = zip(*read_pictures(file), strict=True)
    return [picture[:, :852] for picture in pictures], list(times)


def test_a_phone_video_on_its_side_and_a_mirrored_browser_recording(house, encode_video, recognise):
    pictures, times = house
    phone = encode_video([np.rot90(picture) for picture in pictures], "mov", times, rotation=-90)
    uneven = [time + 0.02 * (number % 3) for number, time in enumerate(times)]
    browser = encode_video([picture[:, ::-1] for picture in pictures], "webm", uneven, live=True)
    first, second, again = map(recognise, (phone, browser, phone))
    assert first.text == second.text == "maison"
    assert again == first, "a tracker that is kept must not remember the last video"


def test_video_to_pose_is_normalised_and_can_be_recognised(house, encode_video, recognise):
    pose = b"".join(video_to_pose(Nothing(), [encode_video(house[0], "mp4", house[1], live=True)]))
    recording = read_recording(pose)
    assert np.diff(recording.times) == pytest.approx(1 / layout.FPS)
    assert recording.times[-1] == pytest.approx(house[1][-1], abs=0.05)
    assert np.median(recording.points[:, 0, 0] - recording.points[:, 1, 0]) == pytest.approx(
        SHOULDER_WIDTH, rel=0.05
    )
    assert np.isnan(recording.points[:, layout.HANDS]).any()
    assert recognise(pose).text == "maison"


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize("rotation", [0, 90, 180, -90])
def test_pictures_are_turned_and_mirrored_as_a_player_shows_them(encode_video, rotation, mirror):
    stored = np.zeros((48, 64, 3), np.uint8)
    stored[:16, :32] = 255
    video = encode_video([stored] * 2, "mov", rotation=rotation, mirror=mirror)
    (_, picture), _ = read_pictures(io.BytesIO(video))
    assert np.array_equal(picture > 127, np.rot90(stored, rotation // 90)[:, :: -1 if mirror else 1] > 127)


def test_a_hand_that_passes_the_face_is_no_headshake(eval_data, recognise):
    pytest.importorskip("mediapipe")
    assert recognise((eval_data / "lsf-videos" / "elix" / "colline.webm").read_bytes()).text == "colline"


def test_a_video_of_nobody_gives_empty_text_and_the_reason(encode_video, recognise):
    pytest.importorskip("mediapipe")
    answer = recognise(encode_video(NOISE[:8]))
    assert (answer.text, answer.signs, answer.reason[:17]) == ("", [], "Nobody was found.")


@pytest.mark.parametrize(("kind", "live"), [("mp4", False), ("mp4", True), ("mov", False), ("webm", False)])
def test_a_video_that_is_cut_short_is_refused(encode_video, kind, live):
    video = encode_video(NOISE, kind, live=live)
    check_video(io.BytesIO(video))
    assert refusal(video[: len(video) // 2]) == "video-cut-short"


@pytest.mark.parametrize(("kind", "live"), [("mp4", False), ("webm", True)])
def test_limits_hold_with_or_without_a_stated_length(configure, encode_video, kind, live):
    video = encode_video(NOISE, kind, live=live)
    configure(max_video_seconds=1)
    assert refusal(video) == "video-too-long"
    configure(max_video_seconds=2, max_video_pixels=3000)
    assert refusal(video) == "video-too-large"


def test_a_playlist_never_opens_the_file_that_it_names(tmp_path, monkeypatch, encode_video):
    (tmp_path / "private.mp4").write_bytes(encode_video(NOISE))
    monkeypatch.chdir(tmp_path)
    assert refusal(b"ffconcat version 1.0\nfile private.mp4\n") == "invalid-video"
    assert (
        refusal(b"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\nprivate.mp4\n#EXT-X-ENDLIST\n")
        == "invalid-video"
    )


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["mp4", "webm"]),
    st.lists(st.tuples(st.integers(-900, 900), st.integers(0, 255)), max_size=9),
)
def test_a_damaged_video_is_read_or_refused(encode_video, kind, changes):
    video = bytearray(encode_video(NOISE[:3], kind))
    for place, value in changes:
        video[place] = value
    try:
        check_video(file := io.BytesIO(video))
        outcome = {picture.ndim for _, picture in read_pictures(file)} <= {3}
    except SignloomError as error:
        outcome = error.status // 100 == 4
    assert outcome
