"""Recognition from real video: gloss error rate, and speed against pose-format's video_to_pose.

    python benchmarks/recognition_video.py [sentences] [speed] [--part calibration] [--clips N]

Sentences are whole LSF clips joined, then mirrored, rescaled, retimed and encoded again at random.
"""

import argparse
import io
import tempfile
import time
from pathlib import Path

import av
import numpy as np
from filming import camera, film
from measuring import SIGNLOOM, run_command
from recognition_data import Tally, lsf_clips, lsf_lexicon, sentences, without

from signloom.shared.contracts.recognition import RecognitionOptions
from signloom.sign2text.inputs.uploads import read_upload
from signloom.sign2text.observation import observe
from signloom.sign2text.service import sign_to_text
from signloom.sign2text.spotting.model import SHIPPED, SpotterModel
from signloom.sign2text.spotting.transcript import read_signs
from signloom.sign2text.spotting.vocabulary import SignVocabulary


def measure_sentences(clips):
    whole, random, tally = (
        SignVocabulary(lsf_lexicon(), SpotterModel.read(SHIPPED)),
        np.random.default_rng(11),
        Tally(),
    )
    for rounds in ("once", "twice"):
        for group in sentences(clips, random):
            video, bounds = film(group, **camera(random))
            frames = observe(read_upload(io.BytesIO(video)))
            tally.add_known(group, read_signs(frames, whole, 0.5).signs, bounds)
            tally.add_held_out(group, read_signs(frames, without(group, whole.model), 0.5).signs, bounds)
        print(f"same-signer, from video, each clip {rounds}: {tally}", flush=True)
    return tally


def measure_speed(clips):
    """CPU seconds, both as fresh commands and in a process that has done it before."""
    from pose_format.bin.pose_estimation import pose_video

    with tempfile.TemporaryDirectory() as folder:
        path, pose = Path(folder, "video.mp4"), Path(folder, "video.pose")
        works = (
            lambda: b"".join(sign_to_text(RecognitionOptions(signed="fsl"), [path.read_bytes()])),
            lambda: pose_video(str(path), str(pose), "mediapipe", {}, progress=False),
        )
        commands = (
            [SIGNLOOM, "recognize", path, "--signed", "fsl"],
            [SIGNLOOM.with_name("video_to_pose"), "-i", path, "-o", pose],
        )
        path.write_bytes(film(clips[:1])[0])
        for work in works:
            work()
        for source, count in (("jauvert", 1), ("jauvert", 6), ("elix", 1), ("elix", 4)):
            path.write_bytes(film([clip for clip in clips if clip.source == source][:count])[0])
            with av.open(path) as video:
                name = f"{video.duration / 1e6:.0f} s at {float(video.streams.video[0].average_rate):.0f} fps"
            cold, warm = (
                [run_command(command, runs=1)[1] for command in commands],
                list(map(cpu_seconds, works)),
            )
            for how, (ours, theirs) in (("command", cold), ("warm", warm)):
                print(
                    f"{name}, {how}: {ours:.1f} s against {theirs:.1f} s, {theirs / ours:.1f} times as fast"
                )


def cpu_seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--part", choices=["test", "calibration"], default="test")
    parser.add_argument("--clips", type=int)
    arguments = parser.parse_args()
    clips = [clip for clip in lsf_clips() if clip.part == arguments.part]
    clips = list(np.random.default_rng(0).permutation(clips))[: arguments.clips]
    for name in arguments.names or ("sentences", "speed"):
        {"sentences": measure_sentences, "speed": measure_speed}[name](clips)


if __name__ == "__main__":
    main()
