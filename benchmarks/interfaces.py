"""Every feature through the command line, one process and separate services, at growing sizes.

    python benchmarks/interfaces.py [--quick] [--sizes N...] [--interfaces NAME...] [--features WORDS...]

A feature is chosen if its name holds one of WORDS. --quick takes sizes 1 and 10, times each command once,
and leaves out separate services and the features that load a large model.

Servers run with a key, metrics and qe on, and no response cache, and start anew for each feature so that
their peak memory is its own. The baseline is real time: how long the signing lasts. Text translation is
included where SIGNLOOM_TEXT2TEXT_MODELS names an en-fr model.
"""

import argparse
import os
import statistics
import tempfile
import time
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path

import httpx
from measuring import SIGNLOOM, issue_key, peak_megabytes, run_command, serving
from workloads import MOST_REQUESTS, SIZES, jobs_by_feature

from signloom.gateway.services import NAMES

SERVE = [SIGNLOOM, "serve", "--port", "{port}"]
SHAPES = {"One process": (), "Separate services": NAMES}
INTERFACES = ("one", "separate", "command")
HEAVY = ("rules", "French", "English to LSF", "Video to text")
UNTIMED = (None, None)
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
    """The median of a few requests, after one to warm up. Each takes the job's next body."""
    times, bodies = [], cycle([job.body, *job.other_bodies])
    least = 6 if job.other_bodies else 2
    while len(times) < least or (len(times) < MOST_REQUESTS and sum(times[1:]) < 1):
        content = next(bodies)
        body = {"content" if isinstance(content, bytes) else "json": content}
        start = time.perf_counter()
        with client.stream("POST", job.path, headers=job.headers, **body) as answer:
            sum(map(len, answer.raise_for_status().iter_raw()))
        times.append(time.perf_counter() - start)
        if times[0] > LONG_SECONDS and job.size > 1:
            return 1000 * times[0]
    return 1000 * statistics.median(times[1:])


def served(jobs, remote, folder):
    """For each job, its milliseconds and the peak megabytes so far, summed over the processes."""
    with gateway(remote, folder) as (client, processes, _):
        return [(request_ms(client, job), sum(map(peak_megabytes, processes))) for job in jobs]


def commanded(job, runs):
    command = [SIGNLOOM, *job.command]
    for _ in range(job.runs_before):
        run_command(command, runs=1)
    seconds, _, megabytes = run_command(command, runs=1)
    if seconds < LONG_SECONDS and runs > 1 and job.repeatable:
        seconds, _, megabytes = run_command(command, runs)
    return 1000 * seconds, megabytes


def shown(cell):
    if not isinstance(cell, float):
        return "" if cell is None else str(cell)
    return f"{cell:.1f}" if cell < 20 else f"{cell:,.0f}"


def print_row(*cells):
    print(f"| {' | '.join(map(shown, cells))} |", flush=True)


def print_features(features, folder, interfaces, runs):
    print("| Feature | Times real time | One process, ms | MB | Separate, ms | MB | Command, ms | MB |")
    print("|---|" + "--:|" * 7)
    for jobs in features:
        for command in jobs[0].setup:
            run_command([SIGNLOOM, *command], runs=1)
        one, separate = (
            served(jobs, remote, folder) if jobs[0].path and name in interfaces else [UNTIMED] * len(jobs)
            for name, remote in zip(INTERFACES, SHAPES.values(), strict=False)
        )
        sizes = []
        for job, in_one, apart in zip(jobs, one, separate, strict=True):
            command = commanded(job, runs) if job.command and "command" in interfaces else UNTIMED
            milliseconds = in_one[0] or command[0] or apart[0]
            ratio = milliseconds and 1000 * job.signing_seconds / milliseconds
            sizes.append(map(shown, (ratio, *in_one, *apart, *command)))
        print_row(jobs[0].feature, *("/".join(cells).strip("/") for cells in zip(*sizes, strict=True)))


def print_starts(folder):
    print("\n| | Gateway ready, s | Its MB |\n|---|--:|--:|")
    for shape, remote in SHAPES.items():
        with gateway(remote, folder) as (_, processes, ready):
            print_row(shape, ready, peak_megabytes(processes[-1]))


def options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--sizes", nargs="+", type=int)
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES)
    parser.add_argument("--features", nargs="+")
    return parser.parse_args()


def main(asked, folder):
    def wanted(feature):
        if asked.features:
            return any(words.casefold() in feature.casefold() for words in asked.features)
        return not (asked.quick and any(words in feature for words in HEAVY))

    os.environ["SIGNLOOM_HOME"] = str(folder / "home")
    features = jobs_by_feature(folder, asked.sizes or (SIZES[:2] if asked.quick else SIZES), wanted)
    interfaces = asked.interfaces or (("one", "command") if asked.quick else INTERFACES)
    print_features(features, folder, interfaces, runs=1 if asked.quick else 3)
    if not asked.features:
        print_starts(folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(options(), Path(scratch))
