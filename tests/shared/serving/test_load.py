"""Queues, deadlines and cancellation, on a real server whose work takes as long as a test wishes."""

import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from types import SimpleNamespace

import httpx
import pytest
import uvicorn

from signloom.shared.contracts.inventory import Nothing
from signloom.shared.contracts.operation import Message, Operation, Service, StreamOperation
from signloom.shared.core.current_request import checkpoint
from signloom.shared.serving.logs import JsonFormatter
from signloom.shared.serving.protocol import BoundedProtocol
from signloom.shared.serving.service import service_app


class Large(Message):
    text: str


@pytest.fixture
def toy():
    toy = SimpleNamespace(working=[], release=threading.Event())

    def slow(request):
        toy.working.append(1)
        try:
            while not toy.release.wait(0.01):
                checkpoint()
        finally:
            toy.working.pop()
        return request

    def film(request, body):
        next(body)
        yield b"first"
        slow(request)
        yield b"last"

    def flood(*_):
        toy.working.append(1)
        try:
            yield from repeat(bytes(2**20))
        finally:
            toy.working.pop()

    def broken(_):
        raise ValueError("users' " + "text")

    service = Service(
        "toy",
        Operation("toy", "/slow", Nothing, Nothing).bind(slow),
        Operation("toy", "/quick", Nothing, Nothing).bind(lambda request: request),
        Operation("toy", "/large", Nothing, Large).bind(lambda _: Large(text="x" * 60 * 2**20)),
        StreamOperation("toy", "/echo", Nothing, lambda _: "video/mp4", lambda: 9).bind(
            lambda _, body: [b"".join(body)]
        ),
        Operation("toy", "/broken", Nothing, Nothing).bind(broken),
        StreamOperation("toy", "/film", Nothing, lambda _: "video/mp4", lambda: 2**23).bind(film),
        StreamOperation("toy", "/flood", Nothing, lambda _: "video/mp4", lambda: 1).bind(flood),
    )
    server = uvicorn.Server(uvicorn.Config(service_app(service), http=BoundedProtocol, log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as toy.pool:
        toy.address = listener.getsockname()
        toy.pool.submit(server.run, [listener])
        url = f"http://127.0.0.1:{toy.address[1]}"
        with httpx.Client(base_url=url, timeout=120, trust_env=False) as toy.client:
            toy.post = lambda path, **options: toy.client.post(path, json={}, **options)
            yield toy
        toy.release.set()
        server.should_exit = True


def test_a_full_queue_sheds_load_and_holds_up_no_other_route(configure, toy, eventually):
    configure(threads=1, queue=1)
    answers = [toy.pool.submit(toy.post, "/slow") for _ in range(3)]
    eventually(lambda: any(answer.done() for answer in answers))
    [shed] = [answer.result() for answer in answers if answer.done()]
    assert (shed.status_code, shed.json()["code"], shed.headers["retry-after"]) == (503, "overloaded", "1")
    assert toy.post("/quick").status_code == toy.client.get("/readyz").status_code == 200
    toy.release.set()
    assert sorted(answer.result().status_code for answer in answers) == [200, 200, 503]


def test_a_deadline_ends_the_request_and_its_work(configure, toy, eventually):
    configure(deadline_seconds=1)
    assert toy.post("/slow").status_code == 504
    eventually(lambda: not toy.working)


@pytest.mark.parametrize("path", ["/slow", "/film"])
def test_work_ends_and_frees_its_place_when_the_client_leaves(configure, toy, eventually, path):
    configure(threads=1, queue=0, stream_threads=1, stream_queue=0)
    with socket.create_connection(toy.address) as connection:
        head = f"POST {path} HTTP/1.1\r\nContent-Type: application/json\r\nContent-Length: 2"
        connection.sendall(f"{head}\r\n\r\n{{}}".encode())
        eventually(lambda: toy.working)
        assert toy.post(path).status_code == 503
    eventually(lambda: not toy.working)
    toy.release.set()
    eventually(lambda: toy.post(path).status_code == 200)


def test_a_stalled_body_is_refused(configure, toy):
    configure(body_timeout_seconds=1)
    with socket.create_connection(toy.address, 120) as connection:
        connection.sendall(b"POST /echo HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf")
        assert connection.recv(12)[9:] == b"408"


def test_an_answer_begins_while_its_body_arrives_and_ends_if_the_client_leaves(toy, eventually):
    with socket.create_connection(toy.address, 120) as connection:
        connection.sendall(b"POST /film HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf")
        assert connection.recv(12)[9:] == b"200"
        eventually(lambda: toy.working)
    eventually(lambda: not toy.working)


def test_a_large_answer_is_chunked_and_counts_until_it_is_read(configure, toy, eventually):
    configure(work_memory_mb=100)
    with toy.client.stream("POST", "/large", json={}) as stalled:
        assert stalled.headers["transfer-encoding"] == "chunked"
        assert (toy.post("/large").status_code, toy.post("/quick").status_code) == (503, 200)
        assert len(stalled.read()) > 60 * 2**20
    eventually(lambda: toy.post("/large").status_code == 200)


def test_json_of_too_many_values_is_refused_before_it_is_parsed(toy):
    answer = toy.client.post("/quick", json={"glosses": [1] * 1_000_000})
    assert (answer.status_code, "values" in answer.json()["message"]) == (413, True)


def test_the_reference_page_needs_no_other_host(toy):
    files = re.findall(r'(?:src|href)="(.*?)"', toy.client.get("/docs").text)
    assert [(file[0], toy.client.get(file).status_code) for file in files] == [("/", 200)] * 3


def test_a_client_that_stalls_in_its_head_or_stops_reading_is_dropped(configure, toy, eventually):
    configure(body_timeout_seconds=1, deadline_seconds=2)
    with socket.create_connection(toy.address, 120) as mute, socket.create_connection(toy.address) as deaf:
        mute.sendall(b"GET /healthz HT")
        deaf.sendall(b"POST /flood HTTP/1.1\r\n\r\n")
        assert deaf.recv(12)[9:] == b"200"
        assert mute.recv(1) == b""
        eventually(lambda: not toy.working)


def test_a_crash_is_logged_without_its_message(toy, caplog):
    assert toy.post("/broken").json()["code"] == "internal-error"
    [line] = [JsonFormatter("toy").format(record) for record in caplog.records if record.exc_info]
    assert ("ValueError" in line, "users' text" in line) == (True, False)
