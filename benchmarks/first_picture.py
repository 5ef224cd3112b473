"""Milliseconds from sending a request until the bytes received decode to a picture.

python benchmarks/first_picture.py
"""

import io
import os
import random
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import av
from interfaces import SHAPES, gateway, print_row
from measuring import EVAL_DATA

SENTENCES = (1, 2, 20, 100, 1000)
RUNS = 9


def has_picture(data):
    with suppress(av.FFmpegError, IndexError), av.open(io.BytesIO(data)) as container:
        return next(container.decode(video=0), None) is not None
    return False


def first_picture_ms(client, path, **body):
    start, received = time.perf_counter(), b""
    with client.stream("POST", path, **body) as answer:
        for chunk in answer.raise_for_status().iter_raw():
            arrived, received = time.perf_counter(), received + chunk
            if b"mdat" in received and has_picture(received):
                return 1000 * (arrived - start)
    raise RuntimeError(f"{path} gave no picture")


def median_ms(client, path, **body):
    times = []
    for _ in range(1 + RUNS):
        times.append(first_picture_ms(client, path, **body))
        time.sleep(0.3)  # for the abandoned video to stop
    return statistics.median(times[1:])


def as_subtitles(sentences):
    clock = [time.strftime("%H:%M:%S,000", time.gmtime(8 * n)) for n in range(len(sentences) + 1)]
    return "".join(f"{clock[n]} --> {clock[n + 1]}\n{text}\n\n" for n, text in enumerate(sentences))


def main(folder):
    lines = (EVAL_DATA / "text" / "tatoeba.en-fr.tsv").read_text("utf-8").splitlines()
    french = [line.split("\t")[1] for line in random.Random(0).sample(lines, max(SENTENCES))]
    print_row("Sentences", *SENTENCES)
    print("|---|" + "--:|" * len(SENTENCES))
    for shape, remote in SHAPES.items():
        with gateway(remote, folder) as (client, _, _):
            texts = [{"text": " ".join(french[:n]), "signed": "fsl"} for n in SENTENCES]
            print_row(f"{shape}, text", *(median_ms(client, "/v1/text-to-video", json=one) for one in texts))
            path, files = "/v1/subtitles-to-video?signed=fsl", [as_subtitles(french[:n]) for n in SENTENCES]
            print_row(f"{shape}, subtitles", *(median_ms(client, path, content=file) for file in files))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SIGNLOOM_HOME"] = f"{scratch}/home"
        main(Path(scratch))
