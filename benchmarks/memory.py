"""The worst legal requests of every route, several at once and with stalled readers, against memory limits.

    python benchmarks/memory.py [PATTERN]     # only the cases whose name matches

Seven processes run with the budget that the limit in their manifest would give them. Nothing enforces the
limit here: the run fails if a process's peak passes it, or if one dies or answers 500. Needs Linux.
"""

import asyncio
import io
import json
import math
import os
import re
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import av
import httpx
import numpy as np
import psutil
from measuring import SIGNLOOM, peak_megabytes, serving

from signloom.client import Client
from signloom.gateway.services import NAMES
from signloom.shared.signs.motion.pose_file import read_motion, write_pose

MANIFESTS = Path(__file__).parents[1] / "k8s" / "base" / "servers"
CPU_SECONDS = 12  # of the servers, for each case
FSL = {"signed": "fsl"}
SENTENCE = "Demain maman ne mange pas au restaurant. "
LARGEST = {"size": 2048, "format": "webm", "background": "transparent"}


def limit_mib(name):
    manifest = (MANIFESTS / name / "kustomization.yaml").read_text()
    number, unit = re.search(r"limits: .*memory: (\d+)([GM])i", manifest).groups()
    return int(number) * (1024 if unit == "G" else 1)


def largest_video(pose):
    """A few seconds of the avatar at the most pixels allowed."""
    small = b"".join(Client().pose_to_video(pose, stream=False))
    file = io.BytesIO()
    with av.open(io.BytesIO(small)) as source, av.open(file, "w", "mp4") as target:
        stream = target.add_stream("libx264", 25, {"preset": "ultrafast", "threads": "1"})
        stream.width, stream.height = 4096, 2304
        for frame in source.decode(video=0):
            target.mux(stream.encode(frame))
        target.mux(stream.encode())
    return file.getvalue()


def cases():
    """Each is a name, the server, a path, a body, the number of clients, and Accept."""
    word = Client().text_to_pose("Merci.", **FSL).pose
    pose = write_pose(np.resize(read_motion(word), (45_000, *read_motion(word).shape[1:])))
    slow, longest = FSL | {"text": SENTENCE * 60, "speed": 0.25}, FSL | {"text": "a. " * 16_000}
    glosses = FSL | {"glosses": ["MERCI"] * 450, "speed": 0.25, "dominant_hand": "left"}
    many = FSL | {"sentences": [{"glosses": [{"gloss": "🙂"}] * 99_000}]}
    sign = "<hns_sign><hamnosys_manual><hamflathand/><hamchest/><hamcircleo/></hamnosys_manual></hns_sign>"
    sigml = {"sigml": f"<sigml>{sign * 300}</sigml>", "speed": 0.25}
    late = b"00:00:01,000 --> 00:00:02,000\nMerci.\n\n03:59:00,000 --> 03:59:02,000\nMerci.\n"
    cues = b"00:00:01,000 --> 00:00:02,000\nOui.\n\n" * 230_000
    scored = FSL | {"direction": "spoken-to-signed", "text": longest["text"], "glosses": ["A"] * 45_000}
    largest, video = "&".join(f"{name}={value}" for name, value in LARGEST.items()), largest_video(word)
    any_type, as_json, as_sigml = "*/*", "application/json", "application/sigml+xml"
    return [
        ("60 sentences at speed 0.25", "gateway", "/v1/text-to-pose", slow, 27, any_type),
        ("The same as JSON", "gateway", "/v1/text-to-pose", slow, 27, as_json),
        ("30 minutes in one sentence", "gateway", "/v1/gloss-to-pose", glosses, 27, any_type),
        ("The same, directly", "gloss2pose", "/v1/gloss-to-pose", glosses, 27, as_json),
        ("The same as video", "gateway", "/v1/gloss-to-video", glosses, 12, any_type),
        ("99,000 glosses", "gateway", "/v1/gloss-to-pose", many, 12, as_json),
        ("A million glosses", "gateway", "/v1/gloss-to-pose", FSL | {"glosses": ["a"] * 10**6}, 12, any_type),
        ("400,000 errors", "gateway", "/v1/gloss-to-pose", FSL | {"glosses": [1] * 400_000}, 6, any_type),
        ("300 notated signs", "gateway", "/v1/notation-to-pose", sigml, 12, any_type),
        ("16,000 sentences", "gateway", "/v1/text-to-gloss", longest, 12, any_type),
        ("SiGML of %", "gateway", "/v1/text-to-gloss", FSL | {"text": "a" + "%" * 49_999}, 12, as_sigml),
        ("SiGML, spelled", "gateway", "/v1/text-to-gloss", FSL | {"text": "xyzwq " * 8000}, 12, as_sigml),
        ("Scoring 45,000 glosses", "gateway", "/v1/quality", scored, 12, any_type),
        ("Scoring, directly", "qe", "/v1/quality", scored, 12, any_type),
        ("Translating 50,000 characters", "gateway", "/v1/text-to-text",
         {"text": "I am ready. " * 4000, "source": "en", "target": "fr"}, 8, any_type),
        ("Transparent 2048-pixel WebM", "gateway", "/v1/text-to-video", longest | LARGEST, 6, any_type),
        ("2048-pixel MP4", "gateway", "/v1/text-to-video", longest | {"size": 2048}, 16, any_type),
        ("128 MB pose to that WebM", "gateway", f"/v1/pose-to-video?{largest}", pose, 6, any_type),
        ("128 MB pose to video", "gateway", "/v1/pose-to-video", pose, 12, any_type),
        ("A cue at 3:59:00, video", "gateway", "/v1/subtitles-to-video?signed=fsl", late, 6, any_type),
        ("A cue at 3:59:00, pose", "gateway", "/v1/subtitles-to-pose?signed=fsl", late, 12, any_type),
        ("230,000 cues", "gateway", "/v1/subtitles-to-pose?signed=fsl", cues, 8, any_type),
        ("128 MB pose to text", "gateway", "/v1/sign-to-text?signed=fsl", pose, 6, any_type),
        ("4K video to text", "gateway", "/v1/sign-to-text?signed=fsl", video, 6, any_type),
        ("4K video to pose", "gateway", "/v1/video-to-pose", video, 6, any_type),
    ]  # fmt: skip


def cpu_seconds(processes):
    return sum(sum(psutil.Process(process.pid).cpu_times()[:2]) for process in processes)


async def crowd(url, body, headers, clients, processes):
    """The clients' statuses. One in three reads; all leave once the servers are idle or have worked long."""
    statuses = ["waiting"] * clients

    async def visit(http, number):
        try:
            async with http.stream("POST", url, content=body, headers=headers) as answer:
                statuses[number] = answer.status_code
                if number % 3:
                    await asyncio.Future()
                async for _ in answer.aiter_raw():
                    pass
        except httpx.TransportError:
            statuses[number] = "broken off"

    async with httpx.AsyncClient(timeout=None, trust_env=False) as http:
        visits = [asyncio.create_task(visit(http, number)) for number in range(clients)]
        await until_idle(processes, CPU_SECONDS)
        for one in visits:
            one.cancel()
        await asyncio.wait(visits)
    await until_idle(processes, math.inf)
    return Counter(statuses)


async def until_idle(processes, most_cpu_seconds):
    used = [cpu_seconds(processes)]
    while len(used) < 5 or (used[-1] - used[-5] > 0.1 and used[-1] - used[0] < most_cpu_seconds):
        await asyncio.sleep(1)
        used.append(cpu_seconds(processes))


def main(pattern=""):
    limits = {name: limit_mib(name) for name in ("gateway", *NAMES)}
    peaks, urls, processes, sound = dict.fromkeys(limits, 0), {}, {}, True
    with ExitStack() as stack:
        for name in (*NAMES, "gateway"):
            variables = {f"SIGNLOOM_{other.upper()}_URL": url for other, url in urls.items()}
            variables["SIGNLOOM_WORK_MEMORY_MB"] = str(limits[name] // 2)
            command = [SIGNLOOM, "serve", name, "--port", "{port}"]
            port, processes[name] = stack.enter_context(serving(command, "/readyz", **variables))
            urls[name] = f"http://127.0.0.1:{port}"
        print("| Case | Answers | Nearest its limit |\n|---|---|---|")
        for name, server, path, body, clients, accept in (
            case for case in cases() if re.search(pattern, case[0])
        ):
            headers = {"Accept": accept, "Accept-Encoding": "identity"}
            if isinstance(body, dict):
                body, headers["Content-Type"] = json.dumps(body).encode(), "application/json"
            answers = asyncio.run(crowd(urls[server] + path, body, headers, clients, processes.values()))
            now = {one: peak_megabytes(process) for one, process in processes.items()}
            for one, process in processes.items():
                peaks[one] = max(peaks[one], now[one])
                Path(f"/proc/{process.pid}/clear_refs").write_text("5")  # resets the peak
            worst = max(now, key=lambda one: now[one] / limits[one])
            print(f"| {name} | {dict(answers)} | {worst}, {now[worst]:,.0f} MiB |", flush=True)
            sound &= 500 not in answers and all(process.poll() is None for process in processes.values())
    for name, limit in limits.items():
        print(f"{name}: {peaks[name]:,.0f} of {limit:,} MiB")
    sys.exit(not sound or any(peaks[name] > limits[name] for name in limits))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("SIGNLOOM_HOME", home)
        main(*sys.argv[1:])
