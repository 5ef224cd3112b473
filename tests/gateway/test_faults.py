"""Services that die, freeze or are something else, and a gateway that is told to stop."""

import json
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import repeat

import httpx
import pytest

from signloom.gateway import services
from signloom.shared.contracts.inventory import LIST_LEXICONS, Nothing
from signloom.shared.contracts.video import SCENES_TO_VIDEO, VideoOptions
from signloom.shared.core.current_request import CURRENT, CurrentRequest
from signloom.shared.core.errors import AbandonedError, SignloomError, TooLargeError

TEXT = {"text": "Merci maman.", "signed": "fsl"}
SMALL = TEXT | {"style": "skeleton", "size": 64}


@pytest.fixture
def impostor():
    """A server that gives every POST the raw answer in `reply`, and keeps the bodies."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.bodies.append(self.rfile.read(int(self.headers["content-length"])))
            self.wfile.write(server.reply)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.bodies, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def silent():
    """Accepts connections and never answers, as a frozen process does."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"


def test_a_killed_service_is_named_spares_other_routes_and_is_used_again(separate_services):
    client, service = separate_services.client, separate_services.services["pose2video"]
    video = client.post("/v1/text-to-video", json=SMALL).content
    service.kill()
    try:
        answer = client.post("/v1/text-to-video", json=SMALL)
        states = client.get("/v1/status").json()["services"]
        assert client.post("/v1/text-to-pose", json=TEXT).status_code == 200
        assert client.get("/readyz").status_code == 200
    finally:
        service.start()
        service.wait()
    assert (answer.status_code, "pose2video" in answer.json()["message"]) == (503, True)
    assert [name for name in states if states[name] != "ready"] == ["pose2video"]
    assert client.post("/v1/text-to-video", json=SMALL).content == video


def test_a_service_killed_in_mid_stream_is_logged_as_502(serve, eventually):
    with serve("pose2video") as service, serve(pose2video_url=service.url) as gateway:
        service.wait()
        gateway.wait()
        long = {"text": "Merci maman. " * 3000, "signed": "fsl"}
        with gateway.client.stream("POST", "/v1/text-to-video", json=long) as answer:
            chunks = answer.iter_bytes()
            next(chunks)
            service.kill()
            with pytest.raises(httpx.RemoteProtocolError):
                list(chunks)
        eventually(lambda: '"status": 502' in gateway.log.read_text())
        assert "request failed" not in gateway.log.read_text()


def test_an_answer_made_without_a_service_is_not_reused(ask, configure, free_port):
    configure(text2text_url=f"http://127.0.0.1:{free_port()}")
    asked = [ask("GET", "/metrics"), ask("GET", "/v1/languages"), ask("GET", "/v1/languages")]
    hits = [line for line in asked[0].text.splitlines() if line.startswith("signloom_cache_hits_total")]
    assert (asked[2].status_code, hits[0] in ask("GET", "/metrics").text.splitlines()) == (200, True)


@pytest.mark.parametrize(
    "reply",
    [
        b"",
        b"HTTP/1.0 200 OK\r\n\r\n<html>",
        b"HTTP/1.0 502 Bad Gateway\r\n\r\n<html>",
        b"HTTP/1.0 200 OK\r\nSignloom-Revision: 1\r\n\r\n\xc1",
        b"HTTP/1.0 200 OK\r\nSignloom-Revision: 1\r\nContent-Length: 9\r\n\r\ncut",
    ],
)
def test_a_broken_answer_is_502(configure, impostor, reply):
    impostor.reply = reply
    configure(gloss2pose_url=impostor.url)
    with pytest.raises(SignloomError, match="gloss2pose") as caught:
        services.call(LIST_LEXICONS, Nothing())
    assert caught.value.status == 502


def test_a_frozen_service_is_504_long_before_the_deadline(configure, silent):
    configure(gloss2pose_url=silent, service_timeout_seconds=1, deadline_seconds=86_400)
    with pytest.raises(SignloomError, match="gloss2pose") as caught:
        services.call(LIST_LEXICONS, Nothing())
    assert caught.value.status == 504


@pytest.mark.parametrize("more_scenes", [(), repeat(bytes(2**16))])
def test_neither_uploading_nor_waiting_outlasts_the_client(configure, silent, more_scenes):
    configure(pose2video_url=silent, service_timeout_seconds=86_400)
    token = CURRENT.set(request := CurrentRequest())

    def upload():
        yield b"scene"
        request.ended.set_result(None)
        yield from more_scenes

    with pytest.raises(AbandonedError):
        next(services.stream(SCENES_TO_VIDEO, VideoOptions(), upload()))
    CURRENT.reset(token)


def test_an_answer_is_read_while_the_body_is_sent_and_fails_with_it(configure):
    answered = threading.Event()

    def upload():
        yield b"scene"
        assert answered.wait(120)
        raise TooLargeError("output-too-long", "Too long.")

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        configure(pose2video_url=f"http://127.0.0.1:{listener.getsockname()[1]}")
        chunks = services.stream(SCENES_TO_VIDEO, VideoOptions(), upload())
        first = pool.submit(next, chunks)
        with listener.accept()[0] as service:
            service.recv(1)
            service.sendall(b"HTTP/1.1 200 OK\r\nSignloom-Revision: 1\r\nContent-Length: 9\r\n\r\nv")
            assert first.result(120) == b"v"
            answered.set()
            with pytest.raises(TooLargeError):
                next(chunks)


def test_a_stream_that_is_dropped_is_cut_off_with_its_body_unsent(configure, eventually):
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        configure(pose2video_url=f"http://127.0.0.1:{listener.getsockname()[1]}")
        chunks = services.stream(SCENES_TO_VIDEO, VideoOptions(), [bytes(2**25)])
        first = pool.submit(next, chunks)
        with listener.accept()[0] as service:
            service.recv(2**16, socket.MSG_WAITALL)
            service.sendall(b"HTTP/1.1 200 OK\r\nSignloom-Revision: 1\r\nContent-Length: 9999999\r\n\r\nv")
            first.result(120)
            chunks.close()
            with pytest.raises(ConnectionError):
                eventually(lambda: not service.send(b"v"))


def test_a_damaged_pack_is_reported_on_the_answers_that_go_on(gateway):
    (pack := gateway.home / "lexicons" / "bröken.pack").parent.mkdir(exist_ok=True)
    pack.write_bytes(b"damaged")
    try:
        answers = [gateway.client.post("/v1/text-to-pose", json=TEXT) for _ in range(2)]
    finally:
        pack.unlink()
    for answer in answers:
        assert (answer.status_code, "'br%C3%B6ken'" in answer.headers["signloom-warning"]) == (200, True)


def accepts(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", server.port)) == 0


def test_a_server_that_is_told_to_stop_is_unready_but_still_answers(serve, eventually):
    with serve("gloss2pose", drain_delay_seconds=600) as service:
        service.wait()
        service.process.send_signal(signal.SIGTERM)
        eventually(lambda: service.client.get("/readyz").status_code == 503)
        assert service.client.post("/v1/signs", json={"signed": "fsl"}).status_code == 200


def test_shutdown_finishes_requests_and_sends_their_trace(serve, impostor, free_port, eventually):
    impostor.reply = b"HTTP/1.0 200 OK\r\n\r\n"
    traced, metrics_port = {"otlp_endpoint": impostor.url}, free_port()
    stopped = threading.Event()

    def slow_body():
        yield b'{"signed": "fsl", '
        stopped.wait(600)
        yield b'"glosses": ["CONFIDENTIEL"]}'

    with (
        serve("gloss2pose", **traced) as service,
        serve(
            gloss2pose_url=service.url,
            drain_seconds=600,
            body_timeout_seconds=600,
            metrics_port=metrics_port,
            **traced,
        ) as gateway,
        ThreadPoolExecutor() as pool,
    ):
        service.wait()
        gateway.wait()
        headers = {"Content-Type": "application/json", "X-Request-ID": "mine"}
        answer = pool.submit(gateway.client.post, "/v1/gloss-to-pose", content=slow_body(), headers=headers)
        metrics = f"http://127.0.0.1:{metrics_port}"
        eventually(lambda: "in_flight 1.0" in httpx.get(metrics, trust_env=False, timeout=120).text)
        gateway.process.send_signal(signal.SIGTERM)
        eventually(lambda: not accepts(gateway))  # only this request keeps it alive
        stopped.set()
        assert answer.result().status_code == 200
        for server in (gateway, service):
            server.process.terminate()
            server.process.wait(120)
    spans = [
        span
        for body in impostor.bodies
        for source in json.loads(body)["resourceSpans"]
        for span in source["scopeSpans"][0]["spans"]
    ]
    outer, inner = sorted(spans, key=lambda span: int(span["startTimeUnixNano"]))
    assert (inner["traceId"], inner["parentSpanId"]) == (outer["traceId"], outer["spanId"])
    assert b"CONFIDENTIEL" not in b"".join(impostor.bodies)
    for server, route in ((gateway, "/v1/gloss-to-pose"), (service, "/v1/piece-to-pose")):
        [line] = [line for line in map(json.loads, server.log.open()) if line.get("request_id") == "mine"]
        assert (line["route"], line["status"]) == (route, 200)
