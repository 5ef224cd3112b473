"""A real request to each container.

SMOKE_DOCKER=1 builds and starts them on a Docker engine. SMOKE_GATEWAY names ones that are running.
"""

import os
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from uuid import uuid4

import httpx
import pytest

ROOT = Path(__file__).parents[2]
SERVICES = sorted(path.parent.name for path in ROOT.glob("services/*/Dockerfile"))
FOLDERS = {"gateway": "gateway", "full": "docker/full"} | {name: f"services/{name}" for name in SERVICES}
FRENCH = {"text": "Bonjour, merci.", "spoken": "fr", "signed": "fsl"}


def docker_engine():
    if not os.environ.get("SMOKE_DOCKER"):
        pytest.skip("it builds eight images: set SMOKE_DOCKER=1")
    docker = pytest.importorskip("docker")
    try:
        engine = docker.from_env(timeout=1800)
        engine.ping()
    except docker.errors.DockerException:
        pytest.skip("no Docker engine answers")
    return engine


def start_containers(engine, cleanup):
    prefix = f"signloom-smoke-{uuid4().hex[:8]}"
    arguments = {name: os.environ[name] for name in ("BASE", "PIP_ARGUMENTS") if name in os.environ}
    for name, folder in FOLDERS.items():
        tag = f"{prefix}-{name}"
        engine.images.build(
            path=str(ROOT), dockerfile=f"{folder}/Dockerfile", tag=tag, buildargs=arguments, rm=True
        )
        cleanup.callback(engine.images.remove, tag)
    cleanup.callback(engine.networks.create(prefix).remove)
    cleanup.callback(engine.volumes.create(prefix).remove)

    def run(name, data, environment, **options):
        return engine.containers.run(
            f"{prefix}-{name}",
            network=prefix,
            read_only=True,
            tmpfs={"/tmp": "mode=1777"},
            cap_drop=["ALL"],
            volumes=[f"{prefix}:/data:{data}"],
            environment={"SIGNLOOM_TEXT2TEXT_MODELS": '{"en-fr": "google-t5/t5-small"}', **environment},
            **options,
        )

    def serve(component, environment, **options):
        container = run(component, "ro", environment, name=f"{prefix}-{component}", detach=True, **options)
        cleanup.callback(container.remove, force=True)
        return container

    run("gloss2pose", "rw", {}, entrypoint=["fill-data"], remove=True)
    run("full", "rw", {"SIGNLOOM_HOME": "/data"}, command=["models", "download", "en-fr"], remove=True)
    for name in SERVICES:
        serve(name, {})
    addresses = {f"SIGNLOOM_{name.upper()}_URL": f"http://{prefix}-{name}:8080" for name in SERVICES}
    gateway = serve(
        "gateway", addresses | {"SIGNLOOM_PUBLIC": "true"}, ports={"8080/tcp": ("127.0.0.1", None)}
    )
    gateway.reload()
    return f"http://127.0.0.1:{gateway.ports['8080/tcp'][0]['HostPort']}"


@pytest.fixture(scope="module")
def client():
    with ExitStack() as cleanup:
        url = os.environ.get("SMOKE_GATEWAY") or start_containers(docker_engine(), cleanup)
        client = cleanup.enter_context(httpx.Client(base_url=url, timeout=300, trust_env=False))
        for _ in range(60):
            with suppress(httpx.TransportError):
                if set(client.get("/v1/status").json()["services"].values()) == {"ready"}:
                    break
            time.sleep(1)
        yield client


def post(client, route, **request):
    response = client.post(f"/v1/{route}", **request)
    assert response.status_code == 200, response.text
    return response


def test_the_page(client):
    assert "<html" in client.get("/").text


def test_german_is_signed_from_the_data_volume_and_scored(client):
    request = {"text": "Das Kind wohnt nicht in Xanten, seit 3 Jahren.", "spoken": "de", "signed": "sgg"}
    answer = post(client, "text-to-pose", json=request, headers={"Accept": "application/json"}).json()
    assert {sign["via"] for sign in answer["timeline"]} == {"notation", "fingerspelling", "number"}
    assert 0 < answer["quality"]["score"] <= 100


def test_notation(client):
    notation = {"hamnosys": "hamflathand hamextfingeru hampalmd hamchest hammoveo"}
    assert post(client, "notation-to-pose", json=notation).headers["content-type"] == "application/pose"


def test_a_video_is_rendered_and_tracked(client):
    video = post(client, "text-to-video", json=FRENCH | {"captions": True}).content
    assert video[4:8] == b"ftyp"
    assert post(client, "video-to-pose", content=video).headers["content-type"] == "application/pose"


def test_a_pose_is_recognised(client):
    pose = post(client, "text-to-pose", json=FRENCH).content
    signs = post(client, "sign-to-text?signed=fsl&spoken=fr", content=pose).json()["signs"]
    assert "MERCI" in [sign["gloss"] for sign in signs]


def test_a_lexicon_on_the_data_volume_is_recognised(client):
    pose = post(client, "text-to-pose", json={"text": "Kind", "signed": "sgg"}).content
    assert post(client, "sign-to-text?signed=sgg", content=pose).json()["signs"]


def test_text_is_translated_by_the_downloaded_model(client):
    answer = post(client, "text-to-text", json={"text": "The house is red.", "source": "en", "target": "fr"})
    assert "maison" in answer.json()["text"]
