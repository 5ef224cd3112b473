"""Trains a small pix2pix model on avatar videos, and scores it on sentences made of signs it never saw.

    python benchmarks/pix2pix.py [--steps N]

The model and a sheet of its pictures go to benchmarks/.work/pix2pix. Run it again to resume.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from PIL import Image
from reference import WORK

from signloom.gloss2pose.composing.requests import gloss_to_pose
from signloom.pose2video.commands import train_pix2pix
from signloom.pose2video.service import pose_to_video
from signloom.pose2video.styles.avatar.painter import AvatarPainter
from signloom.pose2video.styles.painter import Painter, Stage
from signloom.pose2video.styles.pix2pix.examples import emphasis
from signloom.pose2video.styles.pix2pix.folder import GENERATOR_FILE
from signloom.pose2video.styles.pix2pix.painter import Pix2PixPainter
from signloom.shared.contracts.signing import GlossRequest
from signloom.shared.contracts.video import VideoOptions
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.layout import Motion
from signloom.shared.signs.motion.pose_file import read_motion

SIZE, SIGNS_PER_SENTENCE = 160, 5
TRAINING_SENTENCES, TEST_SENTENCES = 50, 8


def sentences() -> tuple[list[bytes], list[bytes]]:
    """Training and test poses, which have no gloss in common."""
    glosses = sorted({sign.entry.gloss for sign in library().lexicon("fsl").signs})
    shuffled = np.random.default_rng(0).permutation(glosses).tolist()
    poses = [
        gloss_to_pose(GlossRequest(signed="fsl", glosses=shuffled[first : first + SIGNS_PER_SENTENCE])).pose
        for first in range(0, (TRAINING_SENTENCES + TEST_SENTENCES) * SIGNS_PER_SENTENCE, SIGNS_PER_SENTENCE)
    ]
    return poses[:TRAINING_SENTENCES], poses[TRAINING_SENTENCES:]


def train(poses: list[bytes], folder: Path, steps: int) -> None:
    videos = folder / "videos"
    if not videos.exists():
        videos.mkdir(parents=True)
        for number, pose in enumerate(poses):
            (videos / f"{number}.pose").write_bytes(pose)
            (videos / f"{number}.mp4").write_bytes(
                b"".join(pose_to_video(VideoOptions(size=2 * SIZE), [pose]))
            )
    options = f"--consent --size {SIZE} --width 32 --batch 4 --steps {steps} --save-every 200".split()
    start = time.process_time()
    train_pix2pix([str(videos), "--output", str(folder), *options], standalone_mode=False)
    print(f"Training took {time.process_time() - start:.0f} CPU seconds")


def pictures(painter: Painter, motion: Motion, every: int = 1) -> np.ndarray:
    return np.stack(
        [picture.rgb() for picture in painter.paint(motion[:, None], range(0, len(motion), every))]
    )


def score(guess: np.ndarray, truth: np.ndarray, weights: np.ndarray) -> list[float]:
    errors = guess.astype(np.float32) - truth
    sizes = np.abs(errors).mean(axis=-1)
    still = np.abs(np.diff(truth.astype(np.float32), axis=0)).max(axis=-1) == 0
    flicker = np.abs(np.diff(errors, axis=0)).mean(axis=-1)[still].mean()
    hands, face = (sizes[weights == weight].mean() for weight in np.unique(weights)[:0:-1])
    return [10 * np.log10(255**2 / np.square(errors).mean()), sizes.mean(), hands, face, flicker]


def evaluate(training: list[bytes], tests: list[bytes], folder: Path) -> None:
    stage = Stage(SIZE, "yuv444p")
    avatar, model = AvatarPainter(stage), Pix2PixPainter(stage, folder / GENERATOR_FILE)
    mean = np.concatenate([pictures(avatar, read_motion(pose), 10) for pose in training]).mean(axis=0)
    scores, columns, frames, seconds = {"mean frame": [], "pix2pix": []}, [], 0, 0.0
    for motion in map(read_motion, tests):
        truth = pictures(avatar, motion)
        start = time.process_time()
        painted = pictures(model, motion)
        frames, seconds = frames + len(motion), seconds + time.process_time() - start
        weights = np.stack([emphasis(frame, SIZE)[..., 0] for frame in motion])
        scores["mean frame"].append(score(np.broadcast_to(mean, truth.shape), truth, weights))
        scores["pix2pix"].append(score(painted, truth, weights))
        columns.append(np.vstack([truth[len(truth) // 2], painted[len(truth) // 2], mean.astype(np.uint8)]))
    print(f"{frames} unseen frames, {frames / seconds:.0f} per CPU second. Errors are in levels out of 255.")
    print(f"{'':12}" + "".join(f"{name:>10}" for name in ("PSNR dB", "error", "hands", "face", "flicker")))
    for name, rows in scores.items():
        print(f"{name:12}" + "".join(f"{value:10.2f}" for value in np.mean(rows, axis=0)))
    Image.fromarray(np.hstack(columns)).save(folder / "sheet.png")
    print(f"{folder / 'sheet.png'} shows the avatar, pix2pix and the mean frame, from the top.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=6000)
    parser.add_argument("--folder", type=Path, default=WORK / "pix2pix")
    arguments = parser.parse_args()
    training, tests = sentences()
    train(training, arguments.folder, arguments.steps)
    evaluate(training, tests, arguments.folder)
