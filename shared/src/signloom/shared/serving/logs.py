"""Logs as JSON lines on stderr, with the field names that Cloud Logging reads."""

import json
import logging
import traceback
from datetime import UTC, datetime

from signloom.shared.core.current_request import current_request
from signloom.shared.core.settings import settings


def start_logging(service: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter(service))
    # Other libraries' chatter may quote what they were given.
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    for name in ("signloom", "uvicorn.error"):
        logging.getLogger(name).setLevel(settings().log_level.upper())


class JsonFormatter(logging.Formatter):
    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "severity": record.levelname,
            "service": self._service,
            "message": record.getMessage(),
            "request_id": current_request().id,
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's message may quote the user's text, so only its type and trace are logged.
            line["error"] = type(error).__name__
            line["trace"] = "".join(traceback.format_tb(error.__traceback__))
        return json.dumps({name: value for name, value in line.items() if value})
