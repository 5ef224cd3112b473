"""A request's outgoing side: the headers of every answer, and large answers in chunks."""

from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.types import Message, Send

from signloom.shared.core.current_request import ID_HEADER, WARNING_HEADER, CurrentRequest
from signloom.shared.core.memory import MIB, hold

# Cloud Run refuses a longer answer unless it is chunked.
LONGEST_UNCHUNKED_BYTES = 31 * MIB

_FILE_SUFFIXES = {
    "application/pose": "pose",
    "video/mp4": "mp4",
    "video/webm": "webm",
    "image/gif": "gif",
    "model/gltf-binary": "glb",
}


class BodyWriter:
    def __init__(self, send: Send, request: CurrentRequest) -> None:
        self.status: int | None = None  # once the answer has begun
        self._send = send
        self._request = request

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            await self._begin(message)
            return
        # Each chunk waits for the client, so the request lasts, and counts, until its answer has left.
        body, start = message.get("body", b""), 0
        while len(body) - start > MIB:
            await self._send({**message, "body": body[start : (start := start + MIB)], "more_body": True})
        await self._send({**message, "body": body[start:]})

    async def _begin(self, message: Message) -> None:
        headers = MutableHeaders(raw=list(message["headers"]))
        if (length := int(headers.get("content-length", 0))) > MIB:
            hold(length)
        if length > LONGEST_UNCHUNKED_BYTES:
            del headers["content-length"]
        headers[ID_HEADER] = self._request.id
        headers["X-Content-Type-Options"] = "nosniff"
        if suffix := _FILE_SUFFIXES.get(headers.get("content-type", "")):
            headers["Content-Disposition"] = f'attachment; filename="signing.{suffix}"'
        for warning in sorted(self._request.warnings):
            headers.append(WARNING_HEADER, quote(warning, " ',:%"))
        self.status = message["status"]
        await self._send({**message, "headers": headers.raw})
