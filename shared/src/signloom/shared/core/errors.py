"""The one exception tree. A message says what went wrong and what to do, on one line."""


class SignloomError(Exception):
    """A failure that a user can act on; `code` is the stable name that clients match."""

    status = 500

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class InvalidInputError(SignloomError):
    status = 422


class UnauthorizedError(SignloomError):
    status = 401


class NotFoundError(SignloomError):
    status = 404


class ConflictError(InvalidInputError):
    """What this would change is read-only, or someone else has changed it."""

    status = 409


class TooLargeError(SignloomError):
    status = 413


class NotInstalledError(SignloomError):
    """The request needs an extra, a model or a lexicon that this installation lacks."""

    status = 400


class UnavailableError(SignloomError):
    """Something that this installation relies on is down or damaged."""

    status = 503


class ServiceError(SignloomError):
    """A remote service broke off or gave an answer that makes no sense; or is down (503) or frozen (504)."""

    status = 502


class DeadlineError(SignloomError):
    status = 504


class AbandonedError(SignloomError):
    """Ends work for which nobody waits; no client sees it."""

    status = 503


def error_with_status(status: int, code: str, message: str) -> SignloomError:
    """The error that an HTTP answer reports."""
    kinds = (
        InvalidInputError,
        UnauthorizedError,
        NotFoundError,
        ConflictError,
        TooLargeError,
        NotInstalledError,
        UnavailableError,
    )
    error = next((kind for kind in kinds if kind.status == status), SignloomError)(code, message)
    error.status = status
    return error
