import asyncio
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from signloom.gateway.access import guard
from signloom.gateway.access.keys import issue_key
from signloom.gateway.access.rates import Rates

ROUTE = "/metrics"


@pytest.fixture
def valkey(free_port, tmp_path, eventually):
    places = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    if not (program := shutil.which("valkey-server", path=places)):
        pytest.skip("valkey-server is absent: run scripts/install-valkey")
    port = free_port()
    command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as process:

        def listens():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        eventually(listens)
        yield f"valkey://127.0.0.1:{port}", process
        process.kill()


def test_each_key_and_address_has_its_own_allowance(ask, configure):
    configure(rate_limit="2/hour", public="true")
    key = {"Authorization": f"Bearer {issue_key('web')}"}
    assert [ask("GET", ROUTE, peer=f"2001:db8::{n}").status_code for n in (1, 2, 3)] == [200, 200, 429]
    assert [ask("GET", ROUTE, peer=f"192.0.2.{n}", headers=key).status_code for n in (1, 2)] == [200, 200]
    refusal = ask("GET", ROUTE, headers=key | {"Origin": "https://app.example"})
    assert (refusal.status_code, refusal.json()["code"]) == (429, "rate-limited")
    assert 3500 < int(refusal.headers["retry-after"]) <= 3600
    assert "Retry-After" in refusal.headers["access-control-expose-headers"]
    assert ask("GET", ROUTE, peer="192.0.2.1").status_code == 200
    assert ask("GET", "/healthz", peer="2001:db8::1").status_code == 200


def test_a_window_ends_on_time_however_often_its_caller_knocks(monkeypatch):
    clock = SimpleNamespace(time=lambda: now)
    monkeypatch.setattr("signloom.gateway.access.rates.time", clock)
    rates, waits = Rates("2/minute", None), []
    for now in (0, 10, 20, 59, 61):  # noqa: B007 - the clock reads it
        waits.append(asyncio.run(rates.wait_seconds("one")))
    assert waits == [0, 0, 40, 1, 0]


def test_the_default_limit_spares_only_loopback(ask, monkeypatch):
    monkeypatch.setattr(guard, "_DEFAULT_RATE_LIMIT", "1/hour")
    assert [ask("GET", ROUTE).status_code for _ in range(2)] == [200, 200]
    assert [ask("GET", ROUTE, peer="192.0.2.1").status_code for _ in range(2)] == [200, 429]


def test_replicas_share_a_count_and_go_on_without_valkey(valkey):
    url, process = valkey

    async def refusals():
        first, second = Rates("2/hour", url), Rates("2/hour", url)
        shared = [await rates.wait_seconds("key/web") for rates in (first, second, first)]
        process.kill()
        process.wait()
        alone = [await second.wait_seconds("key/web") for _ in range(3)]
        return [seconds > 0 for seconds in shared + alone]

    assert asyncio.run(refusals()) == [False, False, True] * 2


@pytest.mark.parametrize(("proxies", "last"), [("127.0.0.0/8, 192.0.2.9", 200), ("", 429)])
def test_forwarded_addresses_count_only_from_a_trusted_proxy(serve, proxies, last):
    with serve(rate_limit="1/hour", trusted_proxies=proxies) as gateway:
        gateway.wait()
        chains = ["198.51.100.1", "made-up, 198.51.100.1, 192.0.2.9", "198.51.100.2"]
        answers = [gateway.client.get(ROUTE, headers={"X-Forwarded-For": chain}) for chain in chains]
    assert [answer.status_code for answer in answers] == [200, 429, last]
