"""One long video, and pix2pix's examples, on one core and on two: python benchmarks/cores.py [SENTENCES]"""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from measuring import EVAL_DATA, SIGNLOOM, run_command

from signloom.pose2video.styles.pix2pix.examples import Examples

CORES = sorted(os.sched_getaffinity(0))[:2]
STEPS = 200


def on_one_and_two(name, work):
    """`work` returns what it made."""
    seconds, results = [], []
    for count in (1, 2):
        os.sched_setaffinity(0, CORES[:count])
        start = time.perf_counter()
        results.append(work())
        seconds.append(time.perf_counter() - start)
    one, two = seconds
    same = "the same result" if results[0] == results[1] else "DIFFERENT results"
    print(f"{name}: {one:.1f} s on one core, {two:.1f} s on two ({one / two:.2f}x), {same}", flush=True)


def main(folder, sentences):
    lines = (EVAL_DATA / "text" / "tatoeba.en-fr.tsv").read_text("utf-8").splitlines()
    english = [line.split("\t")[0] for line in lines[:: len(lines) // sentences]]

    def translate(name, count):
        command = [SIGNLOOM, "translate", " ".join(english[:count]), "--signed", "ase", "-o", folder / name]
        run_command(command, runs=1)
        return (folder / name).read_bytes()

    def make_examples():
        batches = examples.batches(4, map(np.random.default_rng, range(STEPS)), helpers=1)
        return [batch.guides[0, ::8].sum() for batch in batches]

    translate("signer.mp4", 2)
    translate("signer.pose", 2)
    on_one_and_two(f"A video of {sentences} sentences", lambda: translate("long.mp4", sentences))
    with tempfile.TemporaryFile() as store:
        examples = Examples(256, store)
        examples.add(folder / "signer.mp4")
        on_one_and_two(f"Examples for {STEPS} steps of pix2pix", make_examples)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 80)
