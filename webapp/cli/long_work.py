"""Progress and a prompt Ctrl-C, for work that takes a while."""

import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from typing import NoReturn

import click

from webapp.solver import Cancelled, Watch

_QUIET_SECONDS = 10


@contextmanager
def progress_of(title: str) -> Iterator[Watch]:
    """A bar on a terminal. Elsewhere, a line whenever a long search's bounds move."""
    with interruptible() as watch:
        watch = replace(watch, in_pieces=_warn_of_pieces, in_haste=_warn_of_haste)
        if not sys.stderr.isatty():
            yield _logged(title, watch)
            return
        from rich import progress
        from rich.console import Console

        with progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
        ) as bar:
            task = bar.add_task(title, total=1)
            yield replace(
                watch,
                progress=lambda done: bar.update(task, completed=done),
                bounds=lambda *bounds: bar.update(task, description=_bounded(title, *bounds)),
            )


def _logged(title: str, watch: Watch) -> Watch:
    started, latest, shown = time.monotonic(), "", ""

    def show_any_news(_: float = 0) -> None:
        nonlocal shown
        seconds = time.monotonic() - started
        if seconds > _QUIET_SECONDS and latest != shown:
            click.echo(f"{timedelta(seconds=round(seconds))} {latest}", err=True)
            shown = latest

    def note(lower: int, upper: int) -> None:
        nonlocal latest
        latest = _bounded(title, lower, upper)
        show_any_news()

    return replace(watch, progress=show_any_news, bounds=note)


def _warn_of_pieces() -> None:
    click.echo(
        "This game is too large to search whole, so the result will have no proof or lower bound. "
        "Try --first, or more --memory.",
        file=sys.stderr,
    )


def _warn_of_haste() -> None:
    click.echo(
        "There was too little time to search the whole game, so the result may be far from the "
        "best. Try a longer --time-limit.",
        file=sys.stderr,
    )


def _bounded(title: str, lower: int, upper: int) -> str:
    return f"{title}: best total {upper}" + (f", lower bound {lower}" if lower else "")


@contextmanager
def interruptible() -> Iterator[Watch]:
    """A watch that Ctrl-C cancels, since the interrupt itself reaches only the main thread."""
    cancel = threading.Event()

    def stop(*_: object) -> NoReturn:
        cancel.set()
        raise KeyboardInterrupt

    previous = signal.signal(signal.SIGINT, stop)
    try:
        yield Watch(cancel=cancel)
    except Cancelled:
        raise KeyboardInterrupt from None
    finally:
        signal.signal(signal.SIGINT, previous)
