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


class NotFoundError(SignloomError):
    status = 404


class TooLargeError(SignloomError):
    status = 413


class NotInstalledError(SignloomError):
    """The request needs an extra, a model or a lexicon that this installation lacks."""

    status = 400


class UnavailableError(SignloomError):
    """Something that this installation relies on is down or damaged."""

    status = 503


class BadGatewayError(SignloomError):
    """A service broke off, or gave an answer that makes no sense."""

    status = 502


class DeadlineError(SignloomError):
    status = 504


class AbandonedError(SignloomError):
    """Ends work for which nobody waits; no client sees it."""

    status = 503
