"""When the database fails, the answer is a 503; when it is back, play goes on unaided."""

import sqlite3
import uuid
from contextlib import contextmanager
from dataclasses import replace

import pytest
from sqlalchemy import event, make_url

from webapp.store.database import Database
from webapp.web.app import create_app


def check_outage(app, outage):
    client = app.test_client()
    url = client.post("/api/games", json={"words": ["aa"], "guesses": ["ab", "bb"]}).location
    second = {"guess": "bb", "turn": 2}
    client.post(f"{url}/guesses", json={"guess": "ab", "turn": 1})
    with outage:
        refused = client.post(f"{url}/guesses", json=second)
        page = client.get("/play/mastermind")
    assert (refused.status_code, page.status_code) == (503, 503)
    assert "database is unavailable" in refused.json["error"]
    assert refused.json["error"] in page.text
    assert len(client.get(url).json["rows"]) == 1
    assert len(client.post(f"{url}/guesses", json=second).json["rows"]) == 2


def test_a_read_only_disk(app):
    engine = app.extensions["database"].engine

    def open_read_only(_dialect, _record, arguments, options):
        return sqlite3.connect(f"file:{arguments[0]}?mode=ro", uri=True, **options)

    @contextmanager
    def read_only():
        engine.dispose()
        event.listen(engine, "do_connect", open_read_only)
        yield
        event.remove(engine, "do_connect", open_read_only)

    check_outage(app, read_only())


@pytest.fixture
def own_postgres(postgres_url):
    """A whole database, and a way to run statements on its server."""
    server, name = Database(postgres_url), f"test_{uuid.uuid4().hex}"
    with server.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        url = make_url(postgres_url).set(database=name).difference_update_query(["options"])
        yield url, connection.exec_driver_sql
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    server.close()


def test_postgresql_going_away(settings, own_postgres):
    url, run = own_postgres
    app = create_app(replace(settings, database_url=url.render_as_string(False)), warm=False)

    @contextmanager
    def away():
        run(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS false")
        run(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            f"WHERE datname = '{url.database}'"
        )
        assert app.test_client().get("/healthz").status_code == 503
        yield
        run(f"ALTER DATABASE {url.database} ALLOW_CONNECTIONS true")
        assert app.test_client().get("/healthz").status_code == 200

    check_outage(app, away())
    app.extensions["database"].close()
