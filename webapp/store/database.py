"""Connections and transactions, alike on SQLite and PostgreSQL."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite

from webapp.core.errors import PegwordError

WAIT_SECONDS = 10
_SQLITE_PRAGMAS = ("synchronous = FULL", "foreign_keys = ON", "journal_size_limit = 8388608")


class Unavailable(Exception):
    """The database cannot be reached or written just now. The message is for the host's log."""


class Database:
    def __init__(self, url: str) -> None:
        self.url = read_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = _sqlite_engine(self.url) if self.is_sqlite else _postgresql_engine(self.url)
        # SQLite has one writer, and the others poll. Threads do better to queue here.
        self._one_writer: AbstractContextManager[object] = (
            threading.Lock() if self.is_sqlite else nullcontext()
        )

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """A connection on which each statement sees everything committed before it."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except exc.TimeoutError as error:
            raise Unavailable("every connection is in use") from error
        except exc.DBAPIError as error:
            if isinstance(error, exc.IntegrityError | exc.ProgrammingError | exc.DataError):
                raise
            if "readonly" in str(error.orig):
                self.close()  # a file opened on a read-only disk stays so until it is opened anew
            raise Unavailable(str(error.orig).partition("\n")[0]) from error

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction, which is on disk when the block ends."""
        with self._one_writer, self.read() as connection, connection.begin():
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def check(self) -> None:
        """Raise `Unavailable` unless the database answers."""
        with self.read() as connection:
            connection.exec_driver_sql("SELECT version_num FROM alembic_version").all()

    def close(self) -> None:
        self.engine.dispose()


def insert_new(connection: Connection, table: Table, **values: object) -> bool:
    """Insert a record unless one with the same key is there. True if it was inserted."""
    insert = sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert
    statement = insert(table).on_conflict_do_nothing().returning(*table.primary_key)
    return connection.execute(statement, values).first() is not None


def read_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        url = URL.create("unreadable")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise PegwordError("The database URL must be postgresql://… or sqlite:///FILE.")


def _sqlite_engine(url: URL) -> Engine:
    file = Path(str(url.database))
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            file.touch(mode=0o600, exist_ok=False)  # it will hold secrets and the signing key
    except OSError as error:
        raise Unavailable(str(error)) from error
    engine = create_engine(
        url,
        # The driver would begin transactions late and as a reader; `write` begins them itself.
        connect_args={"isolation_level": None, "timeout": WAIT_SECONDS},
        pool_size=8,
        max_overflow=-1,
        pool_use_lifo=True,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        for pragma in _SQLITE_PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgresql_engine(url: URL) -> Engine:
    try:
        return create_engine(
            url,
            connect_args={"connect_timeout": 3, "tcp_user_timeout": WAIT_SECONDS * 1000},
            pool_size=5,
            max_overflow=5,
            pool_timeout=WAIT_SECONDS,
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError as error:
        raise PegwordError("PostgreSQL needs Pegword's “postgres” extra.") from error
