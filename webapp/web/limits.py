"""Limits on the size and the rate of requests."""

from collections.abc import Callable
from typing import TypeVar

from flask import Flask, current_app, request
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address

from webapp.service.settings import Settings

BODY_BYTES = 64 * 1024
# A list may have 5 MB, and a form can spell each byte with three.
LIST_BODY_BYTES = 16 * 1024 * 1024

View = TypeVar("View", bound=Callable[..., object])
_list_views: set[Callable[..., object]] = set()


def accepts_word_list(view: View) -> View:
    """Let a view take a large body. Put it directly under the route decorator."""
    _list_views.add(view)
    return view


def install(app: Flask, settings: Settings) -> None:
    app.config["MAX_CONTENT_LENGTH"] = BODY_BYTES
    if settings.requests_per_minute:
        app.extensions["rate_limiter"] = Limiter(
            get_remote_address,
            app=app,
            application_limits=[f"{settings.requests_per_minute}/minute"],
            application_limits_cost=_cost,
            storage_uri="memory://",
        )
    app.before_request(_allow_large_lists)


def _cost() -> int:
    """A large body counts as many requests, so that one address cannot fill the disk quickly."""
    size = request.content_length or 0
    return 1 + size // BODY_BYTES if size <= LIST_BODY_BYTES else 1


def _allow_large_lists() -> None:
    if current_app.view_functions.get(request.endpoint or "") in _list_views:
        request.max_content_length = request.max_form_memory_size = LIST_BODY_BYTES
