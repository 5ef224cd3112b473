"""The middleware that checks a request's key and counts it."""

import socket
from functools import cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Receive, Scope, Send

from signloom.gateway.access.keys import Right, keyring, read_keys
from signloom.gateway.access.rates import Rates
from signloom.gateway.access.signed_urls import check_url
from signloom.gateway.studies.store import LINK_PREFIX
from signloom.shared.core.current_request import current_request
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.settings import settings
from signloom.shared.serving.base import DOCS_FILES

OPEN_PATHS = {"/", "/favicon.ico", "/signloom-player.js", "/docs", "/openapi.json", "/healthz", "/readyz"}

_DEFAULT_RATE_LIMIT = "1200/minute"


def check_before_serving(host: str) -> None:
    """Refuse to start with unreadable keys, a missing extra, or open to the network by accident."""
    keyring()
    if settings().valkey_url and settings().rate_limit != "off":
        _rates()
    addresses = socket.getaddrinfo(host or None, 0, flags=socket.AI_PASSIVE)
    exposed = not all(_is_local(str(address[4][0])) for address in addresses)
    if exposed and not settings().public and not read_keys():
        raise InvalidInputError(
            "no-keys",
            f"Others can reach {host or 'every address'}, and there is no API key. Run `signloom keys issue "
            "NAME`, or set SIGNLOOM_PUBLIC=true to let anyone in.",
        )


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not _is_open(scope["path"]):
            request, client = current_request(), _host(scope, "client")
            if signed := check_url(scope["path"], scope["query_string"]):
                request.key_name, request.shareable_seconds = signed
                await _count(None, client)  # so that one visitor cannot use up the whole site's allowance
            else:
                request.key_name = _key_name(scope)
                request.shareable_seconds = 0 if request.key_name else settings().cdn_seconds
                await _count(request.key_name, client)
        await self.app(scope, receive, send)


def require_right(right: Right) -> None:
    """Even on loopback, since any web page that a browser shows can send requests there."""
    name, keys = current_request().key_name, keyring()
    if not (name and keys.grants(name, right)):
        message = f"This needs a key with the right '{right}': signloom keys issue NAME --right {right}"
        raise HTTPException(401 if keys.in_use and not name else 403, message)


def refuse_visitors() -> None:
    if settings().public and not current_request().key_name:
        raise HTTPException(401, "A public gateway shows this only to those with an API key.")


def _is_open(path: str) -> bool:
    """Whether `path` needs no key. A study's routes check the secret in their own path."""
    return path in OPEN_PATHS or path.startswith(("/static/", f"{DOCS_FILES}/", f"{LINK_PREFIX}/"))


def _key_name(scope: Scope) -> str | None:
    keys = keyring()
    # The socket's own address also guards an application that `signloom serve` did not start.
    if not keys.in_use and (settings().public or _is_local(_host(scope, "server"))):
        return None
    scheme, _, secret = Headers(scope=scope).get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        if settings().public:
            return None
        raise HTTPException(401, "Send an API key in the header 'Authorization: Bearer KEY'.")
    if name := keys.name_of(secret.strip()):
        return name
    raise HTTPException(401, "This API key is unknown or revoked. Ask for a new one.")


async def _count(key_name: str | None, host: str) -> None:
    limit = settings().rate_limit
    if limit == "off" or (limit is None and _is_local(host)):
        return
    rates = _rates()
    if seconds := await rates.wait_seconds(f"key/{key_name}" if key_name else f"address/{_network(host)}"):
        message = f"The limit is {rates.limit}. Try again in {seconds} s."
        raise HTTPException(429, message, {"Retry-After": str(seconds)})


@cache
def _rates() -> Rates:
    url = settings().valkey_url
    return Rates(settings().rate_limit or _DEFAULT_RATE_LIMIT, url.get_secret_value() if url else None)


def _host(scope: Scope, end: str) -> str:
    return str((scope.get(end) or ["localhost"])[0])


def _is_local(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def _network(host: str) -> str:
    """The address, or in IPv6 its /64, all of which one subscriber can use."""
    address = _address(host)
    return str(IPv6Network((int(address), 64), strict=False) if isinstance(address, IPv6Address) else address)


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
