"""Video speed and size beside the reference system's stick figure, and the latency and memory of long tracks.

    python benchmarks/video.py [--hour]

The reference encodes H.264 if `ffmpeg` is on the PATH, and otherwise falls back to OpenCV's writer.
"""

import argparse
import os
import resource
import subprocess
import time
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import numpy as np
from reference import reference_python

from signloom.gloss2pose.composing.requests import gloss_to_pose
from signloom.pose2video.service import pose_to_video, scenes_to_video
from signloom.shared.contracts.signing import GlossRequest
from signloom.shared.contracts.video import Caption, Scene, VideoOptions, pack_scenes
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.layout import FPS
from signloom.shared.signs.motion.pose_file import read_motion, write_pose
from signloom.shared.signs.motion.signer import resting

RUNS = 4
# Prints its CPU time, that of ffmpeg included and that of imports not.
REFERENCE = """
import os, sys
import cv2, vidgear.gears
from pose_format import Pose
from pose_format.pose_visualizer import PoseVisualizer
start = sum(os.times()[:4])
visualizer = PoseVisualizer(Pose.read(open(sys.argv[1], "rb").read()))
visualizer.save_video(sys.argv[2], visualizer.draw())
print(sum(os.times()[:4]) - start)
"""


def sentence(signs: int, seed: int) -> bytes:
    """Signs drawn at random from the shipped LSF lexicon, as a .pose file."""
    glosses = sorted({sign.entry.gloss for sign in library().lexicon("fsl").signs})
    chosen = np.random.default_rng(seed).choice(glosses, signs).tolist()
    return gloss_to_pose(GlossRequest(signed="fsl", glosses=chosen)).pose


def cpu_seconds() -> float:
    """With the processes that help."""
    return time.process_time() + sum(os.times()[2:4])


def reference(pose: bytes) -> tuple[str, float, int]:
    with TemporaryDirectory() as folder:
        source, video = Path(folder, "in.pose"), Path(folder, "out.mp4")
        source.write_bytes(pose)
        run = subprocess.run(
            [reference_python(), "-c", REFERENCE, source, video], capture_output=True, check=True
        )
        with av.open(video) as container:
            codec = container.streams.video[0].codec_context.name
        return f"reference ({codec})", float(run.stdout.split()[-1]), video.stat().st_size


def ours(pose: bytes, style: str, video_format: str) -> tuple[str, float, int]:
    start = cpu_seconds()
    size = sum(map(len, pose_to_video(VideoOptions(style=style, format=video_format), [pose])))
    return f"{style} {video_format}", cpu_seconds() - start, size


def compare(signs: int) -> None:
    pose = sentence(signs, seed=signs)
    frames = len(read_motion(pose))
    print(f"\n{signs} signs, {frames} frames{'frames/CPU s':>16}{'speed':>8}{'KB':>8}{'bytes':>8}")
    kinds = [("skeleton", "mp4"), ("avatar", "mp4"), ("avatar", "webm"), ("avatar", "gif")]
    # The systems take turns, so that a busy spell of the machine slows them alike. Each keeps its best run.
    rounds = [[reference(pose), *(ours(pose, *kind) for kind in kinds)] for _ in range(RUNS)]
    best = [min(runs) for runs in zip(*rounds, strict=True)]
    baseline = best[0]
    for name, seconds, size in best:
        speed, share = baseline[1] / seconds, size / baseline[2]
        print(f"{name:24}{frames / seconds:12.0f}{speed:7.1f}x{size / 1000:8.0f}{share:7.2f}x", flush=True)


def track(seconds: int) -> Iterator[Scene]:
    """Captioned sentences, with rests between them."""
    frames = 0
    for seed in count():
        caption = Caption(text=f"Phrase numéro {seed}", start_ms=0, end_ms=4000)
        for scene in (
            Scene(pose=sentence(5, seed), captions=[caption]),
            Scene(pose=write_pose(resting(2 * FPS))),
        ):
            yield scene
            frames += len(read_motion(scene.pose))
        if frames >= seconds * FPS:
            return


def first_bytes() -> None:
    start = time.perf_counter()
    chunks = scenes_to_video(VideoOptions(), pack_scenes(track(3600)))
    header, pictures = (1000 * (time.perf_counter() - start) for _ in islice(chunks, 2))
    print(f"\nOne-hour track: first bytes after {header:.0f} ms, first pictures after {pictures:.0f} ms")


def hour() -> None:
    start = cpu_seconds()
    size = sum(map(len, scenes_to_video(VideoOptions(), pack_scenes(track(3600)))))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"One hour: {cpu_seconds() - start:.0f} CPU s, {size / 1e6:.0f} MB of video, peak {peak:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hour", action="store_true", help="only render a whole one-hour track")
    if parser.parse_args().hour:
        hour()
    else:
        compare(6)
        compare(20)
        first_bytes()
