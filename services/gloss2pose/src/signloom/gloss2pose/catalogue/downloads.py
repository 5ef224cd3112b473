"""Downloads that resume, have a size limit, and use one connection at a time."""

import hashlib
import ipaddress
import shutil
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

import httpx

from signloom.shared.core.errors import InvalidInputError, SignloomError, UnavailableError
from signloom.shared.core.progress import progress

MAX_INDEX_BYTES = 64 * 2**20
MAX_VIDEO_BYTES = 128 * 2**20
PAUSES = (2.0, 10.0, 30.0)  # seconds before each new try

_MAX_REDIRECTS = 5
_MAX_RETRY_AFTER = 300
_TIMEOUT = 60
_SHOWN_BYTES = 32 * 2**20  # larger files get a progress bar

T = TypeVar("T")


class _TemporaryError(Exception):
    def __init__(self, reason: str, retry_after: str = "") -> None:
        super().__init__(reason)
        self.pause = min(int(retry_after), _MAX_RETRY_AFTER) if retry_after.isdecimal() else 0


class Downloads:
    """Files by address, kept in `folder` under names of our own.

    `InvalidInputError` means that a file will never come, and `UnavailableError` that it may later.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # Offsets and limits count the bytes that are stored, so the transfer must not be compressed.
        headers = {"User-Agent": f"signloom/{version('signloom')}", "Accept-Encoding": "identity"}
        self._client = httpx.Client(headers=headers, timeout=_TIMEOUT)
        self._publishers: set[tuple[str, int | None]] = set()

    def close(self) -> None:
        self._client.close()

    def read(self, address: str, parse: Callable[[Path], T], limit: int = MAX_INDEX_BYTES) -> T:
        """Parse a file whose address is written in our code. One that cannot be parsed is not kept."""
        url = httpx.URL(address)
        self._publishers.add((url.host, url.port))
        try:
            path = self.file(address, limit)
        except InvalidInputError as error:
            raise UnavailableError(error.code, f"{url.copy_with(query=None)}: {error.message}") from None
        try:
            return parse(path)
        except (ValueError, InvalidInputError) as error:
            path.unlink()
            cause = " ".join(str(error).split())[:200]
            message = f"{url.copy_with(query=None)} is not in the format that Signloom knows: {cause}"
            raise UnavailableError("unknown-format", message) from None

    def file(self, address: str, limit: int = MAX_VIDEO_BYTES) -> Path:
        path = self.folder / hashlib.sha256(address.encode(errors="replace")).hexdigest()[:32]
        pauses = iter(PAUSES)
        while not path.exists():
            before = _size(path.with_suffix(".part"))
            try:
                self._download(address, path, limit)
            except (httpx.InvalidURL, UnicodeError):
                raise _unusable("Its address is malformed.") from None
            except (httpx.RequestError, _TemporaryError) as error:
                if _size(path.with_suffix(".part")) > before + _SHOWN_BYTES:
                    pauses = iter(PAUSES)  # a long download may be cut many times, as long as it advances
                if (pause := next(pauses, None)) is None:
                    raise _unavailable(httpx.URL(address), f"failed ({error or 'timed out'})") from None
                time.sleep(max(pause, error.pause if isinstance(error, _TemporaryError) else 0))
        return path

    def _download(self, address: str, path: Path, limit: int) -> None:
        part, stamp = path.with_suffix(".part"), path.with_suffix(".stamp")
        # Without a validator, two halves could come from different versions of the file.
        validator = stamp.read_bytes() if stamp.exists() else b""
        held = _size(part) if validator else 0
        resume = {b"Range": b"bytes=%d-" % held, b"If-Range": validator} if held else {}
        with self._get(httpx.URL(address), resume) as response:
            continues = response.headers.get("Content-Range", "").startswith(f"bytes {held}-")
            if response.status_code == 416 or (response.status_code == 206 and not continues):
                stamp.unlink(missing_ok=True)
                raise _TemporaryError("it cannot resume")
            _check_status(response)
            if response.status_code != 206:
                held = 0
                part.write_bytes(b"")
                stamp.write_bytes(_validator(response))
            try:
                _append(response, part, held, limit)
            except InvalidInputError:
                part.unlink()
                raise
        part.replace(path)
        stamp.unlink(missing_ok=True)

    @contextmanager
    def _get(self, url: httpx.URL, headers: dict[bytes, bytes]) -> Iterator[httpx.Response]:
        for _ in range(_MAX_REDIRECTS + 1):
            self._check_address(url)
            with self._client.stream("GET", url, headers=headers) as response:
                if not response.next_request:
                    yield response
                    return
                url = response.next_request.url
        raise _unusable("It redirects too often.")

    def _check_address(self, url: httpx.URL) -> None:
        if url.scheme not in ("http", "https") or not url.host:
            raise _unusable("Its address is not on the web.")
        if (url.host, url.port) not in self._publishers and _is_private(url.raw_host):
            raise _unusable("Its address is on a private network.")


def _is_private(host: bytes) -> bool:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except socket.gaierror:  # the request fails too, unless a proxy resolves names for us
        return False
    return not all(ipaddress.ip_address(address[0]).is_global for *_, address in found)


def _check_status(response: httpx.Response) -> None:
    status = response.status_code
    if status in (408, 429) or status >= 500:
        raise _TemporaryError(f"HTTP {status}", response.headers.get("Retry-After", ""))
    if status in (401, 403):
        raise _unavailable(response.url, f"refused the download (HTTP {status})")
    if status not in (200, 206):
        raise _unusable(f"The publisher does not have it (HTTP {status}).")
    if response.headers.get("Content-Encoding", "identity") != "identity":
        raise _unusable("The publisher sent it compressed, which was not asked for.")


def _validator(response: httpx.Response) -> bytes:
    tag = response.headers.get("ETag", "")
    strong = tag if tag.startswith('"') else response.headers.get("Last-Modified", "")
    return str(strong).encode(response.headers.encoding)


def _append(response: httpx.Response, part: Path, held: int, limit: int) -> None:
    too_large = _unusable(f"It is larger than {limit / 2**20:,.0f} MiB.")
    due = int(response.headers.get("Content-Length", 0))
    if held + due > limit:
        raise too_large
    if due > shutil.disk_usage(part).free:
        message = f"The download needs {due / 2**30:.1f} GiB in {part.parent}. Make room and run it again."
        raise SignloomError("disk-full", message)
    hidden = due <= _SHOWN_BYTES
    with (
        part.open("ab") as file,
        progress(None, "Downloading", total=due, unit="B", unit_scale=True, disable=hidden) as bar,
    ):
        for chunk in response.iter_raw():
            if (held := held + len(chunk)) > limit:
                raise too_large
            bar.update(file.write(chunk))


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _unusable(reason: str) -> InvalidInputError:
    return InvalidInputError("unusable-download", reason)


def _unavailable(url: httpx.URL, what: str) -> UnavailableError:
    message = f"{url.host} {what}. Run the command again later: it resumes."
    return UnavailableError("publisher-unavailable", message)
