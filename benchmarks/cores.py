"""One long video, and pix2pix's examples, on one core and on two: python benchmarks/cores.py [SENTENCES]"""

import os
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import httpx
import numpy as np
from measuring import EVAL_DATA, SIGNLOOM, run_command, serving

from signloom.pose2video.styles.pix2pix.examples import Examples

CORES = sorted(os.sched_getaffinity(0))[:2]
STEPS = 600


def timed(work):
    start = time.perf_counter()
    made = work()
    return time.perf_counter() - start, made


def on_one_and_two(name, measure):
    """`measure` returns its seconds and what it made."""
    measured = []
    for count in (1, 2):
        os.sched_setaffinity(0, CORES[:count])
        measured.append(measure())
    seconds, results = zip(*measured, strict=True)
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

    def fetch():
        with serving([SIGNLOOM, "serve", "--port", "{port}"], "/readyz") as (port, _):

            def post(count):
                request = {"text": " ".join(english[:count]), "signed": "ase"}
                address = f"http://127.0.0.1:{port}/v1/text-to-video"
                return (
                    httpx.post(address, json=request, timeout=600, trust_env=False).raise_for_status().content
                )

            post(1)
            return timed(partial(post, sentences))

    def make_examples():
        batches = examples.batches(4, map(np.random.default_rng, range(STEPS)), helpers=1)
        return [batch.guides[0, ::8].sum() for batch in batches]

    translate("signer.mp4", 2)
    translate("signer.pose", 2)
    on_one_and_two(f"A video of {sentences} sentences, from a running server", fetch)
    on_one_and_two("The same as a command", partial(timed, partial(translate, "long.mp4", sentences)))
    with tempfile.TemporaryFile() as store:
        examples = Examples(256, store)
        examples.add(folder / "signer.mp4")
        on_one_and_two(f"Examples for {STEPS} steps of pix2pix", partial(timed, make_examples))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 80)
