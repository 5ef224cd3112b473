import shutil
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from signloom.pose2video.commands import train_pix2pix
from signloom.shared.contracts.video import Scene
from signloom.shared.core import processes
from signloom.shared.core.errors import SignloomError
from signloom.shared.core.settings import settings
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.pose_file import write_pose
from signloom.shared.signs.motion.signer import REST, resting

torch = pytest.importorskip("torch")

from signloom.pose2video.styles.pix2pix import examples, training  # noqa: E402
from signloom.pose2video.styles.pix2pix import videos as signer_videos  # noqa: E402
from signloom.pose2video.styles.pix2pix.guides import draw_guide  # noqa: E402
from signloom.pose2video.styles.pix2pix.network import as_tensor, load_generator  # noqa: E402


def train(videos, *options, steps=6):
    small = f"--consent --size 32 --width 8 --batch 2 --device cpu --save-every 2 --steps {steps}".split()
    return CliRunner().invoke(
        train_pix2pix, [str(videos), *small, *map(str, options)], catch_exceptions=False
    )


@pytest.fixture(scope="module")
def videos(studio, tmp_path_factory):
    folder = tmp_path_factory.mktemp("videos")
    (folder / "wave.pose").write_bytes(write_pose(studio.wave(12)))
    (folder / "wave.MP4").write_bytes(studio.video(studio.wave(12), size=64, background="orange"))
    return folder


def test_training_needs_consent(videos):
    with pytest.raises(SignloomError, match="--consent"):
        CliRunner().invoke(train_pix2pix, [str(videos)], catch_exceptions=False)


def test_a_trained_model_is_served_and_has_learnt(studio, videos, home):
    train(videos, "--save-every", 999, steps=120)
    assert {path.suffix for path in (home / "models" / "pix2pix").iterdir()} == {".safetensors"}
    truth = studio.frames(studio.wave(), size=64, background="orange")
    for video_format in "mp4", "gif":
        painted = studio.frames(studio.wave(), size=64, style="pix2pix", format=video_format)
        assert np.abs(painted - truth).mean() < np.abs(truth - truth.mean(axis=(0, 1, 2))).mean() * 0.6
    with pytest.raises(SignloomError, match="colours from its model"):
        studio.video(studio.wave(), style="pix2pix", skin="tan")


def test_an_interrupted_run_resumes_to_the_same_weights(videos, tmp_path, monkeypatch):
    train(videos, "-o", tmp_path / "whole")
    with monkeypatch.context() as patch:
        save = training.save_generator
        patch.setattr(training, "save_generator", lambda *given: (save(*given), 1 / 0))
        with pytest.raises(ZeroDivisionError):
            train(videos, "-o", tmp_path / "resumed")
    assert "from step 2" in train(videos, "-o", tmp_path / "resumed").output
    whole, resumed = (
        load_generator(tmp_path / name / "generator.safetensors") for name in ("whole", "resumed")
    )
    assert all(map(torch.equal, whole.parameters(), resumed.parameters()))
    with pytest.raises(SignloomError, match="other videos or options"):
        train(videos, "-o", tmp_path / "whole", "--width", 12)


def test_a_model_in_format_1_paints_the_same_and_trains_on(videos, tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("pix2pix-1.zip"), tmp_path)
    rising, cpu = resting(3), torch.device("cpu")
    rising[:, layout.HANDS, 1] -= [[0], [20], [40]]
    [picture] = load_generator(tmp_path / "generator.safetensors")(
        as_tensor(draw_guide(rising, 32)[None], cpu)
    )
    assert (picture[0, 26:30, 9] * 255).tolist() == pytest.approx([139.3, 166.6, 131, 138.8], abs=1)
    with (tmp_path / "store").open("w+b") as store:
        found = examples.Examples(32, store)
        found.add(videos / "wave.MP4")
        steps = training.train(found, tmp_path, training.Pix2PixRecipe("made up", 32, 1, 0), 3, 2, 1, cpu)
        assert len(list(steps)) == 2


def test_unusable_videos_are_named_and_skipped(studio, videos, tmp_path):
    folder = shutil.copytree(videos, tmp_path / "videos")
    (folder / "broken.mp4").write_text("not a video")
    shutil.copy(folder / "wave.pose", folder / "broken.pose")
    shutil.copy(folder / "wave.MP4", folder / "other.mp4")
    (folder / "other.pose").write_bytes(write_pose(studio.wave(80)))
    output = train(folder, steps=1).output
    assert "broken.mp4: The file is not a video" in output
    assert "other.pose lasts 3.2 s" in output
    assert "Trained for 1 steps" in output


def test_pictures_are_cropped_to_where_the_pose_says_the_signer_is(studio, tmp_path):
    moved = studio.wave(3) * np.float32(0.5) + np.float32((200, 100, 0))
    (tmp_path / "small.mp4").write_bytes(
        studio.video([Scene(pose=write_pose(moved))], style="skeleton", size=512)
    )
    (tmp_path / "small.pose").write_bytes(studio.mediapipe(moved * 2, dimensions=(1024, 1024)))
    with (tmp_path / "store").open("w+b") as store:
        found = examples.Examples(128, store)
        found.add(tmp_path / "small.mp4")
        [batch] = found.batches(1, [np.random.default_rng(0)])
    assert np.corrcoef(255 - batch.pictures.ravel(), batch.guides[..., 3:6].ravel())[0, 1] > 0.8
    assert (batch.guides[1, ..., :3] == batch.guides[0, ..., 3:6]).mean() > 0.999


def test_a_helper_makes_the_same_batches(videos, tmp_path, monkeypatch):
    for module in (examples, processes):
        monkeypatch.setattr(module, "cores", lambda: 2)
    with (tmp_path / "store").open("w+b") as store:
        found = examples.Examples(32, store)
        found.add(videos / "wave.MP4")
        alone, helped = (
            [
                b"".join(part.tobytes() for part in vars(batch).values())
                for batch in found.batches(2, map(np.random.default_rng, range(30)), helpers)
            ]
            for helpers in (0, 1)
        )
    assert alone == helped
    assert len(set(alone)) > 10


def test_hands_and_face_weigh_more():
    weights = examples.emphasis(REST, 512)
    hand, face = (REST[part, 1::-1].mean(axis=0).astype(int) for part in (layout.LEFT_HAND, layout.FACE))
    assert weights[*hand] > weights[*face] > weights[300, 256] == 1


def test_a_damaged_model_is_a_clear_error(studio, tmp_path, configure):
    (tmp_path / "generator.safetensors").write_bytes(b"junk")
    configure(pix2pix_model=tmp_path)
    with pytest.raises(SignloomError, match="damaged"):
        studio.video(studio.wave(), style="pix2pix")


def test_without_a_pose_file_mediapipe_finds_the_signer_once(studio, tmp_path, monkeypatch):
    pytest.importorskip("mediapipe")
    (tmp_path / "wave.mp4").write_bytes(studio.video(studio.wave(4), size=512))
    with (tmp_path / "store").open("w+b") as store:
        found = examples.Examples(128, store)
        found.add(tmp_path / "wave.mp4")
        monkeypatch.setattr(signer_videos, "tracker", None)
        found.add(tmp_path / "wave.mp4")
        [batch] = found.batches(1, [np.random.default_rng(0)])
    assert len(found) == 6
    face = batch.pictures[batch.weights[..., 0] == 3]
    assert np.median(face, axis=0) == pytest.approx((228, 172, 134), abs=30)


def test_a_video_whose_cached_landmarks_are_damaged_is_tracked_again(studio, tmp_path, monkeypatch):
    monkeypatch.setattr(signer_videos, "tracker", lambda: nullcontext(lambda _picture: REST))
    (video := tmp_path / "wave.mp4").write_bytes(studio.video(studio.wave(3), size=64))
    others = set(settings().cache.glob("*.npz"))
    with (tmp_path / "store").open("w+b") as store:
        found = examples.Examples(32, store)
        found.add(video)
        [cached] = set(settings().cache.glob("*.npz")) - others
        cached.write_bytes(cached.read_bytes()[:100])
        found.add(video)
    assert len(found) == 4
