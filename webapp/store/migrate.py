"""Brings a database up to today's schema. Any number of processes may do so at once."""

import threading
import time
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import func, select

from webapp.core.errors import PegwordError
from webapp.store.database import WAIT_SECONDS, Database, Unavailable

_ADVISORY_LOCK = int.from_bytes(b"pegword")
_alembic_in_use = threading.Lock()  # Alembic keeps its state in module globals


def open_database(url: str) -> Database:
    db = Database(url)
    if db.is_sqlite:
        _use_write_ahead_log(db)
    config = Config()
    scripts = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    with _alembic_in_use, db.write() as connection:
        if not db.is_sqlite:
            connection.execute(select(func.pg_advisory_xact_lock(_ADVISORY_LOCK)))
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            raise PegwordError(f"The database is from a newer Pegword. {error}.") from error
    return db


def _use_write_ahead_log(db: Database) -> None:
    # This is the one statement for which SQLite reports a lock without waiting for it.
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            with db.read() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except Unavailable as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
