"""Starts waiting runs, and watches each one's process from a thread of the server.

The thread does all the writing: a low-priority process that held a database lock would make
players wait for it.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from queue import Empty, SimpleQueue

from webapp.service.lab import worker
from webapp.service.lab.worker import Job, Message, Result
from webapp.store import lab
from webapp.store.database import Database, Unavailable
from webapp.store.lab import RunStatus
from webapp.store.rules import load_rules

AT_ONCE = 2
MOST_MINUTES = 10
SILENCE = timedelta(seconds=30)
_BEAT_SECONDS = 1.0
_LOWEST_PRIORITY = 19
_DIED = "The process that was playing this run stopped unexpectedly."

Inbox = SimpleQueue[Message | None]


def dispatch(db: Database) -> None:
    """Give up on the runs of servers that have died, and fill the free slots."""
    while True:
        with db.write() as connection:
            lab.fail_silent(connection, SILENCE, "The server stopped during this run.")
            run = lab.claim(connection, AT_ONCE)
            if run is None:
                return
            job = Job(load_rules(connection, run), run.strategies, run.first_guess)
        threading.Thread(target=_supervise, args=(db, run.id, job), name="lab", daemon=True).start()


def _supervise(db: Database, run_id: str, job: Job) -> None:
    try:
        try:
            with _worker_process(job) as inbox:
                error = _record(db, run_id, len(job.strategies), inbox)
        except OSError as failure:
            error = f"The server could not start a process: {failure.strerror}."
        with db.write() as connection:
            lab.finish(connection, run_id, RunStatus.FAILED if error else RunStatus.DONE, error)
        dispatch(db)
    except Unavailable as failure:
        # The run falls silent, and is given up on once the database is back.
        logging.getLogger(__name__).error("A Lab run lost the database: %s", failure)


def _record(db: Database, run_id: str, expected: int, inbox: Inbox) -> str | None:
    """Store what the worker sends until the run ends. Returns the reason if it failed."""
    deadline, next_beat = time.monotonic() + 60 * MOST_MINUTES, 0.0
    finished, current = 0, 0.0
    while finished < expected:
        try:
            message = inbox.get(timeout=_BEAT_SECONDS)
        except Empty:
            message = current
        if message is None or isinstance(message, str):
            return message or _DIED
        if isinstance(message, Result):
            finished, current, next_beat = finished + 1, 0.0, 0.0
        elif time.monotonic() > deadline:
            return f"A run may take {MOST_MINUTES} minutes. Use pegword analyse for longer ones."
        else:
            current = max(current, message)
        if time.monotonic() >= next_beat:
            next_beat = time.monotonic() + _BEAT_SECONDS
            with db.write() as connection:
                if not lab.report_progress(connection, run_id, (finished + current) / expected):
                    break
                if isinstance(message, Result):
                    lab.add_result(connection, run_id, *message)
    return None


@contextmanager
def _worker_process(job: Job) -> Iterator[Inbox]:
    """Gives the worker's messages, then None once it has gone. Leaving the block kills it."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {worker.__name__} import main; main()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    )
    inbox = Inbox()
    relay = threading.Thread(target=_relay, args=(process, job, inbox), daemon=True)
    relay.start()
    try:
        if hasattr(os, "setpriority"):
            os.setpriority(os.PRIO_PROCESS, process.pid, _LOWEST_PRIORITY)
        yield inbox
    finally:
        process.kill()
        relay.join()
        process.communicate()


def _relay(process: subprocess.Popen[bytes], job: Job, inbox: Inbox) -> None:
    assert process.stdin and process.stdout
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        pickle.dump(job, process.stdin)
        process.stdin.flush()
        while True:
            inbox.put(pickle.load(process.stdout))
    inbox.put(None)
