"""Milliseconds from sending a request until the bytes received decode to a picture.

Each cell is wall time/CPU time of all the servers together. The second holds on a busy machine too.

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

SENTENCES = (2, 20, 1000)
RUNS = 5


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


def cpu_ms(servers):
    threads = (path for server in servers for path in Path(f"/proc/{server.pid}/task").glob("*/schedstat"))
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e6


def median_ms(client, servers, path, **body):
    times = []
    for _ in range(1 + RUNS):
        before = cpu_ms(servers)
        times.append((first_picture_ms(client, path, **body), cpu_ms(servers) - before))
        time.sleep(0.5)  # for the abandoned video to stop
    return "/".join(f"{statistics.median(column):.0f}" for column in zip(*times[1:], strict=True))


def as_subtitles(sentences):
    clock = [time.strftime("%H:%M:%S,000", time.gmtime(8 * n)) for n in range(len(sentences) + 1)]
    return "".join(f"{clock[n]} --> {clock[n + 1]}\n{text}\n\n" for n, text in enumerate(sentences))


def main(folder):
    lines = (EVAL_DATA / "text" / "tatoeba.en-fr.tsv").read_text("utf-8").splitlines()
    french = [line.split("\t")[1] for line in random.Random(0).sample(lines, max(SENTENCES))]
    print_row("Sentences", *SENTENCES)
    print("|---|" + "--:|" * len(SENTENCES))
    for shape, remote in SHAPES.items():
        with gateway(remote, folder) as (client, servers, _):
            texts = [{"text": " ".join(french[:n]), "signed": "fsl"} for n in SENTENCES]
            print_row(
                f"{shape}, text",
                *(median_ms(client, servers, "/v1/text-to-video", json=one) for one in texts),
            )
            path, files = "/v1/subtitles-to-video?signed=fsl", [as_subtitles(french[:n]) for n in SENTENCES]
            print_row(
                f"{shape}, subtitles", *(median_ms(client, servers, path, content=file) for file in files)
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SIGNLOOM_HOME"] = f"{scratch}/home"
        main(Path(scratch))
