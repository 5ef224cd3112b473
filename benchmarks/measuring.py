"""Timing functions, commands and servers."""

import http.client
import json
import os
import socket
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

SIGNLOOM = Path(sys.executable).with_name("signloom")
EVAL_DATA = Path(os.environ.get("SIGNLOOM_EVAL_DATA", Path(__file__).parents[2] / "shared" / "data"))
# A child's peak memory starts at its parent's, so commands are launched from a process this small.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
wall = time.perf_counter() - start
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print([wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024])
"""


def median_ms(work, inputs):
    """CPU milliseconds per input, after one pass to warm up."""
    for item in inputs:
        work(item)
    times = []
    for item in inputs * 3:
        start = time.process_time()
        work(item)
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times)


def run_command(command, runs=5):
    """The medians of wall seconds, CPU seconds and peak megabytes of a fresh process."""
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *command]
    results = [json.loads(subprocess.check_output(launch)) for _ in range(runs)]
    return [statistics.median(column) for column in zip(*results, strict=True)]


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def issue_key(folder):
    """The settings of a gateway that needs a key and caches no answer, and the headers of its client."""
    variables = {
        "SIGNLOOM_KEYS_FILE": str(folder / f"keys-{time.time_ns()}.json"),
        "SIGNLOOM_RESPONSE_CACHE_MB": "0",
    }
    variables["SIGNLOOM_RATE_LIMIT"] = "1000000/minute"
    issued = subprocess.run(
        [SIGNLOOM, "keys", "issue", "benchmark"],
        env=os.environ | variables,
        capture_output=True,
        text=True,
        check=True,
    )
    return variables, {"Authorization": f"Bearer {issued.stdout.strip()}"}


@contextmanager
def serving(command, probe="/healthz", **variables):
    """Runs `command`, in which {port} stands for a free loopback port. Yields the port and the process."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    arguments = [str(argument).format(port=port) for argument in command]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(arguments, env=os.environ | variables, **quiet)
    try:
        for _ in range(6000):
            try:
                connection = http.client.HTTPConnection("127.0.0.1", port)
                connection.request("GET", probe)
                if connection.getresponse().status == 200:
                    break
            except OSError:
                pass
            time.sleep(0.02)
        else:
            raise RuntimeError(f"{arguments} did not start")
        yield port, process
    finally:
        process.terminate()
        process.wait()


def requests_per_second(port, path, bodies, headers=(), seconds=6, connections=4):
    """Posts `bodies` in turn over kept-alive connections."""
    payloads = [json.dumps(body) for body in bodies]
    sent = {"Content-Type": "application/json", **dict(headers)}

    def post_until(deadline):
        connection = http.client.HTTPConnection("127.0.0.1", port)
        count = 0
        while not count or time.perf_counter() < deadline:
            connection.request("POST", path, payloads[count % len(payloads)], sent)
            response = connection.getresponse()
            if not response.read() or response.status != 200:
                raise RuntimeError(f"{path} answered {response.status}")
            count += 1
        return count

    post_until(time.perf_counter() + 1)
    start = time.perf_counter()
    with ThreadPoolExecutor(connections) as pool:
        return sum(pool.map(post_until, [start + seconds] * connections)) / (time.perf_counter() - start)
