import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from signloom.gloss2pose.catalogue import downloads
from signloom.gloss2pose.catalogue.publishers import (
    dicta_sign,
    sign_wordnet,
    signdict,
    signpuddle,
    signsuisse,
)


class Site(ThreadingHTTPServer):
    """A publisher on loopback. `files` maps a path to bytes, a status, or a function of the request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.requests = []  # (path, Range header)
        self.cuts = 0  # how many answers over 1 kB break off half way
        self.ranges = True
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        site.requests.append((self.path, self.headers["Range"]))
        body = site.files.get(self.path, site.files.get(self.path.partition("?")[0], 404))
        body = body(self) if callable(body) else body
        if isinstance(body, int):
            self.answer(body, {})
        elif body is not None:
            self.send_file(body.encode() if isinstance(body, str) else body)

    def send_file(self, body):
        site, status, headers = self.server, 200, {"ETag": f'"{zlib.crc32(body)}"'}
        if site.ranges and self.headers["Range"] and self.headers["If-Range"] == headers["ETag"]:
            start = int(self.headers["Range"].removeprefix("bytes=").removesuffix("-"))
            headers["Content-Range"] = f"bytes {start}-{len(body) - 1}/{len(body)}"
            status, body = 206, body[start:]
        headers["Content-Length"] = len(body)
        if site.cuts and len(body) > 1000:
            site.cuts -= 1
            body = body[: len(body) // 2]
        self.answer(status, headers, body)

    def answer(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def site(monkeypatch, home):
    """Stands in for every publisher, so that no test can reach a real one."""
    (home / "cache").unlink()  # downloads must not outlive a test
    with Site() as site:
        for module in (dicta_sign, sign_wordnet, signdict, signpuddle, signsuisse):
            monkeypatch.setattr(module, "SITE", site.url)
        monkeypatch.setattr(signsuisse, "POSES", f"{site.url}/poses.tar")
        monkeypatch.setattr(sign_wordnet, "WORDS", f"{site.url}/words.zip")
        monkeypatch.setattr(downloads, "PAUSES", (0, 0))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield site


@pytest.fixture
def neighbour():
    """Another server on this machine, which no index may lead to."""
    with Site() as site:
        yield site
