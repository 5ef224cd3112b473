"""The shape of every error answer."""

from collections.abc import Mapping, Sequence
from typing import Any

from signloom.shared.contracts.operation import Message


class Failure(Message):
    code: str
    message: str
    request_id: str


def describe_invalid(errors: Sequence[Mapping[str, Any]]) -> str:
    """pydantic's findings on one line, without the values, which may be a user's text."""
    findings = []
    for error in errors[:3]:
        field = ".".join(str(part)[:60] for part in error["loc"] if part not in ("body", "query"))
        if error["type"] == "too_many_fields":
            findings.append(f"{field or 'body'}: {error['msg']}")
        elif error["type"] == "json_invalid" or not field:
            findings.append("Send a JSON object as the body, with Content-Type: application/json")
        else:
            findings.append(f"{field}: {error['msg']}")
    return "; ".join(findings) + "."
