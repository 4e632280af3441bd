"""Limits on the size and the rate of requests."""

import threading
import time
from collections.abc import Callable
from functools import lru_cache
from ipaddress import IPv6Address, ip_address
from typing import TypeVar

from flask import Flask, request
from werkzeug.exceptions import TooManyRequests

from webapp.service.settings import Settings

BODY_BYTES = 64 * 1024
# A list may have 5 MB, and a form can spell each byte with three.
LIST_BODY_BYTES = 16 * 1024 * 1024
_MOST_CLIENTS = 100_000

View = TypeVar("View", bound=Callable[..., object])
_list_views: set[Callable[..., object]] = set()


def accepts_word_list(view: View) -> View:
    """Let a view take a large body. Put it directly under the route decorator."""
    _list_views.add(view)
    return view


class RateLimit:
    """Counts each client's requests, starting afresh every minute.

    Flask-Limiter's memory store has no bound, and starts a timer thread on most requests.
    """

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._allowance = per_minute
        self._clock = clock
        self._minute_ends = 0.0
        self._spent: dict[str, int] = {}
        self._lock = threading.Lock()

    def spend(self, address: str, requests: int) -> None:
        client, now = _client(address), self._clock()
        with self._lock:
            if now >= self._minute_ends or len(self._spent) >= _MOST_CLIENTS:
                self._minute_ends, self._spent = now + 60, {}
            spent = self._spent.get(client, 0)
            if spent >= self._allowance:
                raise TooManyRequests(retry_after=int(self._minute_ends - now) + 1)
            self._spent[client] = spent + requests


@lru_cache(maxsize=1024)
def _client(address: str) -> str:
    """One subscriber holds a whole /64 of IPv6 addresses."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or parsed.packed[:8].hex())
    return address


def install(app: Flask, settings: Settings) -> None:
    app.config["MAX_CONTENT_LENGTH"] = BODY_BYTES
    rate = RateLimit(settings.requests_per_minute) if settings.requests_per_minute else None

    @app.before_request
    def apply_limits() -> None:
        endpoint, cost = request.endpoint or "", 1
        if app.view_functions.get(endpoint) in _list_views:
            request.max_content_length = request.max_form_memory_size = LIST_BODY_BYTES
            # A large body counts as many requests, so that one client cannot fill the disk quickly.
            cost += min(request.content_length or 0, LIST_BODY_BYTES) // BODY_BYTES
        if rate and endpoint != "static":
            rate.spend(request.remote_addr or "", cost)
