"""URLs that stand in for a key: for one text and its options, and for a short time."""

import hmac
import secrets
import time
from operator import itemgetter
from urllib.parse import parse_qsl, urlencode

from signloom.gateway.access.keys import keyring
from signloom.shared.core.errors import UnauthorizedError
from signloom.shared.core.settings import settings

PATHS = {"video": "/spoken_text_to_signed_video", "pose": "/spoken_text_to_signed_pose"}

_NOT_SIGNED = ("signature", "timeline")
_PROCESS_SECRET = secrets.token_hex()


def sign_url(path: str, options: dict[str, str], key_name: str, expires: int) -> str:
    query = [*options.items(), ("key", key_name), ("expires", str(expires))]
    return f"{path}?{urlencode([*query, ('signature', _signature(path, query, key_name))])}"


def check_url(path: str, query_string: bytes) -> tuple[str, int] | None:
    """The key's name and the seconds left; None if the URL is not a signed one."""
    if path not in PATHS.values() or b"signature=" not in query_string:
        return None
    query = parse_qsl(query_string.decode("latin-1"), keep_blank_values=True)
    fields = dict(query)
    if not fields.keys() >= {"key", "expires", "signature"}:
        return None
    name = fields["key"]
    matches = hmac.compare_digest(fields["signature"].encode(), _signature(path, query, name).encode())
    if not (matches and keyring().digest_of(name)):
        cause = "was changed, its key is revoked, or it was signed with another SIGNLOOM_URL_SECRET"
        raise UnauthorizedError("unauthorized", f"This URL {cause}. Ask for a new one.")
    if (seconds := int(fields["expires"]) - int(time.time())) <= 0:
        raise UnauthorizedError("url-expired", "This URL has expired. Ask for a new one.")
    return name, seconds


def _signature(path: str, query: list[tuple[str, str]], key_name: str) -> str:
    """It covers the key itself, so a new key of the same name revives no URL."""
    secret = settings().url_secret
    # A CDN may sort the query.
    signed = urlencode(sorted((pair for pair in query if pair[0] not in _NOT_SIGNED), key=itemgetter(0)))
    message = f"{keyring().digest_of(key_name)} {path}?{signed}".encode()
    return hmac.new(
        (secret.get_secret_value() if secret else _PROCESS_SECRET).encode(), message, "sha256"
    ).hexdigest()
