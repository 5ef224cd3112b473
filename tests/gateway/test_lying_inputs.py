"""Inputs that are too large, or claim to be, against a gateway that cannot take much more memory."""

import resource
import socket
import struct
import time
from itertools import repeat

import psutil
import pytest

HEADROOM = 768 * 2**20  # of address space, which threads and their heaps use too


@pytest.fixture(scope="module")
def capped(serve):
    with serve(max_upload_bytes=2**24) as gateway:
        gateway.wait()
        gateway.pose = gateway.client.post("/v1/gloss-to-pose", json={"signed": "fsl", "glosses": ["GARE"]})
        for path in ("/v1/pose-to-video?size=64", "/v1/sign-to-text?signed=fsl"):
            gateway.client.post(path, content=gateway.pose.content).raise_for_status()
        gateway.watched = psutil.Process(gateway.process.pid)
        gateway.watched.rlimit(resource.RLIMIT_AS, (gateway.watched.memory_info().vms + HEADROOM,) * 2)
        yield gateway


@pytest.fixture(autouse=True)
def stays_small_and_quick(capped):
    def used():
        return capped.watched.memory_info().rss, sum(capped.watched.cpu_times()[:2])

    memory, seconds = used()
    yield
    assert (used()[0] - memory < 80 * 2**20, used()[1] - seconds < 3) == (True, True)
    assert capped.client.get("/healthz").status_code == 200


def converse(gateway, head, pieces=()):
    """Sends until the server hangs up, then reads its answer."""
    with socket.create_connection(("127.0.0.1", gateway.port), 30) as connection:
        try:
            connection.sendall(head)
            for piece in pieces:
                connection.sendall(piece)
                time.sleep(0.001)
        except ConnectionError:
            pass
        return connection.recv(4096)


@pytest.mark.parametrize("path", ["/v1/pose-to-video", "/v1/sign-to-text?signed=fsl"])
@pytest.mark.parametrize(
    ("fps", "frames", "people"),
    [(25, 10**9, 1), (25, 2**32 - 1, 65535), (1e-9, None, 1), (float("nan"), None, 1)],
)
def test_a_pose_whose_header_lies_is_refused(capped, path, fps, frames, people):
    pose = capped.pose.content
    at = pose.index(struct.pack("<f", 25))
    _, true_frames, true_people = struct.unpack_from("<fIH", pose, at)
    assert (len(pose) - at - 10, true_people) == (true_frames * 178 * 16, 1)
    lying = pose[:at] + struct.pack("<fIH", fps, frames or true_frames, people) + pose[at + 10 :]
    assert capped.client.post(path, content=lying).json()["code"] == "invalid-pose"


@pytest.mark.parametrize(
    "path", ["/v1/text-to-pose", "/v1/pose-to-video", "/v1/subtitles-to-pose?signed=fsl"]
)
def test_an_endless_chunked_body_is_refused_and_hung_up_on(capped, path):
    head = f"POST {path} HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n".encode()
    assert converse(capped, head, repeat(b"10000\r\n" + bytes(2**16) + b"\r\n")).startswith(b"HTTP/1.1 413")


def test_a_huge_declared_length_is_refused_before_any_of_the_body(capped):
    head = b"POST /v1/pose-to-video HTTP/1.1\r\nContent-Length: 1000000000000\r\n\r\n"
    assert converse(capped, head).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize("head", [b"GET /spoken_text_to_signed_pose?text=", b"GET / HTTP/1.1\r\nCookie: "])
def test_an_endless_url_or_header_is_refused(capped, head):
    answer = converse(capped, head, repeat(b"a" * 2**14))
    assert (answer[:12], b"Send long text with POST" in answer) == (b"HTTP/1.1 414", True)


def test_the_longest_text_fits_in_a_get(capped):
    def status(spaces):
        text = "merci" + "%E2%80%83" * spaces
        return converse(
            capped, f"GET /spoken_text_to_signed_pose?signed=fsl&text={text} HTTP/1.1\r\n\r\n".encode()
        )[9:12]

    assert (status(49_995), status(49_996)) == (b"200", b"413")


def test_deeply_nested_json_is_refused(capped):
    headers = {"Content-Type": "application/json"}
    answer = capped.client.post("/v1/text-to-pose", content=b"[" * 10**5, headers=headers)
    assert answer.json()["code"] == "invalid-request"
