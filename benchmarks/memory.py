"""The worst legal requests of every route, several at once and with stalled readers, under memory limits.

Seven servers run, each under the limit of its manifest. Their temporary files are in memory, as under
Compose. The run fails if a server is killed, an answer is a 500, a legal request is refused to every
client, or no request has reached some route. Needs Linux and the `text2text` extra.
"""

import argparse
import asyncio
import json
import math
import os
import re
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil
from measuring import SIGNLOOM, peak_megabytes, serving
from memory_cases import all_cases
from memory_limits import strictest_way

from signloom.gateway.access.keys import issue_key
from signloom.gateway.services import NAMES
from signloom.shared.core.settings import Settings, settings
from signloom.shared.serving.request_middleware import PROBES

MANIFESTS = Path(__file__).parents[1] / "k8s" / "base" / "servers"
GROWTH_MIB = 16  # less is taken for noise


def limit_mib(name):
    manifest = (MANIFESTS / name / "kustomization.yaml").read_text()
    number, unit = re.search(r"limits: .*memory: (\d+)([GM])i", manifest).groups()
    return int(number) * (1024 if unit == "G" else 1)


class Servers:
    """All seven. `overrides` are lower limits, of which the servers are not told."""

    def __init__(self, stack, overrides):
        self.limits, self.urls, self.processes = {}, {}, {}
        limited = strictest_way()
        print(f"Limits are enforced by: {limited.__name__}", flush=True)
        temporary = stack.enter_context(TemporaryDirectory(dir="/dev/shm"))
        for name in (*NAMES, "gateway"):
            variables = {f"SIGNLOOM_{other.upper()}_URL": url for other, url in self.urls.items()}
            # In a container, a server finds this limit for itself.
            variables |= {"SIGNLOOM_WORK_MEMORY_MB": str(limit_mib(name) // 2), "TMPDIR": temporary}
            self.limits[name] = overrides.get(name, limit_mib(name))
            prefix = stack.enter_context(limited(self.limits[name]))
            command = [*(str(part).replace("{", "{{").replace("}", "}}") for part in prefix), SIGNLOOM]
            command += ["serve", name, "--port", "{port}"]
            port, self.processes[name] = stack.enter_context(serving(command, "/readyz", **variables))
            self.urls[name] = f"http://127.0.0.1:{port}"

    def alive(self):
        return {name: process for name, process in self.processes.items() if process.poll() is None}

    def peaks(self):
        return {name: peak_megabytes(process) for name, process in self.alive().items()}

    def reset_peaks(self):
        for process in self.alive().values():
            Path(f"/proc/{process.pid}/clear_refs").write_text("5")

    def cpu_seconds(self):
        return sum(sum(psutil.Process(process.pid).cpu_times()[:2]) for process in self.alive().values())

    async def until_settled(self, patience):
        """Wait until all are idle, or have worked for `patience()` CPU seconds with no new peak."""
        used, highest = [self.cpu_seconds()], 0
        while len(used) < 4 or used[-1] - used[-4] > 0.07:
            await asyncio.sleep(1)
            used.append(self.cpu_seconds())
            if (peak := sum(self.peaks().values())) > highest + GROWTH_MIB:
                highest, grew_at = peak, used[-1]
            if used[-1] - grew_at > patience():
                return

    def unreached_routes(self, http):
        for name, url in self.urls.items():
            reached = re.findall(r'route="(.*?)",status="(?:20.|499)"', http.get(f"{url}/metrics").text)
            routes = http.get(f"{url}/openapi.json").json()["paths"].keys()
            yield from (f"{name} {route}" for route in sorted(routes - PROBES - set(reached)))


async def crowd(case, servers, headers, patience):
    """The clients' statuses. One in three reads its answer, and the others stall."""
    statuses, body = ["working"] * case.clients, case.body
    headers = headers | {"Accept": case.accept, "Accept-Encoding": "identity"}
    if isinstance(body, dict):
        body, headers["Content-Type"] = json.dumps(body).encode(), "application/json"

    async def pieces():
        for start in range(0, len(body), 2**20):
            yield body[start : start + 2**20]

    async def visit(http, number):
        url = servers.urls[case.server] + case.path
        try:
            async with http.stream("POST" if body else "GET", url, content=body and pieces()) as answer:
                statuses[number] = answer.status_code
                if number % 3:
                    await asyncio.Future()
                async for _ in answer.aiter_raw():
                    pass
        except httpx.TransportError:
            statuses[number] = "broken off"

    async with httpx.AsyncClient(timeout=None, trust_env=False, headers=headers) as http:
        visits = [asyncio.create_task(visit(http, number)) for number in range(case.clients)]
        # An answer may take the most memory as it is finished, so the first is given longer.
        await servers.until_settled(lambda: patience * (1 if 200 in statuses else 5))
        for one in visits:
            one.cancel()
        await asyncio.wait(visits)
    await servers.until_settled(lambda: math.inf)
    return Counter(statuses)


def faults_of(servers, http, options):
    highest = Counter()
    print("| Case | Answers | CPU s | Nearest its limit |\n|---|---|---|---|")
    for case in all_cases(http):
        if not re.search(options.pattern, f"{case.name} {case.server} {case.path[:40]}"):
            continue
        servers.reset_peaks()
        began = servers.cpu_seconds()
        answers = asyncio.run(crowd(case, servers, dict(http.headers), options.patience))
        highest |= Counter(peaks := servers.peaks())
        if dead := servers.processes.keys() - peaks.keys():
            yield from (
                f"{name} died ({servers.processes[name].returncode}) in: {case.name}" for name in dead
            )
            return
        worst = max(peaks, key=lambda name: peaks[name] / servers.limits[name])
        cells = [
            case.name,
            dict(answers),
            round(servers.cpu_seconds() - began),
            f"{worst}, {peaks[worst]:,.0f} MiB",
        ]
        print("|", " | ".join(map(str, cells)), "|", flush=True)
        if answers.keys() & {500, 502} or (case.legal and not answers.keys() & {200, 204, "working"}):
            yield f"Wrong answers to: {case.name}"
    for name, limit in servers.limits.items():
        print(f"{name}: {highest[name]:,.0f} of {limit:,} MiB")
    if not options.pattern:
        yield from (f"Never reached: {route}" for route in servers.unreached_routes(http))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only the cases, servers or paths that match")
    parser.add_argument("--patience", type=float, default=6, help="CPU seconds with no new peak; may be inf")
    parser.add_argument("--limit", action="append", default=[], help="such as qe=100, to see the run fail")
    options = parser.parse_args()
    with ExitStack() as stack:
        os.environ.setdefault("SIGNLOOM_TEXT2TEXT_MODELS", '{"en-fr": "google-t5/t5-small"}')
        os.environ["SIGNLOOM_RATE_LIMIT"] = "off"
        usual, home = Settings(), Path(stack.enter_context(TemporaryDirectory()))
        for kept in (usual.cache, usual.models):
            kept.mkdir(parents=True, exist_ok=True)
            (home / kept.name).symlink_to(kept)
        os.environ |= {"SIGNLOOM_HOME": str(home), "SIGNLOOM_KEYS_FILE": str(home / "keys.json")}
        settings.cache_clear()
        subprocess.run([SIGNLOOM, "models", "download", "en-fr"], check=True)
        key = issue_key("benchmark", rights=["phrasebook"])
        servers = Servers(stack, {name: int(mib) for name, mib in (one.split("=") for one in options.limit)})
        headers = {"Authorization": f"Bearer {key}"}
        http = httpx.Client(base_url=servers.urls["gateway"], headers=headers, timeout=300, trust_env=False)
        faults = list(faults_of(servers, stack.enter_context(http), options))
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
