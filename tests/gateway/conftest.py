"""Real servers on loopback: the gateway as one process, and in front of separate services."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest

from signloom.gateway import pipelines
from signloom.gateway.cli import _run
from signloom.gateway.messages import TextToPose
from signloom.gateway.services import NAMES

SIGNLOOM = Path(sys.executable).with_name("signloom")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    def __init__(self, service, folder, settings):
        self.port = _free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"{service}-{self.port}.log"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("SIGNLOOM_")}
        # On a busy machine, a service may need long to answer even a probe.
        chosen = {"home": folder, "service_timeout_seconds": 60, "qe_timeout_seconds": 60, **settings}
        self.home = Path(chosen["home"])
        self._variables = inherited | {f"SIGNLOOM_{name.upper()}": str(chosen[name]) for name in chosen}
        self._variables["HF_HUB_OFFLINE"] = "1"  # no test may download a model
        self._command = [SIGNLOOM, "serve", service, "--port", str(self.port)]
        self.client = httpx.Client(base_url=self.url, timeout=120, trust_env=False)
        self.start()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(self._command, env=self._variables, stdout=log, stderr=log)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def wait(self):
        deadline = time.monotonic() + 120
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                return self.client.get("/healthz").raise_for_status()
            except httpx.TransportError:
                time.sleep(0.1)
        pytest.fail(f"The server did not start:\n{self.log.read_text()}")


@pytest.fixture(scope="session")
def free_port():
    return _free_port


@pytest.fixture(scope="session")
def serve(tmp_path_factory, shared_cache):
    """`with serve("gateway", max_text_characters=5) as server`; call `server.wait()` before use."""
    folder = tmp_path_factory.mktemp("served")
    (folder / "cache").symlink_to(shared_cache)

    @contextmanager
    def start(service="gateway", **settings):
        server = Server(service, folder, settings)
        try:
            yield server
        finally:
            server.client.close()
            server.kill()

    return start


@pytest.fixture(scope="session")
def one_process(serve):
    with serve() as gateway:
        gateway.wait()
        yield gateway


@pytest.fixture(scope="session")
def separate_services(serve):
    with ExitStack() as stack:
        services = {name: stack.enter_context(serve(name)) for name in NAMES}
        gateway = stack.enter_context(
            serve(**{f"{name}_url": server.url for name, server in services.items()})
        )
        for server in (*services.values(), gateway):
            server.wait()
        gateway.services = services
        yield gateway


@pytest.fixture(params=["one_process", "separate_services"])
def gateway(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def client(gateway):
    return gateway.client


@pytest.fixture
def ask(home):
    """`ask("GET", path, peer=..., server=...)`: the gateway in this process, with made-up addresses."""
    from signloom.gateway.access import guard
    from signloom.gateway.app import app

    def request(method, path, peer="127.0.0.1", server="127.0.0.1", **options):
        transport = httpx.ASGITransport(app, client=(peer, 1))  # opens no socket
        client = httpx.AsyncClient(transport=transport, base_url=f"http://{server}")
        return runner.run(client.request(method, path, **options))

    guard._rates.cache_clear()
    with asyncio.Runner() as runner:
        yield request


STUDY_SENTENCES = [
    "Bonjour maman.",
    "Merci papa.",
    "=Le chat mange.",
    "Le chien dort.",
    "Un café.",
    "La gare.",
]
STUDY_PLAN = """
signed = "fsl"
sources = "sentences.txt"
raters = 2
instructions = "human/1.pose"
figure = { size = 96 }

[systems.ours]
[systems.slow-sticks]
options = { speed = 0.8, style = "skeleton" }
[systems.human]
output = "human"
"""


@pytest.fixture
def study_command(capsys):
    """Runs `signloom study ...` and returns what it printed; with `fails`, its error."""

    def run(*arguments, fails=False):
        status = _run(["study", *map(str, arguments)])
        printed = capsys.readouterr()
        assert bool(status) == fails, printed.err
        return printed.err if fails else printed.out

    return run


@pytest.fixture
def plan(tmp_path):
    """Three systems, of which `human` stands in for a person's translations."""
    (tmp_path / "sentences.txt").write_text("\n".join(STUDY_SENTENCES))
    (tmp_path / "human").mkdir()
    for number, word in enumerate(["bonjour", "merci", "chat", "chien", "café", "gare"], 1):
        pose = pipelines.text_to_pose(TextToPose(text=word, signed="fsl")).pose
        (tmp_path / "human" / f"{number}.pose").write_bytes(pose)
    (tmp_path / "pilot.toml").write_text(STUDY_PLAN)
    return tmp_path / "pilot.toml"


@pytest.fixture
def links(plan, study_command):
    """Each rater's path in the study `pilot`."""
    return dict(line.split("\t") for line in study_command("create", plan, "--url", "").splitlines())
