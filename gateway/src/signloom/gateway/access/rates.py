"""Counting requests: in Valkey, for all replicas together, or else in this process."""

import logging
import time
from dataclasses import dataclass
from math import ceil, inf

from cachetools import TTLCache
from limits import parse
from limits.aio.storage import MemoryStorage, RedisStorage
from limits.aio.strategies import FixedWindowRateLimiter
from limits.errors import StorageError

from signloom.shared.core.extras import require_extra

_log = logging.getLogger("signloom")
_VALKEY_TIMEOUT_SECONDS = 0.5
_VALKEY_RETRY_SECONDS = 5


@dataclass(slots=True)
class _Window:
    end: float
    count: int = 0


class _Counts(MemoryStorage):
    """For fixed windows of one length. Its parent passes over every caller on every request."""

    STORAGE_SCHEME = []

    def __init__(self, seconds: int) -> None:
        super().__init__()
        self._windows: TTLCache[str, _Window] = TTLCache(inf, seconds, time.time)

    async def incr(self, key: str, expiry: float, amount: int = 1) -> int:
        window = self._windows.setdefault(key, _Window(time.time() + expiry))
        window.count += amount
        return window.count

    async def get(self, key: str) -> int:
        return self._windows.get(key, _Window(0)).count

    async def get_expiry(self, key: str) -> float:
        return self._windows.get(key, _Window(0)).end


class Rates:
    def __init__(self, limit: str, valkey_url: str | None) -> None:
        self.limit = parse(limit)
        self._own = FixedWindowRateLimiter(_Counts(self.limit.get_expiry()))
        self._shared = None
        self._retry_at = 0.0
        if valkey_url:
            require_extra("ops", "valkey")
            storage = RedisStorage(
                f"async+{valkey_url}",
                wrap_exceptions=True,
                implementation="valkey",
                key_prefix="signloom",
                socket_timeout=_VALKEY_TIMEOUT_SECONDS,
                socket_connect_timeout=_VALKEY_TIMEOUT_SECONDS,
            )
            self._shared = FixedWindowRateLimiter(storage)

    async def wait_seconds(self, caller: str) -> int:
        """Count a request. Zero lets it through."""
        if self._shared and time.monotonic() >= self._retry_at:
            try:
                return await self._count(self._shared, caller)
            except StorageError:
                self._retry_at = time.monotonic() + _VALKEY_RETRY_SECONDS
                _log.warning("Valkey is not answering, so this replica counts requests on its own.")
        return await self._count(self._own, caller)

    async def _count(self, limiter: FixedWindowRateLimiter, caller: str) -> int:
        if await limiter.hit(self.limit, caller):
            return 0
        window = await limiter.get_window_stats(self.limit, caller)
        return max(1, ceil(window.reset_time - time.time()))
