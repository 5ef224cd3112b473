"""Reading requests, as all routes do."""

from typing import Annotated, Any

from fastapi import Depends, Query, Request
from starlette.datastructures import UploadFile

from signloom.gateway.composition import flat_model, parse
from signloom.shared.contracts.operation import Message
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.memory import hold


def from_json(model: type[Message]) -> Any:
    """The dependency that reads a JSON body as a `Composed` request."""
    return _reader(model, flat_model(model))


def from_query(model: type[Message]) -> Any:
    """The dependency that reads the query as a `Composed` request."""
    return _reader(model, Annotated[flat_model(model), Query()])


def _reader(model: type[Message], annotation: Any) -> Any:
    async def read(body: Any) -> Message:
        return parse(model, **dict(body))

    read.__annotations__["body"] = annotation
    return Depends(read)


async def read_upload(request: Request, copies: int = 2) -> bytes:
    """The body, or the `file` of a multipart form. The work on it takes `copies` times its size."""

    async def receive() -> Any:
        message = await request.receive()
        hold(copies * len(message.get("body", b"")))
        return message

    counted = Request(request.scope, receive)
    if not request.headers.get("content-type", "").startswith("multipart/form-data"):
        return await counted.body()
    async with counted.form(max_files=1) as form:
        if not isinstance(file := form.get("file"), UploadFile):
            raise InvalidInputError("invalid-request", "The form needs a file in a field named 'file'.")
        return await file.read()
