import random
from contextlib import closing, suppress

import pytest

from signloom.gloss2pose.catalogue import downloads as module
from signloom.gloss2pose.catalogue.downloads import Downloads
from signloom.shared.core.errors import InvalidInputError, UnavailableError

BODY = random.Random(0).randbytes(80_000)


@pytest.fixture
def downloads(site, tmp_path):
    site.files = {"/index": b"", "/file": BODY}
    (tmp_path / "downloads").mkdir()
    with closing(Downloads(tmp_path / "downloads")) as downloads:
        downloads.read(f"{site.url}/index", lambda path: path.unlink())
        site.requests.clear()
        yield downloads


def test_a_cut_download_goes_on_where_it_stopped_in_this_run_or_the_next(site, downloads):
    site.cuts = 4
    with pytest.raises(UnavailableError, match="it resumes"):
        downloads.file(f"{site.url}/file")
    for _ in range(2):
        assert downloads.file(f"{site.url}/file").read_bytes() == BODY
    starts = [header for _, header in site.requests]
    assert starts == [None, "bytes=40000-", "bytes=60000-", "bytes=70000-", "bytes=75000-"]


@pytest.mark.parametrize("ranges", [True, False])
def test_halves_of_two_versions_are_never_joined(site, downloads, ranges):
    site.cuts, site.ranges = 3, ranges
    with pytest.raises(UnavailableError):
        downloads.file(f"{site.url}/file")
    site.files["/file"] = BODY[::-1]
    assert downloads.file(f"{site.url}/file").read_bytes() == BODY[::-1]


def test_a_refusal_is_not_retried(site, downloads):
    site.files["/file"] = 403
    with pytest.raises(UnavailableError, match=r"refused the download \(HTTP 403\)"):
        downloads.file(f"{site.url}/file")
    assert len(site.requests) == 1


def test_a_busy_publisher_gets_the_pause_that_it_asks_for(site, downloads, monkeypatch):
    pauses = []
    monkeypatch.setattr(module.time, "sleep", pauses.append)
    site.files["/file"] = lambda request: BODY if pauses else request.answer(429, {"Retry-After": 7})
    assert downloads.file(f"{site.url}/file").read_bytes() == BODY
    assert pauses == [7]


def endless(request):
    with suppress(OSError):
        request.answer(200, {})
        while True:
            request.wfile.write(BODY)


@pytest.mark.parametrize("body", [BODY * 20, endless], ids=["declared", "endless"])
def test_a_file_over_the_limit_is_refused_and_removed(site, downloads, body):
    site.files["/file"] = body
    with pytest.raises(InvalidInputError, match="larger than 1 MiB"):
        downloads.file(f"{site.url}/file", 2**20)
    assert sum(path.stat().st_size for path in downloads.folder.iterdir()) < 100


@pytest.mark.parametrize("redirected", [False, True])
def test_an_index_cannot_lead_to_this_machine(site, neighbour, downloads, tmp_path, redirected):
    (own := tmp_path / "own.mp4").write_bytes(BODY)
    neighbour.files["/file"] = BODY
    for address in (own.as_uri(), f"ftp://127.0.0.1:{neighbour.server_port}/file", f"{neighbour.url}/file"):
        site.files["/moved"] = lambda request, to=address: request.answer(302, {"Location": to})
        with pytest.raises(InvalidInputError, match="Its address"):
            downloads.file(f"{site.url}/moved" if redirected else address)
    with pytest.raises(InvalidInputError, match="not on the web"):
        downloads.file(str(own))
    assert not neighbour.requests


def test_redirects_are_followed_but_not_for_ever(site, downloads):
    site.files["/moved"] = lambda request: request.answer(301, {"Location": "/file"})
    site.files["/loop"] = lambda request: request.answer(301, {"Location": "/loop"})
    assert downloads.file(f"{site.url}/moved").read_bytes() == BODY
    with pytest.raises(InvalidInputError, match="redirects too often"):
        downloads.file(f"{site.url}/loop")
