"""Every feature through the command line, one process and separate services, at growing sizes.

    python benchmarks/interfaces.py [FEATURE...]

Servers run with a key, metrics and qe on, and no response cache, and start anew for each feature so that
their peak memory is its own. The baseline is real time: how long the signing lasts. Text translation is
included where SIGNLOOM_TEXT2TEXT_MODELS names an en-fr model.
"""

import os
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
from measuring import SIGNLOOM, issue_key, peak_megabytes, run_command, serving
from workloads import jobs_by_feature

from signloom.gateway.services import NAMES

SERVE = [SIGNLOOM, "serve", "--port", "{port}"]
SHAPES = {"One process": (), "Separate services": NAMES}
LONG_SECONDS = 5  # a job this long is timed once, where a smaller one has warmed things up


@contextmanager
def gateway(remote, folder):
    """A client of the gateway, all the processes, and the seconds until the gateway was ready."""
    with ExitStack() as stack:
        variables, headers = issue_key(folder)
        processes = []
        for name in remote:
            port, process = stack.enter_context(serving([*SERVE, name]))
            variables[f"SIGNLOOM_{name.upper()}_URL"] = f"http://127.0.0.1:{port}"
            processes.append(process)
        start = time.perf_counter()
        port, process = stack.enter_context(serving(SERVE, "/readyz", **variables))
        ready = time.perf_counter() - start
        url, plain = f"http://127.0.0.1:{port}", {"Accept-Encoding": "identity"}
        with httpx.Client(base_url=url, headers=headers | plain, timeout=600, trust_env=False) as client:
            yield client, [*processes, process], ready


def request_ms(client, job):
    """The median of a few requests, after one to warm up."""
    body = {"content" if isinstance(job.body, bytes) else "json": job.body}
    times = []
    while len(times) < 2 or (len(times) < 30 and sum(times[1:]) < 1):
        start = time.perf_counter()
        with client.stream("POST", job.path, headers=job.headers, **body) as answer:
            sum(map(len, answer.raise_for_status().iter_raw()))
        times.append(time.perf_counter() - start)
        if times[0] > LONG_SECONDS and job.size > 1:
            return 1000 * times[0]
    return 1000 * statistics.median(times[1:])


def served(jobs, remote, folder):
    """For each job, its milliseconds and the peak megabytes so far, summed over the processes."""
    if not jobs[0].path:
        return [(None, None)] * len(jobs)
    with gateway(remote, folder) as (client, processes, _):
        return [(request_ms(client, job), sum(map(peak_megabytes, processes))) for job in jobs]


def commanded(job):
    if not job.command:
        return None, None
    command = [SIGNLOOM, *job.command]
    seconds, _, megabytes = run_command(command, runs=1)
    if seconds < LONG_SECONDS:
        seconds, _, megabytes = run_command(command, runs=3)
    return 1000 * seconds, megabytes


def shown(cell):
    if not isinstance(cell, float):
        return "" if cell is None else str(cell)
    return f"{cell:.1f}" if cell < 20 else f"{cell:,.0f}"


def print_row(*cells):
    print(f"| {' | '.join(map(shown, cells))} |", flush=True)


def print_features(features, folder):
    print("| Feature | Times real time | One process, ms | MB | Separate, ms | MB | Command, ms | MB |")
    print("|---|" + "--:|" * 7)
    for jobs in features:
        one, separate = (served(jobs, remote, folder) for remote in SHAPES.values())
        sizes = []
        for job, in_one, apart in zip(jobs, one, separate, strict=True):
            command = commanded(job)
            ratio = 1000 * job.signing_seconds / (in_one[0] or command[0])
            sizes.append(map(shown, (ratio, *in_one, *apart, *command)))
        print_row(jobs[0].feature, *("/".join(cells).strip("/") for cells in zip(*sizes, strict=True)))


def print_starts(folder):
    print("\n| | Gateway ready, s | Its MB |\n|---|--:|--:|")
    for shape, remote in SHAPES.items():
        with gateway(remote, folder) as (_, processes, ready):
            print_row(shape, ready, peak_megabytes(processes[-1]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SIGNLOOM_HOME"] = f"{scratch}/home"
        wanted = sys.argv[1:]
        chosen = [jobs for jobs in jobs_by_feature(Path(scratch)) if not wanted or jobs[0].feature in wanted]
        print_features(chosen, Path(scratch))
        print_starts(Path(scratch))
