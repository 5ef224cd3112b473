"""What the gateway costs: start-up, and gloss to pose over HTTP with a key, a rate limit, logs and metrics.

python benchmarks/serving.py
"""

import http.client
import json
import os
import random
import subprocess
import tempfile
import zlib

import psutil
from measuring import SIGNLOOM, median_ms, serving

from signloom.shared.signs.library.installed import library

REQUESTS = 1000


def cpu_seconds(process):
    return sum(psutil.Process(process.pid).cpu_times()[:2])


def measure(what, bodies, headers, **variables):
    with serving([SIGNLOOM, "serve", "--port", "{port}"], "/readyz", **variables) as (port, process):
        ready = cpu_seconds(process), psutil.Process(process.pid).memory_info().rss / 2**20
        connection = http.client.HTTPConnection("127.0.0.1", port)

        def post(body):
            connection.request(
                "POST", "/v1/gloss-to-pose", body, {"Content-Type": "application/json", **headers}
            )
            response = connection.getresponse()
            if response.status != 200:
                raise RuntimeError(response.read())
            return response.read()

        poses = [post(body) for body in bodies]
        before = cpu_seconds(process)
        for number in range(REQUESTS):
            post(bodies[number % len(bodies)])
        took = 1000 * (cpu_seconds(process) - before) / REQUESTS
    print(f"| {what} | {ready[0]:.2f} | {ready[1]:.0f} | {took:.2f} |", flush=True)
    return poses


def main():
    names = sorted({sign.entry.gloss for sign in library().lexicon("fsl").signs})
    draw = random.Random(0)
    bodies = [json.dumps({"glosses": draw.sample(names, 6), "signed": "fsl"}) for _ in range(15)]
    print("| | CPU s until ready | MB when ready | CPU ms a request |\n|---|--:|--:|--:|")
    measure("No key, no cache", bodies, {}, SIGNLOOM_RESPONSE_CACHE_MB="0")
    key = subprocess.check_output([SIGNLOOM, "keys", "issue", "me"], text=True, stderr=subprocess.DEVNULL)
    headers, limit = {"Authorization": f"Bearer {key.strip()}"}, {"SIGNLOOM_RATE_LIMIT": "100000/minute"}
    measure("Key and rate limit, no cache", bodies, headers, SIGNLOOM_RESPONSE_CACHE_MB="0", **limit)
    poses = measure("Key and rate limit, from the cache", bodies, headers, **limit)
    saved = 1 - sum(len(zlib.compress(pose, 1)) for pose in poses) / sum(map(len, poses))
    took = median_ms(lambda pose: zlib.compress(pose, 1), poses)
    print(f"\ngzip would take {took:.1f} ms to save {saved:.0%}.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SIGNLOOM_HOME"] = home
        main()
